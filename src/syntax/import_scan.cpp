#include "syntax/import_scan.h"

#include <string>

#include "base/text.h"
#include "syntax/layout.h"

namespace npulint {
namespace {

// The line's skeleton with its names put back. It has neither strings nor comments.
std::string with_names(std::string_view source, const Layout& layout, const LogicalLine& line) {
  const std::string_view skeleton = layout.skeleton_of(line);
  std::string text;
  for (std::size_t at = 0; at < skeleton.size();) {
    const std::string_view word = first_word(skeleton.substr(at));
    const std::string_view token = skeleton.substr(at, std::max<std::size_t>(word.size(), 1));
    text += word == "a" ? first_word(source.substr(layout.origins_of(line)[at].begin)) : token;
    at += token.size();
  }
  return text;
}

void scan_statement(std::string_view text, ImportUse use) {
  const std::string_view keyword = first_word(text);
  if (keyword != "import" && keyword != "from") return;
  text.remove_prefix(keyword.size());
  std::string module;
  if (keyword == "from") {
    for (; !text.empty() && first_word(text) != "import";) {
      const std::size_t length = std::max<std::size_t>(first_word(text).size(), 1);
      if (text[0] == '.' || is_word_byte(text[0])) module += text.substr(0, length);
      text.remove_prefix(length);
    }
    text.remove_prefix(first_word(text).size());
  }
  for (std::string_view name : split(text, ',')) {
    name.remove_prefix(std::min(name.find_first_not_of("( "), name.size()));
    name = name.substr(0, name.find_first_of(") "));
    if (!name.empty()) use(module.empty() ? name : module, module.empty() ? "" : name);
  }
}

}  // namespace

std::optional<std::string_view> plain_export_list(std::string_view source) {
  constexpr std::string_view kList = "\n__all__ = [";
  const std::size_t list = source.find("__all__") - 1;
  if (list >= source.size() || !source.substr(list).starts_with(kList)) return std::nullopt;
  const std::string_view rest = source.substr(list + 1);
  if (contains(rest.substr(1), "__all__")) return std::nullopt;
  const Layout layout = scan_layout(rest, 0);
  std::string_view items =
      std::string_view(layout.skeletons).substr(std::string_view("a=[").size());
  while (items.starts_with(R"("a",)")) items.remove_prefix(4);
  if (items != "]" && items != R"("a"])") return std::nullopt;
  return rest.substr(0, layout.lines[0].span.end);
}

void scan_imports(std::string_view source, ImportUse use) {
  const std::size_t last = source.rfind("import");
  if (last == std::string_view::npos) return;
  // Most files have all of theirs at the top.
  const Layout layout = scan_layout(source, last);
  for (const LogicalLine& line : layout.lines) {
    if (!contains(layout.skeleton_of(line), "import")) continue;
    const std::string text = with_names(source, layout, line);
    for (const std::string_view statement : split(text, ';'))
      scan_statement(trim(after_last(statement, ':')), use);
  }
}

}  // namespace npulint
