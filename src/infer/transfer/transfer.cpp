#include "infer/transfer/transfer.h"

#include "base/text.h"
#include "infer/python/containers.h"

namespace npulint {
namespace {

FlatMap<std::string_view, Transfer>& registry() {
  static FlatMap<std::string_view, Transfer> transfers;
  return transfers;
}

}  // namespace

Transfers::Transfers(std::initializer_list<std::pair<std::string_view, Transfer>> transfers) {
  for (const auto& [name, transfer] : transfers) registry().insert(name, transfer);
}

Transfer find_transfer(std::string_view name) { return registry().at(name); }

Shape Step::shape_of(std::string_view name) const {
  const Value value = arguments[name];
  if (value.is_number() || value.is_absent()) return Shape::of({});
  const Tensor* tensor = value.tensor() ? value.tensor() : value.array();
  return tensor ? tensor->shape : Shape();
}

int Step::axes() const {
  return static_cast<int>(parse_integer(api.traits->value("axes")).value_or(0));
}

Size Step::per_axis(std::string_view name, int index) const {
  const Value value = arguments[name];
  if (value.is(Kind::Int)) return value.size();
  const auto items = exact_items(m, value);
  if (!items || items->empty()) return {};
  if (items->size() == 1) return items->front().size();
  return static_cast<int>(items->size()) == axes() ? (*items)[index].size() : Size();
}

void Step::expect(Size expected, Size found) {
  const bool are_unrelated = !expected.constant() && !found.constant() && !expected.differs(found);
  if (m.now.ignores_defaults && are_unrelated) {
    const SizesUnrelated unrelated{site, definition};
    m.listener(&unrelated);
  }
  if (failed || !expected.differs(found)) return;
  failed = true;
  if (input.may_be_halved && found.equals(expected * 2)) return;
  if (m.is_doubted(Doubt::Default)) m.mark({Mark::Kind::DefaultsMisfit});
  m.emit(SizeMismatch{
      site, definition, layer ? layer->layer->name : api.name, expected, found, input,
      contains(api.shape, "conv") || api.shape == "channel_norm" ? "channels" : "features",
      layer && layer->history.registered && !layer->history.stored});
}

std::optional<std::vector<Size>> sizes_from(Machine& m, const Value& arguments) {
  if (arguments.is(Kind::Int)) return {{arguments.size()}};
  auto items = exact_items(m, arguments);
  if (items && items->size() == 1 && !items->front().is(Kind::Int))
    items = exact_items(m, items->front());
  if (!items) return std::nullopt;
  std::vector<Size> sizes;
  for (const Value& item : *items) sizes.push_back(item.size());
  return sizes;
}

Shape shape_from_sizes(Machine& m, const Value& arguments) {
  const Sequence* given = arguments.tuple();
  if (given && given->fixed == 1 && given->items[0].shape_of()) {
    const Tensor& model = *given->items[0].shape_of();
    return model.shape.reaching(model.in_batch ? 1 : 0);
  }
  const auto sizes = sizes_from(m, arguments);
  if (sizes) return Shape(*sizes);
  // A lone unknown is a length or a tuple, and either way seldom an empty one.
  return given && !given->items.empty() && !given->open && given->items[0].is_opaque()
             ? Shape().reaching(1)
             : Shape();
}

Value shape_value(Machine& m, const Tensor& tensor) {
  if (tensor.shape.is_open()) return Value::of(Kind::Shape, m.make.arena.keep(tensor));
  Items sizes;
  for (int axis = 0; axis < tensor.shape.known(); ++axis)
    sizes.add(Value::integer(tensor.size_of_axis(axis)));
  return m.make.tuple(sizes);
}

}  // namespace npulint
