#include "rule/rule.h"
#include "rule/vocabulary.h"

namespace npulint {
namespace {

using What = TrainingStep::What;

void check_scaler(const TrainingStep& step, Context& cx) {
  if ((step.what != What::ScalerStep && step.what != What::Unscale) || step.stage != kReady) return;
  const Scaler& scaler = *step.scaler;
  const bool raises =
      !scaler.last_scale.place && !scaler.handed_in && cx.started(Start::AtTopLevel);
  if (step.gradients == kPlainGradients && goes_with_backward(step, cx)) {
    cx.report(step.backward.site, raises ? failure_of(scaler) : Severity::Warning,
              "amp.unscaled-backward")
        .where(cx.hardware("scaler-checks-order"))
        .related(step.site.place, "way.unscales");
  } else if (step.gradients == kNoGradients && step.is_all_seen) {
    cx.report(step.site, raises ? failure_of(scaler) : Severity::Warning,
              "amp.step-before-backward")
        .where(cx.hardware("scaler-checks-order"));
  }
}

// Apex has no scaler object: once initialised, it expects every loss to go through `scale_loss`.
void check_apex(const TrainingStep& step, Context& cx) {
  if (step.what == What::Backward && step.gradients == kPlainGradients && step.is_inside_apex)
    cx.report(step.site, Severity::Warning, "amp.unscaled-backward-apex");
  if (step.what != What::OptimizerStep || step.gradients != kPlainGradients) return;
  if (!step.apex || step.apex->enabled != Tri::Yes) return;
  cx.report(step.backward.site, Severity::Warning, "amp.unscaled-backward-apex")
      .related(step.apex->object->site.place, "way.scaler");
}

const Rule kRule("amp-unscaled-backward", check_scaler, check_apex);

}  // namespace
}  // namespace npulint
