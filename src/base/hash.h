#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

namespace npulint {

// Quick hashes for tables in memory. Their top bits are the well mixed ones.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
  return ((hash >> 32U) ^ hash ^ word) * 0x9E3779B97F4A7C15ULL;
}

inline std::uint64_t hash_of(std::uint64_t number) { return mix(0, number); }

inline std::uint64_t hash_of(const void* address) {
  return hash_of(reinterpret_cast<std::uintptr_t>(address));
}

inline std::uint64_t hash_of(std::string_view text) {
  const auto read = [&]<class Word>(std::size_t at, Word word) {
    std::memcpy(&word, text.data() + at, sizeof word);
    return std::uint64_t{word};
  };
  const std::size_t size = text.size();
  std::uint64_t hash = mix(0, size);
  if (size == 0) return hash;
  // The pieces may overlap, which spares a loop over the last bytes.
  if (size < 4) {
    const std::uint8_t byte = 0;
    return mix(hash, read(0, byte) << 16U | read(size / 2, byte) << 8U | read(size - 1, byte));
  }
  if (size < 8) return mix(mix(hash, read(0, 0U)), read(size - 4, 0U));
  for (std::size_t at = 0; at + 8 < size; at += 8) hash = mix(hash, read(at, hash));
  return mix(mix(hash, read(size - 8, hash)), 0);
}

template <class First, class Second>
std::uint64_t hash_of(const std::pair<First, Second>& pair) {
  return mix(hash_of(pair.first), hash_of(pair.second));
}

}  // namespace npulint
