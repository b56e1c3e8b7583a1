#include "project/users.h"

#include <algorithm>

namespace npulint {
namespace {

// So few files are all taken, even where their imports cannot be followed.
constexpr std::size_t kFew = 50;

}  // namespace

std::vector<FileId> files_naming(const Project& project, FileId home, Name name) {
  const std::span<const FileId> holders = project.mentioning(name.text());
  if (holders.size() <= kFew) return {holders.begin(), holders.end()};

  // A collection of models has a `Net` in each folder, and only imports tell which one is meant.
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
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace npulint
