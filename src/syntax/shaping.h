#pragma once

// How one tree-sitter node, whose children are already lowered, becomes a Node.

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "base/small_vector.h"
#include "syntax/tree.h"

namespace npulint {

using Nodes = SmallVector<Node, 8>;

struct Part {
  Node node;
  std::string_view field;
  std::string_view type;  // tree-sitter's name for it
};

struct RawNode {
  Span span;
  std::span<const Part> parts;
  std::string_view source;
  Tree& tree;

  std::string_view text() const { return text(span); }
  std::string_view text(Span of) const { return source.substr(of.begin, of.size()); }

  // Each gives an Empty node when there is no such part.
  Node field(std::string_view name) const;
  Node of_type(std::string_view type) const;
  Node at(std::size_t index) const { return index < parts.size() ? parts[index].node : Node(); }

  Nodes nodes() const;
  Nodes fields(std::string_view name) const;

  Node make(Syntax kind, std::span<const Node> children, Name name = {}) const;
  Node make(Syntax kind, std::initializer_list<Node> children, Name name = {}) const {
    return make(kind, std::span(children.begin(), children.size()), name);
  }
  // The one node, or a Tuple of several.
  Node one_or_tuple(const Nodes& items) const;

  void fail(Span where, std::string_view message) const { tree.errors.push_back({where, message}); }
};

struct Shaper {
  std::string_view type;
  Node (*shape)(const RawNode&);
  bool needs_tokens = false;  // punctuation and keywords are among the parts
};

// A node of this kind whose children are the parts.
template <Syntax kind>
Node plain(const RawNode& raw) {
  return raw.make(kind, raw.nodes());
}

// A node of this kind whose name is the text.
template <Syntax kind>
Node leaf(const RawNode& raw) {
  return {.kind = kind, .span = raw.span, .name = Name(raw.text())};
}

inline Node first_part(const RawNode& raw) { return raw.at(0); }

std::span<const Shaper> expression_shapers();
std::span<const Shaper> statement_shapers();
std::span<const Shaper> definition_shapers();
std::span<const Shaper> string_shapers();

}  // namespace npulint
