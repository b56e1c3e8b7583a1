#include "base/text.h"
#include "knowledge/lifetimes.h"
#include "rule/rule.h"
#include "rule/vocabulary.h"

namespace npulint {
namespace {

void check(const LibraryCall& event, Context& cx) {
  const Call& call = event.call;
  if (call.api != "torch.compile" && call.api != "Module.compile") return;
  if (lack_of("torch.compile"_name, cx.build())) return;
  const Value disable = call.arguments.keyword("disable");
  if (!disable.is_absent() && disable.integer() != 0) return;
  const Value given = call.arguments.keyword("backend");
  const std::string_view backend = given.is_absent() ? "inductor" : given.text().text();

  // Compiling is lazy, so it is the first call that fails. A module may be moved before that.
  const auto report = [&](std::string_view fact, Severity severity, std::string_view message) {
    cx.report(call.site, severity, message)
        .is(Hazard::Option)
        .with("backend", backend)
        .where(cx.hardware(fact, "torch.compile"));
  };
  if (backend == "inductor") {
    report("no-inductor", Severity::Warning, "op.compile-lacks-inductor");
    report("doubtful-inductor", Severity::Warning, "op.compile-doubtful");
  }
  if (backend == "npugraphs") report("no-npugraphs", Severity::Error, "op.compile-unknown-backend");
  if (backend == "npugraph_ex")
    report("no-npugraph-ex", Severity::Error, "op.compile-unknown-backend");
}

const Rule kRule("op-compile", check);

}  // namespace
}  // namespace npulint
