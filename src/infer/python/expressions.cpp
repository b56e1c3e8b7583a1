#include "base/scoped.h"
#include "infer/python/containers.h"
#include "infer/python/interpreter.h"
#include "infer/python/libraries.h"
#include "infer/python/recognition.h"
#include "infer/python/registries.h"
#include "infer/value/strings.h"

namespace npulint {
namespace {

// Keeps the native stack bounded, however the program nests calls and expressions.
constexpr int kDeepestNesting = 300;

Items evaluate_items(Machine& m, const Node& node) {
  Items items;
  for (const Node& item : node) {
    if (item.is(Syntax::Starred)) {
      items.extend(items_of(m, evaluate(m, item[0])));
    } else {
      items.add(m.make.named(evaluate(m, item)));
    }
  }
  return items;
}

Value evaluate_dict(Machine& m, const Node& node) {
  Items entries;
  for (const Node& item : node) {
    if (item.is(Syntax::Pair)) {
      const Value key = evaluate(m, item[0]);
      // In a table by the type of device, nothing looks up CUDA's entry.
      if (key.text() == "cuda" && node.count > 1 && item[1].is(Syntax::Identifier))
        skip_dead_code(m, item[1]);
      put_entry(m, entries, key, evaluate(m, item[1]));
    } else {
      update_entries(m, entries, entries_of(m, evaluate(m, item[0])));
    }
  }
  return make_dict(m, entries, m.site(node));
}

Value evaluate_slice(Machine& m, const Node& node) {
  Items bounds;
  for (const Node& bound : node) bounds.add(bound ? evaluate(m, bound) : Value::none());
  Value slice = m.make.tuple(bounds, Kind::Slice);
  for (const Value& bound : bounds.certain) slice = slice.given(bound);
  return slice;
}

Value evaluate_format(Machine& m, const Node& node) {
  Values pieces;
  for (const Node& piece : node) pieces.push_back(evaluate(m, piece));
  return concatenate(pieces).from(m.place(node));
}

// Forks, noting as dead the code of an arm that the truth rules out.
Value choose(Machine& m, Truth truth, const Node& then, const Node& otherwise, Arm first,
             Arm second) {
  if (truth.is(true)) skip_dead_code(m, otherwise);
  if (truth.is(false)) skip_dead_code(m, then);
  return fork(m, truth, first, second);
}

Value evaluate_conditional(Machine& m, const Node& node) {
  return choose(
      m, evaluate_test(m, node, node[1]), node[0], node[2], [&] { return evaluate(m, node[0]); },
      [&] { return evaluate(m, node[2]); });
}

Value evaluate_logical(Machine& m, const Node& node) {
  Value left = evaluate(m, node[0]);
  const Truth truth = truth_of(m, left);
  const auto right = [&] { return evaluate(m, node[1]); };
  if (node.name == "and") {
    const auto falsy = [&] { return left.is_constant() ? left : Value::boolean(false); };
    return choose(m, truth, node[1], kEmptyNode, right, falsy).about(truth.topics);
  }
  left.optional = left.unusual = false;
  const auto truthy = [&] { return truth.value == Tri::No && left.is_constant() ? Value() : left; };
  return choose(m, truth, kEmptyNode, node[1], truthy, right).about(truth.topics);
}

Value evaluate_yield(Machine& m, const Node& node) {
  const Items yielded = node.count == 0 ? Items{{Value::none()}} : evaluate_items(m, node);
  if (!m.frame->yields) return {};
  for (const Value& item : yielded.all()) m.frame->yields->add_possible(item);
  if (!*m.frame->at_yield && m.now.world == World::Usual) *m.frame->at_yield = m.now;
  return {};
}

Value evaluate_binding(Machine& m, const Node& target, const Node& source) {
  const Value value = m.make.named(evaluate(m, source));
  assign(m, target, value);
  return value;
}

Value evaluate_opaque(Machine& m, const Node& node) {
  for (const Node& part : node) evaluate(m, part);
  return {};
}

Value evaluate_pair(Machine& m, const Node& node,
                    Value (*combine)(Machine&, Name, const Value&, const Value&, const Node&)) {
  const Value left = evaluate(m, node[0]);
  return combine(m, node.name, left, evaluate(m, node[1]), node);
}

Value evaluate_comparison(Machine& m, const Node& node) {
  const Value left = evaluate(m, node[0]);
  // A set is followed only here, where nothing can change it.
  const Value right =
      node[1].is(Syntax::Set) ? m.make.tuple(evaluate_items(m, node[1])) : evaluate(m, node[1]);
  if (right.object() && node.name.text().ends_with("in")) with_registered(m, right, left);
  if (left.is_torch_device || right.is_torch_device)
    m.emit(Compared{m.site(node), node, left, right});
  const Value answer = compare(m, node.name, left, right, node);
  if (answer.lacking_cuda && answer.topics.has(Topic::Placement) && m.frame->file == m.checked)
    m.emit(PlacementMissed{m.site(node), node, left.is_torch_device || right.is_torch_device});
  return answer.origin ? answer : note_cuda_question(m, answer, m.place(node));
}

Value dispatch(Machine& m, const Node& node) {
  switch (node.kind) {
    case Syntax::Identifier: return load_name(m, node);
    case Syntax::Number:
    case Syntax::Constant: return parse_literal(node.name.text());
    case Syntax::String: return Value::string(node.name).from(m.place(node));
    case Syntax::Format: return evaluate_format(m, node);
    case Syntax::Attribute: return get_attribute(m, evaluate(m, node[0]), node.name, node);
    case Syntax::Subscript: {
      const Value owner = evaluate(m, node[0]);
      const Value index = evaluate(m, node[1]);
      return get_item(m, with_registered(m, owner, index), index, node);
    }
    case Syntax::Slice: return evaluate_slice(m, node);
    case Syntax::Call: return evaluate_call(m, node);
    case Syntax::Tuple: return m.make.tuple(evaluate_items(m, node));
    case Syntax::List: return make_list(m, evaluate_items(m, node), m.site(node));
    case Syntax::Dict: return evaluate_dict(m, node);
    case Syntax::Comprehension: return evaluate_comprehension(m, node);
    case Syntax::Unary: return apply_unary(m, node.name, evaluate(m, node[0]), node);
    case Syntax::Not: return evaluate_condition(m, node).to_value();
    case Syntax::Binary: return evaluate_pair(m, node, apply_operator);
    case Syntax::Logical: return evaluate_logical(m, node);
    case Syntax::Compare: return evaluate_comparison(m, node);
    case Syntax::Conditional: return evaluate_conditional(m, node);
    case Syntax::Walrus: return evaluate_binding(m, node[0], node[1]);
    case Syntax::As: return evaluate_binding(m, node[1], node[0]);
    case Syntax::Yield: return evaluate_yield(m, node);
    case Syntax::Lambda: return define_function(m, node);
    case Syntax::Damaged: return {};
    default: return evaluate_opaque(m, node);
  }
}

}  // namespace

Value evaluate(Machine& m, const Node& node) {
  if (!m.alive || m.is_nested_beyond(kDeepestNesting)) return {};
  ++m.steps;
  const Scoped deeper(m.nesting, m.nesting + 1);
  const Value value = dispatch(m, node);
  if (m.observer) m.observer(node, value, false);
  return value;
}

Truth evaluate_test(Machine& m, const Node& statement, const Node& condition) {
  Truth truth = evaluate_condition(m, condition);
  truth.condition = m.place(condition);
  if (truth.value == Tri::Unknown && m.frame->file == m.checked &&
      tests_device_variable(m, condition))
    truth.topics |= Topic::Device;
  if (m.frame->file == m.checked)
    m.emit(Tested{m.site(condition), statement, truth.value, truth.lacking_cuda, truth.likely,
                  truth.topics});
  return truth;
}

Truth evaluate_condition(Machine& m, const Node& node) {
  if (node.is(Syntax::Not)) return !evaluate_condition(m, node[0]);
  recognise_device(m, node);
  if (!node.is(Syntax::Logical)) {
    const Value value = evaluate(m, node);
    if (m.now.is_capturing && value.tensor() && value.tensor()->is_certain())
      m.emit(LibraryCall{{"Tensor.__bool__"_name, value, {}, m.site(node)}, false});
    return truth_of(m, value);
  }
  const bool settles = node.name == "or";
  const Truth left = evaluate_condition(m, node[0]);
  const auto settled = [&] { return Value::boolean(settles); };
  Topics topics = left.topics;
  const auto right = [&] {
    const Truth truth = evaluate_condition(m, node[1]);
    topics |= truth.topics;
    return truth.to_value();
  };
  Truth both = truth_of(m, choose(m, settles ? left : !left, kEmptyNode, node[1], settled, right));
  both.topics = topics;
  return both;
}

}  // namespace npulint
