#pragma once

#include "infer/machine.h"

namespace npulint {

// How much of a file was run: all, all but its later calls, or only its first part.
enum class Extent : std::uint8_t { Whole, Shallow, Partial };

// Interprets the checked file: its top level, then each class and function on its own.
Extent run_file(Machine& m);

}  // namespace npulint
