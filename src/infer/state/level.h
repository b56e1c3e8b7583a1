#pragma once

#include "infer/state/machine.h"

namespace npulint {

// How much memory a run had taken at some moment, so that what an entry adds can be freed.
class Level {
 public:
  explicit Level(Machine& m)
      : m_(m),
        heap_(m.heap.level()),
        values_(m.make.arena.level()),
        symbols_(m.make.symbols.level()) {}

  // The position of the first object that was made since.
  std::size_t objects() const { return heap_.objects; }
  // The older objects must hold what they did then. It frees nothing where an import, a scaler or
  // an observer may still lead to it.
  void release() const;

 private:
  Machine& m_;
  Heap::Level heap_;
  Arena::Level values_;
  std::size_t symbols_;
};

}  // namespace npulint
