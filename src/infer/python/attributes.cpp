#include "base/text.h"
#include "infer/python/containers.h"
#include "infer/python/interpreter.h"
#include "infer/python/libraries.h"
#include "infer/python/models.h"
#include "infer/value/device.h"
#include "infer/value/guess.h"
#include "infer/value/modules.h"

namespace npulint {
namespace {

bool is_setting(const Value& value) { return value.is_constant() || value.is(Kind::Tuple); }

// Python's descriptors: what a class attribute becomes when it is read through `self`.
Value bind_member(Machine& m, const Value& member, const Value& self, const Value& type,
                  const Node& node) {
  if (member.is(Kind::Choice)) {
    return for_each_alternative(
        m, member, [&](const Value& each) { return bind_member(m, each, self, type, node); });
  }
  const Object* object = member.object();
  const bool has_self = !self.is(Kind::Unbound);
  if (member.is(Kind::Library) && is_library_method(member.api())) {
    return has_self ? m.make.method(self, member) : member;
  }
  if (!object) return member;
  if (object->is_library("staticmethod")) return (*object)["function"_name];
  if (object->is_library("classmethod")) return m.make.method(type, (*object)["function"_name]);
  if (!has_self) return member;
  if (object->is_library("property")) {
    return call(m, (*object)["function"_name], {.arguments = {{self}}, .site = m.site(node)});
  }
  const bool is_function = object->is(Sort::Function) || object->is_library("decorated");
  return is_function ? m.make.method(self, member) : member;
}

Value instance_attribute(Machine& m, const Value& self, Name name, const Node& node) {
  Object& instance = *self.object();

  Value value = m.load(instance, name);
  if (value.is(Kind::Unbound) && name == "__class__" && instance.parent)
    return Value::of(instance.parent);
  if (name == "__dict__" && !instance.is_module()) escape(m, self);
  if (value.is(Kind::Unbound) && instance.info) {
    value = find_member(m, *instance.info, name);
    if (!value.is(Kind::Unbound) && !is_setting(value)) {
      return bind_member(m, value, self, Value::of(instance.parent), node);
    }
  }
  if (value.is(Kind::Unbound) && instance.is_module())
    value = module_member(m, instance, name, node);
  if (value.is(Kind::Unbound) || (is_setting(value) && is_clobbered(m, name)))
    return unknown_attribute(m, Size::symbolic(instance.identity), name);
  return value;
}

Value class_attribute(Machine& m, const Value& type, Name name, const Node& node) {
  const ClassInfo& info = *type.object()->info;
  const Value member = find_member(m, info, name);
  // An unknown base, such as Enum, may turn constants into something else.
  if (member.is(Kind::Unbound) || (is_setting(member) && info.has_unknown_base)) return {};
  return bind_member(m, member, Value::unbound(), type, node);
}

Value super_attribute(Machine& m, const Object& proxy, Name name, const Node& node) {
  const Value self = proxy["self"_name];
  Object* receiver = self.object();
  if (!receiver || !receiver->info) return {};
  const Value member = find_member(m, *receiver->info, name, proxy.parent);
  if (member.is(Kind::Unbound)) {
    // An override of `to` or `train` ends in nn.Module's own.
    const Value own =
        receiver->is_module() ? module_member(m, *receiver, name, kEmptyNode) : member;
    return own.method() ? own : Value();
  }
  if (receiver->is(Sort::Class)) return bind_member(m, member, Value::unbound(), self, node);
  return bind_member(m, member, self, Value::of(receiver->parent), node);
}

Value library_method(Machine& m, const Value& self, Name type, Name name) {
  return m.make.method(self, Value::library(dotted(type, name)));
}

// OmegaConf, EasyDict and their kin give the entries of a configuration as attributes.
Value dict_attribute(Machine& m, const Value& table, Name name, const Node& node) {
  const Value method = library_method(m, table, "dict"_name, name);
  if (table.object()->type != kConfiguration || has_model(method.method()->function.api()))
    return method;
  return get_item(m, table, Value::string(name), node);
}

// A model named `Type.name.get` is a property.
Value library_member(Machine& m, const Value& self, Name name, const Node& node) {
  const Name api = dotted(self.object()->type, name);
  if (has_model(api)) return m.make.method(self, Value::library(api));
  const Model getter = find_model(dotted(api, "get"_name));
  return getter ? getter(m, {.api = api, .receiver = self, .site = m.site(node)}) : Value();
}

Value object_attribute(Machine& m, const Value& owner, Name name, const Node& node) {
  Object& object = *owner.object();
  // Elsewhere the object at hand may stand for one of any subclass.
  if (m.is_registering && name == "__name__" && object.is_definition())
    return Value::string(object.node->name);
  switch (object.sort) {
    case Sort::Scope: return module_attribute(m, object, name);
    case Sort::Class: return class_attribute(m, owner, name, node);
    case Sort::Instance: return instance_attribute(m, owner, name, node);
    case Sort::Super: return super_attribute(m, object, name, node);
    case Sort::List: return library_method(m, owner, "list"_name, name);
    case Sort::Dict: return dict_attribute(m, owner, name, node);
    case Sort::Library: return library_member(m, owner, name, node);
    default: return {};
  }
}

// A default of None stands for a part of the settings, known by the parameter that holds it.
Value stand_in_attribute(Machine& m, const Value& none, Name name, const Node& node) {
  const Object* function = m.frame->function;
  const std::string holder = none.likely() && function ? dotted_text(node[0]) : "";
  const auto is_root = [&](const Node& parameter) {
    return parameter.name == before_first(holder, '.');
  };
  if (holder.empty() || !any_of(function->node->parameters(), is_root)) return {};
  return unknown_attribute(m, Size::symbolic(derive_symbol(Name(holder).hash(), 0)), name);
}

Value dispatch(Machine& m, const Value& owner, Name name, const Node& node) {
  switch (owner.kind()) {
    case Kind::Object: return with_guess(m, name, object_attribute(m, owner, name, node));
    case Kind::String: return library_method(m, owner, "str"_name, name);
    case Kind::None: return stand_in_attribute(m, owner, name, node);
    case Kind::Choice:
      return for_each_alternative(
          m, owner, [&](const Value& each) { return get_attribute(m, each, name, node); });
    default: return library_attribute(m, owner, name, node);
  }
}

// A layer that `forward` assigns under no test does not last, though it is stored.
bool is_rebuilt_on_each_call(const Machine& m, const Node& target) {
  return m.frame->is_forward && m.frame->departures == 0 &&
         any_of(m.frame->function->node->body(), [&](const Node& statement) {
           return statement.is(Syntax::Assign) && &statement[0] == &target;
         });
}

void set_on_instance(Machine& m, Object& instance, Name name, Value value, const Node& node) {
  const Value member = instance.info ? find_member(m, *instance.info, name) : Value::unbound();
  if (member.object() && member.object()->is_library("property")) return escape(m, value);
  if (instance.is_module()) store_on_module(m, instance, name, value, node);
  m.store(
      instance, name,
      value.from(value.is(Kind::Object) || value.is(Kind::Choice) || value.tuple() ? m.place(node)
                                                                                   : value.origin));
}

}  // namespace

Value get_attribute(Machine& m, const Value& owner, Name name, const Node& node) {
  // `accelerator.trackers` is not about the device, while `backend.lower()` is.
  const bool is_vague = owner.topics.has(Topic::Guessed) && owner.is(Kind::Unknown) &&
                        !is_one_of(name.text(), {"lower", "split", "startswith", "strip", "type"});
  if (!owner.optional && !owner.unusual && !is_vague)
    return dispatch(m, owner, name, node).given(owner);
  Value receiver = owner;
  receiver.optional = receiver.unusual = false;
  if (is_vague) receiver.topics = {};
  return dispatch(m, receiver, name, node).given(receiver);
}

Value unknown_attribute(Machine& m, Size owner, Name name) {
  if (owner.is_any()) return with_guess(m, name, {});
  const bool is_plain = owner == Size::symbolic(owner.symbol());
  Symbol symbol = derive_symbol(is_plain ? owner.symbol() : owner.identity(), name.hash());
  if (is_clobbered(m, name)) symbol = derive_symbol(symbol, m.clobbered[name].size().identity());
  return with_guess(m, name, Value::unknown(Size::symbolic(symbol)));
}

// An import runs whenever it is first needed, so nothing else may depend on what it does here.
void clobber(Machine& m, Name name) {
  if (!m.is_importing()) m.store(m.clobbered, name, {});
}

bool is_clobbered(Machine& m, Name name) {
  return !m.is_importing() && !m.clobbered[name].is(Kind::Unbound);
}

Value with_meanings(Machine& m, Meanings meanings, const Value& value) {
  if (value.is(Kind::Unknown) && meanings.has(Meaning::Loader) &&
      !meanings.has_any({Meaning::Question, Meaning::Getter}))
    return guessed_loader(m);
  const Topics suggested = topics_of(meanings);
  const bool is_known = value.topics.has(suggested - Topic::Guessed);
  return guess_value(meanings, value).about(is_known ? Topics() : suggested);
}

void set_attribute(Machine& m, const Value& owner, Name name, const Value& value,
                   const Node& node) {
  ++m.effects;
  Object* object = owner.object();
  if ((!object || !object->made_in_forward.place) && !is_rebuilt_on_each_call(m, node))
    mark_stored(value);
  if (owner.is(Kind::Choice)) {
    for_each_alternative(m, owner, [&](const Value& each) {
      set_attribute(m, each, name, value, node);
      return Value();
    });
  } else if (object && object->is(Sort::Instance)) {
    set_on_instance(m, *object, name, value, node);
  } else if (object && object->type == kConfiguration) {
    set_item(m, owner, Value::string(name), value);
  } else if (object && (object->is(Sort::Class) || object->is(Sort::Scope))) {
    if (object->is(Sort::Scope)) load_global(m, *object, name);
    m.store(*object, name, value);
  } else if (owner.api().text().starts_with("torch")) {
    // To the rules, a setting is a function of its value.
    m.emit(LibraryCall{{dotted(dotted(owner.api(), name), "__set__"_name),
                        Value::unbound(),
                        {{value}},
                        m.site(node)},
                       false});
    escape(m, value);
  } else if (owner.tensor() && owner.tensor()->is_certain()) {
    set_tensor_attribute(m, owner, name, value, node);
  } else {
    if (owner.is_opaque()) clobber(m, name);
    escape(m, value);
  }
}

}  // namespace npulint
