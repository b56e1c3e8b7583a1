#include "base/scoped.h"
#include "infer/python/containers.h"
#include "infer/python/interpreter.h"
#include "infer/python/libraries.h"
#include "infer/python/testing.h"
#include "infer/value/join.h"
#include "semantic/summary.h"

namespace npulint {
namespace {

// What unpacking into `count` targets gives each, where the items themselves do not say.
Values spread(Machine& m, const Value& value, const Items& items, std::size_t count) {
  Values values;
  for (std::size_t index = 0; index < count; ++index) {
    if (const Tensor* tensor = value.shape_of()) {
      const auto axis = static_cast<std::int64_t>(index) - static_cast<std::int64_t>(count);
      values.push_back(Value::integer(tensor->size_of_axis(axis)).given(value));
    } else if (value.tensor()) {
      values.push_back(tensor_element(m, value));
    } else if (items.open && index < items.certain.size()) {
      values.push_back(items.certain[index]);
    } else {
      const Value any = items.open ? join_all(m.make, items.possible) : Value();
      values.push_back(any.tensor() ? any : Value());
    }
  }
  return values;
}

void unpack(Machine& m, const Node& targets, const Value& value) {
  const Items items = items_of(m, value);
  const auto is_starred = [](const Node& target) { return target.is(Syntax::Starred); };
  const std::size_t star =
      std::find_if(targets.begin(), targets.end(), is_starred) - targets.begin();
  Values values = items.certain;
  if (star == targets.count) {
    if (items.open || values.size() != targets.count)
      values = spread(m, value, items, targets.count);
  } else if (items.open || values.size() + 1 < targets.count) {
    values.resize(std::min(values.size(), star));
    values.resize(targets.count);
  } else {
    Value* const first = values.begin() + static_cast<std::ptrdiff_t>(star);
    Value* const last = values.end() - static_cast<std::ptrdiff_t>(targets.count - star - 1);
    const Value rest = make_list(m, {{first, last}}, m.site(targets));
    values.insert(values.erase(first, last), rest);
  }
  for (std::size_t index = 0; index < targets.count; ++index) {
    assign(m, index == star ? targets[index][0] : targets[index], values[index]);
  }
}

void execute_assignment(Machine& m, const Node& node) {
  const Node& first = node[0];
  const bool never_read = node.count == 2 && first.is(Syntax::Identifier) &&
                          !m.summary().is_read(first, m.frame->scope->parent &&
                                                          !includes(m.frame->globals, first.name));
  const Value value =
      m.make.named(never_read ? evaluate_unused(m, node.back(), true) : evaluate(m, node.back()));
  const bool is_built = node.back().is(Syntax::Format) || node.back().is(Syntax::Binary) ||
                        (node.back().is(Syntax::Call) && node.back()[0].name == "format");
  if (is_built && value.is(Kind::Device) && !never_read)
    m.emit(DeviceBuilt{m.site(node.back()), value.device()});
  for (const Node& target : node.children().first(node.count - 1)) assign(m, target, value);
}

void execute_augmented(Machine& m, const Node& node) {
  const Value left = evaluate(m, node[0]);
  if (!left.is_number()) note_write(m, left);
  const Value right = evaluate(m, node[1]);
  Value result = apply_operator(m, node.name, left, right, node);
  Object* object = left.object();
  if (object && node.name == "+" && !(*object)[kItems].is(Kind::Unbound)) {
    const Call extension{.arguments = {{right}}, .site = m.site(node)};
    call(m, get_attribute(m, left, "extend"_name, node), extension);
    return;
  }
  if (object || left.is(Kind::Choice)) escape(m, left);
  if (left.array() && left.array()->shape.rank() != 0) result = left;
  if (left.tensor() && left.tensor()->is_certain()) result = written_in_place(m, left, result);
  assign(m, node[0], result);
}

void execute_if(Machine& m, const Node& node) {
  const Truth truth = evaluate_test(m, node, node[0]);
  if (truth.is(true)) skip_dead_code(m, node[2]);
  if (truth.is(false)) skip_dead_code(m, node[1]);
  const auto arm = [&](const Node& body) {
    return [&] {
      execute(m, body);
      return Value();
    };
  };
  fork(m, truth, arm(node[1]), arm(node[2]));
}

// `out = f(x)`, and then `out = g(x)`.
bool is_overwritten(const Node& statement, const Node& next) {
  const auto binds = [&](const Node& each) {
    return each.is(Syntax::Assign) && each.count == 2 && each[0].is(Syntax::Identifier) &&
           each[0].name == statement[0].name;
  };
  if (!binds(statement) || !binds(next) || statement[0].name == "_") return false;
  bool is_read = false;
  walk(next[1], [&](const Node& part) {
    is_read = is_read || (part.is(Syntax::Identifier) && part.name == statement[0].name);
    return !is_read;
  });
  return !is_read;
}

void execute_block(Machine& m, const Node& node) {
  for (std::size_t index = 0; index < node.count; ++index) {
    const Node& statement = node[index];
    if (!m.alive || m.now.world == World::CudaOnly) skip_dead_code(m, statement);

    if (m.frame->is_forward && m.frame->file == m.checked &&
        is_overwritten(statement, node[index + 1])) {
      evaluate_unused(m, statement[1], false);
    } else {
      execute(m, statement);
    }
  }
}

void execute_expression(Machine& m, const Node& node) {
  if (!node.is(Syntax::Tuple)) return keep_mode(m, evaluate_unused(m, node, false));
  for (const Node& item : node) evaluate_unused(m, item, false);
}

void execute_assert(Machine& m, const Node& node) {
  // A failing assertion may be the analysis's mistake, so it ends the path only if it is
  // `assert False`, or says that the code is for another device.
  const Truth truth = evaluate_condition(m, node[0]);
  const bool is_literal = node[0].count == 0 && !node[0].is(Syntax::Identifier);
  if (truth.is(false) && (is_literal || truth.topics.has(Topic::Device))) m.alive = false;
  if (truth.value == Tri::No && truth.lacking_cuda)
    refuse_without_cuda(m, m.site(node[0]), truth.question ? truth.question : m.cuda_question());
}

void execute_delete(Machine& m, const Node& target) {
  if (target.is(Syntax::Tuple) || target.is(Syntax::List)) {
    for (const Node& part : target) execute_delete(m, part);
  } else if (target.is(Syntax::Subscript)) {
    const Value owner = evaluate(m, target[0]);
    const Value key = evaluate(m, target[1]);
    if (owner.object() && owner.object()->is(Sort::Dict) && key.is(Kind::String))
      call(m, get_attribute(m, owner, "pop"_name, target),
           {.arguments = {{key}}, .site = m.site(target)});
    else
      set_item(m, owner, {}, {});
  } else {
    assign(m, target, {});
  }
}

void depart(Machine& m, Paths* paths, const Value& result = {}) {
  ++m.frame->departures;
  if (paths) paths->leave(m, result);
}

// The text may have done anything to the names in it.
void execute_damaged(Machine& m, const Node& node) {
  ++m.effects;
  for (const Node& word : node) {
    const Value value = (*m.frame->scope)[word.name];
    escape(m, load_name(m, word));
    if (!value.is(Kind::Object) && !value.is(Kind::Library) && !value.is(Kind::Unbound)) {
      store_name(m, word.name, {});
    }
  }
}

void declare(std::vector<Name>& names, const Node& node) {
  for (const Node& name : node) add_once(names, name.name);
}

void dispatch(Machine& m, const Node& node) {
  if ((node.is(Syntax::Expression) || node.is(Syntax::Raise)) && skips_test(m, node)) {
    depart(m, m.frame->returns, Value::none());
    m.alive = false;
    return;
  }
  switch (node.kind) {
    case Syntax::Block: return execute_block(m, node);
    case Syntax::Expression: return execute_expression(m, node[0]);
    case Syntax::Assign: return execute_assignment(m, node);
    case Syntax::Annotated: return node[2] ? assign(m, node[0], evaluate(m, node[2])) : void();
    case Syntax::Augmented: return execute_augmented(m, node);
    case Syntax::Return:
      return depart(m, m.frame->returns, node[0] ? evaluate(m, node[0]) : Value::none());
    case Syntax::Break: return depart(m, m.frame->breaks);
    case Syntax::Continue: return depart(m, m.frame->continues);
    case Syntax::Raise: m.alive = false; return;
    case Syntax::Assert: return execute_assert(m, node);
    case Syntax::Delete: return execute_delete(m, node[0]);
    case Syntax::Global: return declare(m.frame->globals, node);
    case Syntax::Nonlocal: return declare(m.frame->nonlocals, node);
    case Syntax::Import:
    case Syntax::ImportFrom: return execute_import(m, node);
    case Syntax::If: return execute_if(m, node);
    case Syntax::For: return execute_for(m, node);
    case Syntax::While: return execute_while(m, node);
    case Syntax::Try: return execute_try(m, node);
    case Syntax::With: return execute_with(m, node);
    case Syntax::Match: return execute_match(m, node);
    case Syntax::Function: return store_name(m, node.name, define_function(m, node));
    case Syntax::Class: return store_name(m, node.name, define_class(m, node));
    case Syntax::Damaged: return execute_damaged(m, node);
    default: return;
  }
}

}  // namespace

void execute(Machine& m, const Node& node) {
  if (!m.alive) return;
  ++m.steps;
  m.stop_if_exhausted();
  if (m.tracer) m.tracer(m.place(node));
  const Scoped deeper(m.nesting, m.nesting + 1);
  dispatch(m, node);
}

void assign(Machine& m, const Node& target, const Value& value) {
  if (!m.alive) return;
  if (m.observer) m.observer(target, value, true);
  if (target.is(Syntax::Identifier)) {
    store_name(m, target.name, value);
  } else if (target.is(Syntax::Attribute)) {
    set_attribute(m, evaluate(m, target[0]), target.name, value, target);
  } else if (target.is(Syntax::Subscript)) {
    const Value owner = evaluate(m, target[0]);
    const Value index = evaluate(m, target[1]);
    // A table with such a key is a child's environment.
    if (owner.api() == "os.environ" || index.text() == "CUDA_VISIBLE_DEVICES")
      call(m, Value::library("os.putenv"_name),
           {.arguments = {{index, value}}, .site = m.site(target)});
    if (owner.tensor() && owner.tensor()->is_certain())
      m.emit(
          LibraryCall{{"Tensor.__setitem__"_name, owner, {{index, value}}, m.site(target)}, false});
    set_item(m, owner, index, value);
  } else if (target.is(Syntax::Tuple) || target.is(Syntax::List)) {
    unpack(m, target, value);
  }
}

Value evaluate_unused(Machine& m, const Node& node, bool assigned) {
  const std::uint32_t effects = m.effects;
  const Scoped watching(m.effects_since, m.steps);
  const std::size_t objects = m.heap.objects().size();
  const Value value = evaluate(m, node);
  const Object* object = value.object();
  const bool is_new = object && object->serial > objects && object->site.place == m.place(node);
  if (m.alive) m.emit(Discarded{m.site(node), node, value, is_new, m.effects != effects, assigned});
  return value;
}

}  // namespace npulint
