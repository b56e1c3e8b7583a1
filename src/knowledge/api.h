#pragma once

// What the libraries' functions and layers do, whatever the hardware.

#include <string_view>
#include <vector>

#include "base/algorithm.h"
#include "base/name.h"

namespace npulint {

struct ApiParameter {
  Name name;
  std::string_view fallback;  // the default as a Python literal; empty if it has none
  bool variadic = false;
};

using Signature = std::vector<ApiParameter>;

// Reads `input, *size, dim=None`.
Signature parse_signature(std::string_view text);

struct Traits {
  std::vector<std::string_view> all;

  bool has(std::string_view trait) const { return includes(all, trait); }
  // The value of a trait written `key=value`, or nothing.
  std::string_view value(std::string_view key) const;
};

// A row of data/operations.txt, for one name.
struct OperationApi {
  Name name;
  const Signature* signature = nullptr;
  std::string_view shape;  // the transfer function
  std::string_view dtype;  // the dtype rule
  const Traits* traits = nullptr;
  bool in_place = false;
  Name path;  // its name in the vendor's tables, such as `torch.Tensor.relu_`
};

// A row of data/layers.txt, for one name.
struct LayerApi {
  Name name;
  const Signature* signature = nullptr;
  const OperationApi* operation = nullptr;  // none for a container, or a layer of unknown effect
  const Traits* traits = nullptr;
  Name path;
  bool is_cell = false;  // of MindSpore, from data/cells.txt

  // `nn.Module` or `nn.Cell` itself.
  bool is_base() const { return name == "Module" || name == "Cell"; }
};

// By canonical name: `torch.relu`, `Tensor.relu_`, `torch.nn.functional.relu`, `torch.nn.ReLU`.
const OperationApi* find_operation(Name api);
const LayerApi* find_layer(Name api);

// The operation that stands for a function which no row describes.
OperationApi unmodelled_operation(Name api, bool is_factory);
// `torch.Tensor.relu` for `Tensor.relu`, and `torch.nn.Module.to` for `Module.to`.
Name public_name(Name api);

// The one name by which the tables know an API: `torch.float64` for `torch.double`.
Name canonical_name(Name api);

// Whether data/groups.txt lists the name in the group, or a package of it as `package.*`.
bool in_group(std::string_view group, Name api);
std::vector<std::string_view> members_of(std::string_view group);

}  // namespace npulint
