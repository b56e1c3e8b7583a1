#include <gtest/gtest.h>

#include "infer/value/heap.h"
#include "infer/value/shape.h"

namespace npulint {
namespace {

Size symbol(std::uint64_t seed) { return Size::symbolic(derive_symbol(seed, 0)); }

TEST(Size, CancelsSymbolsInAnyOrder) {
  const Size batch = symbol(1);
  const Size width = symbol(2);
  EXPECT_TRUE((batch * width).equals(width * batch));
  EXPECT_TRUE((batch * 16 * width).divide_exactly(batch).equals(width * 16));
  EXPECT_TRUE((batch * 400).divide_exactly(batch).is(400));
}

TEST(Size, DiffersOnlyWhenNoValueMakesThemEqual) {
  EXPECT_TRUE(Size(3).differs(4));
  EXPECT_TRUE(symbol(1).differs(symbol(1) * 2));
  EXPECT_TRUE(symbol(1).differs(symbol(1) + 1));
  EXPECT_FALSE((symbol(1) * 2).differs(symbol(1) + 1));
  EXPECT_FALSE(symbol(1).differs(symbol(2)));
  EXPECT_FALSE(symbol(1).differs(4));
  EXPECT_FALSE(Size().differs(4));
}

TEST(Size, RoundsDownAndForgetsWhatOverflows) {
  EXPECT_TRUE(Size(-7).floor_divide(2).is(-4));
  EXPECT_TRUE(Size(7).floor_divide(0).is_any());
  EXPECT_TRUE((Size(INT32_MAX) * INT32_MAX).is_any());
}

TEST(Shape, BroadcastsFromTheLastAxis) {
  Arena arena;
  const ShapeMemory memory(arena);
  EXPECT_EQ(broadcast(Shape::of({4, 1, 3}), Shape::of({5, 1})).text(), "[4, 5, 3]");
  EXPECT_EQ(broadcast(Shape(), Shape::of({5, 1})).text(), "[..., 5, ?]");
}

TEST(Shape, JoinKeepsWhatBothShare) {
  Arena arena;
  const ShapeMemory memory(arena);
  EXPECT_EQ(join(Shape::of({4, 8}), Shape::of({2, 8})).text(), "[?, 8]");
  EXPECT_EQ(join(Shape::of({1, 4, 8}), Shape::of({4, 8})).text(), "[..., 4, 8]");
}

TEST(Heap, RestoresNestedSnapshots) {
  Symbols symbols;
  Heap heap{symbols};
  Object& scope = heap.make(Sort::Scope, {});
  heap.write(scope, "x"_name, Value::integer(1));
  const Snapshot outer(heap);
  heap.write(scope, "x"_name, Value::integer(2));
  const Snapshot inner(heap);
  heap.write(scope, "x"_name, Value::integer(3));
  heap.write(scope, "y"_name, Value::integer(4));

  heap.restore(inner);
  EXPECT_EQ(scope["x"].integer(), 2);
  EXPECT_TRUE(scope["y"].is(Kind::Unbound));
  heap.restore(outer);
  EXPECT_EQ(scope["x"].integer(), 1);
}

}  // namespace
}  // namespace npulint
