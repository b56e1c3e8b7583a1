#include "semantic/summary.h"

#include "base/algorithm.h"
#include "base/text.h"
#include "semantic/bindings.h"
#include "semantic/uses.h"

namespace npulint {
namespace {

void collect_imports(const Node& root, Summary& summary) {
  FlatSet<std::pair<std::pair<Name, Name>, Name>> seen;
  walk(root, [&](const Node& node) {
    if (!node.is(Syntax::Import) && !node.is(Syntax::ImportFrom)) return holds_statements(node);
    for (const Node& alias : node) {
      const Import next = node.is(Syntax::Import)
                              ? Import{alias.name, Name(), bound_name(node, alias)}
                              : Import{node.name, alias.name, bound_name(node, alias)};
      if (alias[0]) summary.renamed.insert(next.bound, alias.name);
      // The last of several star imports wins, so each counts.
      if (next.member == "*") summary.has_star_import = true;
      if (next.member == "*" || seen.insert({{next.module, next.member}, next.bound}))
        summary.imports.push_back(next);
    }
    return false;
  });
}

void collect_binders(const Node& root, Summary& summary) {
  for (std::uint32_t index = 0; index < root.count; ++index) {
    std::vector<Name> names = names_bound(root[index]);
    append(names, names_changed(root[index]));
    for (const Name name : names) {
      auto& binders = summary.binders[name];
      if (binders.empty() || binders.back() != index) binders.push_back(index);
    }
  }
}

}  // namespace

const ClassSummary* Summary::find_class(const Node& node) const {
  const auto found = std::partition_point(
      classes.begin(), classes.end(),
      [&](const ClassSummary& each) { return each.node->span.begin < node.span.begin; });
  return found != classes.end() && found->node == &node ? &*found : nullptr;
}

bool Summary::refers_to(Name name) const {
  return loaded.contains(name) || foreign_reads.contains(name) || imported_reads.contains(name) ||
         any_of(imports,
                [&](const Import& import) {
                  return import.member == name && loaded.contains(import.bound);
                }) ||
         own_reads.contains(name);
}

Summary summarise(const Tree& tree) {
  Summary summary;
  collect_imports(tree.root, summary);
  collect_binders(tree.root, summary);
  collect_uses(tree.root, summary);
  for (std::uint32_t index = 0; ClassSummary& each : summary.classes) {
    each.damaged = each.damaged || tree.misindented;
    summary.classes_named[each.node->name].push_back(index++);
    for (const Name name : each.reads) summary.own_reads.insert(name);
  }
  return summary;
}

Summary summarise_words(std::string_view text) {
  Summary summary;
  for_each_word(text, [&](std::string_view word) { summary.loaded.insert(Name(word)); });
  summary.foreign_reads = summary.foreign_stores = summary.loaded;
  return summary;
}

std::string dotted_text(const Node& node) {
  if (node.is(Syntax::Identifier)) return node.name.str();
  if (!node.is(Syntax::Attribute)) return {};
  const std::string owner = dotted_text(node[0]);
  return owner.empty() ? owner : owner + '.' + node.name.str();
}

const Node& root_name(const Node& node) {
  if (node.is(Syntax::Attribute) || node.is(Syntax::Subscript) || node.is(Syntax::Call)) {
    return root_name(node[0]);
  }
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes live as long as their tree
  return node.is(Syntax::Identifier) ? node : kEmptyNode;
}

Name bound_name(const Node& import, const Node& alias) {
  if (alias[0]) return alias[0].name;
  return import.is(Syntax::Import) ? Name(before_first(alias.name.text(), '.')) : alias.name;
}

}  // namespace npulint
