#pragma once

// Values as they lie in memory. Only the build that wrote them may read them.

#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace npulint {

// Everything is padded to this, so that arrays can be read where they lie.
inline constexpr std::size_t kByteAlignment = 4;
constexpr std::size_t padding_after(std::size_t size) { return (0 - size) % kByteAlignment; }

struct ByteWriter {
  std::string bytes;

  template <class T>
  void put(const T& value) {
    put_raw(&value, sizeof value);
  }
  template <class Range>
  void put_all(const Range& values) {
    put(static_cast<std::uint32_t>(values.size()));
    put_raw(values.data(), values.size() * sizeof(*values.data()));
  }
  // In as few bytes as it needs, and with no padding.
  void put_short(std::uint32_t number) {
    for (; number >= 0x80; number >>= 7U) bytes += static_cast<char>(number | 0x80U);
    bytes += static_cast<char>(number);
  }

  void put_raw(const void* start, std::size_t size) {
    if (size > 0) bytes.append(static_cast<const char*>(start), size);
    bytes.append(padding_after(size), '\0');
  }
};

// Fletcher's, on 32-bit numbers: a CRC would take longer than all the rest of loading.
struct Checksum {
  std::uint64_t sum = 1;
  std::uint64_t sum_of_sums = 0;

  Checksum with(std::string_view bytes) const {
    auto [first, second] = *this;
    for (std::size_t at = 0; at + kByteAlignment <= bytes.size(); at += kByteAlignment) {
      std::uint32_t number = 0;
      std::memcpy(&number, bytes.data() + at, sizeof number);
      second += first += number;
    }
    return {first, second};
  }
  bool operator==(const Checksum&) const = default;
};

// It throws std::out_of_range where the bytes end too soon.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }
  template <class T>
  T get() {
    T value{};
    std::memcpy(&value, take(sizeof value), sizeof value);
    return value;
  }
  std::uint32_t get_short() {
    std::uint32_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(rest_.at(0));
      rest_.remove_prefix(1);
      number |= (byte & 0x7FU) << shift;
      if (byte < 0x80) return number;
    }
  }

  template <class T>
  std::span<const T> get_all() {
    static_assert(alignof(T) <= kByteAlignment);
    const std::size_t count = get<std::uint32_t>();
    return {reinterpret_cast<const T*>(take(count * sizeof(T))), count};
  }
  std::string_view get_text() {
    const std::span<const char> text = get_all<char>();
    return {text.data(), text.size()};
  }
  template <class T>
  std::vector<T> get_copies() {
    const std::size_t count = get<std::uint32_t>();
    const char* start = take(count * sizeof(T));
    std::vector<T> values(count);
    if (count > 0) std::memcpy(values.data(), start, count * sizeof(T));
    return values;
  }

 private:
  const char* take(std::size_t size) {
    size += padding_after(size);
    if (size > rest_.size()) throw std::out_of_range("the cache is cut short");
    const char* start = rest_.data();
    rest_.remove_prefix(size);
    return start;
  }

  std::string_view rest_;
};

}  // namespace npulint
