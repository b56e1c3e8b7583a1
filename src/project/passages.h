#pragma once

// The parts of a file that lie at or around a place.

#include "native/tokens.h"
#include "project/project.h"

namespace npulint {

// The nodes that hold the place, outermost first.
std::vector<const Node*> path_to(const Project& project, Place place);
// The innermost node with just that span; Empty if there is none.
const Node& node_at(const Project& project, Place place);
// As for a file's root, but it depends only on the statements that it needs.
std::vector<const Node*> definitions_of(const Project& project, FileId file,
                                        const Node& identifier);

Place whole_file(const Project& project, FileId file);
// The innermost function around the place, or else its whole file.
Place scope_around(const Project& project, Place place);
Place first_line_of(const Project& project, Place place);
// Of a C++ or CUDA file.
Tokens tokens_of(const Project& project, FileId file);
// The span of the name in `owner.name`.
Span name_of_attribute(const Node& attribute);
// Whether a comment tells ruff to leave the statement at the place alone.
bool has_noqa(const Project& project, Place place);

}  // namespace npulint
