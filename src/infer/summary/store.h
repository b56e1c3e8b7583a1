#pragma once

// Summaries of calls, which the runs of all files share.

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "base/recorder.h"
#include "infer/event/observation.h"

namespace npulint {

// What one call did, in terms of its input. It holds for any call whose input hashes the same, and
// whose lookups then do too.
struct CallSummary {
  // Of a file's globals, or of an object that the input has numbered.
  struct Read {
    Name name;
    Name stem;            // of the file
    std::uint32_t table;  // the file's id, or the object's number
    std::uint32_t after;  // the number of the class past which it looks; kGlobals for a file
    std::uint64_t hash;   // of the input, with all that was read up to here
  };
  static constexpr std::uint32_t kNone = UINT32_MAX;
  static constexpr std::uint32_t kGlobals = kNone - 1;

  std::vector<Read> reads;
  std::string output;
  std::vector<Observation> observations;  // their places are in the output
  Footprint footprint;
  bool is_local = false;  // it holds in this file's run alone
  // The work of running it, where other summaries answer its calls.
  std::uint64_t spares = 0;
  // How far below its own level it went.
  int calls_deep = 0;
  int nesting_deep = 0;

  std::size_t bytes() const;
};

// Summaries by a hash of their input. Those that have long been of no use make room for new ones.
class Shelf {
 public:
  explicit Shelf(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  std::shared_ptr<const CallSummary> find(std::uint64_t key);
  void keep(std::uint64_t key, std::shared_ptr<const CallSummary> summary);
  void clear();

 private:
  void add(std::uint64_t key, std::shared_ptr<const CallSummary> summary);

  std::mutex mutex_;
  std::size_t most_bytes_;
  std::size_t recent_bytes_ = 0;
  FlatMap<std::uint64_t, std::shared_ptr<const CallSummary>> recent_;
  FlatMap<std::uint64_t, std::shared_ptr<const CallSummary>> earlier_;
};

// Whether summaries of one function pay, in steps. Threads may lose each other's updates, since no
// result depends on it.
class Worth {
 public:
  // How many values of its input are worth hashing now; none if it is better just run.
  std::size_t allowance() const;
  void ran(std::uint64_t steps);
  // Returns as how many steps that counts.
  std::uint64_t hashed(std::size_t values);
  void spared(std::uint64_t steps);

 private:
  void credit(std::int64_t steps) {
    credit_.store(credit_.load(std::memory_order_relaxed) + steps, std::memory_order_relaxed);
  }

  std::atomic<std::int64_t> usual_steps_ = 0;
  std::atomic<std::int64_t> credit_ = 0;
};

// Tests hold the first and the last against each other.
enum class Summarising : std::uint8_t { Never, WhereItPays, Always };

class Summaries {
 public:
  // In all runs so far.
  struct Counts {
    std::atomic<std::uint64_t> calls;
    std::atomic<std::uint64_t> tried;
    std::atomic<std::uint64_t> answered;
    std::atomic<std::uint64_t> steps;
    std::atomic<std::uint64_t> steps_spared;
  };

  Worth& worth_of(const Node* function);
  // Most inputs come only once, and are not worth a summary. It may forget, or err.
  bool has_seen(std::uint64_t input) {
    const auto mark = static_cast<std::uint32_t>(input);
    return seen_[input >> (64 - kSeenBits)].exchange(mark, std::memory_order_relaxed) == mark;
  }
  // They point into the files' trees. No run may be going on.
  void clear();

  Shelf shelf{std::size_t{24} << 20U};
  Counts counts{};

 private:
  static constexpr unsigned kSeenBits = 17;

  std::mutex mutex_;
  std::unordered_map<const Node*, Worth> worths_;
  std::vector<std::atomic<std::uint32_t>> seen_ =
      std::vector<std::atomic<std::uint32_t>>(std::size_t{1} << kSeenBits);
};

}  // namespace npulint
