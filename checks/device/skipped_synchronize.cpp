#include "base/text.h"
#include "rule/cuda.h"
#include "rule/porting.h"
#include "rule/rule.h"

namespace npulint {
namespace {

void check(const SkippedCall& skipped, Context& cx) {
  const Call& call = skipped.call;
  const Situation& now = cx.now();
  if (call.api != "torch.cuda.synchronize" || !now.condition) return;
  const Place scope = scope_around(cx.project(), call.site.place);
  const auto spells = [&](std::string_view piece) {
    return cx.scope_spells(call.site.place, piece);
  };
  if (!scope.contains(now.condition) || spells("npu.synchronize") ||
      looks_for_npu(cx, call.site.place))
    return;
  const bool is_timed =
      spells("time.time") || spells("perf_counter") || spells("time()") || spells("monotonic");
  const bool is_shimmed = cx.machine().under_shim();
  Report report = cx.report(call.site, is_timed ? Severity::Warning : Severity::Note,
                            "device.skipped-synchronize");
  report.related(now.condition, "way.cuda-question")
      .fix(is_shimmed ? Fix()
                      : port(cx, {now.cuda_question, callee_of(call)}, WithoutCard::StaysOff));
  if (!is_shimmed) report.cured_by_shim();
}

const Rule kRule("device-skipped-synchronize", check);

}  // namespace
}  // namespace npulint
