#pragma once

#include <array>
#include <compare>
#include <string_view>

#include "base/hash.h"

namespace npulint {

// A version of torch, or a vendor release such as 6.0.rc3 or 26.1.0.
class Version {
 public:
  Version() = default;
  explicit Version(std::string_view text);

  // For a range written `since..before`, where either side may be empty.
  bool is_within(std::string_view range) const;
  std::array<int, 3> numbers() const { return {parts_[0], parts_[1], parts_[2]}; }
  auto operator<=>(const Version&) const = default;

 private:
  std::array<int, 4> parts_{};
};

// One build of torch_npu, and one of MindSpore. Most kernel limits follow the release, and not the
// torch version.
struct Build {
  Version release;
  Version torch;
  Version mindspore;

  bool is_within(std::string_view releases, std::string_view torches) const {
    return release.is_within(releases) && torch.is_within(torches);
  }
  auto operator<=>(const Build&) const = default;
};

inline std::uint64_t hash_of(const Build& build) {
  return mix(hash_of(build.release.numbers()[0]), build.torch.numbers()[1]);
}

}  // namespace npulint
