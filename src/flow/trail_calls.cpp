// How a value goes on from the argument of a call. Each function says whether it knows the call.

#include <algorithm>

#include "base/algorithm.h"
#include "base/text.h"
#include "flow/names.h"
#include "flow/origin.h"
#include "flow/trail.h"

namespace npulint {
namespace {

using As = Held::As;

std::size_t position_of(At call, At argument) { return argument.node - call->begin() - 1; }

}  // namespace

Name option_defined_by(At call) {
  if (!call.is(Syntax::Call) || !is_one_of(call[0]->name.text(), {"add_argument", "option"}))
    return {};
  if (const At destination = keyword_of(call, "dest")) return destination->name;
  std::string name;
  for (const Node& argument : call->children(1)) {
    const std::string_view text = argument.is(Syntax::String) ? argument.name.text() : "";
    if (!text.empty() && !name.starts_with("--")) name = text;
  }
  name.erase(0, name.find_first_not_of('-'));
  std::replace(name.begin(), name.end(), '-', '_');
  return Name(name);
}

bool Trail::pass_argument(const Held& held, At argument) {
  const At call = code_.parent(argument);
  if (!option_defined_by(call).empty()) return pass_to_option(held, argument);
  const std::string api = library_name(code_, call[0]);
  if (!api.empty()) return pass_to_library(held, argument, api) || pass_to_callback(held, argument);

  const bool is_method = call[0].is(Syntax::Attribute);
  const bool is_own = is_method && is_self(code_, call[0][0]);
  if (is_method && !origin_of(code_, call[0][0]).library.empty() && call[0][0][0]->name != "super")
    return pass_to_method(held, argument);
  std::vector<At> callees = callees_of(code_, call[0]);
  // An object that is called is most likely one of the project's modules.
  if (const At type = origin_of(code_, call[0]).type; type && callees.empty()) {
    for (const Name name : {"forward"_name, "__call__"_name})
      if (const At method = method_of(code_, type, name)) callees.push_back(method);
  }
  bool is_bound = false;
  for (const At callee : callees) is_bound = bind(held, argument, callee) || is_bound;
  // The project's `to` may be one of many that an unknown object has.
  if (is_method && !is_own && is_one_of(call[0]->name.text(), {"to", "cuda"})) return false;
  return (is_method && pass_to_method(held, argument)) || is_bound;
}

bool Trail::pass_to_library(const Held& held, At argument, const std::string& api) {
  const At call = code_.parent(argument);
  const std::string_view name = after_last(api, '.');
  const std::size_t position = position_of(call, argument);
  const bool is_keyword = argument.is(Syntax::Keyword);
  if (is_keyword && is_one_of(api, {"builtins.dict", "collections.OrderedDict"})) {
    add(held.inside(call, As::Field, Held::kAnyIndex, argument->name));
  } else if (is_one_of(name, {"Namespace", "SimpleNamespace"}) || api == "dataclasses.replace") {
    const Name member = is_keyword ? argument->name : held.field;
    if (!member.empty()) store_attribute(is_keyword ? held : Held{held.at, held.tag}, member, {});
  } else if (api == "builtins.setattr" && position == 2 && call[2].is(Syntax::String)) {
    store_attribute(held, call[2]->name, {});

  } else if (is_one_of(api, {"builtins.enumerate", "builtins.zip", "itertools.product"})) {
    add({call, held.tag, As::Deep});
  } else if (is_one_of(api, {"builtins.list", "builtins.tuple", "builtins.set", "builtins.sorted",
                             "builtins.frozenset", "builtins.reversed", "click.Choice"})) {
    add({call, held.tag, held.as == As::Key ? As::Item : held.as});
  } else if (is_one_of(api, {"builtins.dict", "copy.copy", "copy.deepcopy", "typing.cast",
                             "dataclasses.field", "pickle.dumps", "pickle.loads"}) ||
             (api == "builtins.getattr" && position == 2) ||
             (is_one_of(api, {"os.getenv", "os.environ.get"}) && position == 1)) {
    add(held.on(call));
  } else {
    return false;
  }
  return true;
}

// Of a list, a dict or a parser.
bool Trail::pass_to_method(const Held& held, At argument) {
  const At call = code_.parent(argument);
  const std::string_view name = call[0]->name.text();
  const bool is_keyword = argument.is(Syntax::Keyword);
  if (is_one_of(name, {"get", "pop", "setdefault"}) && argument == call[2]) {
    add(held.on(call));

    if (name == "setdefault") store(held.inside(call, As::Field), call[0][0]);
  } else if (is_one_of(name, {"append", "insert"})) {
    store(held.inside(call, As::Item), call[0][0]);
  } else if (is_one_of(name, {"extend", "update"}) && (is_keyword || !held.is_whole())) {
    store(is_keyword ? held.inside(call, As::Field, Held::kAnyIndex, argument->name) : held,
          call[0][0]);
  } else if (name == "set_defaults" && is_keyword) {
    store_attribute(held, argument->name, {});
  } else {
    return false;
  }
  return true;
}

// The option is shown to the follower too, since its default and its choices go together.
bool Trail::pass_to_option(const Held& held, At argument) {
  if (!argument.is(Syntax::Keyword) ||
      !is_one_of(argument->name.text(), {"default", "const", "choices", "type"}))
    return true;
  const At call = code_.parent(argument);
  const Name name = option_defined_by(call);
  const Held value = argument->name == "default" ? held : Held{held.at, held.tag};

  store_attribute(value, name, {});
  if (const At decorated = code_.parent(code_.parent(call)); decorated.is(Syntax::Function)) {
    for (const Node& parameter : decorated->parameters())
      if (parameter.name == name) store(value, decorated(parameter));
  }
  return false;
}

// `partial(f, ...)`, `spawn(f, args=...)` and their kin give the value to any parameter of `f`.
bool Trail::pass_to_callback(const Held& held, At argument) {
  const At call = code_.parent(argument);
  if (!is_one_of(call[0]->name.text(), {"partial", "spawn", "Process", "Thread"})) return false;
  const At target = keyword_of(call, "target") ? keyword_of(call, "target") : call[1];
  const std::vector<At> callees = callees_of(code_, target);
  if (callees.size() != 1 || !callees[0].is(Syntax::Function)) return false;
  const bool is_packed =
      argument->name == "args" || (call[0]->name == "spawn" && argument == call[2]);
  if (argument.is(Syntax::Keyword) && !is_packed)
    return call[0]->name == "partial" && bind(held, argument, callees[0]);
  // A spawned function is given its rank first.
  const std::size_t first = (call[0]->name == "spawn" ? 1 : 0) + (code_.owner(callees[0]) ? 1 : 0);
  if (is_packed && (held.as != As::Item || held.index < 0)) return false;
  const At parameter =
      callees[0][1][first + (is_packed ? held.index : position_of(call, argument) - 1)];
  store(is_packed ? Held{held.at, held.tag} : held, parameter);
  return static_cast<bool>(parameter);
}

bool Trail::bind(const Held& held, At argument, At callee) {
  if (callee.is(Syntax::Class)) return bind_field(held, argument, callee);
  const At call = code_.parent(argument);
  const bool is_static =
      any_of(callee->decorators(), [](const Node& each) { return each.name == "staticmethod"; });
  const auto parameters = callee->parameters().children(code_.owner(callee) && !is_static ? 1 : 0);
  const bool is_spread = argument.is(Syntax::DoubleStarred) || argument.is(Syntax::Starred);
  const bool is_by_name = argument.is(Syntax::Keyword) || argument.is(Syntax::DoubleStarred);
  const Name keyword = is_spread ? held.field : argument->name;
  const Held value = is_spread && held.as != As::Deep ? Held{held.at, held.tag} : held;
  if (is_spread && (is_by_name ? keyword.empty() : held.index < 0)) return false;

  const std::size_t position =
      position_of(call, argument) + (is_spread && !is_by_name ? held.index : 0);
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const At parameter = callee(parameters[index]);
    if (parameter->passing() == (is_by_name ? Passing::RestByKeyword : Passing::RestByPosition)) {
      store(value
                .inside(parameter, is_by_name ? As::Field : As::Item,
                        is_by_name ? Held::kAnyIndex : static_cast<std::int16_t>(position - index),
                        is_by_name ? keyword : Name())
                .on(held.at),
            parameter);
      return true;
    }
    if (is_by_name ? parameter->name == keyword : index == position) {
      store(value.on(parameter), parameter);
      return true;
    }
  }
  return false;
}

// A class without `__init__` takes its annotated fields.
bool Trail::bind_field(const Held& held, At argument, At type) {
  const bool is_spread = argument.is(Syntax::DoubleStarred);
  const Name keyword = is_spread ? held.field : argument->name;
  std::size_t position = position_of(code_.parent(argument), argument);
  std::vector<At> types = with_ancestors(code_, type);
  std::reverse(types.begin(), types.end());
  for (const At each : types) {
    for (const Node& field : each->body()) {
      if (!field.is(Syntax::Annotated)) continue;
      if (is_spread || argument.is(Syntax::Keyword) ? field[0].name != keyword : position-- != 0)
        continue;
      store_attribute(is_spread ? Held{held.at, held.tag} : held, field[0].name, type);
      return true;
    }
  }
  return false;
}

}  // namespace npulint
