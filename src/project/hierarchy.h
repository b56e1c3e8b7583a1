#pragma once

#include <vector>

#include "project/project.h"

namespace npulint {

Lineage trace_lineage(const Project& project, FileId file);

// The project's classes that derive from this one, at any remove.
std::vector<ProjectClass> subclasses_of(const Project& project, ProjectClass base);

// Its bases and mixins in the project, at any remove.
std::vector<ProjectClass> ancestors_of(const Project& project, ProjectClass derived);

// Every class whose methods may run on an instance of this one: itself, its subclasses, and the
// bases and mixins of them all.
std::vector<ProjectClass> family_of(const Project& project, ProjectClass member);

// It stops at the first that passes, which may spare parsing hundreds of files.
using ClassTest = FunctionRef<bool(ProjectClass)>;
bool any_in_family(const Project& project, ProjectClass member, ClassTest test);

}  // namespace npulint
