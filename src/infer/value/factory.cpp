#include "infer/value/factory.h"

#include <utility>

#include "base/algorithm.h"

namespace npulint {
namespace {

constexpr std::size_t kMostCertain = 256;
constexpr std::size_t kMostPossible = 48;
constexpr std::size_t kFewestShared = 16;

bool are_alike(const Value& left, const Value& right) {
  return left.same_as(right) && left.origin == right.origin && left.flags() == right.flags();
}

}  // namespace

Items Items::of(const Sequence& sequence) {
  Items items{.open = sequence.open};
  append(items.certain, sequence.certain());
  append(items.possible, sequence.possible());
  return items;
}

void Items::add(const Value& item) {
  if (open || certain.size() == kMostCertain) {
    add_possible(item);
  } else {
    certain.push_back(item);
  }
}

void Items::add_possible(const Value& item) {
  open = true;
  const Value kept = possible.size() >= kMostPossible || item.is(Kind::Unknown) ? Value() : item;
  if (!any_of(possible, [&](const Value& other) { return other.same_as(kept); })) {
    possible.push_back(kept);
  }
}

void Items::extend(const Items& more) {
  for (const Value& item : more.certain) add(item);
  for (const Value& item : more.possible) add_possible(item);
  open = open || more.open;
}

void Items::loosen() {
  open = true;
  for (const Value& item : std::exchange(certain, {})) add_possible(item);
}

Values Items::all() const {
  Values items = certain;
  append(items, possible);
  return items;
}

Value Factory::tensor(const Tensor& tensor, Kind kind) {
  auto* kept = new (arena.room_for<Tensor>(1)) Tensor(tensor);
  if (kept->identity == 0) kept->identity = symbol();
  return Value::of(kind, static_cast<const Tensor*>(kept));
}

Value Factory::tuple(const Items& items, Kind kind) {
  const Sequence sequence{items.open ? arena.keep_all(items.all()) : arena.keep_all(items.certain),
                          items.certain.size(), items.open};
  return Value::of(kind, arena.keep(sequence));
}

Value Factory::tuple(const Values& items) {
  return Value::of(Kind::Tuple, arena.keep(Sequence{arena.keep_all(items), items.size()}));
}

Value Factory::tuple_after(const Sequence& earlier, const Items& items) {
  const std::size_t shared = earlier.items.size();
  if (shared < kFewestShared) return tuple(items);
  const Values all = items.all();
  if (all.size() < shared ||
      !std::equal(earlier.items.begin(), earlier.items.end(), all.begin(), are_alike))
    return tuple(items);

  Sequence later{earlier.items, items.certain.size(), items.open};
  if (const std::size_t added = all.size() - shared; added <= earlier.room) {
    std::uninitialized_copy_n(all.begin() + shared, added,
                              const_cast<Value*>(earlier.items.data()) + shared);
    later.items = {earlier.items.data(), all.size()};
    later.room = std::exchange(earlier.room, 0) - added;
  } else {
    later.room = all.size();
    auto* const first = arena.room_for<Value>(all.size() + later.room);
    later.items = {first, std::uninitialized_copy(all.begin(), all.end(), first)};
  }
  return Value::of(Kind::Tuple, arena.keep(later));
}

Value Factory::method(const Value& receiver, const Value& function) {
  return Value::of(arena.keep(Method{receiver, function}));
}

Value Factory::with_symbol(const Value& value) {
  const Size size = Size::symbolic(symbol());
  Value made = value.is(Kind::Int) ? Value::integer(size) : Value::unknown(size);
  made.handed_in = value.handed_in;
  made.optional = value.optional;
  made.is_optimizer = value.is_optimizer;
  made.topics = value.topics;
  if (value.is(Kind::Unknown)) made.origin = value.origin;
  return made;
}

}  // namespace npulint
