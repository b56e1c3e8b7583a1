#include "knowledge/lifetimes.h"

#include "base/flat_map.h"
#include "base/remembered.h"
#include "base/text.h"
#include "knowledge/table.h"

namespace npulint {

namespace {

std::optional<Lack> look_up(std::string_view api, const Build& build) {
  static const auto rows = [] {
    FlatMap<std::string_view, Row> all;
    for (const Row& row : read_table("data/lifetimes.txt", 4))
      for (const std::string_view name : words(row[0]))
        all.insert(name, {name, row[1], row[2], row[3]});
    return all;
  }();
  for (; !api.empty(); api = before_last(api, '.')) {
    const Row* row = rows.find(api);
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

}  // namespace

std::optional<Lack> lack_of(Name api, const Build& build) {
  const bool is_lacking =
      remembered(std::pair(api, build), [&] { return look_up(api.text(), build).has_value(); });
  return is_lacking ? look_up(api.text(), build) : std::nullopt;
}

}  // namespace npulint
