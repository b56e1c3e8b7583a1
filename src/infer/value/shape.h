#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>

#include "base/arena.h"
#include "infer/value/size.h"

namespace npulint {

// While it is its thread's newest, the sizes of new shapes are kept in that arena. A tensor then
// takes room only for the axes that are known. No shape can be made without one, or outlast its
// arena.
class ShapeMemory {
 public:
  explicit ShapeMemory(Arena& arena);
  ShapeMemory(const ShapeMemory&) = delete;
  ShapeMemory& operator=(const ShapeMemory&) = delete;
  ~ShapeMemory();

 private:
  Arena* outer_;
};

// The sizes of a tensor's axes. An open shape knows only its last ones: `[..., 64]`.
class Shape {
 public:
  static constexpr int kLongest = 10;

  Shape() = default;  // open, with nothing known
  explicit Shape(std::span<const Size> sizes, bool open = false);
  static Shape of(std::initializer_list<Size> sizes) {
    return Shape({sizes.begin(), sizes.size()});
  }
  static Shape of_rank(int rank);

  bool is_open() const { return open_; }
  int known() const { return count_; }
  std::optional<int> rank() const { return open_ ? std::nullopt : std::optional(known()); }
  std::span<const Size> sizes() const { return {sizes_, count_}; }
  Size elements() const;

  // Where among the known sizes a Python axis lies, if that can be told.
  std::optional<int> find(std::int64_t axis) const;
  Size operator[](std::int64_t axis) const;

  // An open shape with at least `count` known axes; a closed one unchanged.
  Shape reaching(std::int64_t count) const;
  // An open shape taken to have just that many axes, if it can; any other unchanged.
  Shape assuming_rank(int rank) const {
    return open_ && known() <= rank ? Shape(reaching(rank).sizes()) : *this;
  }
  // The shape with `removed` known axes from `index` on replaced by `inserted`.
  Shape splice(int index, int removed, std::span<const Size> inserted = {}) const;
  // These take Python axes, and know nothing afterwards if the axis cannot be found.
  Shape with(std::int64_t axis, Size size) const;
  Shape without(std::int64_t axis) const;
  Shape inserting(std::int64_t axis, Size size) const;
  Shape followed_by(Size size) const { return splice(count_, 0, {&size, 1}); }
  // The same rank, with no size known.
  Shape blurred() const { return open_ ? Shape() : of_rank(count_); }

  // `[4, ?, 28]` or `[..., 64]`
  std::string text() const;
  bool operator==(const Shape& other) const;

 private:
  const Size* sizes_ = nullptr;
  std::uint8_t count_ = 0;
  bool open_ = true;
};

// What holds whichever of the two it is.
Shape join(const Shape& left, const Shape& right);

Shape broadcast(const Shape& left, const Shape& right);

}  // namespace npulint
