#include "infer/summary/store.h"

namespace npulint {
namespace {

constexpr std::int64_t kFewestSteps = 60;
// Hashing, writing or reading so many values takes about as long as one step.
constexpr std::int64_t kValuesPerStep = 4;
constexpr std::int64_t kStepsToTry = 10;
// A function may lose this much on summaries, and a share of the steps that it takes without.
constexpr std::int64_t kFirstCredit = 5'000;
constexpr std::int64_t kShare = 64;

}  // namespace

std::size_t CallSummary::bytes() const {
  constexpr std::size_t kOfObservation = 600;
  return sizeof *this + output.size() + (reads.size() * sizeof(Read)) +
         (observations.size() * kOfObservation) + footprint.own_bytes();
}

std::shared_ptr<const CallSummary> Shelf::find(std::uint64_t key) {
  const std::scoped_lock lock(mutex_);
  if (const auto* found = recent_.find(key)) return *found;
  const auto* found = earlier_.find(key);
  if (!found) return nullptr;
  auto summary = *found;
  add(key, summary);
  return summary;
}

void Shelf::keep(std::uint64_t key, std::shared_ptr<const CallSummary> summary) {
  const std::scoped_lock lock(mutex_);
  add(key, std::move(summary));
}

void Shelf::add(std::uint64_t key, std::shared_ptr<const CallSummary> summary) {
  if (recent_bytes_ > most_bytes_ / 2) {
    earlier_ = std::exchange(recent_, {});
    recent_bytes_ = 0;
  }
  recent_bytes_ += summary->bytes();
  recent_[key] = std::move(summary);
}

void Shelf::clear() {
  recent_ = earlier_ = {};
  recent_bytes_ = 0;
}

std::size_t Worth::allowance() const {
  const std::int64_t usual = usual_steps_.load(std::memory_order_relaxed);
  const bool pays =
      usual >= kFewestSteps && credit_.load(std::memory_order_relaxed) + kFirstCredit > 0;
  return pays ? usual * kValuesPerStep : 0;
}

void Worth::ran(std::uint64_t steps) {
  const std::int64_t usual = usual_steps_.load(std::memory_order_relaxed);
  const auto taken = static_cast<std::int64_t>(steps);
  // Short functions are the most called, and each write takes the account from the other cores.
  if (usual < kFewestSteps && taken < kFewestSteps) return;
  usual_steps_.store(std::max(taken, ((7 * usual) + taken) / 8), std::memory_order_relaxed);
  credit(taken / kShare);
}

std::uint64_t Worth::hashed(std::size_t values) {
  const std::int64_t steps = kStepsToTry + (static_cast<std::int64_t>(values) / kValuesPerStep);
  credit(-steps);
  return steps;
}

void Worth::spared(std::uint64_t steps) { credit(static_cast<std::int64_t>(steps)); }

Worth& Summaries::worth_of(const Node* function) {
  const std::scoped_lock lock(mutex_);
  return worths_[function];
}

void Summaries::clear() {
  shelf.clear();
  worths_.clear();
}

}  // namespace npulint
