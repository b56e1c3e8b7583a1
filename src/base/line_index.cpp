#include "base/line_index.h"

#include <algorithm>

namespace npulint {
namespace {

// So that a column costs little even on a line of a megabyte.
constexpr std::uint32_t kStride = 256;

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

}  // namespace

LineIndex::LineIndex(std::string_view text) : text_(text), starts_{0}, characters_{0} {
  for (std::size_t end = text.find('\n'); end != std::string_view::npos;
       end = text.find('\n', end + 1))
    starts_.push_back(end + 1);
  for (; text.size() >= kStride; text.remove_prefix(kStride))
    characters_.push_back(characters_.back() +
                          std::count_if(text.begin(), text.begin() + kStride, starts_character));
}

std::uint32_t LineIndex::line(std::uint32_t offset) const {
  return std::upper_bound(starts_.begin(), starts_.end(), offset) - starts_.begin();
}

std::uint32_t LineIndex::column(std::uint32_t offset) const {
  return 1 + characters_before(offset) - characters_before(starts_[line(offset) - 1]);
}

std::uint32_t LineIndex::characters_before(std::uint32_t offset) const {
  const std::string_view rest = text_.substr(offset - (offset % kStride), offset % kStride);
  return characters_[offset / kStride] + std::count_if(rest.begin(), rest.end(), starts_character);
}

}  // namespace npulint
