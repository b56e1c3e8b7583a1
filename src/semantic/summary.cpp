#include "semantic/summary.h"

#include "base/algorithm.h"
#include "base/text.h"
#include "knowledge/api.h"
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
      if (alias[0]) summary.renamed.unwatched.insert(next.bound, alias.name);
      // The last of several star imports wins, so each counts.
      if (next.member == "*") summary.has_star_import = true;
      if (next.member == "*" || seen.insert({{next.module, next.member}, next.bound}))
        summary.imports.unwatched.push_back(next);
    }
    return false;
  });
}

void collect_binders(const Node& root, Summary& summary) {
  for (std::uint32_t index = 0; index < root.count; ++index) {
    for (const Name name : names_affected(root[index])) {
      auto& binders = summary.binders.unwatched[name];
      if (binders.empty() || binders.back() != index) binders.push_back(index);
    }
  }
}

void seal(Summary& summary, Key file) {
  summary.imports.key = key_of(file, Aspect::Imports);
  summary.renamed.key = key_of(file, Aspect::Renamed);
  summary.classes.key = summary.classes_named.key = key_of(file, Aspect::Classes);
  summary.looks_up_names.key = key_of(file, Aspect::LooksUpNames);
  summary.binders.key = key_of(file, Aspect::Global);
  summary.rebound.seal(summary.binders.key);
  summary.mutated.seal(summary.binders.key);
  summary.own_reads.seal(key_of(file, Aspect::OwnReads));
  summary.class_strings.seal(key_of(file, Aspect::ClassStrings));
  summary.loaded.seal(key_of(file, Aspect::Loaded));
  summary.global_reads.seal(key_of(file, Aspect::GlobalReads));
  summary.foreign_reads.seal(key_of(file, Aspect::ForeignReads));
  summary.foreign_stores.seal(key_of(file, Aspect::ForeignStores));
  summary.imported_reads.seal(key_of(file, Aspect::ImportedReads));
  summary.quoted.seal(key_of(file, Aspect::Quoted));
  for (ClassSummary& each : summary.classes.unwatched) {
    const Key type = key_of(summary.classes.key, each.node->name);
    each.members.seal(key_of(type, Aspect::Members));
    each.reads.seal(key_of(type, Aspect::Reads));
    each.stores.seal(key_of(type, Aspect::Stores));
    each.late_stores.seal(key_of(type, Aspect::LateStores));
  }
}

}  // namespace

const ClassSummary* Summary::find_class(const Node& node) const {
  // What is said of a class follows from its own text, which whoever has the node has read.
  const std::vector<ClassSummary>& all = classes.unwatched;
  const auto found = std::partition_point(all.begin(), all.end(), [&](const ClassSummary& each) {
    return each.node->span.begin < node.span.begin;
  });
  return found != all.end() && found->node == &node ? &*found : nullptr;
}

bool Summary::refers_to(Name name) const {
  const auto is_read_as_it = [&](const std::pair<Name, Name>& alias) {
    return alias.second == name && global_reads.contains(alias.first);
  };
  return global_reads.contains(name) || foreign_reads.contains(name) ||
         imported_reads.contains(name) || own_reads.contains(name) ||
         any_of(renamed, is_read_as_it);
}

Summary summarise(const Tree& tree, Key file) {
  Summary summary;
  collect_imports(tree.root, summary);
  collect_binders(tree.root, summary);
  collect_uses(tree.root, summary);
  for (std::uint32_t index = 0; ClassSummary& each : summary.classes.unwatched) {
    each.damaged = each.damaged || tree.misindented;
    summary.classes_named.unwatched[each.node->name].push_back(index++);
    for (const Name name : each.reads.unwatched()) summary.own_reads.insert(name);
  }
  seal(summary, file);
  return summary;
}

Summary summarise_words(std::string_view text, Key file) {
  Summary summary;
  for_each_word(text, [&](std::string_view word) { summary.loaded.insert(Name(word)); });
  summary.foreign_reads = summary.foreign_stores = summary.global_reads = summary.loaded;
  seal(summary, file);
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
  return import.is(Syntax::Import) ? package_of(alias.name) : alias.name;
}

}  // namespace npulint
