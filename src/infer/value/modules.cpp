#include "infer/value/modules.h"

#include "base/algorithm.h"

namespace npulint {
namespace {

void collect(const Value& value, bool into_plain, int depth, std::vector<Object*>& found) {
  constexpr int kDeepest = 5;
  if (depth > kDeepest) return;
  for (const Value& each : value.alternatives()) {
    Object* object = each.object();
    if (object && object->is_module()) {
      found.push_back(object);
    } else if (object && into_plain && (object->is(Sort::List) || object->is(Sort::Dict))) {
      collect((*object)[kItems], into_plain, depth + 1, found);
    } else if (each.tuple()) {
      for (const Value& item : each.tuple()->items) collect(item, into_plain, depth + 1, found);
    }
  }
}

}  // namespace

std::vector<Object*> submodules(Object& module) {
  FlatSet<Object*> all;
  all.insert(&module);
  std::vector<Object*> children;
  for (std::size_t next = 0; next < all.size(); ++next) {
    for (const Cell& cell : all.begin()[next]->cells) {
      const bool is_registered = cell.value.tuple()
                                     ? cell.name == kItems || cell.name == kUnnamed
                                     : cell.value.object() || cell.value.is(Kind::Choice);
      if (is_registered) collect(cell.value, false, 0, children);
    }
    for (Object* child : children) all.insert(child);
    children.clear();
  }
  return {all.begin(), all.end()};
}

std::vector<Object*> modules_in(const Value& value) {
  std::vector<Object*> found;
  collect(value, true, 0, found);
  return found;
}

Tri is_trainable(const Object& module) {
  const Value trainable = module[kTrainable];
  if (trainable.is(Kind::Unbound)) return Tri::No;
  return trainable.integer() ? tri(trainable.integer() == 1) : Tri::Unknown;
}

bool has_parameters(Object& module) {
  return any_of(submodules(module), [](const Object* part) {
    return is_trainable(*part) == Tri::Yes || any_of(part->cells, [](const Cell& cell) {
             const Tensor* tensor = cell.value.tensor();
             return tensor && tensor->moves_with_module && tensor->requires_grad == Tri::Yes;
           });
  });
}

void mark_registered(const Value& value) {
  for (const Value& each : value.alternatives()) {
    if (each.object()) each.object()->history.registered = true;
  }
}

void mark_stored(const Value& value) {
  for (const Value& each : value.alternatives()) {
    Object* object = each.object();
    if (object && (object->is_module() || object->is(Sort::Library))) object->history.stored = true;
  }
  for (Object* module : modules_in(value)) {
    if (!module->made_in_forward.place) continue;
    for (Object* part : submodules(*module)) part->made_in_forward = {};
  }
}

void register_items(Object& container) {
  std::vector<Object*> held;
  collect(container[kItems], false, 0, held);
  for (Object* module : held) module->history.registered = true;
  if (!container.made_in_forward.place) mark_stored(container[kItems]);
}

}  // namespace npulint
