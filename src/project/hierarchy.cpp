#include "project/hierarchy.h"

#include <set>

#include "base/algorithm.h"
#include "base/text.h"
#include "project/modules.h"
#include "project/users.h"
#include "semantic/bindings.h"

namespace npulint {
namespace {

constexpr int kLongestReexport = 8;
constexpr std::size_t kMostLookups = 200;

using Classes = std::vector<ProjectClass>;

// Of the statements or classes that bind one name in a file.
std::span<const std::uint32_t> latest(std::span<const std::uint32_t> indices) {
  return indices.last(std::min<std::size_t>(indices.size(), 64));
}

// The classes that a name in a file may stand for, through imports, re-exports and aliases.
class Resolver {
 public:
  explicit Resolver(const Project& project) : project_(project) {}

  Classes bases_of(ProjectClass derived) && {
    for (const Node& base : derived.summary->node->bases()) {
      resolve(derived.file, dotted_text(base.is(Syntax::Subscript) ? base[0] : base), 0);
    }
    std::erase(found_, derived);
    return std::move(found_);
  }

 private:
  void resolve(FileId file, std::string_view dotted, int depth) {
    if (dotted.empty() || depth > kLongestReexport) return;
    if (visited_.size() > kMostLookups || !visited_.insert({file, Name(dotted)})) return;
    const Summary& summary = project_.summary(file);
    const std::string_view head = before_first(dotted, '.');
    if (const auto* namesakes = summary.classes_named.find(Name(after_last(dotted, '.')))) {
      for (const std::uint32_t index : latest(*namesakes))
        add_once(found_, ProjectClass{file, &summary.classes[index]});
    }
    const Name bound(head);
    const FlatSet<FileId> exporters =
        summary.has_star_import ? project_.exporters(file, head) : FlatSet<FileId>();
    const auto may_give_it = [&](const Import& import) {
      if (import.bound != "*") return import.bound == bound;
      const auto& source = project_.module_named(file, import.module);
      return source && exporters.contains(source->file);
    };
    for (const Import& import : summary.imports) {
      if (may_give_it(import) && ++followed_ <= kMostLookups) follow(file, import, dotted, depth);
    }
    const auto* binders = summary.binders.find(Name(dotted));
    if (!binders) return;
    for (const std::uint32_t index : latest(*binders)) {
      const Node& statement = project_.statement(file, index);
      if (statement.is(Syntax::Assign)) resolve(file, dotted_text(statement.back()), depth + 1);
    }
  }

  void follow(FileId file, const Import& import, std::string_view dotted, int depth) {
    const std::string_view head = before_first(dotted, '.');
    const bool binds_top = import.member.empty() && before_first(import.module.text(), '.') == head;
    auto module = find_module(project_, file, binds_top ? head : import.module.text());
    std::string rest(import.bound == "*" ? dotted : dotted.substr(head.size()));
    if (import.bound != "*") rest.insert(0, import.member.text());
    std::string_view path = std::string_view(rest).substr(rest.starts_with('.') ? 1 : 0);
    while (module) {
      if (module->file != kNoFile) resolve(module->file, path, depth + 1);
      if (!contains(path, ".")) return;
      module = find_submodule(project_, *module, before_first(path, '.'));
      path.remove_prefix(path.find('.') + 1);
    }
  }

  const Project& project_;
  Classes found_;
  FlatSet<std::pair<FileId, Name>> visited_;
  std::size_t followed_ = 0;  // imports
};

Classes with_bases(const Project& project, Classes classes) {
  std::set<ProjectClass> seen(classes.begin(), classes.end());
  for (std::size_t next = 0; next < classes.size(); ++next) {
    for (const ProjectClass base : project.bases(classes[next])) {
      if (seen.insert(base).second) classes.push_back(base);
    }
  }
  return classes;
}

void add_aliases(const Project& project, FileId file, Name name, NameSet& names) {
  for (const auto& [bound, original] : project.summary(file).renamed)
    if (original == name) names.insert(bound);
  for (const Node& statement : project.tree(file).root) {
    if (!statement.is(Syntax::Assign) || statement.back().name != name) continue;
    for (const Name alias : names_bound(statement)) names.insert(alias);
  }
}

// Those whose classes may name it as a base, be it by an alias.
std::vector<FileId> files_deriving(const Project& project, FileId home, Name name) {
  constexpr std::size_t kMostNames = 16;
  FlatSet<FileId> naming;
  for (const FileId file : files_naming(project, home, name)) naming.insert(file);
  NameSet names;
  names.insert(name);
  std::set<FileId> found;
  for (std::size_t next = 0; next < std::min(names.size(), kMostNames); ++next) {
    const Name each = names.begin()[next];
    for (const FileId file : project.deriving(each))
      if (next > 0 || naming.contains(file)) found.insert(file);
    for (const FileId file : project.aliasing(each))
      if (next > 0 || naming.contains(file)) add_aliases(project, file, each, names);
  }
  return {found.begin(), found.end()};
}

bool any_subclass(const Project& project, ProjectClass base, ClassTest test) {
  FlatSet<ProjectClass> seen;
  seen.insert(base);
  for (std::size_t next = 0; next < seen.size(); ++next) {
    const ProjectClass parent = seen.begin()[next];
    for (const FileId file :
         project.answer(files_deriving, parent.file, parent.summary->node->name)) {
      for (const ProjectClass child : project.children(file, parent)) {
        if (seen.insert(child) && test(child)) return true;
      }
    }
  }
  return false;
}

}  // namespace

Lineage trace_lineage(const Project& project, FileId file) {
  Lineage lineage;
  for (const ClassSummary& each : project.summary(file).classes) {
    for (const ProjectClass base :
         lineage.bases.emplace_back(Resolver(project).bases_of({file, &each})))
      lineage.children[base].push_back({file, &each});
  }
  return lineage;
}

Classes subclasses_of(const Project& project, ProjectClass base) {
  Classes found;
  any_subclass(project, base, [&](ProjectClass each) {
    found.push_back(each);
    return false;
  });
  return found;
}

Classes ancestors_of(const Project& project, ProjectClass derived) {
  return with_bases(project, project.bases(derived));
}

Classes family_of(const Project& project, ProjectClass member) {
  Classes family{member};
  append(family, subclasses_of(project, member));
  return with_bases(project, std::move(family));
}

bool any_in_family(const Project& project, ProjectClass member, ClassTest test) {
  FlatSet<ProjectClass> seen;
  std::size_t next = 0;
  const auto in_line = [&](ProjectClass each) {
    for (seen.insert(each); next < seen.size(); ++next) {
      if (test(seen.begin()[next])) return true;
      for (const ProjectClass base : project.bases(seen.begin()[next])) seen.insert(base);
    }
    return false;
  };
  return in_line(member) || any_subclass(project, member, in_line);
}

}  // namespace npulint
