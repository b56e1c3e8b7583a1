#pragma once

#include <array>
#include <atomic>
#include <cstring>
#include <new>
#include <string>
#include <string_view>

#include "base/flat_map.h"

namespace npulint {

struct Described;

// An interned string: 32 bits to copy, compare or hash. Those follow the order of interning, so no
// result may depend on their order.
class Name {
 public:
  // Its bytes follow it in memory.
  struct Entry {
    std::uint32_t next = 0;  // in the same bucket
    std::uint32_t size = 0;
    std::uint32_t hash = 0;
    mutable std::atomic<std::uint32_t> note = 0;
    mutable std::atomic<const Described*> described = nullptr;
  };

  Name() = default;
  explicit Name(std::string_view text);

  std::string_view text() const {
    return {reinterpret_cast<const char*>(&entry() + 1), entry().size};
  }
  std::string str() const { return std::string(text()); }
  bool empty() const { return id_ == 0; }
  std::uint64_t hash() const { return hash_of(std::uint64_t{id_}); }
  // This one is the same in every process.
  std::uint32_t text_hash() const { return entry().hash; }

  // Room for what the name suggests, which is asked too often for a table. Zero at first.
  std::atomic<std::uint32_t>& note() const { return entry().note; }
  // The same for what the knowledge has under the name.
  std::atomic<const Described*>& described() const { return entry().described; }

  bool operator==(const Name&) const = default;
  bool operator==(std::string_view other) const { return text() == other; }
  // With its length known, the compiler compares a literal in place.
  template <std::size_t N>
  bool operator==(const char (&other)[N]) const {
    return entry().size == N - 1 && std::memcmp(text().data(), other, N - 1) == 0;
  }

 private:
  // An id has the number of a block, and then a position in it, counted in entries.
  static constexpr unsigned kBitsInBlock = 13;
  static constexpr std::uint32_t kBlock = 1U << kBitsInBlock;

  static std::uint32_t add(std::string_view text, std::uint32_t hash, std::uint32_t next);
  const Entry& entry() const { return blocks_[id_ >> kBitsInBlock][id_ % kBlock]; }

  static std::array<Entry*, 1U << 16U> blocks_;
  std::uint32_t id_ = 0;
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
