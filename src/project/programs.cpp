#include "project/programs.h"

#include "base/algorithm.h"
#include "base/text.h"

namespace npulint {
namespace {

// Adds all that the files import, at any remove. Those before `next` have theirs.
void add_imported(const Project& project, FlatSet<FileId>& files, std::size_t next = 0) {
  for (; next < files.size(); ++next)
    for (const FileId imported : project.imports(files.begin()[next])) files.insert(imported);
}

}  // namespace

bool is_tooling(const Project& project, FileId file) {
  const std::string_view path = project.path(file);
  const std::string_view name = after_last(path, '/');
  const auto is_for_docs = [](std::string_view folder) {
    return is_one_of(folder, {"doc", "docs", "source"});
  };
  return is_one_of(name, {"setup.py", "noxfile.py", "hatch_build.py"}) ||
         (name == "conf.py" && any_of(split(path, '/'), is_for_docs));
}

bool is_top(const Project& project, FileId file) {
  return !is_tooling(project, file) &&
         all_of(project.importers(file), [&](FileId user) { return is_tooling(project, user); });
}

std::set<FileId> with_importers(const Project& project, std::vector<FileId> pending,
                                std::size_t most) {
  std::set<FileId> reached;
  while (!pending.empty() && reached.size() < most) {
    const FileId file = pending.back();
    pending.pop_back();
    if (reached.insert(file).second) append(pending, project.importers(file));
  }
  return reached;
}

FlatSet<FileId> files_run_by(const Project& project, FileId script) {
  FlatSet<FileId> files;
  files.insert(script);
  add_imported(project, files);
  const std::size_t imported = files.size();
  FlatSet<std::string_view> folders;
  for (std::size_t index = 1; index < imported; ++index) {
    for (std::string_view folder = before_last(project.path(files.begin()[index]), '/');
         !folder.empty() && folders.insert(folder); folder = before_last(folder, '/')) {
      const FileId package = project.find(std::string(folder) + "/__init__.py");
      if (package != kNoFile) files.insert(package);
    }
  }
  add_imported(project, files, imported);
  return files;
}

FlatSet<FileId> files_beside(const Project& project, std::span<const FileId> given) {
  FlatSet<FileId> files;
  for (const FileId file : given) files.insert(file);
  for (std::size_t next = 0; next < files.size(); ++next)
    for (const FileId importer : project.importers(files.begin()[next])) files.insert(importer);
  add_imported(project, files);
  return files;
}

std::vector<FileId> entry_points_of(const Project& project, FileId file) {
  constexpr std::size_t kMostImporters = 150;
  const std::set<FileId> users = with_importers(project, {file}, kMostImporters);
  std::vector<FileId> scripts;
  for (const FileId user : users) {
    if (is_top(project, user) || (project.is_script(user) && !is_tooling(project, user)))
      scripts.push_back(user);
  }
  if (is_tooling(project, file)) return {};
  return scripts.empty() || users.size() == kMostImporters ? std::vector{file} : scripts;
}

}  // namespace npulint
