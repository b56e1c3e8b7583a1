#pragma once

#include <array>

#include "infer/summary/encoder.h"
#include "infer/summary/store.h"

namespace npulint {

// Answers one run's calls from summaries, and makes new ones. A summary does exactly what running
// the call would, so which calls have one can change no result.
class Memo final : public Journal, private CellWatcher {
 public:
  Memo(Machine& m, Summaries& shared, Summarising policy)
      : m_(m), shared_(shared), is_eager_(policy == Summarising::Always) {
    if (policy != Summarising::Never) m.journal = this;
  }
  Memo(const Memo&) = delete;
  Memo& operator=(const Memo&) = delete;
  ~Memo();

  Value answer(Frame& frame, const Call& made, FunctionRef<Value()> follow) override;
  void note(const Lookup& lookup) override;
  void note(const Mark& mark) override;
  void note(const Observation& observation) override;
  void forgo() override;

 private:
  // A call whose input has been hashed.
  struct Attempt {
    Attempt(const Machine& m, CellWatcher& watcher) : input(m, watcher) {}

    Encoder input;
    const Frame* frame = nullptr;
    std::uint64_t number = 0;
    FlatSet<Lookup> lookups;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> hashes;  // after each, shared and local
    // Under which its summary is looked for: those of its input, or of the last lookup that told it
    // from another call.
    std::pair<std::uint64_t, std::uint64_t> key;
    FlatSet<Mark> marks;
    std::vector<Observation> observations;
    bool has_read_whole = false;  // all cells of some object
    bool is_local = false;
  };

  void touch(const Object& object, Name name) override;
  void read(Attempt& attempt, const Lookup& lookup);
  // In steps: those that were really taken, and what summaries have cost.
  std::uint64_t work() const { return m_.steps - m_.spared + overhead_; }
  Attempt& open(const Frame& frame, const Call& made, std::size_t allowance);
  void close(const Attempt& attempt);
  std::shared_ptr<const CallSummary> find(Attempt& attempt);
  bool reads_the_same(Attempt& attempt, const CallSummary& summary);
  bool holds_here(const Attempt& attempt, int calls_deep, int nesting_deep) const;
  Value replay(Attempt& attempt, Frame& frame, const CallSummary& summary);
  Value record(Attempt& attempt, FunctionRef<Value()> follow);
  bool is_worth_keeping(const Attempt& attempt, std::size_t objects_made, std::uint64_t spares);
  void keep(Attempt& attempt, CallSummary summary);

  Machine& m_;
  Summaries& shared_;
  bool is_eager_;
  Shelf local_{std::size_t{8} << 20U};
  FlatMap<const Node*, Worth*> worths_;  // spares the lock on the shared ones
  std::deque<Attempt> attempts_;         // kept for their memory
  std::size_t open_ = 0;
  // Most lookups repeat a recent one. Each stands with the number of the attempt that was
  // innermost.
  std::array<std::pair<Lookup, std::uint64_t>, 256> recent_{};
  std::uint64_t overhead_ = 0;
  std::uint64_t calls_ = 0;
  std::uint64_t tried_ = 0;
  std::uint64_t answered_ = 0;
};

}  // namespace npulint
