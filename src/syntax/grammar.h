#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "syntax/shaping.h"

namespace npulint {

// Everything after lowering recurses over the tree, so its depth is bounded.
inline constexpr int kDeepestTree = 250;

// One node of tree-sitter's tree for a skeleton. Its descendants follow it.
struct FormNode {
  enum class Role : std::uint8_t { Plain, Body, TooDeep };

  Span span;  // in the skeleton
  std::uint32_t descendants = 0;
  std::uint16_t symbol = 0;
  std::uint8_t field = 0;
  Role role = Role::Plain;  // a Body stands for the block that follows the line
};

// The syntax of a skeleton: its statements, or its one clause or decorator.
struct Form {
  std::vector<FormNode> nodes;
  std::optional<std::uint32_t> failure;  // where in the skeleton parsing fails
};

// What a FormNode's numbers stand for.
struct Vocabulary {
  std::vector<Shaper> symbols;
  std::vector<std::string_view> fields;

  const Shaper& operator[](std::string_view type) const;
};

const Vocabulary& vocabulary();

// tree-sitter, for one line at a time. A thread may have one at once.
class LineParser {
 public:
  LineParser();
  LineParser(const LineParser&) = delete;
  LineParser& operator=(const LineParser&) = delete;
  ~LineParser();

  // A `case` is known only by standing in a `match`.
  Form parse(std::string_view skeleton, bool is_case);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace npulint
