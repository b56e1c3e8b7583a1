#pragma once

// Transfer functions: the shapes of an operation's results, from those of its arguments.

#include <initializer_list>

#include "infer/state/machine.h"

namespace npulint {

struct Step {
  Machine& m;
  const OperationApi& api;
  const Bound& arguments;
  const Tensor& input;
  const Object* layer;
  Site site;
  Site definition;
  bool failed = false;

  Value operator[](std::string_view name) const { return arguments[name]; }
  const Shape& shape() const { return input.shape; }
  // Unknown if the argument is no tensor; that of a scalar for a number.
  Shape shape_of(std::string_view name) const;
  std::optional<std::int64_t> integer(std::string_view name) const {
    return arguments[name].integer();
  }
  // How many trailing axes it works on.
  int axes() const;
  // Entry `index` of an argument that is one number for all axes, or one for each.
  Size per_axis(std::string_view name, int index) const;

  // Reports the two sizes if they certainly differ, after which nothing is known of the result.
  void expect(Size expected, Size found);
};

struct Outcome {
  enum class Form : std::uint8_t {
    One,
    Several,      // a tuple, one for each shape
    Many,         // a tuple of unknown length
    WithIndices,  // the values and their indices
    WithState,    // the result, and a state made of the other shapes, if there are any
    Unsure,       // a tensor or a tuple
    Nothing,
  };

  Outcome(const Shape& shape = {}, Form how = Form::One) : shapes{shape}, form(how) {}
  explicit Outcome(const std::vector<Shape>& each)
      : shapes(each.begin(), each.end()), form(Form::Several) {}

  SmallVector<Shape, 1> shapes;
  Form form;
};

using Transfer = Outcome (*)(Step&);

// A static one of these adds transfer functions under the names that operations.txt uses.
struct Transfers {
  Transfers(std::initializer_list<std::pair<std::string_view, Transfer>> transfers);
};

Transfer find_transfer(std::string_view name);

// The sizes in `f(2, 3)` or `f((2, 3))`, given the tuple of the call's arguments.
std::optional<std::vector<Size>> sizes_from(Machine& m, const Value& arguments);
Shape shape_from_sizes(Machine& m, const Value& arguments);

Shape indexed_shape(const Shape& shape, const Value& index);

// What `.shape` gives.
Value shape_value(Machine& m, const Tensor& tensor);

}  // namespace npulint
