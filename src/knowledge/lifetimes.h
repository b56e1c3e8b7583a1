#pragma once

#include <optional>
#include <string_view>

#include "base/finding.h"
#include "base/name.h"
#include "knowledge/build.h"

namespace npulint {

// A row of data/lifetimes.txt, for a build that lacks its name.
struct Lack {
  std::string_view name;
  bool is_removed;
  std::string_view turning_point;  // the torch with which it came or went
  std::string_view instead;
  Evidence evidence;
};

// Of the name itself, or of a module that holds it.
std::optional<Lack> lack_of(Name name, const Build& build);

}  // namespace npulint
