#include "project/passages.h"

#include "base/algorithm.h"
#include "base/text.h"
#include "semantic/bindings.h"

namespace npulint {

std::vector<const Node*> path_to(const Project& project, Place place) {
  return path_to(project.statement_at(place), place.span);
}

const Node& node_at(const Project& project, Place place) {
  const std::vector<const Node*> path = path_to(project, place);
  for (auto node = path.rbegin(); node != path.rend(); ++node) {
    if ((*node)->span == place.span && !(*node)->is(Syntax::Block)) return **node;
  }
  return kEmptyNode;
}

std::vector<const Node*> definitions_of(const Project& project, FileId file,
                                        const Node& identifier) {
  std::vector<const Node*> found =
      local_definitions_of(project.statement_at({file, identifier.span}), identifier);
  const auto* binders =
      found.empty() ? project.summary(file).binders.find(identifier.name) : nullptr;
  if (!binders) return found;
  for (const std::uint32_t index : *binders) {
    const Node& statement = project.statement(file, index);
    if (!statement.is(Syntax::Function) && !statement.is(Syntax::Class))
      add_definitions(statement, identifier.name, found);
  }
  return found;
}

Place whole_file(const Project& project, FileId file) {
  return {file, {0, static_cast<std::uint32_t>(project.text(file).size())}};
}

Place scope_around(const Project& project, Place place) {
  const Node* function = nullptr;
  for (const Node* node : path_to(project, place)) {
    if (node->is(Syntax::Function)) function = node;
  }
  return function ? Place{place.file, function->span} : whole_file(project, place.file);
}

Place first_line_of(const Project& project, Place place) {
  place.span.end = place.span.begin + before_first(project.text(place), '\n').size();
  return place;
}

Tokens tokens_of(const Project& project, FileId file) {
  return tokenise(project.text(file), whole_file(project, file).span);
}

Span name_of_attribute(const Node& attribute) {
  return {attribute.span.end - static_cast<std::uint32_t>(attribute.name.text().size()),
          attribute.span.end};
}

bool has_noqa(const Project& project, Place place) {
  const std::string_view text = project.text(place.file);
  const std::size_t line_end = text.find('\n', place.span.end);
  return any_of(project.tree(place.file).comments, [&](Span comment) {
    const std::string_view said = text.substr(comment.begin, comment.size());
    const bool is_beside = place.span.begin <= comment.begin && comment.begin < line_end;
    return contains(said, is_beside ? "noqa" : "ruff: noqa");
  });
}

}  // namespace npulint
