#pragma once

#include <string_view>

#include "syntax/forms.h"

namespace npulint {

// Builds `tree.root` from the lines' forms, by their indentation. A line with an error becomes a
// Damaged statement, together with the block and clauses that hang on it.
void lower(std::string_view source, const Layout& layout, const Forms& forms, Tree& tree);

}  // namespace npulint
