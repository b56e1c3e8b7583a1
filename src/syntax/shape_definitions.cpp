// Functions, classes and imports.

#include "base/text.h"
#include "syntax/shaping.h"

namespace npulint {
namespace {

Node parameter(const RawNode& raw, const Node& named, const Node& annotation, const Node& value) {
  const bool is_rest = named.is(Syntax::Starred) || named.is(Syntax::DoubleStarred);
  Node made =
      raw.make(Syntax::Parameter, {annotation, value}, is_rest ? named[0].name : named.name);
  made.span = named.span;
  if (is_rest) {
    made.set_passing(named.is(Syntax::Starred) ? Passing::RestByPosition : Passing::RestByKeyword);
  }
  return made;
}

Node detailed_parameter(const RawNode& raw) {
  return parameter(raw, raw.at(0), raw.field("type"), raw.field("value"));
}

Node parameters(const RawNode& raw) {
  Nodes all;
  bool by_keyword = false;
  for (const Part& part : raw.parts) {
    if (part.type == "positional_separator") {
      for (Node& earlier : all) earlier.set_passing(Passing::ByPosition);
    } else if (part.type == "keyword_separator") {
      by_keyword = true;
    } else {
      Node next = part.node.is(Syntax::Parameter) ? part.node : parameter(raw, part.node, {}, {});
      if (by_keyword && next.passing() == Passing::Either) next.set_passing(Passing::ByKeyword);
      by_keyword = by_keyword || next.passing() == Passing::RestByPosition;
      all.push_back(next);
    }
  }
  return raw.make(Syntax::Block, all);
}

Node function(const RawNode& raw) {
  const Node name = raw.field("name");
  return raw.make(Syntax::Function, {{}, raw.field("parameters"), raw.field("body"), name},
                  name.name);
}

Node lambda(const RawNode& raw) {
  const Node body = raw.make(Syntax::Block, {raw.make(Syntax::Return, {raw.field("body")})});
  return raw.make(Syntax::Lambda, {{}, raw.field("parameters"), body}, "lambda"_name);
}

Node class_definition(const RawNode& raw) {
  const Node name = raw.field("name");
  return raw.make(Syntax::Class, {{}, raw.field("superclasses"), raw.field("body"), name},
                  name.name);
}

Node decorated(const RawNode& raw) {
  Nodes decorators = raw.nodes();
  const Node inner = decorators.back();
  decorators.pop_back();
  if (!inner.is(Syntax::Function) && !inner.is(Syntax::Class)) return inner;
  return raw.make(inner.kind, {raw.make(Syntax::Block, decorators), inner[1], inner[2], inner[3]},
                  inner.name);
}

Node dotted_name(const RawNode& raw) {
  std::string dotted(raw.text());
  std::erase_if(dotted, [](char byte) { return byte != '.' && !is_word_byte(byte); });
  constexpr std::size_t kLongest = 1000;
  if (dotted.size() > kLongest)
    dotted = before_last(std::string_view(dotted).substr(0, kLongest), '.');
  return raw.make(Syntax::Alias, {}, Name(dotted));
}

Node aliased(const RawNode& raw) {
  return raw.make(Syntax::Alias, {raw.field("alias")}, raw.field("name").name);
}

Node import_from(const RawNode& raw) {
  const Nodes parts = raw.nodes();
  return raw.make(Syntax::ImportFrom, std::span(parts).subspan(1), parts[0].name);
}

constexpr Shaper kShapers[] = {
    {"function_definition", function},
    {"lambda", lambda},
    {"parameters", parameters},
    {"lambda_parameters", parameters},
    {"typed_parameter", detailed_parameter},
    {"default_parameter", detailed_parameter},
    {"typed_default_parameter", detailed_parameter},
    {"class_definition", class_definition},
    {"decorated_definition", decorated},
    {"decorator", first_part},
    {"import_statement", plain<Syntax::Import>},
    {"import_from_statement", import_from},
    {"future_import_statement", [](const RawNode& raw) { return raw.make(Syntax::Pass, {}); }},
    {"dotted_name", dotted_name},
    {"relative_import", dotted_name},
    {"aliased_import", aliased},
    {"wildcard_import", leaf<Syntax::Alias>},
};

}  // namespace

std::span<const Shaper> definition_shapers() { return kShapers; }

}  // namespace npulint
