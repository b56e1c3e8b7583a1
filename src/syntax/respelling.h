#pragma once

#include <string>
#include <string_view>

#include "base/function_ref.h"

namespace npulint {

// A valid skeleton that the grammar rejects, put in a way of the same length that it accepts.
std::string respelled(std::string_view line, FunctionRef<bool(std::string_view)> parses);

}  // namespace npulint
