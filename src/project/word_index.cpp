#include "project/word_index.h"

#include <algorithm>

#include "base/text.h"
#include "syntax/import_scan.h"

namespace npulint {

// FNV-1a, which is the same on every machine. The product spreads it to the top bits.
WordHash hash_word(std::string_view word) {
  WordHash hash = 2166136261U;
  for (const char byte : word) hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619U;
  hash = (hash ^ (hash >> 15U)) * 0x9E3779B1U;
  return hash < kFirstWord ? ~hash : hash;
}

Words words_in(std::string_view text) {
  Words words;
  // Most words recur, and need not be sorted more than once.
  std::array<WordHash, 2048> recent{};
  std::string_view previous;
  for_each_word(text, [&](std::string_view word) {
    if (word[0] >= '0' && word[0] <= '9') return;
    const WordHash hash = hash_word(word);
    const std::size_t end = word.data() - text.data() + word.size();
    if (is_one_of(std::exchange(previous, word), {"def", "class"}) && end < text.size() &&
        contains("(:[", text.substr(end, 1)))
      words.push_back(defined(hash));
    if (std::exchange(recent[hash % recent.size()], hash) != hash) words.push_back(hash);
  });
  if (const auto list = plain_export_list(text)) {
    words.push_back(kExportList);
    for_each_word(*list,
                  [&](std::string_view word) { words.push_back(exported(hash_word(word))); });
  }
  std::sort(words.begin(), words.end());
  return {words.begin(), std::unique(words.begin(), words.end())};
}

std::span<const FileId> WordIndex::files_with(WordHash word, FileId files, WordsOf words_of) const {
  const WordHash part = word >> kBitsInPart;
  const auto& entries = parts_[part].get([&] {
    std::vector<std::pair<WordHash, FileId>> found;
    for (FileId file = 0; file < files; ++file) {
      const std::span<const WordHash> words = words_of(file);
      for (auto next = std::lower_bound(words.begin(), words.end(), part << kBitsInPart);
           next != words.end() && *next >> kBitsInPart == part; ++next)
        found.emplace_back(*next, file);
    }
    std::sort(found.begin(), found.end());
    Part sorted;
    for (const auto& [each, file] : found) {
      sorted.words.push_back(each);
      sorted.files.push_back(file);
    }
    return sorted;
  });
  const auto [first, last] = std::equal_range(entries.words.begin(), entries.words.end(), word);
  return std::span(entries.files).subspan(first - entries.words.begin(), last - first);
}

}  // namespace npulint
