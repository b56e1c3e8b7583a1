#include "infer/value/shape.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/algorithm.h"
#include "base/small_vector.h"

namespace npulint {
namespace {

using Sizes = SmallVector<Size, Shape::kLongest>;

thread_local Arena* newest_memory = nullptr;

constexpr std::array<Size, Shape::kLongest> kAnySizes;

Size broadcast_size(Size left, Size right) {
  if (left.is(1) || left.equals(right)) return right;
  if (right.is(1)) return left;
  if (!left.may_be_one() && (left.constant() || right.may_be_one())) return left;
  return right.may_be_one() ? Size() : right;
}

}  // namespace

ShapeMemory::ShapeMemory(Arena& arena) : outer_(std::exchange(newest_memory, &arena)) {}

ShapeMemory::~ShapeMemory() { newest_memory = outer_; }

Shape::Shape(std::span<const Size> sizes, bool open)
    : count_(std::min<std::size_t>(sizes.size(), kLongest)),
      open_(open || sizes.size() > kLongest) {
  sizes = sizes.last(count_);
  const bool knows_any = any_of(sizes, [](Size size) { return size != Size(); });
  sizes_ = knows_any ? newest_memory->keep_all(sizes).data() : kAnySizes.data();
}

bool Shape::operator==(const Shape& other) const {
  return open_ == other.open_ && count_ == other.count_ &&
         (sizes_ == other.sizes_ || std::equal(sizes_, sizes_ + count_, other.sizes_));
}

Shape Shape::of_rank(int rank) { return Shape(Sizes(rank)); }

Size Shape::elements() const {
  Size product = open_ ? Size() : Size(1);
  for (const Size size : sizes()) product = product * size;
  return product;
}

std::optional<int> Shape::find(std::int64_t axis) const {
  if (axis >= 0 && open_) return std::nullopt;
  const std::int64_t index = axis < 0 ? axis + count_ : axis;
  return 0 <= index && index < known() ? std::optional<int>(index) : std::nullopt;
}

Size Shape::operator[](std::int64_t axis) const {
  const auto index = find(axis);
  return index ? sizes_[*index] : Size();
}

Shape Shape::reaching(std::int64_t count) const {
  if (!open_ || count <= known() || count > kLongest) return *this;
  return splice(0, 0, Sizes(count - count_));
}

Shape Shape::splice(int index, int removed, std::span<const Size> inserted) const {
  if (index < 0 || removed < 0 || index + removed > count_) return {};
  Sizes all(sizes_, sizes_ + index);
  append(all, inserted);
  append(all, sizes().subspan(index + removed));
  return Shape(all, open_);
}

Shape Shape::with(std::int64_t axis, Size size) const {
  const Shape wide = reaching(-axis);
  const auto index = wide.find(axis);
  return index ? wide.splice(*index, 1, {&size, 1}) : Shape();
}

Shape Shape::without(std::int64_t axis) const {
  const Shape wide = reaching(-axis);
  const auto index = wide.find(axis);
  return index ? wide.splice(*index, 1) : Shape();
}

Shape Shape::inserting(std::int64_t axis, Size size) const {
  if (std::abs(axis) > kLongest) return {};
  if (axis >= 0 && open_) return axis == 0 ? *this : Shape();
  const Shape wide = reaching(-axis - 1);
  return wide.splice(static_cast<int>(axis < 0 ? axis + wide.count_ + 1 : axis), 0, {&size, 1});
}

std::string Shape::text() const {
  std::string text = open_ ? "[..." : "[";
  for (const Size size : sizes()) {
    if (text.size() > 1) text += ", ";
    const auto number = size.constant();
    text += number ? std::to_string(*number) : "?";
  }
  return text + ']';
}

Shape join(const Shape& left, const Shape& right) {
  if (left == right) return left;
  Sizes sizes;
  for (int axis = -std::min(left.known(), right.known()); axis < 0; ++axis) {
    sizes.push_back(left[axis].equals(right[axis]) ? left[axis] : Size());
  }
  return Shape(sizes, left.is_open() || left.rank() != right.rank());
}

Shape broadcast(const Shape& left, const Shape& right) {
  const auto size_of = [](const Shape& shape, int axis) {
    return shape.is_open() || shape.find(axis) ? shape[axis] : Size(1);
  };
  Sizes sizes;
  for (int axis = -std::max(left.known(), right.known()); axis < 0; ++axis) {
    sizes.push_back(broadcast_size(size_of(left, axis), size_of(right, axis)));
  }
  return Shape(sizes, left.is_open() || right.is_open());
}

}  // namespace npulint
