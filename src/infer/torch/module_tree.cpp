// Which modules hold which.

#include "infer/python/containers.h"
#include "infer/python/interpreter.h"
#include "infer/torch/layers.h"
#include "infer/torch/modules.h"
#include "infer/torch/settings.h"

namespace npulint {
namespace {

const Name kUnnamed{"<unnamed children>"};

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

// The call, made in a running `forward`, that is building a module now.
Site call_in_forward(const Machine& m, const Site& site) {
  Site call = site;
  Site in_method;
  for (const Frame* frame = m.frame; frame && frame->function; frame = frame->caller) {
    // A helper method of the module is as good a place as `forward` itself.
    const Object* self = frame->self.object();
    const bool is_own_method =
        self && self->is_module() && frame->function->node->name != "__init__";
    if (!in_method.place && is_own_method) in_method = call;
    if (frame->is_forward) return in_method.place ? in_method : call;
    call = frame->call_site;
  }
  return {};
}

}  // namespace

void begin_module(Machine& m, Object& module) {
  m.last_progress = m.steps;
  module.made_in_forward = call_in_forward(m, module.site);
  module.in_dead_code = !m.is_reporting();
  const Value device = default_device(m);
  const Value dtype = default_dtype(m);
  m.store(module, kWeights,
          m.make.tensor({.device = device.device(),
                         .dtype = dtype.dtype(),
                         .shape = Shape().reaching(1),
                         .device_origin = device.origin,
                         .dtype_origin = dtype.origin,
                         .requires_grad = Tri::Yes,
                         .owner = &module}));
}

std::vector<Object*> submodules(Object& module) {
  std::vector<Object*> all{&module};
  FlatSet<const Object*> seen;
  seen.insert(&module);
  for (std::size_t next = 0; next < all.size(); ++next) {
    std::vector<Object*> children;
    for (const Cell& cell : all[next]->cells) {
      const bool is_registered =
          !cell.value.tuple() || cell.name == kItems || cell.name == kUnnamed;
      if (is_registered) collect(cell.value, false, 0, children);
    }
    for (Object* child : children) {
      if (seen.insert(child)) all.push_back(child);
    }
  }
  return all;
}

std::vector<Object*> modules_in(const Value& value) {
  std::vector<Object*> found;
  collect(value, true, 0, found);
  return found;
}

void mark_registered(const Value& value) {
  for (const Value& each : value.alternatives()) {
    if (each.object()) each.object()->history.registered = true;
  }
}

void mark_stored(const Value& value) {
  for (const Value& each : value.alternatives()) {
    if (each.object()) each.object()->history.stored = true;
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

void add_unnamed_child(Machine& m, Object& module, const Value& child) {
  ++m.effects;
  Items children = module[kUnnamed].tuple() ? Items::of(*module[kUnnamed].tuple()) : Items();
  children.add_possible(child);
  m.store(module, kUnnamed, m.make.tuple(children));
  mark_registered(child);
  if (!module.made_in_forward.place) mark_stored(child);
}

Value slice_of_container(Machine& m, const Object& container, const Items& items,
                         const Site& site) {
  if (container.info) return {};
  Object& slice = m.heap.make(Sort::Instance, site);
  slice.layer = container.layer;
  m.store(slice, kWeights, container[kWeights]);
  set_contents(m, slice, items);
  return Value::of(&slice);
}

void escape_members(Machine& m, Object& object) {
  for (const Cell& cell : object.cells.copy()) {
    const Object* member = cell.value.object();
    if (!member || !member->is_module()) escape(m, cell.value);
  }
}

}  // namespace npulint
