#pragma once

// How the interpreter lets its calls be answered from summaries. summary/ has the means.

#include <array>

#include "base/function_ref.h"
#include "infer/event/arguments.h"
#include "infer/event/observation.h"

namespace npulint {

struct Frame;

// Something that a run has seen, which a summary of a call must tell again.
struct Mark {
  enum class Kind : std::uint8_t {
    Entered,
    Lost,
    Dead,
    Refuted,
    Unseen,
    DefaultsMisfit,  // sizes that rest on defaults did not agree
  };
  Kind kind;
  Place place;
  Name name;

  bool operator==(const Mark&) const = default;
};

inline std::uint64_t hash_of(const Mark& mark) {
  return mix(mix(hash_of(mark.place), mark.name.hash()), static_cast<std::uint64_t>(mark.kind));
}

// A name that is read from a file's globals, from a class, or from any other object, for which no
// name means all. A call depends on what it finds there, and not on the rest.
struct Lookup {
  const Object* table;
  Name name;
  const Object* after = nullptr;  // the class past which `super()` looks

  bool operator==(const Lookup&) const = default;
};

inline std::uint64_t hash_of(const Lookup& lookup) {
  return mix(hash_of(lookup.table), lookup.name.hash());
}

// A call seldom asks about its callers' doubts, or where the run started. It then looks one of
// these up in the process.
inline const std::array<Name, 3> kAskedStarts{Name("<at top level>"), Name("<without inputs>"),
                                              Name("<in module>")};
inline const std::array<std::pair<Doubt, Name>, 3> kAskedDoubts{
    {{Doubt::Default, Name("<default>")},
     {Doubt::Guessed, Name("<guessed>")},
     {Doubt::Alternative, Name("<alternative>")}}};

class Journal {
 public:
  // Does to the machine just what `follow` would, which runs the frame's function.
  virtual Value answer(Frame& frame, const Call& made, FunctionRef<Value()> follow) = 0;
  virtual void note(const Lookup& lookup) = 0;
  virtual void note(const Mark& mark) = 0;
  virtual void note(const Observation& observation) = 0;
  // None of the running calls is to have a summary.
  virtual void forgo() = 0;

 protected:
  ~Journal() = default;
};

}  // namespace npulint
