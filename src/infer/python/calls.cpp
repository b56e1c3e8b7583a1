#include "base/scoped.h"
#include "base/text.h"
#include "infer/python/containers.h"
#include "infer/python/interpreter.h"
#include "infer/python/libraries.h"
#include "infer/python/models.h"
#include "infer/python/registries.h"
#include "infer/value/device.h"
#include "infer/value/guess.h"

namespace npulint {
namespace {

void evaluate_arguments(Machine& m, const Node& node, Arguments& arguments) {
  Items positional;
  for (const Node& argument : node.children(1)) {
    if (argument.is(Syntax::Keyword)) {
      arguments.keywords.push_back({argument.name, m.make.named(evaluate(m, argument[0]))});
    } else if (argument.is(Syntax::DoubleStarred)) {
      add_keywords(m, arguments, evaluate(m, argument[0]));
    } else if (argument.is(Syntax::Starred)) {
      const Value spread = evaluate(m, argument[0]);
      arguments.partly_likely = arguments.partly_likely || has_likely_length(spread);
      positional.extend(items_of(m, spread));
    } else {
      positional.add(m.make.named(evaluate(m, argument)));
    }
  }
  // Keywords are found by search, so there must not be thousands.
  constexpr std::size_t kMostKeywords = 500;
  for (; arguments.keywords.size() > kMostKeywords; arguments.keywords.pop_back()) {
    escape(m, arguments.keywords.back().second);
    arguments.more_keywords = true;
  }
  arguments.positional = std::move(positional.certain);
  arguments.hidden = std::move(positional.possible);
  arguments.more_positional = positional.open;
}

// `get_device()` gives a device, and `options.get("device")` too. Variables have no say in it.
Value guess_result(Machine& m, const Value& callee, const Call& made, const Value& result) {
  const Node& named = (*made.node)[0];
  Name name = named.is(Syntax::Attribute) ? named.name : Name();
  if (name == "startswith" && names_hardware(made[0])) return result.about(Topic::Device);
  if (name == "get" || name == "pop" || callee.api() == "os.getenv") {
    name = made[0].text();
  } else if (callee.object() && callee.object()->is(Sort::Function)) {
    name = callee.object()->node->name;
  } else if (named.is(Syntax::Identifier) && !callee.api().empty() &&
             !callee.api().text().starts_with("builtins.")) {
    name = Name(after_last(callee.api().text(), '.'));
  }
  // PyTorch's own functions are known: `tensor.get_device()` is the index of a card.
  const Name api = callee.method() ? callee.method()->function.api() : callee.api();
  if (api.text().starts_with("Tensor.") || api.text().starts_with("torch.")) return result;
  // What is built from a model's parameters, and then told to step, is an optimizer.
  const Node& first = (*made.node)[1];
  const bool takes_parameters = first.is(Syntax::Call) && first[0].name == "parameters";
  return with_meanings(
      m, meanings_of(name).with(Meaning::Optimizer, takes_parameters) - Meaning::Getter, result);
}

Value call_object(Machine& m, const Value& callee, const Call& made) {
  Object& object = *callee.object();
  if (object.is(Sort::Function)) return call_function(m, object, made);
  if (object.is(Sort::Class)) return construct(m, object, made);
  if (const auto result = call_special(m, callee, "__call__", made)) return *result;
  if (object.is_module()) return call_module(m, object, made);
  if (object.is(Sort::Library))
    return call(m, get_attribute(m, callee, "__call__"_name, kEmptyNode), made);
  escape(m, callee);
  return call_unknown(m, made);
}

Value call_method(Machine& m, const Method& method, const Call& given) {
  if (!method.function.is(Kind::Library)) {
    const Call made{given.api, given.receiver, given.arguments.after(method.receiver), given.site,
                    given.node};
    const Object* receiver = method.receiver.object();
    Object* function = method.function.object();
    if (receiver && receiver->is_module() && function && function->is(Sort::Function)) {
      return call_function(m, *function, made, function->node->name == receiver->forward());
    }
    return call(m, method.function, made);
  }
  return call_library(
      m, {method.function.api(), method.receiver, given.arguments, given.site, given.node});
}

Value dispatch(Machine& m, const Value& callee, const Call& made) {
  switch (callee.kind()) {
    case Kind::Object: return call_object(m, callee, made);
    case Kind::Method: return call_method(m, *callee.method(), made);
    case Kind::Library: {
      Call named = made;
      named.api = callee.api();
      named.receiver = Value::unbound();
      return call_library(m, named);
    }
    case Kind::Choice:
      return for_each_alternative(m, callee,
                                  [&](const Value& each) { return call(m, each, made); });
    default: return call_opaque(m, callee, made);
  }
}

}  // namespace

void add_keywords(Machine& m, Arguments& arguments, const Value& mapping) {
  const Items entries = entries_of(m, mapping);
  const Items keys = column(entries, 0);
  const Items values = column(entries, 1);
  for (std::size_t index = 0; index < keys.certain.size(); ++index) {
    const Name key = keys.certain[index].text();
    if (key.empty()) arguments.more_keywords = true;
    if (!key.empty()) arguments.keywords.push_back({key, values.certain[index]});
  }
  // What the defaults leave out of it, other settings may put in.
  const bool may_have_more = has_likely_length(mapping);
  arguments.more_keywords = arguments.more_keywords || entries.open;
  arguments.partly_likely = arguments.partly_likely || may_have_more;
  for (const Value& key : keys.possible) arguments.perhaps_keywords.push_back(key.text());
  for (const Value& hidden : values.possible) escape(m, hidden);
}

Value evaluate_call(Machine& m, const Node& node) {
  const Value callee = evaluate(m, node[0]);
  Call made;
  evaluate_arguments(m, node, made.arguments);
  made.site = m.site(node);
  made.node = &node;
  if (!m.alive) return {};
  if (const auto entered = ask_registry(m, callee, made)) return *entered;
  const Value result = call(m, callee, made);
  return result.is(Kind::Unknown) || result.is(Kind::Bool) ? guess_result(m, callee, made, result)
                                                           : result;
}

Value call(Machine& m, const Value& callee, const Call& made) {
  constexpr int kDeepestNesting = 300;
  if (m.is_nested_beyond(kDeepestNesting)) return call_unknown(m, made);
  const Scoped deeper(m.nesting, m.nesting + 1);
  const Doubting resting =
      m.doubting(callee.doubts.with(Doubt::Default, made.arguments.partly_likely));
  return dispatch(m, callee, made).given(callee);
}

Value call_unknown(Machine& m, const Call& made) {
  ++m.effects;
  const Values given = made.arguments.values();
  for (const Value& argument : given) escape(m, argument);
  return derived_from(m, given, m.frame->is_forward);
}

}  // namespace npulint
