#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "base/name.h"
#include "knowledge/hardware.h"

namespace npulint {

// What transfer_to_npu does to a name in the build, as vendor/shim.txt words it; empty if nothing.
std::string_view shim_effects(Name api, const Build& build);
// Each name that it patches, with its effects and what replaces it.
std::vector<std::array<std::string_view, 3>> shim_patches(const Build& build);
// Whether the shim patches any name below this module.
bool shim_patches_inside(Name module);

// A row of data/packages.txt.
struct Package {
  std::string_view name;
  std::string_view status;
  Chips chips;  // on which the replacement is documented
  std::string_view replacement;
  Evidence evidence;
};

std::optional<Package> find_package(std::string_view imported);
std::optional<Package> find_package(Name api);
// The last part of each import name that has no build for an NPU.
std::vector<std::string_view> cuda_only_packages();

// By data/cuda_names.txt; empty for any other word. A qualifier stands before `::`.
std::string_view library_of_native_name(std::string_view word, bool is_qualifier);

// A row of data/counterparts.txt.
struct Counterpart {
  std::string_view name;
  Evidence evidence;
};
std::optional<Counterpart> find_counterpart(std::string_view kernel);

// A row of data/variables.txt that has a counterpart in the build.
struct Variable {
  std::string_view counterpart;
  bool keeps_value;
  Evidence evidence;
};

std::optional<Variable> find_variable(std::string_view name, const Build& build);

}  // namespace npulint
