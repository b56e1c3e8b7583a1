#include "semantic/bindings.h"

#include "base/algorithm.h"
#include "semantic/summary.h"

namespace npulint {
namespace {

std::span<const Node> targets_of(const Node& node) {
  switch (node.kind) {
    case Syntax::Assign: return node.children().first(node.count - 1);
    case Syntax::Annotated: return node.children().first(node[2] ? 1 : 0);
    case Syntax::Augmented:
    case Syntax::Walrus:
    case Syntax::For: return node.children().first(1);
    case Syntax::As:
    case Syntax::Handler: return node.children(1).first(node.count > 1 ? 1 : 0);
    case Syntax::Damaged: return node.children();
    default: return {};
  }
}

bool opens_scope(const Node& node) {
  return node.is(Syntax::Function) || node.is(Syntax::Class) || node.is(Syntax::Lambda);
}

bool unpacks(const Node& target) {
  return target.is(Syntax::Tuple) || target.is(Syntax::List) || target.is(Syntax::Starred);
}

void add_names(const Node& target, std::vector<Name>& names) {
  walk(target, [&](const Node& part) {
    if (part.is(Syntax::Identifier)) names.push_back(part.name);
    return unpacks(part);
  });
}

}  // namespace

bool holds_statements(const Node& node) {
  return node.is(Syntax::Block) || node.kind >= Syntax::If;
}

std::vector<Name> names_bound(const Node& statement) {
  std::vector<Name> names;
  walk(statement, [&](const Node& node) {
    if (node.is(Syntax::Function) || node.is(Syntax::Class)) names.push_back(node.name);
    if (node.is(Syntax::Import) || node.is(Syntax::ImportFrom)) {
      for (const Node& alias : node) names.push_back(bound_name(node, alias));
    }
    for (const Node& target : targets_of(node)) add_names(target, names);
    return !opens_scope(node);
  });
  return names;
}

std::vector<Name> variables_bound(const Node& statement) {
  std::vector<Name> names;
  walk(statement, [&](const Node& node) {
    if (node.is(Syntax::Damaged)) return false;
    for (const Node& target : targets_of(node)) add_names(target, names);
    return !opens_scope(node);
  });
  return names;
}

std::vector<Name> names_in_target(const Node& target) {
  std::vector<Name> names;
  add_names(target, names);
  return names;
}

std::vector<Name> names_affected(const Node& statement) {
  std::vector<Name> names = names_bound(statement);
  const auto add_root = [&](const Node& node) {
    const bool reaches_in = node.is(Syntax::Attribute) || node.is(Syntax::Subscript);
    if (reaches_in && root_name(node)) names.push_back(root_name(node).name);
  };
  walk(statement, [&](const Node& node) {
    if (node.is(Syntax::Expression) && node[0].is(Syntax::Call)) add_root(node[0][0]);
    for (const Node& target : targets_of(node)) add_root(target);
    return holds_statements(node) && !opens_scope(node);
  });
  return names;
}

void add_definitions(const Node& scope, Name name, std::vector<const Node*>& found) {
  walk(scope, [&](const Node& node) {
    const bool is_assignment = node.is(Syntax::Assign) && node[0].is(Syntax::Identifier);
    if (is_assignment ? node[0].name == name : node.is(Syntax::Parameter) && node.name == name)
      found.push_back(&node);
    return &node == &scope || (holds_statements(node) && !opens_scope(node));
  });
}

std::vector<const Node*> local_definitions_of(const Node& around, const Node& identifier) {
  std::vector<const Node*> found;
  for (auto path = path_to(around, identifier.span); found.empty() && !path.empty();
       path.pop_back())
    if (opens_scope(*path.back())) add_definitions(*path.back(), identifier.name, found);
  return found;
}

std::vector<const Node*> definitions_of(const Node& root, const Node& identifier) {
  std::vector<const Node*> found = local_definitions_of(root, identifier);
  if (found.empty()) add_definitions(root, identifier.name, found);
  return found;
}

bool is_prose(const Node& statement) {
  return statement.is(Syntax::Expression) &&
         (statement[0].is(Syntax::String) ||
          (statement[0].is(Syntax::Format) && all_of(statement[0], [](const Node& piece) {
             return piece.count == 0 && !piece.is(Syntax::Identifier);
           })));
}

}  // namespace npulint
