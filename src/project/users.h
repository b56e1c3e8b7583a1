#pragma once

#include <vector>

#include "project/project.h"

namespace npulint {

// The files that may refer to a function or class of `home` by its name. Where many have the
// name, those are left out that define or import a namesake, and whose imports do not lead here.
std::span<const FileId> files_naming(const Project& project, FileId home, Name name);

}  // namespace npulint
