// The libraries that turn a function or a dataclass into a command: fire, click and transformers'.

#include "base/algorithm.h"
#include "base/text.h"
#include "infer/library/command_line.h"
#include "infer/library/configuration.h"
#include "infer/python/containers.h"
#include "infer/python/interpreter.h"
#include "infer/python/models.h"

namespace npulint {
namespace {

const Name kFunction{"<function>"};
const Name kTypes{"<types>"};
const Name kGroup{
    "<group>"};  // of a subcommand's decorator: the group, and the name that it is given
const Name kSubcommands{"<subcommands>"};  // of a group: pairs of a name and a command

// A launcher adds options that the function need not have.
Arguments fitted_to(const Object& function, Arguments given) {
  const Node& parameters = function.node->parameters();
  if (parameters.back().passing() == Passing::RestByKeyword) return given;
  given.keywords.erase_if([&](const auto& option) {
    return !any_of(parameters,
                   [&](const Node& parameter) { return parameter.name == option.first; });
  });
  return given;
}

// Of a table of functions, the first argument chooses one.
Value fire(Machine& m, const Call& made) {
  Value target = made.arguments.get(0, "component");
  Arguments given = options_given(m);
  if (!given.positional.empty() && given.positional[0].is(Kind::String) &&
      !(target.object() && target.object()->is_definition())) {
    target = get_item(m, target.is_absent() ? Value::of(&module_scope(m, m.frame->file)) : target,
                      given.positional[0], kEmptyNode);
    given.positional.erase(given.positional.begin());
  }
  const Object* function = target.object();
  if (function && function->is(Sort::Function))
    call(m, target, {.arguments = fitted_to(*function, given), .site = made.site});
  return given.more_keywords || !function || !function->is(Sort::Function) ? call_unknown(m, made)
                                                                           : Value();
}

// One of click's decorators. An option's has its default as a cell.
Value make_decorator(Machine& m, const Call& made) {
  Object& decorator = make_library_object(m, "ClickDecorator", made.site);
  std::string name;
  for (const Value& spelling : made.arguments.positional) {
    const std::string_view text = before_first(spelling.text().text(), '/');
    const bool is_better =
        name.empty() || !text.starts_with('-') || (text.starts_with("--") && name.size() == 1);
    if (is_better) name = text.substr(std::min(text.find_first_not_of('-'), text.size()));
  }
  std::replace(name.begin(), name.end(), '-', '_');
  if (made.receiver.object())
    m.store(decorator, kGroup, m.make.tuple({made.receiver, made.arguments.get(0, "name")}));
  if (made.api != "click.option" || name.empty()) return Value::of(&decorator);
  const Value given = made.arguments.keyword("default");
  const Name type = made.arguments.keyword("type").api();
  const bool is_plain =
      given.is_constant() && made.arguments.keyword("callback").is_absent() &&
      (made.arguments.keyword("type").is_absent() || !given.is(Kind::String) ||
       type == "builtins.str" || made.arguments.keyword("type").is(Kind::Unknown));
  m.store(decorator, Name(name), is_plain && !given.is(Kind::None) ? given.as_default() : Value());
  return Value::of(&decorator);
}

Value decorate(Machine& m, const Call& made) {
  Object* command = made[0].object();
  if (!command || !command->is_library("ClickCommand")) {
    if (!command || !command->is(Sort::Function)) return call_unknown(m, made);
    escape(m, made[0]);
    command = &make_library_object(m, "ClickCommand", made.site);
    m.store(*command, kFunction, made[0]);
  }
  for (const Cell& option : made.receiver.object()->cells.copy())
    if (option.name != kGroup) m.store(*command, option.name, option.value);
  if (const Sequence* entered = (*made.receiver.object())[kGroup].tuple()) {
    Object& group = *entered->items[0].object();
    std::string name = (*command)[kFunction].object()->node->name.str();
    std::replace(name.begin(), name.end(), '_', '-');
    Items all = group[kSubcommands].tuple() ? Items::of(*group[kSubcommands].tuple()) : Items();
    all.add(
        m.make.tuple({entered->items[1].is(Kind::String) ? entered->items[1] : Value::string(name),
                      Value::of(command)}));
    m.store(group, kSubcommands, m.make.tuple(all));
  }
  return Value::of(command);
}

Value run_command(Machine& m, const Call& made) {
  const Object& command = *made.receiver.object();
  if (!command[kFunction].object()) return call_unknown(m, made);
  const Arguments typed_in = options_given(m);
  Arguments given{.more_keywords = true};
  for (const Cell& option : command.cells) {
    if (option.name.text().starts_with('<')) continue;
    const auto* const found =
        std::find_if(typed_in.keywords.begin(), typed_in.keywords.end(),
                     [&](const auto& each) { return each.first == option.name; });
    given.keywords.push_back(
        {option.name, found == typed_in.keywords.end() ? option.value : found->second});
  }
  call(m, command[kFunction],
       {.arguments = fitted_to(*command[kFunction].object(), given), .site = made.site});
  const Values words = command_line(m).words;
  for (const Value& entry : command[kSubcommands].tuple() ? command[kSubcommands].tuple()->certain()
                                                          : std::span<const Value>()) {
    const auto chooses_it = [&](const Value& word) {
      return word.same_as(entry.tuple()->items[0]);
    };
    if (words.empty() || any_of(words, chooses_it)) call(m, entry.tuple()->items[1], made);
  }
  return {};
}

Value make_dataclass_parser(Machine& m, const Call& made) {
  Object& parser = make_library_object(m, "HfArgumentParser", made.site);
  const Value types = made.arguments.get(0, "dataclass_types");
  const auto several = exact_items(m, types);
  m.store(parser, kTypes, m.make.tuple(several ? *several : Values{types}));
  escape(m, types);
  return Value::of(&parser);
}

// Each dataclass takes those of the options that it has.
Value parse_into_dataclasses(Machine& m, const Call& made) {
  Arguments given;
  if (made.api.text().ends_with("dataclasses")) {
    given = options_given(m);
  } else {
    add_keywords(m, given,
                 made.api.text().ends_with("file") ? load_named(m, made[0], made.site) : made[0]);
  }
  if (given.keywords.empty()) return {};
  given.positional = {};
  given.more_keywords = true;
  Items filled;
  for (const Value& type : items_of(m, (*made.receiver.object())[kTypes]).certain)
    filled.add(call(m, type, {.arguments = given, .site = made.site}));
  filled.add_possible({});
  return m.make.tuple(filled);
}

const Models kModels{
    {"fire.Fire typer.run", fire},
    {"click.command click.group click.option click.argument ClickCommand.command "
     "ClickCommand.group",
     make_decorator},
    {"ClickDecorator.__call__", decorate},
    {"ClickCommand.__call__", run_command},
    {"transformers.HfArgumentParser transformers.hf_argparser.HfArgumentParser trl.TrlParser",
     make_dataclass_parser},
    {"HfArgumentParser.parse_args_into_dataclasses HfArgumentParser.parse_json_file "
     "HfArgumentParser.parse_yaml_file HfArgumentParser.parse_dict",
     parse_into_dataclasses},
};

}  // namespace
}  // namespace npulint
