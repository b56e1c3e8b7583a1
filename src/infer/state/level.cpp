#include "infer/state/level.h"

namespace npulint {

void Level::release() const {
  if (m_.has_scalers()) return;
  Training& training = m_.training();
  std::erase_if(training.optimizers, [&](const auto& each) {
    return !each.first->is_lasting && each.first->serial > objects();
  });
  training.backward = {};
  m_.last_yield.reset();
  m_.now.callers = nullptr;
  // No result may depend on this: a summary can spare a write that would have exposed a value.
  if (m_.heap.has_exposed_since(heap_) || m_.observer) return;
  m_.heap.rewind(heap_);
  m_.make.arena.rewind(values_);
  if (!m_.heap.has_loaded_since(heap_)) m_.make.symbols.rewind(symbols_);
}

}  // namespace npulint
