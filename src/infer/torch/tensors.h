#pragma once

// The attributes of tensors, and of unknown values that may be tensors.

#include "infer/machine.h"
#include "infer/transfer/transfer.h"

namespace npulint {

// A value's description as a tensor: all unknown, and maybe no tensor, if it is not known for one.
Tensor as_tensor(const Value& value);

Value tensor_attribute(Machine& m, const Value& owner, Name name, const Node& node);
void set_tensor_attribute(Machine& m, const Value& owner, Name name, const Value& value,
                          const Node& node);
Value dtype_attribute(const Value& dtype, Name name);
// `.values` and `.indices` of what `max`, `sort` and `topk` return.
Value field_of_result(const Value& tuple, Name name);

// One of what iterating over it yields.
Value tensor_element(Machine& m, const Value& value);

// Carries the way back to earlier operations from `source` to `result`.
void inherit_graph(Machine& m, Tensor& result, const Tensor& source);

// What unknown code may make of these values.
Value derived_from(Machine& m, const Values& values, bool keeps_device);

// Counts a write into the value as an effect, unless it is a layer's fresh result.
void note_write(Machine& m, const Value& target);

// `target` after `target += ...` gave `result`.
Value written_in_place(Machine& m, const Value& target, const Value& result);

// Tensors are values here, so a change in place rebinds the name through which it was made.
void write_back(Machine& m, const Node& expression, const Value& changed);

}  // namespace npulint
