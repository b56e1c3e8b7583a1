#include "infer/python/containers.h"

#include "infer/python/interpreter.h"
#include "infer/python/libraries.h"
#include "infer/value/join.h"

namespace npulint {
namespace {

Value make_container(Machine& m, Sort sort, const Items& items, const Site& site) {
  Object& object = m.heap.make(sort, site);
  set_contents(m, object, items);
  return Value::of(&object);
}

bool holds_items(const Object* object) {
  return object &&
         (object->is(Sort::List) || object->is(Sort::Dict) || !(*object)[kItems].is(Kind::Unbound));
}

Items given(Items items, const Value& source) {
  if (source.doubts.empty()) return items;
  for (Value& item : items.certain) item = item.given(source);
  for (Value& item : items.possible) item = item.given(source);
  return items;
}

Value part_of(const Value& entry, std::size_t part) {
  const Sequence* pair = entry.tuple();
  return pair && pair->fixed == 2 ? pair->items[part].given(entry) : Value();
}

// Large tables have strings for keys, and those are quick to compare.
Tri has_key(const Value& entry, const Value& key) {
  const Sequence* pair = entry.tuple();
  const Value own = pair && pair->fixed == 2 ? pair->items[0] : Value();
  const bool is_plain =
      own.is(Kind::String) && key.is(Kind::String) && !own.optional && !key.optional;
  return is_plain ? tri(own.same_as(key)) : are_equal(own.given(entry), key).value;
}

}  // namespace

Value make_list(Machine& m, const Items& items, const Site& site) {
  return make_container(m, Sort::List, items, site);
}

Value make_dict(Machine& m, const Items& entries, const Site& site) {
  return make_container(m, Sort::Dict, entries, site);
}

bool is_mapping(const Object& object) {
  return object.is(Sort::Dict) || (object.layer && object.layer->traits->has("container=dict"));
}

Items contents(Machine& m, const Object& object) {
  const Value held = m.load(object, kItems);
  return held.tuple() ? given(Items::of(*held.tuple()), held) : Items::unknown();
}

void set_contents(Machine& m, Object& object, const Items& items) {
  const Value before = object[kItems];
  Value held = before.tuple() ? m.make.tuple_after(*before.tuple(), items) : m.make.tuple(items);
  held.set_likely(before.likely());
  m.store(object, kItems, held);
}

Items items_of(Machine& m, const Value& value) {
  if (value.tuple()) return given(Items::of(*value.tuple()), value);
  if (value.is(Kind::Shape)) return {{}, {Value::integer(Size())}, true};
  if (value.tensor()) return {{}, {tensor_element(m, value)}, true};
  if (value.is(Kind::Choice)) {
    Values each;
    for (const Value& option : value.alternatives())
      each.push_back(m.make.tuple(items_of(m, option)));
    return items_of(m, join_all(m.make, each));
  }
  if (!holds_items(value.object())) return Items::unknown();
  const Items held = given(contents(m, *value.object()), value);
  return is_mapping(*value.object()) ? column(held, 0) : held;
}

Items entries_of(Machine& m, const Value& value) {
  const Object* object = value.object();
  return object && is_mapping(*object) ? given(contents(m, *object), value) : Items::unknown();
}

Items column(const Items& entries, std::size_t part) {
  Items parts;
  for (const Value& entry : entries.certain) parts.add(part_of(entry, part));
  for (const Value& entry : entries.possible) parts.add_possible(part_of(entry, part));
  parts.open = entries.open;
  return parts;
}

std::optional<Values> exact_items(Machine& m, const Value& value) {
  if (!value.tuple() && !(value.object() && value.object()->is(Sort::List))) return std::nullopt;
  Items items = items_of(m, value);
  return items.open ? std::nullopt : std::optional(std::move(items.certain));
}

void put_entry(Machine& m, Items& entries, const Value& key, const Value& value) {
  const Value entry = m.make.tuple({key, m.make.named(value)});
  bool may_replace = false;
  for (Value& existing : entries.certain) {
    const Tri same = has_key(existing, key);
    if (same == Tri::Yes) {
      existing = entry;
      return;
    }
    may_replace = may_replace || same == Tri::Unknown;
  }
  if (may_replace) entries.loosen();
  // The order of a dict matters less than being sure of a key that was just set.
  if (entries.open && key.is_constant() && entries.certain.size() < 64) {
    entries.certain.push_back(entry);
  } else {
    entries.add(entry);
  }
}

void update_entries(Machine& m, Items& entries, const Items& more) {
  for (const Value& entry : more.certain)
    put_entry(m, entries, part_of(entry, 0), part_of(entry, 1));
  if (!more.open) return;
  entries.loosen();
  for (const Value& entry : more.possible) entries.add_possible(entry);
}

Value find_entry(Machine& m, const Items& entries, const Value& key) {
  Values candidates;
  for (const Value& entry : entries.certain) {
    const Tri same = has_key(entry, key);
    if (same == Tri::Yes) return part_of(entry, 1).given(key);
    if (same != Tri::No) candidates.push_back(part_of(entry, 1));
  }
  for (const Value& entry : entries.possible) {
    if (has_key(entry, key) != Tri::No) candidates.push_back(part_of(entry, 1));
  }
  if (candidates.empty()) return Value::unbound();
  Value found = join_all(m.make, candidates);
  found.optional = true;
  // One entry that may or may not match says too little about a constant.
  return found.is_constant() || found.is(Kind::DType) ? Value() : found;
}

bool has_likely_length(const Value& value) {
  return value.likely() || (value.object() && (*value.object())[kItems].likely());
}

Value length_of(Machine& m, const Value& value) {
  if (const Tensor* tensor = value.tensor() ? value.tensor() : value.array()) {
    return Value::integer(tensor->size_of_axis(0));
  }
  if (value.is(Kind::String)) return Value::integer(Size());
  const Items items = items_of(m, value);
  if (items.open) {
    const Size identity = value.is(Kind::Unknown) ? value.size() : Size();
    return Value::integer(identity.is_any() ? Size() : Size::symbolic(identity.identity()));
  }
  const Value length = Value::integer(static_cast<std::int64_t>(items.certain.size()));
  return value.object() ? length.given((*value.object())[kItems]) : length;
}

}  // namespace npulint
