#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace npulint {

// Turns byte offsets into lines and columns, which both start at 1. Columns count characters.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text);

  std::uint32_t line(std::uint32_t offset) const;
  std::uint32_t column(std::uint32_t offset) const;

 private:
  std::uint32_t characters_before(std::uint32_t offset) const;

  std::string_view text_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> characters_;  // before each stride of bytes
};

}  // namespace npulint
