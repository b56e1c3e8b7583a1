// Where a module's parameters and buffers are, and in which dtype. Unlike a tensor's, a module's
// `to` works in place.

#include "base/scoped.h"
#include "infer/python/interpreter.h"
#include "infer/python/models.h"
#include "infer/torch/layers.h"
#include "infer/torch/modules.h"

namespace npulint {
namespace {

using Change = FunctionRef<Tensor(const Tensor& before, bool holds_data)>;

Value changed(Machine& m, const Value& value, Change change, bool holds_data) {
  Value after = m.make.tensor(change(*value.tensor(), holds_data)).given(value);
  after.optional = value.optional;
  after.unusual = value.unusual;
  return after;
}

// Applies the change to one module's weights, parameters and buffers.
void change_tensors(Machine& m, Object& module, Change change) {
  ++m.steps;
  for (std::size_t index = 0; index < module.cells.size(); ++index) {
    const Cell cell = module.cells[index];
    const Tensor* tensor = cell.value.tensor();
    if (!tensor || (cell.name != kWeights && !tensor->moves_with_module)) continue;
    const bool holds_data = cell.name != kWeights || is_trainable(module) == Tri::Yes;
    Value after = changed(m, cell.value, change, holds_data);
    after.set_likely(after.likely() || m.is_doubted(Doubt::Default));
    m.store(module, cell.name, after);
  }
}

// A class that overrides `_apply` does so to move its plain tensors too.
void forget_plain_tensors(Machine& m, Object& module) {
  if (!module.info || find_member(m, *module.info, "_apply"_name).is(Kind::Unbound)) return;
  for (const Cell& cell : module.cells.copy()) {
    const Tensor* tensor = cell.value.tensor();
    if (tensor && !tensor->moves_with_module && cell.name != kWeights)
      m.store(module, cell.name, {});
  }
}

Value convert_receiver(Machine& m, const Call& made) {
  ++m.effects;
  if (Object* module = made.receiver.object())
    convert_module(m, *module, read_request(m, made), made.site);
  return made.receiver.is(Kind::Unbound) ? call_unknown(m, made) : made.receiver;
}

const Models kModels{
    {"Module.to Module.to_empty Module.type Module.cpu Module.cuda Module.npu Module.double "
     "Module.float "
     "Module.half Module.bfloat16",
     convert_receiver},
};

}  // namespace

void convert_module(Machine& m, Object& module, const Request& request, const Site& site) {
  for (Object* part : submodules(module)) {
    forget_plain_tensors(m, *part);
    change_tensors(m, *part, [&](const Tensor& before, bool holds_data) {
      // Only tensors that exist are worth a report.
      const Scoped quietly(m.now.quiet, m.now.quiet || !holds_data);
      return convert(m, before, request, site, part);
    });
  }
}

void assume_on_npu(Machine& m, Object& module) {
  for (Object* part : submodules(module)) {
    forget_plain_tensors(m, *part);
    change_tensors(m, *part, [&](const Tensor& before, bool holds_data) {
      // A constructor's `device=` is only where the layer starts.
      const bool was_moved =
          before.owner && before.device_origin && before.device_origin != part->site.place;
      if (before.device.on_npu() || (before.device.location == Location::Host && was_moved))
        return before;
      Tensor after = before;
      after.device = Device::assumed();
      after.device_origin = {};
      if (holds_data) m.emit(Conversion{part->site, &before, after, part, false});
      return after;
    });
  }
}

void set_trainable(Machine& m, Object& module, Tri trainable) {
  for (Object* part : submodules(module)) {
    part->history.frozen = part->history.frozen || trainable != Tri::Yes;
    change_tensors(m, *part, [&](Tensor tensor, bool /*holds_data*/) {
      if (tensor.owner || tensor.requires_grad == Tri::Yes) tensor.requires_grad = trainable;
      return tensor;
    });
  }
}

void forget_placement(Machine& m, Object& module) {
  for (const Cell& cell : module.cells) {
    const Tensor* tensor = cell.value.tensor();
    if (!tensor || (cell.name != kWeights && !tensor->moves_with_module)) continue;
    const bool may_move = tensor->device.off_npu();
    const bool may_be_cast = tensor->dtype != DType::Float64 && is_floating(tensor->dtype);
    // Most modules that escape have done so before.
    if (!may_move && !may_be_cast && tensor->requires_grad != Tri::Yes) continue;
    const auto forget = [&](Tensor after, bool /*holds_data*/) {
      if (may_move) after.device = {};
      if (may_be_cast) after.dtype = DType::Unknown;
      if (after.requires_grad == Tri::Yes) after.requires_grad = Tri::Unknown;
      return after;
    };
    Value after = changed(m, cell.value, forget, false);
    after.set_likely(after.likely() || m.is_doubted(Doubt::Default));
    m.heap.write(module, cell.name, after);
  }
  if (module["training"_name].is_constant())
    m.heap.write(module, "training"_name, m.make.named({}));
}

void forget_weights(Machine& m, Object& module) {
  for (Object* part : submodules(module)) {
    forget_placement(m, *part);
    if (!part->layer) continue;
    for (const std::string_view role : {"takes", "gives"}) {
      const std::string_view parameter = part->layer->traits->value(role);
      if (!parameter.empty()) m.store(*part, Name(parameter), {});
    }
  }
}

}  // namespace npulint
