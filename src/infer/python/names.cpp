#include "infer/python/interpreter.h"
#include "infer/python/libraries.h"
#include "infer/python/models.h"
#include "infer/value/device.h"

namespace npulint {
namespace {

Object& outermost(Object& scope) { return scope.parent ? outermost(*scope.parent) : scope; }

}  // namespace

Value as_seen_later(Machine& m, const Object& module, Name name, const Value& value) {
  const FileId file = module.site.place.file;
  const Object* object = value.object();
  const bool is_container = object && (object->is(Sort::List) || object->is(Sort::Dict));
  if (file == kNoFile || (object && !is_container) ||
      (file == m.checked && m.started(Start::AtTopLevel)))
    return value;
  const Summary& summary = file == m.frame->file ? m.summary() : m.project.summary(file);
  // What starts as a device is one later too, though maybe another.
  if (summary.rebound.contains(name) && !value.is(Kind::Object))
    return value.is(Kind::Device) ? Value::of(Device::assumed()) : Value().about(value.topics);
  const bool is_unknown = is_container && !m.is_registering && summary.mutated.contains(name);
  return is_unknown ? Value().from(object->site.place) : value;
}

Value load_name(Machine& m, const Node& identifier) {
  const Name name = identifier.name;
  Object* scope = m.frame->scope;
  for (; scope->parent; scope = scope->parent) {
    const Value value = m.load(*scope, name);
    if (!value.is(Kind::Unbound)) return value;
  }
  const Value value = load_global(m, *scope, name);
  if (!value.is(Kind::Unbound)) return as_seen_later(m, *scope, name, value);
  if (m.summary().binders.contains(name)) return {};
  if (name == "__file__") return path_of_file(m, identifier);
  // It may be a flag that came with a star from outside the project.
  return m.summary().has_star_import ? with_guess(m, name, builtin_named(name))
                                     : builtin_named(name);
}

void store_name(Machine& m, Name name, const Value& value) {
  Object* scope = m.frame->scope;
  if (includes(m.frame->globals, name)) {
    scope = &outermost(*scope);
    ++m.effects;
  } else if (includes(m.frame->nonlocals, name) && scope->parent) {
    for (scope = scope->parent; scope->parent && (*scope)[name].is(Kind::Unbound);)
      scope = scope->parent;
    ++m.effects;
  }
  m.store(*scope, name, value);
}

}  // namespace npulint
