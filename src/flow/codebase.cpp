#include "flow/codebase.h"

#include <algorithm>
#include <functional>

#include "base/algorithm.h"
#include "project/programs.h"
#include "semantic/bindings.h"

namespace npulint {
namespace {

bool opens_scope(At at) {
  return at.is(Syntax::Function) || at.is(Syntax::Lambda) || at.is(Syntax::Class);
}

}  // namespace

const Codebase::Names& Codebase::names_in(FileId file) {
  const auto [entry, is_new] = names_.try_emplace(file);
  Names& names = entry->second;
  if (!is_new) return names;
  walk(*root(file).node, [&](const Node& node) {
    for (const Node& child : node) {
      const bool is_import = node.is(Syntax::Import) || node.is(Syntax::ImportFrom);
      const Name name = is_import ? bound_name(node, child) : child.name;
      if (!name.empty()) names[name].push_back(&child);
    }
    return true;
  });
  return names;
}

const std::vector<const Node*>& Codebase::parents_in(FileId file) {
  const auto [entry, is_new] = parents_.try_emplace(file);
  std::vector<const Node*>& parents = entry->second;
  if (!is_new) return parents;
  walk(*root(file).node, [&](const Node& node) {
    if (node.count > 0) parents.push_back(&node);
    return true;
  });
  std::sort(parents.begin(), parents.end(), [](const Node* left, const Node* right) {
    return std::less()(left->first, right->first);
  });
  return parents;
}

At Codebase::parent(At at) {
  if (at.file == kNoFile) return {};
  const std::vector<const Node*>& parents = parents_in(at.file);
  const auto found = std::partition_point(parents.begin(), parents.end(), [&](const Node* each) {
    return std::less_equal()(each->end(), at.node);
  });
  return found != parents.end() && std::less_equal()((*found)->first, at.node) ? at(**found) : At();
}

At Codebase::enclosing(At at, Syntax kind) {
  for (at = parent(at); at && !at.is(kind);) at = parent(at);
  return at;
}

At Codebase::owner(At function) {
  const At scope = function.is(Syntax::Function) ? scope_of(function) : At();
  return scope.is(Syntax::Class) ? scope : At();
}

At Codebase::statement_of(At at) {
  while (at && (at->kind < Syntax::Pass || !parent(at).is(Syntax::Block) ||
                at.is(Syntax::Parameter) || at.is(Syntax::Handler)))
    at = parent(at);
  return at;
}

At Codebase::scope_of(At at) {
  for (At inner = at, outer = parent(at); outer; inner = outer, outer = parent(outer)) {
    if (opens_scope(outer) && inner.node == &outer->body()) return outer;
  }
  return root(at.file);
}

const NameSet& Codebase::variables_of(At scope) {
  const auto [entry, is_new] = variables_.try_emplace(scope.node);
  if (!is_new) return entry->second;
  NameSet declared;
  walk(scope->body(), [&](const Node& node) {
    if (node.is(Syntax::Global) || node.is(Syntax::Nonlocal))
      for (const Node& each : node) declared.insert(each.name);
    return holds_statements(node) && !opens_scope(scope(node));
  });
  for (const Name name : names_bound(scope->body())) {
    if (!declared.contains(name)) entry->second.insert(name);
  }
  if (!scope.is(Syntax::Class))
    for (const Node& parameter : scope->parameters()) entry->second.insert(parameter.name);
  return entry->second;
}

At Codebase::home_of(At at, Name variable) {
  const At innermost = scope_of(at);
  At scope = innermost;
  for (; opens_scope(scope); scope = scope_of(scope)) {
    const bool is_visible = scope == innermost || !scope.is(Syntax::Class);
    if (is_visible && variables_of(scope).contains(variable)) break;
  }
  return scope;
}

bool Codebase::is_target(At at) {
  const At above = parent(at);
  switch (above->kind) {
    case Syntax::Assign: return at.node != &above->back();
    case Syntax::Annotated:
    case Syntax::For:
    case Syntax::ForClause:
    case Syntax::Walrus: return at == above[0];
    case Syntax::As:
    case Syntax::Handler: return at == above[1];
    case Syntax::Tuple:
    case Syntax::List:
    case Syntax::Starred: return is_target(above);
    default: return false;
  }
}

const std::vector<At>& Codebase::binders(At scope, Name variable) {
  const auto in = [&](At home) -> std::vector<At>& {
    return binders_[{home.node, variable.text().data()}];
  };
  if (!bound_.insert({scope.file, variable})) return in(scope);
  for (const At at : named(scope.file, variable)) {
    if (at.is(Syntax::Parameter)) in(parent(parent(at))).push_back(at);
    if (at.is(Syntax::Function) || at.is(Syntax::Class) || at.is(Syntax::Alias) ||
        (at.is(Syntax::Identifier) && is_target(at)))
      in(home_of(at, variable)).push_back(at);
  }
  return in(scope);
}

std::vector<At> Codebase::named(FileId file, Name name) {
  std::vector<At> all;
  if (const auto* nodes = names_in(file).find(name))
    for (const Node* node : *nodes) all.push_back({file, node});
  return all;
}

std::vector<At> Codebase::named_near(FileId file, Name name) {
  std::vector<At> all;
  for (const FileId other : files_with(name.text())) {
    if (run_together(file, other)) append(all, named(other, name));
  }
  return all;
}

std::vector<At> Codebase::methods_near(FileId file, Name name) {
  std::vector<At> all;
  for (const FileId other : files_with(name.text())) {
    if (!project_.defines(other, name) || !run_together(file, other)) continue;
    walk(*root(other).node, [&](const Node& node) {
      if (node.is(Syntax::Function) && node.name == name && owner({other, &node}))
        all.push_back({other, &node});
      return holds_statements(node);
    });
  }
  return all;
}

bool Codebase::run_together(FileId one, FileId other) {
  if (one == other) return true;
  const auto [entry, is_new] = together_.try_emplace(one, project_.size());
  if (is_new)
    for (const FileId file : files_beside(project_, {&one, 1})) entry->second[file] = true;
  return entry->second[other];
}

std::vector<FileId> Codebase::files_with(std::string_view word) const {
  const std::span<const FileId> files = project_.mentioning(word);
  return {files.begin(), files.end()};
}

At keyword_of(At call, std::string_view name) {
  for (const Node& argument : call->children(1)) {
    if (argument.is(Syntax::Keyword) && argument.name == name) return call(argument[0]);
  }
  return {};
}

}  // namespace npulint
