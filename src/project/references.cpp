#include "project/references.h"

#include "base/algorithm.h"
#include "base/scoped.h"
#include "base/text.h"
#include "project/passages.h"
#include "semantic/bindings.h"

namespace npulint {
namespace {

class Collector {
 public:
  Collector(const Project& project, FileId file)
      : project_(project), file_(file), summary_(project.summary(file)) {}

  References within(Place place) && {
    walk(project_.statement_at(place), [&](const Node& node) {
      if (place.span.contains(node.span)) visit(node);
      return !place.span.contains(node.span) && node.span.begin < place.span.end &&
             place.span.begin < node.span.end;
    });
    return std::move(found_);
  }

 private:
  void visit(const Node& node) {
    if (is_prose(node)) return;
    if (node.is(Syntax::Identifier) || node.is(Syntax::Attribute)) {
      if (const std::string name = imported_name(summary_, node); !name.empty()) {
        found_.imported.insert(Name(name));
        return;
      }
    }
    if (node.is(Syntax::Identifier)) visit_variable(node);
    if (node.is(Syntax::Attribute) || node.is(Syntax::Keyword)) found_.members.insert(node.name);
    if (node.is(Syntax::String)) found_.strings.insert(node.name);
    if (node.is(Syntax::String) && in_comparison_) found_.compared.insert(node.name);
    if (node.is(Syntax::Call) && is_one_of(node[0].name.text(), {"hasattr", "getattr"}) &&
        node[2].is(Syntax::String))
      found_.probed.insert(node[2].name);
    const Scoped comparing(in_comparison_, in_comparison_ || node.is(Syntax::Compare));
    for (const Node& child : node) {
      const bool is_test = &child == &node[node.is(Syntax::Conditional) ? 1 : 0] &&
                           (node.is(Syntax::If) || node.is(Syntax::Conditional));
      const Scoped testing(in_test_, in_test_ || is_test);
      visit(child);
    }
  }

  void visit_variable(const Node& variable) {
    constexpr std::size_t kMostFollowed = 64;
    const auto defines_it = [&](std::uint32_t index) {
      return project_.statement(file_, index).name == variable.name;
    };
    const auto* binders = summary_.binders.find(variable.name);
    if (binders && any_of(*binders, defines_it)) found_.members.insert(variable.name);
    if (!in_test_ || followed_.size() >= kMostFollowed) return;
    for (const Node* definition : definitions_of(project_, file_, variable)) {
      if (followed_.insert(definition)) visit(definition->back());
    }
  }

  const Project& project_;
  FileId file_;
  const Summary& summary_;
  References found_;
  FlatSet<const Node*> followed_;
  bool in_comparison_ = false;
  bool in_test_ = false;
};

}  // namespace

bool References::has_name(FunctionRef<bool(std::string_view)> test) const {
  return any_of(members, [&](Name member) { return test(member.text()); }) ||
         any_of(imported, [&](Name name) { return any_of(split(name.text(), '.'), test); });
}

bool References::has_string(FunctionRef<bool(std::string_view)> test) const {
  return any_of(strings, [&](Name text) { return test(text.text()); });
}

References references_in(const Project& project, Place place) {
  return place ? Collector(project, place.file).within(place) : References();
}

bool is_used_anywhere(const Project& project, Name name) {
  const auto uses = [](const Project& all, FileId file, Name word) {
    const Summary& summary = all.summary(file);
    const auto brings_it = [&](const Import& import) {
      return import.member == word || includes(split(import.module.text(), '.'), word.text());
    };
    return summary.foreign_reads.contains(word) || summary.imported_reads.contains(word) ||
           summary.own_reads.contains(word) || summary.quoted.contains(word) ||
           any_of(summary.imports, brings_it);
  };
  return !project.files_where(name, uses, 1).empty();
}

std::string imported_name(const Summary& summary, const Node& node) {
  std::string dotted = dotted_text(node);
  const std::string_view head = before_first(dotted, '.');
  for (const Import& import : summary.imports) {
    if (dotted.empty() || import.bound != head) continue;
    // `import a.b` binds `a`.
    if (import.member.empty() && before_first(import.module.text(), '.') == head) return dotted;
    return import.module.str() + (import.member.empty() ? "" : '.' + import.member.str()) +
           dotted.substr(head.size());
  }
  return {};
}

}  // namespace npulint
