#include "base/text.h"
#include "knowledge/lifetimes.h"
#include "project/attributes.h"
#include "project/passages.h"
#include "rule/rule.h"

namespace npulint {
namespace {

bool is_for_type_checkers(const Project& project, Place place) {
  return any_of(path_to(project, place), [&](const Node* node) {
    return node->is(Syntax::If) &&
           project.summary(place.file).original_name((*node)[0]) == "TYPE_CHECKING";
  });
}

void report(const Site& site, Name api, Context& cx) {
  const auto lacking = lack_of(api, cx.build());
  // The project may put it there itself.
  if (!lacking || is_stored_anywhere(cx.project(), Name(after_last(lacking->name, '.')))) return;
  if (is_for_type_checkers(cx.project(), site.place)) return;
  Report made = cx.report(site, Severity::Error,
                          lacking->is_removed ? "dep.name-removed" : "dep.name-not-yet")
                    .is({Hazard::Import, Hazard::Usage, Hazard::Unconditional})
                    .with("name", lacking->name)
                    .with("torch", lacking->turning_point)
                    .where({kAllChips, {lacking->evidence}})
                    .mended_at_site();
  if (!lacking->instead.empty()) made.with("instead", lacking->instead);
}

void check_import(const Imported& imported, Context& cx) {
  report(imported.site, Name(imported.name), cx);
}

void check_use(const LibraryName& read, Context& cx) {
  // An import has been reported as such, and a name inside a missing module with that.
  const auto lacking = lack_of(read.api, cx.build());
  if (lacking && read.api == lacking->name &&
      node_at(cx.project(), read.site.place).is(Syntax::Attribute))
    report(read.site, read.api, cx);
}

const Rule kRule("dep-missing-name", check_import, check_use);

}  // namespace
}  // namespace npulint
