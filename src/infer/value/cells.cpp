#include "infer/value/cells.h"

#include <bit>
#include <memory>

namespace npulint {

void Cells::reserve(std::size_t count, Arena& arena) {
  if (count <= capacity_) return;
  const std::span smaller(cells_, size_);
  capacity_ = count;
  const std::size_t bytes = (capacity_ * sizeof(Cell)) + (slot_count() * sizeof(std::uint32_t));
  cells_ = reinterpret_cast<Cell*>(arena.room_for<std::byte>(bytes));
  std::uninitialized_fill_n(slots(), slot_count(), 0);
  size_ = 0;
  for (const Cell& each : smaller) add(each, arena);
}

void Cells::add(const Cell& cell, Arena& arena) {
  if (size_ == capacity_) reserve(capacity_ == 0 ? 2 : (2 * capacity_) + 4, arena);
  new (cells_ + size_) Cell(cell);
  ++size_;
  if (capacity_ > kMostUnindexed) slot_of(cell.name) = size_;
}

}  // namespace npulint
