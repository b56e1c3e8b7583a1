#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "syntax/tree.h"

namespace npulint {

// One statement or clause header, which brackets or backslashes may spread over several lines.
struct LogicalLine {
  Span span;                 // without indentation and comment
  Span skeleton;             // its part of Layout::skeletons
  std::uint32_t indent = 0;  // with tab stops 8 apart
  std::uint32_t indent_characters = 0;
  bool opens_block = false;  // ends with a colon
  SyntaxError error;         // has no message when the line is sound

  bool has_error() const { return !error.message.empty(); }
};

// What Python's tokenizer sees.
//
// A line's skeleton keeps only what decides its syntax: `x = f(10, "relu")` is `a=a(1,"a")`. Most
// lines of a project share theirs with another, so only a fraction has to be parsed.
struct Layout {
  std::vector<LogicalLine> lines;
  std::string skeletons;
  std::vector<Span> origins;  // what each byte of those stands for in the source
  std::vector<Span> comments;
  std::size_t tokens = 0;

  std::string_view skeleton_of(const LogicalLine& line) const {
    return std::string_view(skeletons).substr(line.skeleton.begin, line.skeleton.size());
  }
  std::span<const Span> origins_of(const LogicalLine& line) const {
    return std::span(origins).subspan(line.skeleton.begin, line.skeleton.size());
  }
};

// The parser takes some 300 bytes for each. Past that, the scan stops.
inline constexpr std::size_t kMostTokens = 1'000'000;

// It may stop with the logical line that holds the offset `last`.
Layout scan_layout(std::string_view source, std::size_t last = SIZE_MAX);

}  // namespace npulint
