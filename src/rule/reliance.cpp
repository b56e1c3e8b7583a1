#include "rule/reliance.h"

#include "base/algorithm.h"
#include "rule/guards.h"

namespace npulint {
namespace {

constexpr std::size_t kMostDefinitions = 40;

bool is_definition(const Node* node) {
  return node->is(Syntax::Class) || node->is(Syntax::Function);
}

bool is_module_class(const Node& node) {
  const auto is_forward = [](const Node& member) {
    return member.is(Syntax::Function) && member.name == "forward" &&
           member.parameters()[0].name == "self";
  };
  return node.is(Syntax::Class) && any_of(node.body(), is_forward);
}

bool refers_to(const Project& project, FileId file, Name name) {
  return project.summary(file).refers_to(name);
}

class Search {
 public:
  Search(const Project& project, Guards* guards) : project_(project), guards_(guards) {}

  // Whether every way to the place has a fallback. Asking the guards takes a run of their file, so
  // they are asked only if the answer `matters`.
  bool visit(Place place, bool matters) {
    const std::vector<const Node*> path = path_to(project_.tree(place.file).root, place.span);
    const bool is_guarded = matters && guards_ && guards_->have_way_around(place.file, path);
    const auto outermost = std::find_if(path.begin(), path.end(), is_definition);
    if (outermost == path.end()) return is_guarded;
    const Node& definition = **outermost;
    if (is_module_class(definition)) add_once(modules_, definition.name);
    // Whoever builds a module may choose another, but that is no fallback inside it.
    const bool users_count = !is_module_class(definition);
    const bool are_users_guarded =
        visit_users(place.file, definition.name, matters && !is_guarded && users_count);
    return is_guarded || (users_count && are_users_guarded);
  }

  std::vector<Name> modules() && { return std::move(modules_); }

 private:
  bool visit_users(FileId home, Name name, bool matters) {
    if (!add_once(seen_, std::pair(home, name))) return true;
    if (seen_.size() > kMostDefinitions) return false;
    bool is_used = false;
    bool is_guarded = true;
    for (const FileId file : project_.files_where(name, refers_to)) {
      const Summary& summary = project_.summary(file);
      if (file != home && !summary.imported_reads.contains(name) &&
          !any_of(summary.imports, [&](const Import& import) {
            const auto& source = project_.module_named(file, import.module);
            // A package may pass it on, while another module has a namesake.
            return import.member == name &&
                   (!source || source->file == home || source->file == kNoFile ||
                    project_.path(source->file).ends_with("__init__.py"));
          }))
        continue;
      for (const Node& statement : project_.tree(file).root) {
        if (statement.name == name) continue;
        walk(statement, [&](const Node& node) {
          if (node.name != name ||
              !(node.is(Syntax::Identifier) ||
                (node.is(Syntax::Attribute) && file != home && root_name(node).name != "self")))
            return !node.is(Syntax::Alias);
          is_used = true;
          const bool is_alias = statement.is(Syntax::Assign) && statement[0].is(Syntax::Identifier);
          is_guarded = (is_alias ? visit_users(file, statement[0].name, matters && is_guarded)
                                 : visit({file, node.span}, matters && is_guarded)) &&
                       is_guarded;
          return false;
        });
      }
    }
    return is_used && is_guarded;
  }

  const Project& project_;
  Guards* guards_;
  std::vector<std::pair<FileId, Name>> seen_;
  std::vector<Name> modules_;
};

}  // namespace

Reliance reliance_on(const Project& project, Place place, Guards* guards) {
  Search search(project, guards);
  const bool has_fallback = search.visit(place, true);
  return {has_fallback, std::move(search).modules()};
}

}  // namespace npulint
