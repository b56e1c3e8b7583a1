#pragma once

// The vendor's limits on calls, from data/limits. docs/knowledge.md has their format.

#include <span>
#include <string_view>
#include <vector>

#include "knowledge/api.h"
#include "knowledge/build.h"
#include "knowledge/hardware.h"
#include "syntax/tree.h"

namespace npulint {

struct VendorLimit {
  std::string_view effect;    // raises, wrong, falls-back, slow or unlisted
  std::string_view spelling;  // of the condition; empty if it always holds
  const Node* condition = nullptr;
  Signature parameters;  // none where the schema of torch_npu gives them
  Claim claim;
  std::string_view kernels;  // aclop, aclnn, or empty for both
  std::string_view releases = "..";
  std::string_view torches = "..";
  std::string_view mindspores = "..";
  std::string_view instead;
  std::string_view message;  // in place of the one that spells out the condition

  bool holds_in(const Build& build) const {
    return build.is_within(releases, torches) && build.mindspore.is_within(mindspores);
  }
  // Documentation is often stricter than the kernels.
  bool is_in_source() const;
};

// By public name. `torch.add` and `torch.Tensor.add` share theirs.
std::span<const VendorLimit> limits_of(Name api);
// Those of them that hold in the build, on some chip.
std::span<const VendorLimit* const> limits_of(Name api, const Build& build);
std::vector<std::string_view> limited_apis();

}  // namespace npulint
