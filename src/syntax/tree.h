#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/arena.h"
#include "base/finding.h"
#include "base/name.h"
#include "base/span.h"

namespace npulint {

// Each comment gives the node's `name`, then its children. A part left out is an Empty child.
enum class Syntax : std::uint8_t {
  Empty,
  Token,  // the text; gone from a finished tree

  // Expressions
  Opaque,         // [parts...]: anything whose value is of no interest
  Identifier,     // the name
  Number,         // the literal
  String,         // the decoded text
  Format,         // [pieces...]: an f-string, or strings side by side
  Constant,       // True, False, None or ...
  Attribute,      // the attribute [object]
  Subscript,      // [object, index]
  Slice,          // [start, stop, step]
  Call,           // [callee, arguments...]
  Keyword,        // the keyword [value]
  Starred,        // [value]
  DoubleStarred,  // [value]
  Tuple,          // [items...]
  List,           // [items...]
  Set,            // [items...]
  Dict,           // [Pair or DoubleStarred...]
  Pair,           // [key, value]
  Comprehension,  // [element or Pair, ForClause or IfClause...]
  ForClause,      // [target, iterable]
  IfClause,       // [condition]
  Unary,          // the operator [operand]
  Not,            // [operand]
  Binary,         // the operator [left, right]
  Logical,        // and, or [left, right]
  Compare,        // the operator [left, right]
  Conditional,    // [then, condition, otherwise]
  Walrus,         // [target, value]
  As,             // [value, target]
  Yield,          // [value?]
  Lambda,         // as Function

  // Statements
  Block,    // [statements...], or any other list of parts
  Damaged,  // [Identifier...]: text that could not be parsed, and the words in it
  Pass,
  Expression,  // [value]
  Assign,      // [targets..., value]
  Annotated,   // [target, annotation, value]
  Augmented,   // the operator without its = [target, value]
  Return,      // [value?]
  Raise,       // [parts...]
  Assert,      // [condition, message?]
  Delete,      // [target]
  Break,
  Continue,
  Global,      // [Identifier...]
  Nonlocal,    // [Identifier...]
  Import,      // [Alias...]
  ImportFrom,  // the module, with its leading dots [Alias...]
  Alias,       // the dotted name or * [Identifier?]
  If,          // [condition, Block, If or Block]
  For,         // [target, iterable, Block, else Block]
  While,       // [condition, Block, else Block]
  Try,         // [Block, Block of Handler, else Block, finally Block]
  Handler,     // [type, target, Block]
  With,        // [Block of items, Block]
  Match,       // [subject, Case...]
  Case,        // [pattern, guard, Block]
  Function,    // the name [Block of decorators, Block of parameters, Block, Identifier]
  Parameter,   // the name [annotation, default]
  Class,       // the name [Block of decorators, Block of bases, Block, Identifier]
};

enum class Passing : std::uint8_t { Either, ByPosition, ByKeyword, RestByPosition, RestByKeyword };

struct Node {
  Syntax kind = Syntax::Empty;
  std::uint32_t passing_bits : 3 = 0;  // GCC 12 cannot give an enum's bit-field a default
  std::uint32_t count : 21 = 0;        // each takes two of a file's 4 MiB at least
  Span span;
  Name name;
  const Node* first = nullptr;

  bool is(Syntax other) const { return kind == other; }
  explicit operator bool() const { return kind != Syntax::Empty; }

  const Node* begin() const { return first; }
  const Node* end() const { return first + count; }
  // An Empty node when there is no such child.
  const Node& operator[](std::size_t index) const;
  const Node& back() const { return (*this)[count - 1]; }
  std::span<const Node> children(std::size_t from = 0) const {
    return from < count ? std::span(first + from, count - from) : std::span<const Node>();
  }

  // Of a Parameter.
  Passing passing() const { return static_cast<Passing>(passing_bits); }
  void set_passing(Passing how) { passing_bits = static_cast<std::uint32_t>(how); }

  // The parts of a Function, Lambda or Class.
  const Node& decorators() const { return (*this)[0]; }
  const Node& parameters() const { return (*this)[1]; }
  const Node& bases() const { return (*this)[1]; }
  const Node& body() const { return (*this)[2]; }
  Span name_span() const { return (*this)[3] ? (*this)[3].span : span; }
};

static_assert(sizeof(Node) <= 24, "trees take more memory than anything else");

inline constexpr Node kEmptyNode;

inline const Node& Node::operator[](std::size_t index) const {
  return index < count ? first[index] : kEmptyNode;
}

// Visits the node and, wherever `visit` returns true, its children.
template <class Visit>
void walk(const Node& node, const Visit& visit) {
  if (!visit(node)) return;
  for (const Node& child : node) walk(child, visit);
}

std::size_t count_descendants(const Node& root);

// The nodes that hold the span, outermost first.
std::vector<const Node*> path_to(const Node& root, Span span);

struct SyntaxError {
  Span span;
  std::string_view message;  // an id in the catalogue
};

struct Tree {
  Node root;
  std::vector<Span> comments;
  std::vector<SyntaxError> errors;
  // The first part that is nested too deeply to be followed.
  std::optional<Span> unchecked;
  // The indentation is wrong, so a statement may have landed outside its class or function.
  bool misindented = false;
  // Why the file was not parsed at all, as an id in the catalogue.
  std::string_view skipped;
  Arena arena;

  void leave_unchecked(Span part) { unchecked = unchecked.value_or(part); }
};

}  // namespace npulint
