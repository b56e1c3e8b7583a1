#pragma once

#include <vector>

#include "base/arena.h"
#include "infer/value/value.h"

namespace npulint {

// A sequence being built or read. See Sequence.
struct Items {
  Values certain;
  Values possible;
  bool open = false;

  static Items unknown() { return {{}, {Value()}, true}; }
  static Items of(const Sequence& sequence);

  void add(const Value& item);
  void add_possible(const Value& item);
  void extend(const Items& more);
  // Forgets the order and the number of the items.
  void loosen();
  Values all() const;
};

// Makes the values that need memory, and owns it.
class Factory {
 public:
  Value tensor(const Tensor& tensor, Kind kind = Kind::Tensor);
  Value tuple(const Items& items, Kind kind = Kind::Tuple);
  Value tuple(const Values& items);
  // Where it only adds to the earlier one, they share memory: a long table is built item by item.
  Value tuple_after(const Sequence& earlier, const Items& items);
  Value method(const Value& receiver, const Value& function);

  Symbol symbol() { return symbols.fresh(); }
  // The value, with a new symbol if it is an unknown or integer that has none.
  Value named(const Value& value) {
    const bool lacks_name =
        (value.is(Kind::Unknown) || value.is(Kind::Int)) && value.size().is_any();
    return lacks_name ? with_symbol(value) : value;
  }

  Arena arena;
  Symbols symbols;

 private:
  ShapeMemory shapes_{arena};
  Value with_symbol(const Value& value);
};

}  // namespace npulint
