#include "rule/rule.h"
#include "rule/vocabulary.h"

namespace npulint {
namespace {

void check_backward(const TrainingStep& step, Context& cx) {
  if (step.what != TrainingStep::What::Backward) return;
  for (const bool is_certain : {true, false}) {
    for (const Recorded* reached : step.backward.loss->recorded) {
      const Support& support = cx.support(reached->path);
      Claim claim =
          cx.hardware(is_certain ? "no-backward" : "doubtful-backward", backward_of(*reached->api));
      if (!is_certain && !support.forward.refused)
        claim.add(support.backward.refused.chips, support.backward.refused.evidence);
      if (!claim) continue;
      if (step.backward.by_framework) cx.refute(reached->definition.place);
      // No gradient is computed for an input that needs none, such as the images themselves.
      const bool is_needed = reached->input->requires_grad == Tri::Yes;
      cx.report(step.site, is_certain && is_needed ? Severity::Error : Severity::Note,
                is_certain ? "op.no-backward" : "op.doubtful-backward")
          .with("operation", reached->api->name.text())
          .doubting(reached->doubts)
          .where(claim)
          .on(reached->device)
          .related(entrance_to_library(reached->definition), "way.library")
          .related(reached->definition.place, "way.operation", reached->api->name.text());
    }
  }
}

// A model's own file cannot tell training from inference. Any run that calls the model can.
void check_model(const Operation& operation, Context& cx) {
  if (!has_backward_facts(operation.api.name)) return;
  if (!cx.started(Start::InModule)) {
    if (!cx.is_doubted(Doubt::Alternative)) cx.refute(operation.definition.place);
  } else if (operation.keeps_gradient && operation.device.on_npu()) {
    cx.report(operation.definition, Severity::Note, "op.no-backward-if-trained")
        .with("operation", name_of(operation))
        .where(cx.hardware("no-backward", backward_of(operation.api)))
        .tentative();
  }
}

void check_target(const Operation& operation, Context& cx) {
  const Tensor* target = operation.arguments["target"].tensor();
  if (!target || target->requires_grad != Tri::Yes || !operation.keeps_gradient) return;
  cx.report(operation.site, Severity::Warning, "op.no-gradient-for-target")
      .with("operation", name_of(operation))
      .where(cx.hardware("no-gradient-for-target", operation))
      .on(operation.device);
}

const Rule kRule("op-no-backward", check_backward, check_model, check_target);

}  // namespace
}  // namespace npulint
