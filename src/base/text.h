#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

namespace npulint {

std::string_view trim(std::string_view text);

// The trimmed pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

// The pieces between runs of spaces.
std::vector<std::string_view> words(std::string_view text);

// What follows the last separator, or all of the text.
inline std::string_view after_last(std::string_view text, char separator) {
  const std::size_t at = text.rfind(separator);
  return at == std::string_view::npos ? text : text.substr(at + 1);
}

// What precedes the last separator, or nothing.
inline std::string_view before_last(std::string_view text, char separator) {
  const std::size_t at = text.rfind(separator);
  return text.substr(0, at == std::string_view::npos ? 0 : at);
}

inline std::string_view before_first(std::string_view text, char separator) {
  return text.substr(0, text.find(separator));
}

std::optional<std::int64_t> parse_integer(std::string_view text, int base = 10);

// The fewest letters to add, drop, change or swap that turn one into the other.
std::size_t edit_distance(std::string_view left, std::string_view right);

// Inlined and unrolled, it comes to a few comparisons of numbers.
template <std::size_t N>
[[gnu::always_inline]] inline bool is_one_of(std::string_view text,
                                             const std::string_view (&choices)[N]) {
#pragma GCC unroll 64
  for (const std::string_view choice : choices) {
    if (text.size() == choice.size() &&
        std::char_traits<char>::compare(text.data(), choice.data(), choice.size()) == 0)
      return true;
  }
  return false;
}

inline bool contains(std::string_view text, std::string_view piece) {
  return text.find(piece) != std::string_view::npos;
}

// Whether the byte can be part of a Python identifier.
inline constexpr auto kWordBytes = [] {
  std::array<bool, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    table[byte] = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
                  (byte >= '0' && byte <= '9') || byte == '_' || byte >= 0x80;
  }
  return table;
}();
constexpr bool is_word_byte(char byte) { return kWordBytes[static_cast<unsigned char>(byte)]; }

// The run of identifier bytes that starts the text.
constexpr std::string_view first_word(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && is_word_byte(text[length])) ++length;
  return text.substr(0, length);
}

// Whether `word` stands in the text between non-letters, in any case: `npu` in `IS_NPU`, not
// `input`.
bool has_word(std::string_view text, std::string_view word);

template <class Visit>
void for_each_word(std::string_view text, const Visit& visit) {
  while (!text.empty()) {
    const std::string_view word = first_word(text);
    if (!word.empty()) visit(word);
    text.remove_prefix(word.empty() ? 1 : word.size());
  }
}

}  // namespace npulint
