#include "syntax/lower.h"

#include "base/text.h"
#include "syntax/structure.h"

namespace npulint {
namespace {

class Lowering {
 public:
  Lowering(std::string_view source, const Layout& layout, const Forms& forms, Tree& tree)
      : source_(source), layout_(layout), lines_(layout.lines), forms_(forms), tree_(tree) {}

  Node module() {
    while (next_ < lines_.size()) add_statement(0);
    return shape(block_, {0, static_cast<std::uint32_t>(source_.size())}, 0);
  }

 private:
  // The lines that are indented further than the header.
  Node block(const LogicalLine& header, int depth) {
    const auto is_inside = [&] {
      return next_ < lines_.size() && lines_[next_].indent > header.indent;
    };
    const std::size_t base = parts_.size();
    const std::uint32_t begin = is_inside() ? lines_[next_].span.begin : end();
    if (depth + 2 > kDeepestTree) {
      while (is_inside()) ++next_;
      parts_.push_back({too_deep({begin, end()})});
    }
    while (is_inside()) add_statement(depth + 1);
    return shape(block_, {begin, end()}, base);
  }

  void add_statement(int depth) {
    const std::size_t first = next_;
    std::size_t last = first;
    while (last + 1 < lines_.size() && is_decorator(lines_[last])) ++last;
    if (lines_[last].has_error()) {
      tree_.errors.push_back(lines_[last].error);
      next_ = end_of_damage(layout_, last);
      parts_.push_back({damaged({lines_[first].span.begin, end()})});
      return;
    }
    const std::size_t base = parts_.size();
    while (next_ <= last) add_line(depth, true);
    if (last > first)
      parts_.push_back({shape(decorated_, {lines_[first].span.begin, end()}, base)});
  }

  // The next line's statements or clause, with the block that it opens. A head takes its clauses.
  void add_line(int depth, bool is_head) {
    const LogicalLine& line = lines_[next_];
    const std::vector<FormNode>& nodes = forms_[next_++]->nodes;
    for (std::size_t index = 0; index < nodes.size(); index += nodes[index].descendants + 1) {
      const Shaper& shaper = vocabulary_.symbols[nodes[index].symbol];
      const std::size_t base = parts_.size();
      const std::size_t line_after = next_;
      Span span = span_of(line, nodes[index]);
      add_children(line, &nodes[index], depth + 1);
      // Each `elif` comes to lie inside the one before it.
      for (int level = depth + 1; is_head && has_clause(line);
           level += shaper.type == "if_statement")
        add_line(level, false);
      if (next_ > line_after) span.end = end();
      parts_.push_back({shape(shaper, span, base), is_head ? "" : "alternative", shaper.type});
    }
  }

  void add_children(const LogicalLine& line, const FormNode* parent, int depth) {
    for (const FormNode* node = parent + 1; node <= parent + parent->descendants;
         node += node->descendants + 1) {
      const Shaper& shaper = vocabulary_.symbols[node->symbol];
      const std::size_t base = parts_.size();
      Node made;
      if (node->role == FormNode::Role::Body) {
        made = block(line, depth);
      } else if (node->role == FormNode::Role::TooDeep || depth > kDeepestTree) {
        made = too_deep(span_of(line, *node));
      } else {
        if (node->descendants > 0) add_children(line, node, depth + 1);
        made = shape(shaper, span_of(line, *node), base);
      }
      parts_.push_back({made, vocabulary_.fields[node->field], shaper.type});
    }
  }

  // Takes the parts from `base` on.
  Node shape(const Shaper& shaper, Span span, std::size_t base) {
    const Node shaped = shaper.shape({span, std::span(parts_).subspan(base), source_, tree_});
    parts_.resize(base);
    return shaped;
  }

  Span span_of(const LogicalLine& line, const FormNode& node) const {
    const std::span<const Span> origins = layout_.origins_of(line);
    return {origins[node.span.begin].begin,
            origins[std::max(node.span.end, node.span.begin + 1) - 1].end};
  }

  // That of the last line taken.
  std::uint32_t end() const { return lines_[next_ - 1].span.end; }

  bool is_decorator(const LogicalLine& line) const {
    return !line.has_error() && layout_.skeleton_of(line).starts_with('@');
  }

  bool has_clause(const LogicalLine& head) const {
    return next_ < lines_.size() && lines_[next_].indent == head.indent &&
           !lines_[next_].has_error() && is_clause(first_word(layout_.skeleton_of(lines_[next_])));
  }

  Node too_deep(Span span) {
    tree_.leave_unchecked(span);
    return damaged(span);
  }

  Node damaged(Span span) {
    const RawNode raw{span, {}, source_, tree_};
    Nodes words;
    for_each_word(raw.text(), [&](std::string_view word) {
      words.push_back({.kind = Syntax::Identifier, .span = span, .name = Name(word)});
    });
    return raw.make(Syntax::Damaged, words);
  }

  const Vocabulary& vocabulary_ = vocabulary();
  const Shaper& block_ = vocabulary_["block"];
  const Shaper& decorated_ = vocabulary_["decorated_definition"];
  std::string_view source_;
  const Layout& layout_;
  const std::vector<LogicalLine>& lines_;
  const Forms& forms_;
  Tree& tree_;
  std::size_t next_ = 0;  // the first line not yet taken
  std::vector<Part> parts_;
};

void move_children(Node& node, Node*& room) {
  const std::span children(room, node.count);
  room = std::uninitialized_copy(node.begin(), node.end(), room);
  node.first = node.count == 0 ? nullptr : children.data();
  for (Node& child : children) move_children(child, room);
}

}  // namespace

void lower(std::string_view source, const Layout& layout, const Forms& forms, Tree& tree) {
  tree.root = Lowering(source, layout, forms, tree).module();
  // Shaping leaves much behind that no node leads to.
  const Arena scratch = std::exchange(tree.arena, {});
  Node* room = tree.arena.room_for<Node>(count_descendants(tree.root));
  move_children(tree.root, room);
}

}  // namespace npulint
