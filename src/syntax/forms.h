#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "syntax/grammar.h"
#include "syntax/layout.h"

namespace npulint {

// For each line of a layout, its form. A line with an error has none.
using Forms = std::vector<std::shared_ptr<const Form>>;

// Gives an error to each line that does not parse. Nothing if there are too many to go on.
std::optional<Forms> find_forms(Layout& layout);

// Frees those that were kept for further files.
void forget_forms();

}  // namespace npulint
