#pragma once

// Branches and joins. The machine follows one path at a time, and sets the others aside.

#include <forward_list>
#include <memory>
#include <optional>

#include "infer/state/machine.h"

namespace npulint {

struct Truth {
  Tri value = Tri::Unknown;
  bool likely = false;
  bool lacking_cuda = false;
  Place question;   // where CUDA was asked for, if that is known
  Place condition;  // the test, where the program spells one

  Topics topics;

  bool is(bool truth) const { return value == tri(truth) && !likely && !lacking_cuda; }
  Truth operator!() const;
  Value to_value() const;
};

Truth truth_of(Machine& m, const Value& value);

// Paths that have left the current one and will meet it again.
class Paths {
 public:
  Paths() {}  // NOLINT(modernize-use-equals-default): that would zero the storage

  // Sets the current path aside with its result, and ends it.
  void leave(Machine& m, const Value& result = {});
  // Joins them into the current path, which may have ended. Returns the joined result.
  Value rejoin(Machine& m, Value result = {});

 private:
  struct Path {
    Path(Machine& m, const Value& its_result);

    Snapshot state;
    World world;
    Value result;
    Place condition;
    Topics tested;
    Place cuda_question;
  };

  static void take_up(Machine& m, const Path& path, Value& result);
  static void merge(Machine& m, const Path& path, Value& result);

  // Most often there is one, which needs no allocation.
  std::optional<Path> first_;
  std::forward_list<Path> later_;  // the newest first
};

using Arm = FunctionRef<Value()>;

// Runs the arm that the truth selects, or both if it is in doubt, and joins what they leave.
Value fork(Machine& m, Truth truth, Arm then, Arm otherwise);

// Runs `use` on each alternative of a Choice, each as a path of its own.
Value for_each_alternative(Machine& m, const Value& choice, FunctionRef<Value(const Value&)> use);

// Remembers where an answer that CUDA would change was asked for.
Value note_cuda_question(Machine& m, const Value& answer, Place place);
// The program stops here without CUDA, so what follows knows that it has CUDA.
void refuse_without_cuda(Machine& m, const Site& site, Place question);

// Notes the names in code that cannot run, since what only such code calls is not checked.
void skip_dead_code(Machine& m, const Node& node);

}  // namespace npulint
