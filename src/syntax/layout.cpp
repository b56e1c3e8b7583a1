#include "syntax/layout.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/algorithm.h"
#include "base/text.h"

namespace npulint {
namespace {

// Punctuation and spaces that a Chinese keyboard or a pasted page leaves in code.
bool has_lookalike(std::string_view word) {
  constexpr std::array<std::string_view, 18> kLookalikes = {
      "，", "。", "：", "；", "（", "）", "【",     "】",     "“",
      "”",  "‘",  "’",  "！", "＝", "、", "\u3000", "\u00A0", "\u200B"};
  return any_of(kLookalikes, [&](std::string_view each) { return contains(word, each); });
}

constexpr int kDeepestFormatString = 150;  // as in CPython
constexpr std::size_t kDeepestBrackets = 200;

bool is_quote(char byte) { return byte == '"' || byte == '\''; }
bool is_blank(char byte) { return byte == ' ' || byte == '\t' || byte == '\f' || byte == '\r'; }

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

bool is_ascii(std::string_view word) {
  unsigned char bits = 0;
  for (const char byte : word) bits |= byte;
  return bits < 0x80;
}

bool is_keyword(std::string_view word) {
  return is_one_of(
      word, {"False",  "None",   "True",    "_",        "__future__", "and",    "as",   "assert",
             "async",  "await",  "break",   "class",    "continue",   "def",    "del",  "elif",
             "else",   "except", "finally", "for",      "from",       "global", "if",   "import",
             "in",     "is",     "lambda",  "nonlocal", "not",        "or",     "pass", "raise",
             "return", "try",    "while",   "with",     "yield"});
}

bool is_string_prefix(std::string_view word) {
  return word.size() <= 2 && word.find_first_not_of("rRbBuUfFtT") == std::string_view::npos;
}

// Whether the two would read differently without a space between them.
bool would_merge(char left, char right) {
  const auto is_wordy = [](char byte) { return is_word_byte(byte) || byte == '"'; };
  const auto stands_alone = [](char byte) {
    return byte == ',' || byte == '(' || byte == ')' || byte == '[' || byte == ']';
  };
  if (stands_alone(left) || stands_alone(right)) return false;
  return is_wordy(left) == is_wordy(right) || left == '.' || right == '.';
}

char closer_of(char opener) {
  if (opener == '(') return ')';
  return opener == '[' ? ']' : '}';
}

class Scanner {
 public:
  explicit Scanner(std::string_view source) : source_(source) {}

  Layout run(std::size_t last) && {
    layout_.origins.reserve(std::min(last, source_.size()) / 4);
    while (at_ < source_.size() && at_ <= last && layout_.tokens <= kMostTokens) scan_line();
    return std::move(layout_);
  }

 private:
  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\n';
  }

  std::size_t end_of_line(std::size_t from) const {
    return std::min(source_.find('\n', from), source_.size());
  }

  void fail(std::uint32_t where, std::string_view message) {
    if (!line_.has_error()) line_.error = {{where, where + 1}, message};
  }

  // The line's skeleton so far.
  std::string_view written() const {
    return std::string_view(layout_.skeletons).substr(line_.skeleton.begin);
  }

  void write(char byte, std::uint32_t start) {
    layout_.skeletons += byte;
    layout_.origins.push_back({start, std::min<std::uint32_t>(at_, source_.size())});
  }

  // The stand-in for the token that runs from `start` to here.
  void write_token(std::string_view text, std::uint32_t start) {
    ++layout_.tokens;
    const bool may_merge =
        !written().empty() && (layout_.origins.back().end != start || text.back() == '"');
    if (may_merge && would_merge(layout_.skeletons.back(), text[0])) write(' ', start);
    for (const char byte : text) write(byte, start);
  }

  void scan_indentation() {
    // Where a backslash stands in the first column, the next line's indentation counts.
    while (at_ + 1 < source_.size() && peek() == '\\' && peek(1) == '\n') at_ += 2;
    for (; at_ < source_.size() && is_blank(peek()); ++at_) {
      if (peek() == '\f') {
        line_.indent = line_.indent_characters = 0;
      } else if (peek() != '\r') {
        line_.indent = peek() == '\t' ? ((line_.indent / 8) + 1) * 8 : line_.indent + 1;
        ++line_.indent_characters;
      }
    }
  }

