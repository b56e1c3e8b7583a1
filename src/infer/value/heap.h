#pragma once

#include <vector>

#include "base/function_ref.h"
#include "infer/value/object.h"

namespace npulint {

class Snapshot;

// All mutable state of the analysed program. A branch costs only as much as it changes: a Snapshot
// is empty when taken, and saves a cell just before the cell is first overwritten.
class Heap {
 public:
  using Combine = FunctionRef<Value(const Value& current, const Value& saved)>;

  explicit Heap(Symbols& symbols) : symbols_(symbols) {}

  Object& make(Sort sort, const Site& site);
  void write(Object& object, Name name, const Value& value);

  // Spares a new object from growing, where its number of cells is known.
  void reserve(Object& object, std::size_t cells) { object.cells.reserve(cells, arena_of(object)); }

  // Objects made since the snapshot are left alone by both.
  void restore(const Snapshot& snapshot);
  void merge(const Snapshot& snapshot, Combine combine);

  // Runs `load` as though before every snapshot, so that no branch undoes a lazy import.
  void outside_time(FunctionRef<void()> load);
  // An import may come by the value from now on.
  void expose(const Value& value);
  bool is_outside_time() const { return timeless_writes_ != nullptr; }

  struct Level {
    Arena::Level arena;
    std::size_t objects;
    std::size_t timeless_loads;
    std::size_t exposed_loads;
    bool is_exposed;
  };
  // The objects that exist now will outlast a rewind to here, or to any later level.
  Level level();
  // Frees the objects made since, to which nothing may refer any more. Those of imports stay.
  void rewind(const Level& level);
  // Whether an import since then could have kept something that a rewind would free.
  bool has_exposed_since(const Level& level) const { return exposed_loads_ != level.exposed_loads; }
  bool has_loaded_since(const Level& level) const {
    return timeless_loads_ != level.timeless_loads;
  }

  const std::vector<Object*>& objects() const { return objects_; }
  std::size_t bytes() const;
  std::uint64_t writes() const { return writes_; }

 private:
  friend class Snapshot;

  void set(Object& object, std::size_t index, const Value& value);
  Arena& arena_of(const Object& object) {
    return object.is_lasting || object.serial <= below_level_ ? lasting_ : arena_;
  }

  Symbols& symbols_;
  Arena arena_;
  Arena lasting_;  // for lasting objects, and for more cells of those below a level
  std::size_t below_level_ = 0;
  std::size_t timeless_loads_ = 0;
  bool is_exposed_ = false;  // a lasting object may lead to something that a rewind frees
  std::size_t exposed_loads_ = 0;
  std::vector<Object*> objects_;
  std::vector<Snapshot*> snapshots_;  // oldest first
  std::uint32_t clock_ = 0;
  std::uint64_t writes_ = 0;
  std::size_t saved_ = 0;  // cells, in all snapshots
  std::vector<std::pair<Object*, std::size_t>>* timeless_writes_ = nullptr;
};

class Snapshot {
 public:
  explicit Snapshot(Heap& heap);
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot();

  struct Saved {
    Object* object;
    std::size_t index;
    Value value;
  };

  // The cells that were written since, with what they held.
  std::span<const Saved> changes() const { return saved_; }
  bool is_older_than(const Object& object) const { return time_ <= object.born; }

 private:
  friend class Heap;

  Heap& heap_;
  std::uint32_t time_;
  SmallVector<Saved, 8> saved_;
};

}  // namespace npulint
