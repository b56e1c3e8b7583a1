#pragma once

#include <bit>
#include <vector>

#include "base/arena.h"
#include "infer/value/value.h"

namespace npulint {

// A name and its value on the current path.
struct Cell {
  Name name;
  std::uint32_t written = 0;
  Value value;
};

struct Object;

// Is told before a cell is read or written. No name stands for all of them.
class CellWatcher {
 public:
  virtual void touch(const Object& object, Name name) = 0;

 protected:
  ~CellWatcher() = default;
};

// An object's cells, in the order of their first writing. Only the Heap changes them.
class Cells {
 public:
  const Cell* begin() const {
    tell({});
    return cells_;
  }
  const Cell* end() const { return cells_ + size_; }
  std::size_t size() const { return end() - begin(); }
  const Cell& operator[](std::size_t index) const { return cells_[index]; }
  // To go over while writing to the object.
  std::vector<Cell> copy() const { return {begin(), end()}; }

  // `owner` has these cells.
  void be_watched(const Object* owner, CellWatcher* watcher) const {
    owner_ = owner;
    watcher_ = watcher;
  }

  const Cell* find(Name name) const {
    tell(name);
    if (capacity_ <= kMostUnindexed) {
      for (const Cell& cell : std::span(cells_, size_))
        if (cell.name == name) return &cell;
      return nullptr;
    }
    const std::uint32_t number = slot_of(name);
    return number == 0 ? nullptr : &cells_[number - 1];
  }

 private:
  friend class Heap;

  static constexpr std::uint32_t kMostUnindexed = 8;

  void tell(Name name) const {
    if (watcher_) watcher_->touch(*owner_, name);
  }
  // Behind more than a few cells lies a hash table at least twice as long, of their indices plus
  // one.
  std::uint32_t slot_count() const {
    return capacity_ <= kMostUnindexed ? 0 : std::bit_floor((4 * capacity_) - 1);
  }
  std::uint32_t* slots() const { return reinterpret_cast<std::uint32_t*>(cells_ + capacity_); }

  std::uint32_t& slot_of(Name name) const {
    for (std::size_t slot = name.hash() >> 32U;; ++slot) {
      std::uint32_t& number = slots()[slot & (slot_count() - 1)];
      if (number == 0 || cells_[number - 1].name == name) return number;
    }
  }

  void add(const Cell& cell, Arena& arena);
  void reserve(std::size_t count, Arena& arena);

  mutable CellWatcher* watcher_ = nullptr;
  mutable const Object* owner_ = nullptr;
  Cell* cells_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
};

}  // namespace npulint