  void scan_line() {
    line_ = {};
    brackets_.clear();
    scan_indentation();
    line_.span = {at_, at_};
    line_.skeleton.begin = layout_.skeletons.size();
    while (at_ < source_.size() && !ends_line()) scan_token();
    if (!brackets_.empty()) fail(brackets_.back(), "syntax.unclosed-bracket");
    ++at_;
    if (line_.span.size() == 0) return;
    line_.skeleton.end = layout_.skeletons.size();
    line_.opens_block = source_[line_.span.end - 1] == ':';
    layout_.lines.push_back(line_);
  }

  // An unclosed bracket would swallow the rest of the file, so the line ends early where the next
  // one can only be a new statement.
  bool ends_line() const {
    if (peek() != '\n') return false;
    if (brackets_.empty()) return true;
    std::size_t next = at_ + 1;
    while (next < source_.size() && is_blank(source_[next])) ++next;
    return is_one_of(first_word(source_.substr(next)),
                     {"def", "class", "return", "import", "with", "while", "try", "except",
                      "finally", "elif", "raise", "assert", "del", "pass", "break", "continue"});
  }

  void scan_token() {
    const char byte = peek();
    if (byte == '#') {
      scan_comment();
    } else if (byte == '\n' || is_blank(byte)) {
      ++at_;
    } else if (byte == '\\' && (peek(1) == '\n' || (peek(1) == '\r' && peek(2) == '\n'))) {
      at_ = std::min(end_of_line(at_) + 1, source_.size());
    } else {
      if (line_.span.size() == 0) line_.span.begin = at_;
      const std::uint32_t start = at_;
      if (!is_quote(byte) && !is_word_byte(byte)) {
        scan_punctuation();
      } else if (!scan_word_or_string(0)) {
        fail(start, "syntax.unclosed-string");
      }
      at_ = std::min<std::size_t>(at_, source_.size());
      line_.span.end = at_;
    }
  }

  void scan_comment() {
    const std::uint32_t start = std::exchange(at_, end_of_line(at_));
    layout_.comments.push_back({start, at_});
  }

  void scan_punctuation() {
    const char byte = peek();
    if (byte == '(' || byte == '[' || byte == '{') {
      brackets_.push_back(at_);
      if (brackets_.size() > kDeepestBrackets) fail(at_, "syntax.too-deep");
    } else if (byte == ')' || byte == ']' || byte == '}') {
      if (brackets_.empty() || closer_of(source_[brackets_.back()]) != byte) {
        fail(at_, "syntax.unmatched-bracket");
      }
      if (!brackets_.empty()) brackets_.pop_back();
    } else if (byte == '`' || (byte == '<' && peek(1) == '>')) {
      fail(at_, "syntax.python2");
    }
    write_token({&byte, 1}, at_++);
  }

  // Whether a word that can also be a name may start a statement of its own here.
  bool is_soft_keyword(std::string_view word) const {
    if (is_one_of(word, {"match", "case"})) return written().empty();
    if (!is_one_of(word, {"type", "print", "exec"})) return false;
    std::size_t ahead = 0;
    while (is_blank(peek(ahead))) ++ahead;
    return is_word_byte(peek(ahead)) || is_quote(peek(ahead)) || peek(ahead) == '\\';
  }

  std::string_view stand_in_for(std::string_view word) const {
    if (is_digit(word[0]))
      return all_of(word, [](char byte) { return is_digit(byte) || byte == '_'; }) ? "1" : word;
    // The `e5` of `1.e5` is part of the number.
    return is_keyword(word) || is_soft_keyword(word) || written().ends_with("1.") ? word : "a";
  }

  // Returns false for a string that does not end.
  bool scan_word_or_string(int depth) {
    const std::uint32_t start = at_;
    const std::string_view word = first_word(source_.substr(at_));
    at_ += word.size();
    if (is_quote(peek()) && is_string_prefix(word)) return scan_string(word, depth);
    // The grammar knows which letters a name may have.
    const bool is_plain = is_ascii(word);
    if (!is_plain && depth == 0 && has_lookalike(word)) fail(start, "syntax.lookalike");
    write_token(is_plain ? stand_in_for(word) : word, start);
    return true;
  }

