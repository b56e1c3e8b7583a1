#include "rule/limits.h"
#include "rule/rule.h"

namespace npulint {
namespace {

template <class Happening>
void check(const Happening& event, Context& cx) {
  for_each_breach(event, cx, [&](const Breach& breach) {
    const std::string_view effect = breach.limit.effect;
    if (effect == "raises" && breach.limit.is_in_source())
      report_breach(breach, Severity::Error, "op.limit-raises", cx);
    else if (effect == "raises" || effect == "unlisted")
      report_breach(breach, Severity::Warning, "op.limit-documented", cx);
    else
      report_breach(breach, Severity::Warning,
                    effect == "wrong" ? "op.limit-wrong" : "op.limit-falls-back", cx);
  });
}

const Rule kRule("op-vendor-limit", check<LibraryCall>, check<Operation>);

}  // namespace
}  // namespace npulint
