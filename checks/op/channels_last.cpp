#include "base/text.h"
#include "infer/torch/conversions.h"
#include "infer/torch/modules.h"
#include "rule/rule.h"
#include "rule/vocabulary.h"

namespace npulint {
namespace {

// `Module.to` gives the format only to parameters with four axes.
bool has_images_weights(Object& module) {
  return any_of(submodules(module), [](const Object* part) {
    return part->layer && is_one_of(part->layer->name.text(), {"Conv2d", "ConvTranspose2d"});
  });
}

Device device_asked(const Call& call, Context& cx) {
  const bool moves = call.api.text().ends_with(".to") || call.api == "torch.empty";
  const Device from = device_of(call);
  if (!moves || from.on_npu()) return from;
  const Call asked{.api = "Tensor.to"_name, .arguments = {.keywords = call.arguments.keywords}};
  if (call.api == "torch.empty")
    return read_request(cx.machine(), asked).device.value_or(Device::host());
  return read_request(cx.machine(), call).device.value_or(from);
}

void check(const LibraryCall& event, Context& cx) {
  const Call& call = event.call;
  const Name format = call.arguments.keyword("memory_format").api();
  if (!format.text().starts_with("torch.channels_last")) return;
  // After a permute, or with one channel, it may have the layout already, and nothing is done.
  const Tensor* tensor = call.receiver.tensor();
  if (tensor && (tensor->is_permuted || tensor->shape[1].is(1))) return;
  Object* module = call.receiver.object();
  if (module && (format != "torch.channels_last" || !has_images_weights(*module))) return;
  cx.report(call.site, Severity::Error, "op.channels-last")
      .with("format", after_last(format.text(), '.'))
      .where(cx.hardware("refuses-channels-last", after_last(call.api.text(), '.'),
                         public_name(call.api)))
      .on(device_asked(call, cx));
}

const Rule kRule("op-channels-last", check);

}  // namespace
}  // namespace npulint
