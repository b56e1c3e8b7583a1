#include "project/word_index.h"

#include <algorithm>

#include "base/algorithm.h"
#include "base/text.h"
#include "syntax/layout.h"

namespace npulint {
namespace {

// Of a line that is nothing but a string.
bool is_prose(std::string_view skeleton) {
  return skeleton.find_first_not_of(R"("\a )") == std::string_view::npos &&
         skeleton.starts_with('"') && skeleton.ends_with('"');
}

bool is_list_of_strings(std::string_view skeleton) {
  constexpr std::string_view kStart = "a=[";
  if (!skeleton.starts_with(kStart)) return false;
  skeleton.remove_prefix(kStart.size());
  while (skeleton.starts_with(R"("a",)")) skeleton.remove_prefix(4);
  return skeleton == "]" || skeleton == R"("a"])";
}

// Of `import b as a`, and of a global's `a = b.c`.
bool may_alias(std::string_view skeleton, bool is_top_level) {
  if (contains(skeleton, " as ") && contains(skeleton, "import")) return true;
  return is_top_level && contains(skeleton, "=") &&
         (!contains(skeleton, "a(") || contains(skeleton, ";"));
}

class WordFinder {
 public:
  WordFinder(std::string_view text, const Layout& layout)
      : text_(text), layout_(layout), comments_(layout.comments) {}

  Words run() && {
    for (const LogicalLine& line : layout_.lines) {
      if (line.has_error() || !is_prose(layout_.skeleton_of(line))) add_line(line);
    }
    // The scan gave up there.
    if (layout_.tokens > kMostTokens)
      read({layout_.lines.back().span.end, static_cast<std::uint32_t>(text_.size())});
    if (lines_with_all_ == 1) append(words_, exports_);
    std::sort(words_.begin(), words_.end());
    return {words_.begin(), std::unique(words_.begin(), words_.end())};
  }

 private:
  void add_line(const LogicalLine& line) {
    static const WordHash all = hash_word("__all__");
    static const WordHash name = hash_word("__name__");
    static const WordHash main = hash_word("__main__");
    read(line.span);
    std::string_view skeleton = layout_.skeleton_of(line);
    const std::size_t named = skeleton.starts_with("async ") ? 2 : 1;
    if (named == 2) skeleton.remove_prefix(std::string_view("async ").size());
    if (is_one_of(first_word(skeleton), {"def", "class"}) && named < line_.size())
      words_.push_back(defined(line_[named]));
    if (first_word(skeleton) == "class")
      for (const WordHash word : line_) words_.push_back(as_base(word));
    if (may_alias(skeleton, line.indent == 0))
      for (const WordHash word : line_) words_.push_back(aliased(word));
    if (line.indent == 0) add_registered(line, skeleton.starts_with('@'));
    if (includes(line_, name) && includes(line_, main)) words_.push_back(kScript);
    if (!includes(line_, all)) return;
    ++lines_with_all_;
    if (line.indent > 0 || line_[0] != all || !is_list_of_strings(skeleton)) return;
    exports_ = {kExportList};
    for (const WordHash word : line_) exports_.push_back(exported(word));
  }

  void add_registered(const LogicalLine& line, bool is_decorator) {
    if (!std::exchange(follows_decorator_, is_decorator) && !is_decorator) return;
    const std::string_view code = text_.substr(line.span.begin, line.span.size());
    // Of a decorator its arguments count, and of a definition its name.
    const std::size_t bracket = std::min(code.find_first_of("(:"), code.size());
    for_each_word(is_decorator ? code.substr(bracket) : code.substr(0, bracket),
                  [&](std::string_view word) { words_.push_back(registered(word)); });
  }

  void read(Span span) {
    line_.clear();
    for (; !comments_.empty() && comments_[0].begin < span.end; comments_ = comments_.subspan(1)) {
      if (comments_[0].begin < span.begin) continue;
      read_code({span.begin, comments_[0].begin});
      span.begin = std::min(comments_[0].end, span.end);
    }
    read_code(span);
  }

  void read_code(Span span) {
    for_each_word(text_.substr(span.begin, span.size()), [&](std::string_view word) {
      if (word[0] >= '0' && word[0] <= '9') return;
      const WordHash hash = line_.emplace_back(hash_word(word));
      if (std::exchange(recent_[hash % recent_.size()], hash) != hash) words_.push_back(hash);
    });
  }

  std::string_view text_;
  const Layout& layout_;
  std::span<const Span> comments_;  // those not yet passed
  Words words_;
  Words line_;  // in the order of the text
  Words exports_;
  int lines_with_all_ = 0;
  bool follows_decorator_ = false;
  // Most words recur, and need not be sorted more than once.
  std::array<WordHash, 2048> recent_{};
};

}  // namespace

// FNV-1a, which is the same on every machine. The product spreads it to the top bits.
WordHash hash_word(std::string_view word) {
  WordHash hash = 2166136261U;
  for (const char byte : word) hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619U;
  hash = (hash ^ (hash >> 15U)) * 0x9E3779B1U;
  return hash < kFirstWord ? ~hash : hash;
}

WordHash registered(std::string_view key) {
  std::string folded = "@";
  for (const char letter : first_word(key))
    if (letter != '_') folded += static_cast<char>(letter | 0x20);
  return hash_word(folded);
}

Words words_in(std::string_view text, const Layout& layout) {
  return WordFinder(text, layout).run();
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
    sorted.words.reserve(found.size());
    sorted.files.reserve(found.size());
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
