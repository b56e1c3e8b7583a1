#pragma once

#include <atomic>
#include <cstring>
#include <string>
#include <string_view>

#include "base/flat_map.h"

namespace npulint {

struct Described;

// An interned string: one word to copy, compare or hash. Hashes follow addresses, so no result may
// depend on their order.
class Name {
 public:
  // Its bytes follow it in memory.
  struct Entry {
    const Entry* next = nullptr;  // in the same bucket
    std::uint32_t size = 0;
    std::uint32_t hash = 0;
    mutable std::atomic<std::uint32_t> note = 0;
    mutable std::atomic<const Described*> described = nullptr;
  };

  Name() = default;
  explicit Name(std::string_view text);

  std::string_view text() const {
    return {reinterpret_cast<const char*>(entry_ + 1), entry_->size};
  }
  std::string str() const { return std::string(text()); }
  bool empty() const { return entry_ == &kNoText; }
  std::uint64_t hash() const { return hash_of(entry_); }
  // This one is the same in every process.
  std::uint32_t text_hash() const { return entry_->hash; }

  // Room for what the name suggests, which is asked too often for a table. Zero at first.
  std::atomic<std::uint32_t>& note() const { return entry_->note; }
  // The same for what the knowledge has under the name.
  std::atomic<const Described*>& described() const { return entry_->described; }

  bool operator==(const Name&) const = default;
  bool operator==(std::string_view other) const { return text() == other; }
  // With its length known, the compiler compares a literal in place.
  template <std::size_t N>
  bool operator==(const char (&other)[N]) const {
    return entry_->size == N - 1 && std::memcmp(text().data(), other, N - 1) == 0;
  }

 private:
  static const Entry kNoText;

  const Entry* entry_ = &kNoText;
};

inline std::uint64_t hash_of(Name name) { return name.hash(); }

using NameSet = FlatSet<Name>;

// `owner.member`
Name dotted(Name owner, Name member);

template <std::size_t N>
struct NameLiteral {
  constexpr NameLiteral(const char (&given)[N]) { std::copy_n(given, N, text); }
  char text[N]{};
};

// `"forward"_name` is interned once.
template <NameLiteral kLiteral>
Name operator""_name() {
  static const Name name(kLiteral.text);
  return name;
}

}  // namespace npulint
