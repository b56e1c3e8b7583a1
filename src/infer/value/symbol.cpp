#include "infer/value/symbol.h"

#include <utility>

namespace npulint {
namespace {

thread_local Symbols* newest = nullptr;

// The finaliser of SplitMix64.
std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
  return bits ^ (bits >> 31U);
}

// Newton's iteration doubles the correct bits each time, from three.
Symbol inverse(Symbol symbol) {
  Symbol guess = symbol;
  for (int round = 0; round < 5; ++round) guess *= 2 - (symbol * guess);
  return guess;
}

Symbol compute(const Derivation& from) {
  switch (from.way) {
    case Derivation::Way::Part:
      return scramble(scramble(from.left + 0x9E3779B97F4A7C15ULL) + from.right) | 1U;
    case Derivation::Way::Sum: return scramble(from.left + from.right) | 1U;
    case Derivation::Way::Product: return from.left * from.right;
    default: return from.left * inverse(from.right);
  }
}

}  // namespace

Symbol Derivation::symbol() const {
  const Symbol made = compute(*this);
  // A division may give back what was there from the start.
  if (newest && made != 1 && made != kGlobalRank && !Symbols::is_fresh(made) &&
      std::exchange(newest->recent_[hash_of(made) >> 55U], made) != made)
    newest->derived_.insert(made, *this);
  return made;
}

Symbols::Symbols() : outer_(std::exchange(newest, this)) {}

Symbols::~Symbols() { newest = outer_; }

}  // namespace npulint
