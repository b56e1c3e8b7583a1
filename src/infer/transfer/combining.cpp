// Operations that join tensors, or cut one into pieces.

#include "infer/python/containers.h"
#include "infer/transfer/transfer.h"

namespace npulint {
namespace {

using Form = Outcome::Form;

constexpr std::int64_t kMostPieces = 64;

std::vector<Shape> shapes_of(const Values& values) {
  std::vector<Shape> shapes;
  for (const Value& value : values)
    shapes.push_back(value.tensor() ? value.tensor()->shape : Shape());
  return shapes;
}

// Tensors that are joined agree in rank and in all sizes but one, so each adds what it knows.
Shape common_shape(Step& step, const std::vector<Shape>& shapes,
                   std::optional<std::int64_t> except) {
  Shape common;
  for (const Shape& shape : shapes) {
    if (common.is_open() && (!shape.is_open() || shape.known() > common.known())) common = shape;
  }
  const auto skipped = except ? common.find(*except) : std::nullopt;
  if (except && !skipped) return {};
  for (const Shape& shape : shapes) {
    if (!shape.is_open() && shape.rank() != common.rank()) return {};
    for (int axis = -std::min(shape.known(), common.known()); axis < 0; ++axis) {
      if (skipped == axis + common.known()) continue;
      step.expect(common[axis], shape[axis]);
      if (common[axis].is_any()) common = common.with(axis, shape[axis]);
    }
  }
  return common;
}

Outcome concatenate(Step& step) {
  const Items items = items_of(step.m, step["tensors"]);
  const auto dim = step.integer("dim");
  if (!dim) return {};
  std::vector<Shape> shapes = shapes_of(items.open ? items.certain : items.all());
  for (Shape& shape : shapes) shape = shape.reaching(-*dim);
  const Shape common = common_shape(step, shapes, dim);
  const auto index = common.find(*dim);
  if (!index) return {};
  Size total = items.open ? Size() : Size(0);
  for (const Shape& shape : shapes) total = total + shape[*index - common.known()];
  return common.with(*dim, total);
}

Outcome stack(Step& step) {
  const Items items = items_of(step.m, step["tensors"]);
  const auto dim = step.integer("dim");
  const Size count = items.open ? Size() : Size(static_cast<std::int64_t>(items.certain.size()));
  return dim ? common_shape(step, shapes_of(items.certain), std::nullopt).inserting(*dim, count)
             : Shape();
}

Outcome pieces_of(const Shape& shape, std::int64_t dim, std::int64_t total, std::int64_t each) {
  if (each <= 0 || total / each > kMostPieces) return {shape.with(dim, {}), Form::Many};
  std::vector<Shape> pieces;
  for (; total > 0; total -= each) pieces.push_back(shape.with(dim, std::min(each, total)));
  return Outcome(pieces);
}

Outcome chunk(Step& step) {
  const auto dim = step.integer("dim");
  const auto chunks = step.integer("chunks");
  if (!dim) return {step.shape().blurred(), Form::Many};
  const Size total = step.shape()[*dim];
  if (!chunks || *chunks <= 0 || *chunks > kMostPieces)
    return {step.shape().with(*dim, {}), Form::Many};
  if (const auto length = total.constant()) {
    return pieces_of(step.shape(), *dim, *length, (*length + *chunks - 1) / *chunks);
  }
  const bool is_even = total.factor() % *chunks == 0 && total.offset() % *chunks == 0;
  return Outcome(std::vector(
      *chunks, step.shape().with(*dim, is_even ? total.floor_divide(*chunks) : Size())));
}

Outcome split(Step& step) {
  const auto dim = step.integer("dim");
  if (!dim) return {step.shape().blurred(), Form::Many};
  const Value wanted =
      step["split_size"].is(Kind::Unbound) ? step["split_size_or_sections"] : step["split_size"];
  if (const auto sections = exact_items(step.m, wanted)) {
    std::vector<Shape> pieces;
    for (const Value& section : *sections)
      pieces.push_back(step.shape().with(*dim, section.size()));
    return Outcome(pieces);
  }
  return pieces_of(step.shape(), *dim, step.shape()[*dim].constant().value_or(1),
                   step.shape()[*dim].constant() ? wanted.integer().value_or(0) : 0);
}

Outcome unbind(Step& step) {
  const auto dim = step.integer("dim");
  if (!dim) return {{}, Form::Many};
  const auto count = step.shape()[*dim].constant();
  const Shape piece = step.shape().without(*dim);
  return count && *count >= 0 && *count <= kMostPieces ? Outcome(std::vector(*count, piece))
                                                       : Outcome(piece, Form::Many);
}

Outcome meshgrid(Step& step) {
  auto items = exact_items(step.m, step["tensors"]);
  if (items && items->size() == 1) items = exact_items(step.m, items->front());
  if (!items) return {{}, Form::Many};
  std::vector<Size> sizes;
  for (const Shape& shape : shapes_of(*items)) sizes.push_back(shape.elements());
  const bool is_plain = step["indexing"].is_absent() || step["indexing"].text() == "ij";
  return Outcome(std::vector(sizes.size(), is_plain ? Shape(sizes) : Shape(sizes).blurred()));
}

const Transfers kTransfers{
    {"cat", concatenate}, {"stack", stack},   {"chunk", chunk},
    {"split", split},     {"unbind", unbind}, {"meshgrid", meshgrid},
};

}  // namespace
}  // namespace npulint
