#include "knowledge/porting.h"

#include <array>

#include "base/algorithm.h"
#include "base/text.h"
#include "knowledge/api.h"
#include "knowledge/table.h"

namespace npulint {
namespace {

const VendorTable& shim() {
  static const VendorTable table("shim");
  return table;
}

Evidence cite(std::string_view reference) {
  if (!contains(reference, "@")) return {"report", reference};
  const bool is_page = contains(reference, "docs") || contains(reference, "README");
  return {is_page ? "docs" : "source", reference};
}

}  // namespace

std::string_view shim_effects(Name api, const Build& build) {
  for (const Row& row : shim().find(api.text())) {
    if (build.is_within(row[1], row[4])) return row[2];
  }
  return {};
}

std::vector<std::array<std::string_view, 3>> shim_patches(const Build& build) {
  std::vector<std::array<std::string_view, 3>> patches;
  for (const Row& row : shim().starting_with(""))
    if (build.is_within(row[1], row[4])) patches.push_back({row[0], row[2], row[3]});
  return patches;
}

bool shim_patches_inside(Name module) { return !shim().starting_with(module.str() + '.').empty(); }

std::vector<std::string_view> cuda_only_packages() {
  std::vector<std::string_view> names;
  for (const Row& row : read_table("data/packages.txt", 6))
    if (row[2] == "cuda-only") names.push_back(after_last(row[0], '.'));
  return names;
}

std::optional<Package> find_package(std::string_view imported) {
  static const auto packages = [] {
    FlatMap<std::string_view, Package> all;
    for (const Row& row : read_table("data/packages.txt", 6))
      all.insert(row[0],
                 {row[0], row[2], parse_chips(row[3]), row[4] == "-" ? "" : row[4], cite(row[5])});
    return all;
  }();
  if (imported.starts_with("torch.")) return std::nullopt;
  for (; !imported.empty(); imported = before_last(imported, '.')) {
    if (const Package* package = packages.find(imported)) return *package;
  }
  return std::nullopt;
}

std::optional<Package> find_package(Name api) {
  const auto look_up = [&] { return find_package(api.text()); };
  return is_listed(api, Listing::Packages, [&] { return look_up().has_value(); }) ? look_up()
                                                                                  : std::nullopt;
}

std::string_view library_of_native_name(std::string_view word, bool is_qualifier) {
  static const auto patterns = [] {
    std::array<std::vector<std::pair<std::string_view, std::string_view>>, 256> by_first_byte;
    for (const Row& row : read_table("data/cuda_names.txt", 2)) {
      for (const std::string_view pattern : words(row[1]))
        by_first_byte[static_cast<unsigned char>(pattern[0])].emplace_back(pattern, row[0]);
    }
    return by_first_byte;
  }();
  if (word.empty()) return {};
  for (const auto& [pattern, library] : patterns[static_cast<unsigned char>(word[0])]) {
    const std::string_view stem = pattern.substr(0, pattern.find_first_of("*^:"));
    if (!word.starts_with(stem)) continue;
    const char next = word.size() > stem.size() ? word[stem.size()] : '\0';
    const bool is_whole =
        next == '\0' && (stem == pattern || (is_qualifier && pattern.ends_with(':')));
    if (is_whole || pattern.ends_with('*') ||
        (pattern.ends_with('^') && next >= 'A' && next <= 'Z'))
      return library;
  }
  return {};
}

std::optional<Counterpart> find_counterpart(std::string_view kernel) {
  static const std::vector<Row> rows = read_table("data/counterparts.txt", 3);
  std::string plain;
  for (const char letter : kernel) {
    if (letter != '_') plain += static_cast<char>(letter | 0x20);
  }
  const auto matches = [&](std::string_view pattern) {
    return all_of(split(pattern, '+'),
                  [&](std::string_view part) { return contains(plain, part); });
  };
  for (const Row& row : rows) {
    if (any_of(words(row[0]), matches))
      return row[1].empty() ? std::nullopt : std::optional(Counterpart{row[1], cite(row[2])});
  }
  return std::nullopt;
}

std::optional<Variable> find_variable(std::string_view name, const Build& build) {
  static const std::vector<Row> rows = read_table("data/variables.txt", 5);
  for (const Row& row : rows) {
    if (row[0] == name && row[1] != "-" && build.release.is_within(row[3]))
      return Variable{row[1], row[2] == "same", cite(row[4])};
  }
  return std::nullopt;
}

}  // namespace npulint
