#pragma once

// Which files run together, going by their imports.

#include <set>
#include <vector>

#include "project/project.h"

namespace npulint {

// Whether it builds or documents a package, and so is no part of any program.
bool is_tooling(const Project& project, FileId file);
// Whether no other part of the program imports it.
bool is_top(const Project& project, FileId file);
// The files and those that import them, at any remove, until there are `most`.
std::set<FileId> with_importers(const Project& project, std::vector<FileId> pending,
                                std::size_t most = SIZE_MAX);
// The script, all that it imports, and the packages that are loaded on the way.
FlatSet<FileId> files_run_by(const Project& project, FileId script);
// Those that may run in one process with one of the files: whatever imports them, and all that this
// imports.
FlatSet<FileId> files_beside(const Project& project, std::span<const FileId> given);
// The scripts through which the file runs. In a large library, the file itself.
std::vector<FileId> entry_points_of(const Project& project, FileId file);

}  // namespace npulint
