#include "engine/parsed.h"

#include "engine/bytes.h"

namespace npulint {
namespace {

constexpr std::uint32_t kPassings = 8;

// A node mostly starts a little after the one before, and else the difference wraps round.
struct NodeWriter {
  ByteWriter out;
  NameSet names;
  std::uint32_t position = 0;

  void put(const Node& node) {
    const bool is_placed = node.span.end != 0;
    out.put_short(static_cast<std::uint32_t>(node.kind));
    out.put_short((node.count * kPassings) + static_cast<std::uint32_t>(node.passing()));
    out.put_short(names.number(node.name).first);
    out.put_short(is_placed ? node.span.size() + 1 : 0);
    if (is_placed) out.put_short(node.span.begin - std::exchange(position, node.span.begin));
    for (const Node& child : node) put(child);
  }
};

struct NodeReader {
  ByteReader in;
  std::vector<Name> names;
  Node* room;
  std::uint32_t position = 0;

  void get(Node& node) {
    node.kind = static_cast<Syntax>(in.get_short());
    const std::uint32_t packed = in.get_short();
    node.count = packed / kPassings;
    node.set_passing(static_cast<Passing>(packed % kPassings));
    node.name = names[in.get_short()];
    if (const std::uint32_t size = in.get_short(); size != 0) {
      position += in.get_short();
      node.span = {position, position + size - 1};
    }
    if (node.count == 0) return;
    Node* const children = std::exchange(room, room + node.count);
    node.first = children;
    for (std::uint32_t index = 0; index < node.count; ++index) get(*new (children + index) Node);
  }
};

void put_tree(ByteWriter& writer, const Tree& tree) {
  const auto& [root, comments, errors, unchecked, misindented, skipped, arena] = tree;
  writer.put_all(comments);
  writer.put(errors.size());
  for (const SyntaxError& error : errors) {
    writer.put(error.span);
    writer.put_all(error.message);
  }
  writer.put(unchecked.has_value());
  writer.put(unchecked.value_or(Span()));
  writer.put(misindented);
  writer.put_all(skipped);

  NodeWriter nodes;
  nodes.put(root);
  writer.put(nodes.names.size());
  for (const Name name : nodes.names) writer.put_all(name.text());
  writer.put(count_descendants(root));
  writer.put_all(nodes.out.bytes);
}

}  // namespace

std::string pack_parsed(const Project& project, FileId file) {
  const Digest digest = digest_of(project, file);
  ByteWriter writer;
  writer.put_all(digest.facts);
  writer.put_all(digest.statements);
  put_tree(writer, project.tree(file));
  return std::move(writer.bytes);
}

Digest unpack_digest(std::string_view bytes) {
  ByteReader reader(bytes);
  return {reader.get_copies<Digest::Fact>(), reader.get_copies<Digest::Statement>()};
}

Tree unpack_tree(std::string_view bytes) {
  ByteReader reader(bytes);
  reader.get_all<Digest::Fact>();
  reader.get_copies<Digest::Statement>();

  Tree tree{.comments = reader.get_copies<Span>()};
  tree.errors.resize(reader.get<std::size_t>());
  for (SyntaxError& error : tree.errors)
    error = {reader.get<Span>(), Name(reader.get_text()).text()};
  const bool has_unchecked = reader.get<bool>();
  if (const auto part = reader.get<Span>(); has_unchecked) tree.unchecked = part;
  tree.misindented = reader.get<bool>();
  tree.skipped = Name(reader.get_text()).text();

  std::vector<Name> names(reader.get<std::size_t>());
  for (Name& name : names) name = Name(reader.get_text());
  Node* const room = tree.arena.room_for<Node>(reader.get<std::size_t>());
  NodeReader{ByteReader(reader.get_text()), std::move(names), room}.get(tree.root);
  return tree;
}

}  // namespace npulint
