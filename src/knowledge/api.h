#pragma once

// What the libraries' functions and layers do, whatever the hardware.

#include <cassert>
#include <string_view>
#include <vector>

#include "base/algorithm.h"
#include "base/function_ref.h"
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

// All that the tables have under one name. Each call asks several of these, so the name keeps them.
struct Described {
  const OperationApi* operation;
  const LayerApi* layer;
  Name canonical;
  Name package;
  std::vector<std::string_view> groups;
  // Of the tables that are read only when they are needed: two bits each, for `is_listed`.
  mutable std::atomic<std::uint8_t> listings = 0;
};

const Described& describe_name(Name api);
inline const Described& described(Name api) {
  const Described* known = api.described().load(std::memory_order_acquire);
  return known ? *known : describe_name(api);
}

enum class Listing : std::uint8_t { Facts, Limits, Lifetimes, Packages };
// Whether that table has anything under the name, which `look_up` is asked once. Most have nothing.
inline bool is_listed(Name api, Listing table, FunctionRef<bool()> look_up) {
  std::atomic<std::uint8_t>& listings = described(api).listings;
  const unsigned shift = 2 * static_cast<unsigned>(table);
  if (const unsigned known = (listings.load(std::memory_order_relaxed) >> shift) & 3U)
    return known == 3;
  const bool answer = look_up();
  listings |= (answer ? 3U : 1U) << shift;
  return answer;
}

// By canonical name: `torch.relu`, `Tensor.relu_`, `torch.nn.functional.relu`, `torch.nn.ReLU`.
inline const OperationApi* find_operation(Name api) { return described(api).operation; }
inline const LayerApi* find_layer(Name api) { return described(api).layer; }
// What stands before the first dot.
inline Name package_of(Name api) { return described(api).package; }

// The operation that stands for a function which no row describes.
OperationApi unmodelled_operation(Name api, bool is_factory);
// `torch.Tensor.relu` for `Tensor.relu`, and `torch.nn.Module.to` for `Module.to`.
Name public_name(Name api);

// The one name by which the tables know an API: `torch.float64` for `torch.double`.
inline Name canonical_name(Name api) { return described(api).canonical; }

// By data/groups.txt, where `package.*` stands for a package and all its names.
const std::vector<std::string_view>& members_of(std::string_view group);
inline bool in_group(std::string_view group, Name api) {
  assert(!members_of(group).empty());
  return includes(described(api).groups, group);
}

}  // namespace npulint
