#pragma once

#include <array>
#include <cstdint>

#include "base/flat_map.h"

namespace npulint {

// A stand-in for one unknown positive integer, or for a product of them. Symbols are odd
// pseudo-random numbers, so multiplying them modulo 2^64 names their product in any order, and
// every symbol has an inverse to divide by.
using Symbol = std::uint64_t;

// The process's rank among those of all machines.
inline constexpr Symbol kGlobalRank = 0x9E3779B97F4A7C15ULL;

// How a symbol comes of two numbers, each a symbol or a constant.
struct Derivation {
  enum class Way : std::uint8_t { Part, Sum, Product, Quotient };

  Way way;
  std::uint64_t left;
  std::uint64_t right;

  // The same for the same numbers.
  Symbol symbol() const;
};

inline Symbol derive_symbol(std::uint64_t from, std::uint64_t salt) {
  return Derivation{Derivation::Way::Part, from, salt}.symbol();
}

// Makes new symbols, and remembers how others were derived while it is its thread's newest. So a
// summary of a call can derive them again from another caller's.
class Symbols {
 public:
  Symbols();
  Symbols(const Symbols&) = delete;
  Symbols& operator=(const Symbols&) = delete;
  ~Symbols();

  Symbol fresh() { return numbered(++count_); }
  static bool is_fresh(Symbol symbol) {
    return symbol == numbered(static_cast<std::uint32_t>(symbol) >> 1U);
  }
  std::size_t level() const { return derived_.size(); }
  // No symbol that was derived since is in use any more. Forgetting them takes time of its own.
  void rewind(std::size_t level) {
    if (derived_.size() <= 2 * level) return;
    derived_.truncate(level);
    recent_ = {};
  }
  // Null for a fresh symbol or a constant.
  const Derivation* derivation_of(Symbol symbol) const { return derived_.find(symbol); }

 private:
  friend struct Derivation;

  // Its low half has the number, and its high half a hash of that.
  static Symbol numbered(std::uint64_t number) {
    return (mix(hash_of(number + 1), 0) & 0xFFFFFFFF00000000ULL) | (number << 1U) | 1U;
  }

  Symbols* outer_;
  std::uint32_t count_ = 0;
  FlatMap<Symbol, Derivation> derived_;
  std::array<Symbol, 512> recent_{};  // which spare looking into that large table
};

}  // namespace npulint
