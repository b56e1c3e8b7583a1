#include "syntax/structure.h"

#include <algorithm>

#include "base/text.h"

namespace npulint {
namespace {

constexpr std::size_t kDeepestBlocks = 100;  // as in CPython

struct Level {
  std::uint32_t indent = 0;
  std::uint32_t characters = 0;
  LogicalLine* last = nullptr;     // the latest line at this level
  const LogicalLine* head = last;  // the latest that is no clause
};

bool may_follow(std::string_view clause, std::string_view previous, std::string_view head) {
  if (clause == "elif") return is_one_of(previous, {"if", "elif"});
  if (clause == "except") return is_one_of(previous, {"try", "except"});
  if (clause == "finally") return head == "try" && previous != "finally";
  return is_one_of(previous, {"if", "elif", "for", "async", "while", "except"});
}

class Checker {
 public:
  explicit Checker(Layout& layout) : layout_(layout) {}

  bool run() {
    for (LogicalLine& line : layout_.lines) {
      if (place(line)) check_order(line);
      previous_ = &line;
    }
    if (previous_ && previous_->opens_block) misplace(*previous_, "syntax.missing-block");
    while (!levels_.empty()) close_level();
    return misindented_;
  }

 private:
  std::string_view keyword(const LogicalLine* line) const {
    return line ? first_word(layout_.skeleton_of(*line)) : std::string_view();
  }

  bool is_decorator(const LogicalLine* line) const {
    return line && layout_.skeleton_of(*line).starts_with('@');
  }

  void fail(LogicalLine& line, std::string_view message) {
    if (line.has_error()) return;
    line.error = {layout_.origins_of(line)[0], message};
  }

  void misplace(LogicalLine& line, std::string_view message) {
    misindented_ = misindented_ || !line.has_error();
    fail(line, message);
  }

  void close_level() {
    LogicalLine* last = levels_.back().last;
    if (keyword(last) == "try") fail(*last, "syntax.try-without-handler");
    if (is_decorator(last)) fail(*last, "syntax.invalid");
    levels_.pop_back();
  }

  // Finds the line's level. Returns false when it opens a new one.
  bool place(LogicalLine& line) {
    if (line.indent > levels_.back().indent) {
      // A broken line may be a header that only lacks its colon.
      const bool expected = previous_ && (previous_->opens_block || previous_->has_error());
      if (!expected) misplace(line, "syntax.unexpected-indent");
      if (line.indent_characters <= levels_.back().characters) misplace(line, "syntax.mixed-tabs");
      if (levels_.size() == kDeepestBlocks) misplace(line, "syntax.too-deep");
      if (is_clause(keyword(&line))) fail(line, "syntax.stray-clause");
      levels_.push_back({line.indent, line.indent_characters, &line});
      return false;
    }
    if (previous_ && previous_->opens_block) misplace(*previous_, "syntax.missing-block");
    while (line.indent < levels_.back().indent) close_level();
    if (line.indent != levels_.back().indent) {
      misplace(line, "syntax.bad-dedent");
      levels_.push_back({line.indent, line.indent_characters, &line});
      return false;
    }
    if (line.indent_characters != levels_.back().characters) misplace(line, "syntax.mixed-tabs");
    return true;
  }

  void check_order(LogicalLine& line) {
    LogicalLine* before = std::exchange(levels_.back().last, &line);
    const std::string_view word = keyword(&line);
    if (!is_clause(word)) levels_.back().head = &line;
    if (before && before->has_error()) return;
    if (is_decorator(before) && !is_decorator(&line) &&
        !is_one_of(word, {"def", "class", "async"}) && !line.has_error())
      fail(*before, "syntax.invalid");
    if (is_clause(word) && !may_follow(word, keyword(before), keyword(levels_.back().head))) {
      fail(line, "syntax.stray-clause");
    } else if (keyword(before) == "try" && !is_clause(word)) {
      fail(*before, "syntax.try-without-handler");
    }
  }

  Layout& layout_;
  std::vector<Level> levels_{1};
  LogicalLine* previous_ = nullptr;
  bool misindented_ = false;
};

}  // namespace

bool is_clause(std::string_view word) {
  return is_one_of(word, {"elif", "else", "except", "finally"});
}

std::size_t end_of_damage(const Layout& layout, std::size_t first) {
  const LogicalLine& faulty = layout.lines[first];
  const bool whole_level =
      is_one_of(faulty.error.message, {"syntax.unexpected-indent", "syntax.bad-dedent"});
  std::size_t end = first + 1;
  for (; end < layout.lines.size(); ++end) {
    const LogicalLine& line = layout.lines[end];
    if (line.indent < faulty.indent) break;
    if (line.indent > faulty.indent || whole_level) continue;
    if (!is_clause(first_word(layout.skeleton_of(line)))) break;
  }
  return end;
}

bool check_structure(Layout& layout) { return Checker(layout).run(); }

}  // namespace npulint
