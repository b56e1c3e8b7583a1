#include "infer/machine.h"

#include "project/shim.h"

namespace npulint {

Value Machine::load(const Object& object, Name name) {
  const Cell* cell = object.cells.find(name);
  if (!cell) return Value::unbound();
  if (now.world != World::OffDefault || !(cell->value.unusual || cell->value.likely))
    return cell->value;
  Value value = cell->value;
  value.unusual = false;
  if (!value.likely) return value;
  if (value.is(Kind::Device)) return Value::of(Device());
  const Tensor* tensor = value.tensor();
  if (!tensor) return {};
  return make.tensor({.device = tensor->device.on_npu() ? Device::assumed() : Device(),
                      .nature = tensor->nature,
                      .recorded = tensor->recorded,
                      .moves_with_module = tensor->moves_with_module});
}

void Machine::stop_if_exhausted() const {
  // The largest files of timm take a quarter of this work, and half of this memory.
  constexpr std::uint64_t kMostWork = 12'000'000;
  constexpr std::size_t kMostBytes = std::size_t{512} << 20U;
  if (steps + other_work + (heap.writes() / 4) > kMostWork ||
      heap.bytes() + make.arena.bytes() > kMostBytes)
    throw Exhausted();
}

bool Machine::under_shim() {
  if (!shim) shim = is_under_shim(project, checked);
  return *shim;
}

const Support& Machine::support(Name api) {
  const Support*& known = supports[api];
  if (!known) known = &support_of(api, build);
  return *known;
}

bool Machine::is_constructing() const {
  for (const Frame* outer = frame; outer && !outer->is_forward; outer = outer->caller) {
    const Object* self = outer->self.object();
    if (self && self->is_module() && outer->function->node->name == "__init__") return true;
  }
  return false;
}

}  // namespace npulint