  bool scan_string(std::string_view prefix, int depth) {
    const bool is_formatted = prefix.find_first_of("fFtT") != std::string_view::npos;
    const bool is_raw = prefix.find_first_of("rR") != std::string_view::npos;
    const std::uint32_t start = at_ - prefix.size();
    const std::string_view quotes =
        source_.substr(at_, peek(1) == peek() && peek(2) == peek() ? 3 : 1);
    at_ += quotes.size();
    write_token(is_formatted ? "f\"" : "\"", start);
    while (true) {
      scan_text(quotes, is_formatted, is_raw);
      if (at_ >= source_.size() || peek() == '\n') return false;
      if (peek() != '{') break;
      if (!scan_field(quotes, depth + 1)) return false;
    }
    at_ += quotes.size();
    write('"', at_ - quotes.size());
    return true;
  }

  // Up to the string's end or its next field. All that matters of it is whether it has escapes.
  void scan_text(std::string_view quotes, bool is_formatted, bool is_raw) {
    const std::uint32_t start = at_;
    bool has_escape = false;
    for (; at_ < source_.size(); ++at_) {
      const char byte = source_[at_];
      if (byte == '\\') {
        has_escape = has_escape || !is_raw;
        if (!is_raw && peek(1) == 'N' && peek(2) == '{')
          at_ += 2;
        else if (!is_formatted || (peek(1) != '{' && peek(1) != '}'))
          ++at_;
      } else if (is_formatted && (byte == '{' || byte == '}') && peek(1) == byte) {
        has_escape = true;
        ++at_;
      } else if ((byte == quotes[0] && source_.substr(at_).starts_with(quotes)) ||
                 (byte == '\n' && quotes.size() == 1) || (byte == '{' && is_formatted)) {
        break;
      }
    }
    if (has_escape) write('\\', start);
    if (at_ > start) write('a', start);
  }

  // The braces of an f-string, which may hold strings with the same quotes, and a format.
  bool scan_field(std::string_view quotes, int depth) {
    const std::uint32_t start = at_;
    if (depth <= kDeepestFormatString) {
      write('{', at_++);
      if (scan_expression(depth) && scan_format(quotes, depth)) {
        write('}', at_++);
        return true;
      }
    }
    at_ = end_of_line(start);
    return false;
  }

  bool scan_expression(int depth) {
    for (int open = 0; at_ < source_.size();) {
      const char byte = peek();
      if (open == 0 && (byte == '}' || byte == ':')) return true;
      if (byte == '#') {
        at_ = end_of_line(at_);
      } else if (byte == '\n' || is_blank(byte) || (byte == '\\' && peek(1) == '\n')) {
        ++at_;
      } else if (is_quote(byte) || is_word_byte(byte)) {
        if (!scan_word_or_string(depth)) return false;
      } else {
        if (contains("([{", {&byte, 1})) ++open;
        if (contains(")]}", {&byte, 1})) --open;
        write_token({&byte, 1}, at_++);
      }
    }
    return false;
  }

  // Only the fields in it are kept.
  bool scan_format(std::string_view quotes, int depth) {
    if (peek() == ':') write(':', at_++);
    while (at_ < source_.size() && peek() != '}') {
      if (peek() == '\n' && quotes.size() == 1) return false;
      if (source_.substr(at_).starts_with("\\N{")) {
        at_ = std::min(source_.find_first_of("}\n", at_), source_.size() - 1) + 1;
      } else if (peek() != '{') {
        at_ += peek() == '\\' && peek(1) == '\n' ? 2 : 1;
      } else if (!scan_field(quotes, depth + 1)) {
        return false;
      }
    }
    return at_ < source_.size();
  }

  std::string_view source_;
  std::uint32_t at_ = 0;
  Layout layout_;
  LogicalLine line_;
  std::vector<std::uint32_t> brackets_;
};

}  // namespace

Layout scan_layout(std::string_view source, std::size_t last) { return Scanner(source).run(last); }

}  // namespace npulint
