#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/function_ref.h"
#include "base/lazy.h"
#include "base/span.h"

namespace npulint {

// A word is known by its hash. Two words may share one, which only makes a search find too much.
using WordHash = std::uint32_t;
// A file's id stands for an import of that file, and this plus its id for a star import of it.
inline constexpr WordHash kFirstStar = 1U << 21U;
inline constexpr WordHash kFirstWord = 2 * kFirstStar;
WordHash hash_word(std::string_view word);

// A star import of something outside the project.
inline constexpr WordHash kForeignStar = kFirstWord - 1;
// No file has this word, but it counts as changed with any star import.
inline constexpr WordHash kAnyStar = kFirstWord - 2;

// The file's `__all__` is one plain list.
inline constexpr WordHash kExportList = kFirstWord - 3;

// It counts as a word that the word stands in that list.
constexpr WordHash exported(WordHash word) { return (word * 0x9E3779B1U) | kFirstWord; }

// And that `def` or `class` stands before it.
constexpr WordHash defined(WordHash word) { return exported(~word); }

// No file has this either, which counts as changed with each file that has the word.
constexpr WordHash all_holders_of(WordHash word) { return ~word; }

// The identifier-like words in a text's code, strings and comments: sorted, each once.
using Words = std::vector<WordHash>;
Words words_in(std::string_view text);

// Which files hold which words. It is built in parts, so that a few searches cost little.
class WordIndex {
 public:
  using WordsOf = FunctionRef<std::span<const WordHash>(FileId)>;
  std::span<const FileId> files_with(WordHash word, FileId files, WordsOf words_of) const;
  void forget(WordHash word) { parts_[word >> kBitsInPart].reset(); }

 private:
  static constexpr unsigned kBitsInPart = 22;
  // Sorted by word, and then by file.
  struct Part {
    Words words;
    std::vector<FileId> files;
  };

  std::array<Lazy<Part>, 1U << (32 - kBitsInPart)> parts_;
};

}  // namespace npulint
