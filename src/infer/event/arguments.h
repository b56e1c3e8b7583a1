#pragma once

#include <vector>

#include "infer/value/factory.h"
#include "infer/value/object.h"

namespace npulint {

using NamedValues = SmallVector<std::pair<Name, Value>, 8>;

struct Arguments {
  Values positional;
  NamedValues keywords;
  bool more_positional = false;  // an unknown number follows, from `*args`
  bool more_keywords = false;
  Values hidden;                          // what may be among them
  SmallVector<Name, 1> perhaps_keywords;  // given on some paths only
  bool partly_likely = false;             // their number rests on the defaults

  Arguments after(const Value& first) const;
  Values values() const;
  ValueDoubts doubts() const;
  bool any_likely() const { return doubts().has(Doubt::Default); }
  // The argument at that position or of that name: Unbound if absent, unknown if it may be hidden.
  Value get(std::size_t index, std::string_view name = {}) const {
    if (index < positional.size()) return positional[index];
    for (const auto& [keyword, value] : keywords) {
      if (keyword == name) return value;
    }
    const bool is_hidden =
        (more_positional && index != SIZE_MAX) || (more_keywords && !name.empty());
    return is_hidden ? Value() : Value::unbound();
  }
  Value keyword(std::string_view name) const { return get(SIZE_MAX, name); }
};

struct Call {
  Name api;        // of a library call
  Value receiver;  // of a library method
  Arguments arguments;
  Site site;
  const Node* node = nullptr;  // the Call, where the program spells one

  Value operator[](std::size_t index) const { return arguments.get(index); }
};

// Where a call computes: with its receiver's parameters, or its first tensor or module.
Device device_of(const Call& call);

// Whether it is given a module, or a tensor that may be on the NPU.
bool carries_network(const Call& call);

// Arguments by the names of a library signature, with its defaults filled in.
struct Bound {
  NamedValues values;
  bool incomplete = false;

  // Unbound if absent, unknown if it may be hidden in `**kwargs`.
  template <class Key>
  Value operator[](const Key& name) const {
    for (const auto& [key, value] : values) {
      if (key == name) return value;
    }
    return incomplete ? Value() : Value::unbound();
  }
  void set(Name name, const Value& value);
};

Bound bind_arguments(Factory& make, const Signature& signature, const Arguments& arguments);

// The value of a Python literal without brackets or escapes.
Value parse_literal(std::string_view text);

}  // namespace npulint
