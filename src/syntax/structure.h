#pragma once

#include "syntax/layout.h"

namespace npulint {

// Marks the lines whose indentation or order Python refuses. Returns whether any indentation was
// wrong.
bool check_structure(Layout& layout);

// Whether a line that starts with the word goes on with the statement above it.
bool is_clause(std::string_view word);

// One past the last line that belongs with the faulty line `first`.
std::size_t end_of_damage(const Layout& layout, std::size_t first);

}  // namespace npulint
