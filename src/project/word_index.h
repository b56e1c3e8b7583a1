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

struct Layout;

// A word is known by its hash. Two words may share one, which only makes a search find too much.
using WordHash = std::uint32_t;
// A file's id stands for an import of that file, and this plus its id for a star import of it.
inline constexpr WordHash kFirstStar = 1U << 21U;
inline constexpr WordHash kFirstWord = 2 * kFirstStar;
WordHash hash_word(std::string_view word);

// From here to the first word, each stands for a property of the file.
inline constexpr WordHash kFirstMark = kFirstWord - 4;
// It asks whether it is the main program.
inline constexpr WordHash kScript = kFirstMark;
// Its `__all__` is one plain list.
inline constexpr WordHash kExportList = kFirstMark + 1;
// It has a star import of something outside the project.
inline constexpr WordHash kForeignStar = kFirstMark + 2;
// No file has this, but it counts as changed with any star import, and any such list.
inline constexpr WordHash kAnyStar = kFirstMark + 3;

// It counts as a word that the word stands in that list.
constexpr WordHash exported(WordHash word) { return (word * 0x9E3779B1U) | kFirstWord; }

// And that `def` or `class` stands before it.
constexpr WordHash defined(WordHash word) { return exported(~word); }

// And that it stands among the bases of a class.
constexpr WordHash as_base(WordHash word) { return exported(word ^ 0x5BD1E995U); }
// And that an import or the top level may give it another name.
constexpr WordHash aliased(WordHash word) { return exported(word ^ 0x27D4EB2FU); }
// And that a decorator of the top level has it, or the definition below that is named so. Case and
// underscores make no difference, and nor does anything after the first word.
WordHash registered(std::string_view key);

// Sorted, each once.
using Words = std::vector<WordHash>;
// The identifier-like words in a text's code and strings, but not in its comments or docstrings.
Words words_in(std::string_view text, const Layout& layout);

// Which files hold which words. It is built in parts, so that a few searches cost little.
class WordIndex {
 public:
  using WordsOf = FunctionRef<std::span<const WordHash>(FileId)>;
  std::span<const FileId> files_with(WordHash word, FileId files, WordsOf words_of) const;
  void forget(WordHash word) { parts_[word >> kBitsInPart].reset(); }

 private:
  static constexpr unsigned kBitsInPart = 24;
  // Sorted by word, and then by file.
  struct Part {
    Words words;
    std::vector<FileId> files;
  };

  std::array<Lazy<Part>, 1U << (32 - kBitsInPart)> parts_;
};

}  // namespace npulint
