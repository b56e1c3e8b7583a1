#pragma once

#include <vector>

#include "native/inventory.h"
#include "syntax/tree.h"

namespace npulint {

class Project;

// Where things are among the C++ and CUDA files, by their tokens alone.
struct NativeIndex {
  FlatMap<Name, std::vector<FileId>> defining;
  FlatMap<Name, std::vector<std::pair<FileId, Registration>>> registrations;  // by stub
  std::vector<FileId> exporting;
};

NativeIndex index_native_files(const Project& project);
// It has only the file's comments, or why the file is skipped.
Tree native_tree(std::string_view source);
// Plain C++ and declarations give Clang nothing to add.
bool is_worth_scanning(const Inventory& inventory);
// Tells the recorder of the project's headers that the file may include, at any remove.
void note_included_files(const Project& project, FileId file);

}  // namespace npulint
