#pragma once

// What parsing one file gave, as bytes. Reading them back is ten times quicker than parsing.

#include <string>

#include "project/digest.h"

namespace npulint {

std::string pack_parsed(const Project& project, FileId file);
Digest unpack_digest(std::string_view bytes);
Tree unpack_tree(std::string_view bytes);

}  // namespace npulint
