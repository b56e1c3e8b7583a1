#include "syntax/tree.h"

#include <algorithm>

namespace npulint {
namespace {

void add_path(const Node& node, Span span, std::vector<const Node*>& path) {
  if (node && node.span.contains(span)) {
    path.push_back(&node);
  } else if (!node.is(Syntax::Block)) {
    return;
  }
  // A long list is in the order of the text. An empty span may touch two of its items.
  std::span<const Node> children = node.children();
  if (children.size() > 8) {
    const auto* after = std::partition_point(node.begin() + 2, node.end(), [&](const Node& child) {
      return child.span.begin <= span.begin;
    });
    children = {after - 2, after};
  }
  for (const Node& child : children) add_path(child, span, path);
}

}  // namespace

std::size_t count_descendants(const Node& root) {
  std::size_t count = root.count;
  for (const Node& child : root) count += count_descendants(child);
  return count;
}

std::vector<const Node*> path_to(const Node& root, Span span) {
  constexpr std::size_t kUsualDepth = 16;
  std::vector<const Node*> path;
  path.reserve(kUsualDepth);
  add_path(root, span, path);
  return path;
}

}  // namespace npulint
