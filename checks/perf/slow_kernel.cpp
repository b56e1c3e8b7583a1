#include "rule/limits.h"
#include "rule/rule.h"

namespace npulint {
namespace {

template <class Happening>
void check(const Happening& event, Context& cx) {
  const auto report = [&](const Breach& breach) {
    report_breach(breach, Severity::Note, "perf.slow-kernel", cx);
  };
  for_each_breach(event, cx, report, LimitSubject::Speed);
}

const Rule kRule("perf-slow-kernel", check<LibraryCall>, check<Operation>);

}  // namespace
}  // namespace npulint
