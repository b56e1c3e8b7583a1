#include "base/text.h"
#include "project/attributes.h"
#include "rule/rule.h"
#include "rule/vocabulary.h"

namespace npulint {
namespace {

void report(Context& cx, const Operation& operation, Severity severity, std::string_view message,
            const Claim& claim) {
  if (!claim) return;
  cx.report(operation.definition, severity, message)
      .with("operation", name_of(operation))
      .where(claim)
      .on(operation.device);
}

void check_operation(const Operation& operation, Context& cx) {
  const Passage& forward = cx.support(operation.path).forward;
  report(cx, operation, Severity::Error, "op.unsupported", cx.hardware("no-kernel", operation));
  // Only builds without a fallback refuse. They are old, and the traces are of today's PyTorch.
  report(cx, operation, Severity::Warning, "op.unsupported", forward.refused);
  report(cx, operation, Severity::Note, "op.doubtful", cx.hardware("doubtful-kernel", operation));
  if (!forward.unlisted) return;
  report(cx, operation, Severity::Note, "op.doubtful",
         forward.unlisted.only_on(cx.hardware("pages-are-complete").chips));
}

// By `torch.compile`, a module's own method, or an option such as `_compile=True`.
bool compiles(const References& code) {
  return code.imported.contains("torch.compile"_name) ||
         any_of(code.members, [](Name member) { return contains(member.text(), "compile"); });
}

void check_call(const LibraryCall& event, Context& cx) {
  const Call& call = event.call;
  const Name api = public_name(call.api);
  if (!api.text().starts_with("torch")) return;
  const auto report = [&](std::string_view fact, Severity severity, std::string_view message) {
    const Claim claim = cx.hardware(fact, api);
    if (claim)
      cx.report(call.site, severity, message)
          .with("operation", after_last(api.text(), '.'))
          .where(claim)
          .on(device_of(call));
  };
  // The refusal lies in a wrapper, which the program may have replaced.
  if (cx.hardware("refused", api) &&
      !is_stored_anywhere(cx.project(), Name(after_last(api.text(), '.'))))
    report("refused", Severity::Error, "op.refused");
  if (!find_operation(call.api)) report("no-kernel", Severity::Error, "op.unsupported");
  if (cx.hardware("flex-attention-needs-compile", api) &&
      !compiles(cx.references_in_file(call.site.place.file))) {
    report("flex-attention-needs-compile", Severity::Warning, "op.needs-compile");
  }
}

const Rule kRule("op-unsupported", check_operation, check_call);

}  // namespace
}  // namespace npulint
