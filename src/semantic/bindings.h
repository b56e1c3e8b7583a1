#pragma once

#include <vector>

#include "syntax/tree.h"

namespace npulint {

// Whether statements can stand anywhere below the node.
bool holds_statements(const Node& node);

// The names that a statement binds in its own scope; `*` stands for a star import.
std::vector<Name> names_bound(const Node& statement);

// Of those, the ones that no import, `def` or `class` binds.
std::vector<Name> variables_bound(const Node& statement);
// The names that the target of an assignment binds.
std::vector<Name> names_in_target(const Node& target);

// The names that it binds, and those whose objects it may change: `name.method()`, `name.x = ...`,
// `name[key] = ...`.
std::vector<Name> names_affected(const Node& statement);

// The plain assignments and parameters that give the identifier a value, in the innermost scope
// around it that has any.
std::vector<const Node*> definitions_of(const Node& root, const Node& identifier);
// The same, where that scope is a function or a class.
std::vector<const Node*> local_definitions_of(const Node& around, const Node& identifier);
// Those of one scope, or of one statement in it.
void add_definitions(const Node& scope, Name name, std::vector<const Node*>& found);

// A string that stands alone, as a docstring does.
bool is_prose(const Node& statement);

}  // namespace npulint
