#include "project/shim.h"

#include <set>

#include "base/algorithm.h"
#include "base/function_ref.h"
#include "base/text.h"
#include "knowledge/api.h"
#include "project/modules.h"
#include "project/programs.h"
#include "semantic/bindings.h"

namespace npulint {
namespace {

constexpr std::string_view kShim = "transfer_to_npu";

// The files that loading this one loads too. It has the form that `Project::answer` takes.
std::vector<FileId> loaded_with(const Project& project, FileId file, Name /*none*/) {
  std::vector<FileId> all;
  walk(project.tree(file).root, [&](const Node& node) {
    const bool is_from = node.is(Syntax::ImportFrom);
    for (const Node& alias :
         is_from || node.is(Syntax::Import) ? node.children() : std::span<const Node>()) {
      const auto module = find_module(project, file, (is_from ? node : alias).name.text());
      const auto member =
          module && is_from ? find_submodule(project, *module, alias.name.text()) : std::nullopt;
      if (module) all.push_back(member ? member->file : module->file);
      if (member) all.push_back(module->file);
    }
    return holds_statements(node) && !node.is(Syntax::Function) &&
           !(node.is(Syntax::If) && node[0].name == "TYPE_CHECKING");
  });
  return all;
}

// Whether running the file runs one of `direct`. What a library imports inside a function may
// never be loaded, while a script's functions are its own way.
bool loads_one_of(const Project& project, FileId file, std::span<const FileId> direct,
                  const std::set<FileId>& leading_there) {
  FlatSet<FileId> reached;
  reached.insert(file);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const FileId each = reached.begin()[next];
    if (!leading_there.contains(each)) continue;
    if (std::binary_search(direct.begin(), direct.end(), each)) return true;
    const bool is_script = each == file && is_top(project, file);
    for (const FileId other :
         is_script ? project.imports(each) : std::span(project.answer(loaded_with, each, {})))
      reached.insert(other);
  }
  return false;
}

// `direct` are the files that have the import, in order of their ids.
bool runs_after(const Project& project, FileId file, std::span<const FileId> direct,
                FunctionRef<bool(FileId, const std::set<FileId>& served)> loads) {
  if (direct.empty()) return false;
  if (std::binary_search(direct.begin(), direct.end(), file)) return true;
  const std::set<FileId> served = with_importers(project, {direct.begin(), direct.end()});
  if (loads_one_of(project, file, direct, served)) return true;

  std::set<FileId> entry_points = with_importers(project, {file});
  std::erase_if(entry_points, [&](FileId user) { return !is_top(project, user); });
  // A module that nothing imports is loaded by name, and then by one of the project's programs.
  const auto is_loaded_by_name = [&](FileId entry) {
    const std::string top(before_first(project.path(entry), '/'));
    return !project.is_script(entry) && project.find(top + "/__init__.py") != kNoFile &&
           any_of(served, [&](FileId each) { return project.is_script(each); });
  };
  return !entry_points.empty() && all_of(entry_points, [&](FileId entry) {
    return (served.contains(entry) && loads(entry, served)) || is_loaded_by_name(entry);
  });
}

std::vector<FileId> importers_of_shim(const Project& project) {
  const auto imports_it = [](const Project& all, FileId holder, Name /*word*/) {
    return any_of(all.summary(holder).imports, is_shim);
  };
  std::set<FileId> direct;
  std::vector<std::string_view> modules = members_of("imports-shim");
  modules.push_back(kShim);
  for (const std::string_view module : modules) {
    for (const FileId each : project.files_where(Name(after_last(module, '.')), imports_it))
      direct.insert(each);
  }
  return {direct.begin(), direct.end()};
}

}  // namespace

bool is_shim(const Import& import) {
  const bool is_through_library =
      in_group("imports-shim", import.module) ||
      (!import.member.empty() && in_group("imports-shim", dotted(import.module, import.member)));
  if (is_through_library) return true;
  return import.module.text().starts_with("torch_npu") &&
         (import.member == kShim || import.module.text().ends_with(kShim));
}

bool leads_to_shim(const Project& project, FileId file) {
  const std::vector<FileId> direct = importers_of_shim(project);
  return loads_one_of(project, file, direct, with_importers(project, direct));
}

bool is_under_shim(const Project& project, FileId file) {
  return runs_after(
      project, file, importers_of_shim(project),
      [&](FileId entry, const std::set<FileId>& /*served*/) { return project.loads_shim(entry); });
}

bool has_torch_npu(const Project& project, FileId file) {
  std::vector<FileId> direct;
  for (const std::string_view package : members_of("loads-torch-npu"))
    append(direct, importers_of_package(project, Name(package)));
  std::sort(direct.begin(), direct.end());
  return runs_after(project, file, direct, [&](FileId entry, const std::set<FileId>& served) {
    return loads_one_of(project, entry, direct, served);
  });
}

}  // namespace npulint
