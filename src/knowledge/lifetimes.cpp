#include "knowledge/lifetimes.h"

#include "base/flat_map.h"
#include "base/text.h"
#include "knowledge/api.h"
#include "knowledge/table.h"

namespace npulint {

namespace {

const FlatMap<std::string_view, Row>& rows() {
  static const auto by_name = [] {
    FlatMap<std::string_view, Row> all;
    for (const Row& row : read_table("data/lifetimes.txt", 4))
      for (const std::string_view name : words(row[0]))
        all.insert(name, {name, row[1], row[2], row[3]});
    return all;
  }();
  return by_name;
}

bool has_row(std::string_view api) {
  return !api.empty() && (rows().contains(api) || has_row(before_last(api, '.')));
}

}  // namespace

std::optional<Lack> lack_of(Name name, const Build& build) {
  if (!is_listed(name, Listing::Lifetimes, [&] { return has_row(name.text()); }))
    return std::nullopt;
  for (std::string_view api = name.text(); !api.empty(); api = before_last(api, '.')) {
    const Row* row = rows().find(api);
    if (!row || build.torch.is_within((*row)[1])) continue;
    const std::string_view range = (*row)[1];
    const std::string_view since = range.substr(0, range.find(".."));
    const bool is_removed = Version(since) <= build.torch;
    return Lack{(*row)[0],
                is_removed,
                is_removed ? range.substr(since.size() + 2) : since,
                (*row)[2] == "-" ? "" : (*row)[2],
                {"source", (*row)[3]}};
  }
  return std::nullopt;
}

}  // namespace npulint
