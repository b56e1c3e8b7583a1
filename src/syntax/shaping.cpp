#include "syntax/shaping.h"

namespace npulint {

Node RawNode::field(std::string_view name) const {
  for (const Part& part : parts) {
    if (part.field == name) return part.node;
  }
  return {};
}

Node RawNode::of_type(std::string_view type) const {
  for (const Part& part : parts) {
    if (part.type == type) return part.node;
  }
  return {};
}

Nodes RawNode::nodes() const {
  Nodes found;
  for (const Part& part : parts) {
    if (!part.node.is(Syntax::Token)) found.push_back(part.node);
  }
  return found;
}

Nodes RawNode::fields(std::string_view name) const {
  Nodes found;
  for (const Part& part : parts) {
    if (part.field == name) found.push_back(part.node);
  }
  return found;
}

Node RawNode::make(Syntax kind, std::span<const Node> children, Name name) const {
  return {.kind = kind,
          .count = static_cast<std::uint32_t>(children.size()),
          .span = span,
          .name = name,
          .first = tree.arena.keep_all(children).data()};
}

Node RawNode::one_or_tuple(const Nodes& items) const {
  return items.size() == 1 ? items[0] : make(Syntax::Tuple, items);
}

}  // namespace npulint
