#pragma once

#include "infer/transfer/transfer.h"

namespace npulint {

struct Typed {
  DType dtype = DType::Unknown;
  Place origin;
};

// The dtype of an operation's result, by its rule in operations.txt and the autocast in force.
// `operands` are its data arguments: tensors, numbers and unknowns.
Typed result_dtype(const Step& step, const Values& operands, Device device);

// The dtype that a `dtype=` argument asks for, where Python's `float` is float64.
std::optional<Typed> dtype_argument(const Value& value, Place place);

}  // namespace npulint
