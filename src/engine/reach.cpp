#include "engine/reach.h"

#include "base/algorithm.h"
#include "infer/run.h"
#include "project/passages.h"
#include "project/programs.h"
#include "project/references.h"
#include "semantic/bindings.h"

namespace npulint {
namespace {

bool is_main_block(const Node* node) {
  return node->is(Syntax::If) && (*node)[0].is(Syntax::Compare) &&
         any_of((*node)[0], [](const Node& side) { return side.name == "__main__"; });
}

}  // namespace

Reach::Reach(const Runs& runs) : project_(runs.project()) {
  for (const std::string& path : runs.options().entries) scripts_.insert(project_.find(path));
  scripts_.erase(kNoFile);
  for (const FileId script : scripts_) {
    for (const FileId file : files_run_by(project_, script)) files_.insert(file);
    for (const Launch& launch : project_.launches(script)) trace(runs.options(), script, launch);
  }
  add_unfollowed();
}

void Reach::trace(const Options& options, FileId script, const Launch& launch) {
  Machine m(project_, script, [](Event /*event*/) {});
  m.shim = options.shim;
  m.build = options.build;
  m.launch = &launch;
  m.coverage = std::move(coverage_);
  m.tracer = [&](Place statement) {
    if (is_outside(statement.file)) return;
    statements_.insert(statement);
    files_.insert(statement.file);
  };
  // What it did not come to may run as well.
  if (!run_top_level(m)) unfollowed_.insert(&project_.tree(script).root);
  coverage_ = std::move(m.coverage);
}

bool Reach::may_run_unseen(FileId file, const Node& definition, const Node* owner) const {
  const Place name{file, definition.name_span()};
  if (named_.contains(definition.name)) return true;
  if (coverage_.entered.contains(name)) return false;
  if (coverage_.lost.contains(name)) return true;
  // A library calls these methods of an object that it is handed.
  const bool is_hook = definition.name.text().starts_with("__") || definition.name == "forward" ||
                       definition.name == "construct";
  return owner && coverage_.entered.contains({file, owner->name_span()}) &&
         (is_hook || (owner->bases().count > 0 && !is_used_anywhere(project_, definition.name)));
}

void Reach::add_unfollowed() {
  for (std::size_t read = 0; true;) {
    for (; read < unfollowed_.size(); ++read) {
      walk(*unfollowed_.begin()[read], [&](const Node& node) {
        if (node.is(Syntax::Identifier) || node.is(Syntax::Attribute)) named_.insert(node.name);
        return true;
      });
    }
    for (const FileId file : files_) {
      const Node* owner = nullptr;
      walk(project_.tree(file).root, [&](const Node& node) {
        const bool is_definition = node.is(Syntax::Function) || node.is(Syntax::Class);
        if (is_definition &&
            may_run_unseen(file, node, owner && owner->span.contains(node.span) ? owner : nullptr))
          unfollowed_.insert(&node);
        if (node.is(Syntax::Class)) owner = &node;
        return holds_statements(node);
      });
    }
    if (read == unfollowed_.size()) return;
  }
}

bool Reach::covers(Place place) const {
  if (!files_.contains(place.file)) return false;
  const std::vector<const Node*> path = path_to(project_.tree(place.file).root, place.span);
  if (any_of(path, [&](const Node* node) { return unfollowed_.contains(node); })) return true;
  const auto is_function = [](const Node* node) { return node->is(Syntax::Function); };
  if (!scripts_.contains(place.file) && !any_of(path, is_function))
    return !any_of(path, is_main_block);
  // The innermost statement decides. A function's first lines count once it is called.
  for (std::size_t depth = path.size(); depth > 1; --depth) {
    const Node& node = *path[depth - 1];
    if (is_function(&node)) return coverage_.entered.contains({place.file, node.name_span()});
    if (node.kind > Syntax::Block && statements_.contains({place.file, node.span})) return true;
    if (node.kind > Syntax::Block && path[depth - 2]->is(Syntax::Block) &&
        !node.is(Syntax::Parameter))
      return false;
  }
  return true;
}

}  // namespace npulint
