#include "rule/rule.h"
#include "rule/vocabulary.h"

namespace npulint {
namespace {

// Another file may change where new tensors are made, before this one runs.
bool may_have_other_default(const Project& project) {
  return is_used_anywhere(project, "set_default_device"_name) ||
         is_used_anywhere(project, "set_default_tensor_type"_name);
}

void check(const Operation& operation, Context& cx) {
  if (!operation.api.traits->has("one-device")) return;
  const Tensor* on_host = nullptr;
  const Tensor* on_npu = nullptr;
  for (const Tensor* operand : operation.operands) {
    // An empty tensor stands in for an argument that callers give.
    if (operand->nature == Nature::Anything || operand->shape.elements().constant() == 0) continue;
    // A host scalar goes with any tensor.
    if (operand->device.location == Location::Host && operand->shape.known() > 0) on_host = operand;
    if (operand->device.on_npu() && (!on_npu || operand->device.location == Location::Npu))
      on_npu = operand;
  }
  if (!on_host || !on_npu || (!on_host->device_origin && may_have_other_default(cx.project())))
    return;
  // A default of "cpu" says no more than an assumed device does.
  if (cx.is_doubted(Doubt::Default) && on_host->device_origin &&
      on_npu->device.location == Location::Assumed)
    return;
  const Place origin = on_host->device_origin ? on_host->device_origin : on_host->made_at;
  const bool layer_stayed = operation.layer && on_host->owner;
  cx.report(operation.site, Severity::Error,
            layer_stayed ? "device.layer-on-host" : "device.tensor-on-host")
      .is(Hazard::Misfit)
      .doubting(Doubt::Guessed,
                on_npu->is_guessed_batch && on_npu->device.location == Location::Assumed)
      .with("operation", name_of(operation))
      .where(cx.hardware("operands-share-a-device"))
      .on(on_npu->device)
      .related(layer_stayed ? operation.definition.place : origin, "way.host")
      .related(on_npu->device_origin, "way.device");
}

const Rule kRule("device-mismatch", check);

}  // namespace
}  // namespace npulint
