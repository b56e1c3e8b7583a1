#include "project/attributes.h"

#include "base/algorithm.h"
#include "project/users.h"

namespace npulint {
namespace {

using Family = std::vector<ProjectClass>;

// Whether the name stands for another class in the file: its own, or else one that it imports.
bool means_namesake(const Project& project, FileId file, ProjectClass member) {
  const Name name = member.summary->node->name;
  const auto defines_it = [&](FileId other) {
    return project.defines(other, name) && project.summary(other).classes_named.contains(name);
  };
  if (defines_it(file)) return true;
  std::vector<FileId> sources;
  append(sources, project.imports(file));
  for (const FileId imported : project.imports(file)) {
    if (project.path(imported).ends_with("__init__.py")) append(sources, project.imports(imported));
  }
  return !includes(sources, member.file) && any_of(sources, defines_it);
}

bool knows_family(const Project& project, FileId file, const Family& family) {
  return any_of(family, [&](ProjectClass member) {
    const Name name = member.summary->node->name;
    const Summary& summary = project.summary(file);
    const bool names_it = summary.refers_to(name) || summary.quoted.contains(name);
    return member.file == file || (names_it && !means_namesake(project, file, member));
  });
}

// A base that has no `forward` walks over layers to save or move them. It calls one only when asked
// to, or by a name that it spells or that the class sets, as in `base_model_prefix = "bert"`.
bool may_call_unnamed(const Project& project, ProjectClass member, ProjectClass owner,
                      Name attribute) {
  const ClassSummary& summary = *member.summary;
  if (summary.reflecting.empty()) return false;
  if (member == owner || summary.members.contains("forward"_name) ||
      summary.members.contains("construct"_name) || summary.members.contains("__call__"_name))
    return true;
  if (!includes(ancestors_of(project, owner), member)) return true;
  return any_of(summary.reflecting,
                [&](Name method) { return owner.summary->reads.contains(method); }) ||
         project.summary(member.file).quoted.contains(attribute) ||
         project.summary(owner.file).class_strings.contains(attribute);
}

bool uses_own(const ClassSummary& summary, Name attribute) {
  return summary.stores.contains(attribute) && summary.reads.contains(attribute);
}

// Whether several classes have an attribute of that name for their own use, as with `norm`.
bool is_commonplace(const Project& project, Name attribute) {
  constexpr int kSeveral = 3;
  const auto has_user = [](const Project& all, FileId holder, Name name) {
    const Summary& summary = all.summary(holder);
    return any_of(summary.classes, [&](const ClassSummary& each) { return uses_own(each, name); });
  };
  int classes = 0;
  return any_of(project.files_where(attribute, has_user, kSeveral), [&](FileId file) {
    return any_of(project.summary(file).classes, [&](const ClassSummary& each) {
      return uses_own(each, attribute) && ++classes == kSeveral;
    });
  });
}

bool is_named_outside(const Project& project, FileId file, Name attribute) {
  const Summary& summary = project.summary(file);
  return summary.foreign_reads.contains(attribute) || summary.quoted.contains(attribute) ||
         summary.imported_reads.contains(attribute);
}

// Whether `anything.attribute` in the file may be an instance of the family. A file that has never
// heard of the family is taken to mean its own attribute of that name.
bool may_mean_family(const Project& project, FileId file, const Family& family, Name attribute) {
  if (knows_family(project, file, family)) return true;
  if (any_of(family, [](ProjectClass member) { return member.summary->hands_out_self; }))
    return true;
  return !any_of(project.summary(file).classes,
                 [&](const ClassSummary& own) { return own.stores.contains(attribute); });
}

}  // namespace

bool may_be_read(const Project& project, ProjectClass owner, Name attribute) {
  const auto reads = [&](ProjectClass member) {
    const ClassSummary& summary = *member.summary;
    return summary.reads.contains(attribute) || summary.damaged ||
           may_call_unnamed(project, member, owner, attribute);
  };
  if (any_in_family(project, owner, reads)) return true;
  const Family family = family_of(project, owner);
  // Elsewhere a commonplace name means some other class's layer, even to those who know the bases.
  const bool is_common = is_commonplace(project, attribute);
  Family known_by = is_common ? subclasses_of(project, owner) : family;
  known_by.push_back(owner);
  const auto reads_it = [&](FileId file) {
    if (!project.mentions(file, attribute.text())) return false;
    const Summary& summary = project.summary(file);
    if (summary.foreign_reads.contains(attribute)) {
      return is_common ? knows_family(project, file, known_by)
                       : may_mean_family(project, file, family, attribute);
    }
    const bool is_named =
        (summary.looks_up_names && summary.quoted.contains(attribute)) ||
        (summary.imported_reads.contains(attribute) && includes(project.imports(file), owner.file));
    return is_named && knows_family(project, file, known_by);
  };
  if (!is_common) return any_of(project.files_where(attribute, is_named_outside), reads_it);
  return any_of(known_by, [&](ProjectClass member) {
    return any_of(files_naming(project, member.file, member.summary->node->name), reads_it);
  });
}

bool is_stored_anywhere(const Project& project, Name attribute) {
  const auto stores = [](const Project& all, FileId holder, Name name) {
    return all.summary(holder).foreign_stores.contains(name);
  };
  return !project.files_where(attribute, stores, 1).empty();
}

bool is_ever_named(const Project& project, Name attribute) {
  const auto names_it = [](const Project& all, FileId holder, Name name) {
    const Summary& summary = all.summary(holder);
    return summary.foreign_stores.contains(name) || summary.quoted.contains(name) ||
           any_of(summary.classes, [&](const ClassSummary& each) {
             return each.stores.contains(name) || each.members.contains(name);
           });
  };
  return !project.files_where(attribute, names_it, 1).empty();
}

bool may_be_defined(const Project& project, ProjectClass owner, Name attribute) {
  const bool in_family = any_in_family(project, owner, [&](ProjectClass member) {
    const ClassSummary& summary = *member.summary;
    return summary.stores.contains(attribute) || summary.members.contains(attribute) ||
           summary.members.contains("__getattr__"_name) || summary.stores_unnamed ||
           summary.damaged;
  });
  const auto quotes = [](const Project& all, FileId holder, Name name) {
    return all.summary(holder).quoted.contains(name);
  };
  if (in_family || is_stored_anywhere(project, attribute)) return true;
  const Family family = family_of(project, owner);
  return any_of(project.files_where(attribute, quotes),
                [&](FileId file) { return knows_family(project, file, family); });
}

}  // namespace npulint
