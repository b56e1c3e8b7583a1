#include "knowledge/build.h"

#include "base/text.h"

namespace npulint {

Version::Version(std::string_view text) {
  constexpr int kCandidate = -100;  // 6.0.rc3 precedes 6.0.0
  for (int& part : parts_) {
    const std::string_view whole = before_first(text, '.');
    text.remove_prefix(std::min(whole.size() + 1, text.size()));
    const std::string_view piece = trim(whole);
    const bool is_candidate = piece.starts_with("rc");
    const auto number = parse_integer(piece.substr(is_candidate ? 2 : 0));
    part = static_cast<int>(number.value_or(0)) + (is_candidate ? kCandidate : 0);
  }
}

bool Version::is_within(std::string_view range) const {
  const std::size_t dots = range.find("..");
  const std::string_view before = range.substr(dots + 2);
  return (dots == 0 || Version(range.substr(0, dots)) <= *this) &&
         (before.empty() || *this < Version(before));
}

}  // namespace npulint
