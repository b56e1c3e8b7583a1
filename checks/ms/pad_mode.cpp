#include "base/text.h"
#include "infer/python/containers.h"
#include "rule/rule.h"
#include "rule/vocabulary.h"

namespace npulint {
namespace {

void check(const LibraryCall& event, Context& cx) {
  const LayerApi* layer = find_layer(event.call.api);
  if (!layer || !layer->is_cell) return;
  const Bound given = bind_by_name(cx, event.call);
  const Value mode = given["pad_mode"];
  const Values widths =
      exact_items(cx.machine(), given["padding"]).value_or(Values{given["padding"]});
  const bool pads = any_of(widths, [](const Value& width) { return width.integer() > 0; });
  if (!pads || !is_one_of(mode.text().text(), {"same", "valid", "SAME", "VALID"}) ||
      (mode.likely && cx.may_be_mismatched_by_us()))
    return;
  cx.report(event.call.site, Severity::Error, "ms.pad-mode")
      .with("layer", layer->name.text())
      .with("mode", mode.text().text())
      .where(cx.hardware("ms-padding-needs-mode"));
}

const Rule kRule("ms-pad-mode", check);

}  // namespace
}  // namespace npulint
