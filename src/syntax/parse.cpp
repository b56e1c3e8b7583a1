#include "syntax/parse.h"

#include "syntax/lower.h"
#include "syntax/structure.h"

namespace npulint {

Tree parse(std::string_view source) {
  if (source.size() > kLargestFile) return {.skipped = "skipped.too-large"};
  Layout layout = scan_layout(source);
  if (layout.tokens > kMostTokens) return {.skipped = "skipped.too-many-tokens"};
  // Broken lines come first, as they explain the odd structure around them.
  const std::optional<Forms> forms = find_forms(layout);
  if (!forms) return {.skipped = "skipped.too-broken"};
  Tree tree{.comments = std::move(layout.comments), .misindented = check_structure(layout)};
  lower(source, layout, *forms, tree);
  return tree;
}

}  // namespace npulint
