#include "knowledge/npu_names.h"

#include <string>

#include "base/algorithm.h"
#include "base/remembered.h"
#include "base/text.h"
#include "knowledge/table.h"

namespace npulint {
namespace {

enum Column : std::uint8_t { kReleases = 1, kSignature, kDeprecation, kTorch };

const VendorTable& names() {
  static const VendorTable table("names");
  return table;
}

std::optional<Row> row_for(std::string_view name, const Build& build) {
  for (const Row& row : names().find(name)) {
    if (build.is_within(row[kReleases], row[kTorch])) return row;
  }
  return std::nullopt;
}

// Reads `input: Tensor, *, eps: float=1e-06, sizes=...) -> 2`.
NpuSignature parse_overload(std::string_view whole) {
  const std::string_view text = before_last(whole, ')');
  const std::vector<std::string_view> ending = words(after_last(whole, ')'));
  NpuSignature signature{.results = static_cast<std::size_t>(
                             ending.size() > 1 ? parse_integer(ending[1]).value_or(0) : 0)};
  bool is_keyword_only = false;
  for (const std::string_view piece : split(text, ',')) {
    if (piece.starts_with("**")) {
      signature.takes_more_by_keyword = true;
    } else if (piece.starts_with('*')) {
      is_keyword_only = true;
      signature.takes_more_by_position = piece != "*";
    } else if (!first_word(piece).empty()) {
      const std::string_view declared = before_first(piece, '=');
      const std::string_view fallback = piece.substr(std::min(declared.size() + 1, piece.size()));
      signature.parameters.push_back(
          {first_word(piece), declared == piece,
           contains(declared, ":") ? trim(after_last(declared, ':')) : "",
           fallback == "..." ? "" : fallback, is_keyword_only});
    }
  }
  return signature;
}

}  // namespace

std::optional<NpuName> find_npu_name(Name api, const Build& build) {
  const auto row = remembered(std::pair(api, build), [&] { return row_for(api.text(), build); });
  if (!row) return std::nullopt;
  NpuName found;
  for (const std::string_view piece : split((*row)[kSignature], '(')) {
    if (!piece.empty()) found.overloads.push_back(parse_overload(piece));
  }
  const std::vector<std::string_view> notice = words((*row)[kDeprecation]);
  found.is_deprecated = !notice.empty() && Version(notice[0]) <= build.release;
  if (notice.size() > 1) found.replacement = notice[1];
  return found;
}

std::size_t count_results(Name api, const Build& build) {
  const auto known = is_npu_name(api) ? find_npu_name(api, build) : std::nullopt;
  if (!known || known->overloads.empty()) return 0;
  const std::size_t results = known->overloads[0].results;
  const auto agrees = [&](const NpuSignature& each) { return each.results == results; };
  return all_of(known->overloads, agrees) ? results : 0;
}

bool is_beyond_the_data(const Build& build) {
  static const auto listed = [] {
    std::vector<Version> all;
    for (const Row& row : read_table("data/releases.txt", 3)) add_once(all, Version(row[2]));
    return all;
  }();
  return !includes(listed, build.release);
}

bool lacks_npu_name(Name api, const Build& build) {
  return !after_last(api.text(), '.').starts_with('_') &&
         row_for(std::string(before_last(api.text(), '.')) + ".*", build) &&
         !row_for(api.text(), build);
}

bool is_npu_name_in_any_build(Name api) { return !names().find(api.text()).empty(); }

std::string_view nearest_npu_name(Name api, const Build& build) {
  const std::string_view wanted = after_last(api.text(), '.');
  std::string_view nearest;
  // Twice the letters to change, and one more for another module.
  std::size_t least = 2 * ((wanted.size() / 4) + 1);
  for (const Row& row : names().starting_with("")) {
    if (row[0].ends_with('*') || !build.is_within(row[kReleases], row[kTorch])) continue;
    const bool is_elsewhere = before_last(row[0], '.') != before_last(api.text(), '.');
    const std::string_view last = after_last(row[0], '.');
    const bool lacks_prefix = last.starts_with("npu_") && last.substr(4) == wanted;
    const auto [shorter, longer] = std::minmax({last.size(), wanted.size()});
    if (!lacks_prefix && 2 * (longer - shorter) >= least) continue;
    const std::size_t distance =
        (lacks_prefix ? 2 : 2 * edit_distance(last, wanted)) + is_elsewhere;
    if (distance >= least) continue;
    least = distance;
    nearest = row[0];
  }
  return nearest;
}

std::vector<std::string_view> listed_npu_names() {
  std::vector<std::string_view> listed;
  for (const Row& row : names().starting_with("")) {
    if (!row[0].ends_with('*') && (listed.empty() || listed.back() != row[0]))
      listed.push_back(row[0]);
  }
  return listed;
}

}  // namespace npulint
