#include "infer/value/size.h"

namespace npulint {
namespace {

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

std::int64_t floor_quotient(std::int64_t dividend, std::int64_t divisor) {
  const bool rounds_up = dividend % divisor != 0 && (dividend < 0) != (divisor < 0);
  return (dividend / divisor) - (rounds_up ? 1 : 0);
}

}  // namespace

Symbol derive_symbol(std::uint64_t from, std::uint64_t salt) {
  return scramble(scramble(from + 0x9E3779B97F4A7C15ULL) + salt) | 1U;
}

bool Size::differs(Size other) const {
  return !is_any() && symbol_ == other.symbol_ &&
         (factor_ == other.factor_) != (offset_ == other.offset_);
}

bool Size::may_be_one() const { return is_any() || factor_ < 0 || factor() + offset() <= 1; }

Symbol Size::identity() const { return derive_symbol(derive_symbol(symbol_, factor_), offset_); }

Size Size::as_product() const {
  if (constant()) return *this;
  return offset_ == 0 ? *this : symbolic(identity());
}

Size Size::operator+(Size other) const {
  if (is_any() || other.is_any()) return {};
  const std::int64_t sum = offset() + other.offset();
  if (constant()) return {other.factor_, other.symbol_, sum};
  if (other.constant() || symbol_ == other.symbol_)
    return {factor() + other.factor(), symbol_, sum};
  const Symbol both =
      Size(factor_, symbol_, 0).identity() + Size(other.factor_, other.symbol_, 0).identity();
  return {1, derive_symbol(both, '+'), sum};
}

Size Size::operator*(Size other) const {
  if (is_any() || other.is_any()) return {};
  if (constant()) return {other.factor() * offset(), other.symbol_, other.offset() * offset()};
  if (other.constant()) return other * *this;
  const Size left = as_product();
  const Size right = other.as_product();
  return {left.factor() * right.factor(), left.symbol_ * right.symbol_, 0};
}

Size Size::floor_divide(Size divisor) const {
  if (is_any() || divisor.is_any() || divisor.is(0)) return {};
  if (const auto by = divisor.constant(); by && factor_ % *by == 0) {
    return {factor_ / *by, symbol_, floor_quotient(offset_, *by)};
  }
  return symbolic(derive_symbol(identity(), divisor.identity()));
}

Size Size::divide_exactly(Size divisor) const {
  if (is_any() || divisor.is_any() || divisor.is(0)) return {};
  const Size top = as_product();
  const Size bottom = divisor.as_product();
  const std::int64_t above = top.factor() + top.offset();
  const std::int64_t below = bottom.factor() + bottom.offset();
  if (above % below != 0) return {};
  return {above / below, top.symbol_ * inverse(bottom.symbol_), 0};
}

}  // namespace npulint
