#include "base/text.h"
#include "syntax/shaping.h"

namespace npulint {
namespace {

// Longer text is prose, never a device, a key or an attribute's name.
constexpr std::size_t kLongestString = 120;

// Text with escapes stays opaque for the same reason.
Node content(const RawNode& raw) {
  const bool is_simple = raw.parts.empty() && raw.span.size() <= kLongestString;
  return is_simple ? leaf<Syntax::String>(raw) : raw.make(Syntax::Opaque, {});
}

Node interpolation(const RawNode& raw) {
  const bool is_plain = raw.parts.size() == 1 && !raw.text().ends_with("=}");
  return is_plain ? raw.at(0) : plain<Syntax::Opaque>(raw);
}

Node string(const RawNode& raw) {
  const std::string_view prefix = first_word(raw.text());
  Nodes pieces;
  for (const Part& part : raw.parts) {
    if (part.type != "string_start" && part.type != "string_end") pieces.push_back(part.node);
  }
  if (prefix.find_first_of("bBtT") != std::string_view::npos) {
    return raw.make(Syntax::Opaque, pieces);
  }
  if (pieces.empty()) return raw.make(Syntax::String, {});
  if (pieces.size() == 1 && pieces[0].is(Syntax::String)) {
    return raw.make(Syntax::String, {}, pieces[0].name);
  }
  return raw.make(Syntax::Format, pieces);
}

constexpr Shaper kShapers[] = {
    {"string", string},
    {"string_content", content},
    {"interpolation", interpolation},
    {"concatenated_string", plain<Syntax::Format>},
};

}  // namespace

std::span<const Shaper> string_shapers() { return kShapers; }

}  // namespace npulint
