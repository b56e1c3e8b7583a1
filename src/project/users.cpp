#include "project/users.h"

#include <algorithm>

#include "base/algorithm.h"

namespace npulint {
namespace {

// Among so few, namesakes cost too little to be told apart.
constexpr std::size_t kFew = 50;

// Whether nothing shows which function or class the file means by the name.
bool is_undecided(const Project& project, FileId file, Name name) {
  const auto defines_it = [&](FileId other) { return project.defines(other, name); };
  const auto offers_it = [&](FileId other) {
    return defines_it(other) ||
           (project.mentions(other, name.text()) && project.path(other).ends_with("__init__.py") &&
            any_of(project.imports(other), defines_it));
  };
  return !defines_it(file) && !any_of(project.imports(file), offers_it);
}

// A collection of models has a `Net` in each folder, and only imports tell which one is meant.
std::vector<FileId> without_namesakes(const Project& project, FileId home, Name name) {
  const std::span<const FileId> holders = project.mentioning(name.text());
  const auto holds = [&](FileId file) {
    return std::binary_search(holders.begin(), holders.end(), file);
  };
  FlatSet<FileId> reached;
  reached.insert(home);
  std::vector<FileId> found;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const FileId file = reached.begin()[next];
    if (holds(file)) found.push_back(file);
    for (const FileId importer : project.star_importers(file)) reached.insert(importer);
    for (const FileId importer : project.importers(file)) {
      if (holds(importer) || project.path(importer).ends_with("__init__.py"))
        reached.insert(importer);
    }
  }
  for (const FileId file : project.files_where(name, is_undecided)) {
    if (!reached.contains(file)) found.push_back(file);
  }
  return found;
}

}  // namespace

std::span<const FileId> files_naming(const Project& project, FileId home, Name name) {
  const std::span<const FileId> holders = project.mentioning(name.text());
  return holders.size() <= kFew ? holders
                                : std::span(project.answer(without_namesakes, home, name));
}

}  // namespace npulint
