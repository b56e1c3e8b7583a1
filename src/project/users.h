#pragma once

#include <vector>

#include "project/project.h"

namespace npulint {

// The files that may refer to a function or class of `home` by its name, in order of their ids.
std::vector<FileId> files_naming(const Project& project, FileId home, Name name);

}  // namespace npulint
