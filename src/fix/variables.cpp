#include "fix/variables.h"

#include "base/algorithm.h"
#include "base/cards.h"
#include "base/text.h"
#include "flow/names.h"
#include "flow/trail.h"

namespace npulint {
namespace {

bool changes_otherwise(Codebase& code, const Node& node, FileId file, Name variable) {
  const At at{file, &node};
  if (at.is(Syntax::Keyword)) return at->name == variable;
  if (!at.is(Syntax::String) || !at->name.text().starts_with(variable.text())) return false;
  if (at->name != variable) {
    return at->name.text()[variable.text().size()] == '=' &&
           library_name(code, code.enclosing(at, Syntax::Call)[0]) != "builtins.print";
  }
  const At above = code.parent(at);
  if (above.is(Syntax::Subscript))
    return code.enclosing(at, Syntax::Delete) ||
           (code.is_target(above) && library_name(code, above[0]) != "os.environ");
  return (above.is(Syntax::Pair) && above[0] == at) ||
         is_one_of(above[0]->name.text(), {"pop", "unsetenv", "putenv"});
}

bool is_changed_otherwise_in(const Project& project, FileId file, Name variable) {
  Codebase code(project);
  bool found = false;
  walk(*code.root(file).node, [&](const Node& node) {
    found = found || changes_otherwise(code, node, file, variable);
    return !found;
  });
  return found;
}

// As in "2,0" and [2, 0].
bool is_out_of_order(Codebase& code, At at) {
  if (at.is(Syntax::String)) return !is_ascending(at->name.text());
  if (!at.is(Syntax::List) && !at.is(Syntax::Tuple)) return false;
  std::string list;
  for (const Node& item : *at.node)
    list.append(item.is(Syntax::String) ? item.name.text() : code.project().text(at(item).place()))
        .append(",");
  return !is_ascending(list);
}

// What a variable is assigned, or the default of the option that an attribute reads.
std::vector<At> sources_of(Codebase& code, At at) {
  std::vector<At> all;
  if (!at.is(Syntax::Identifier) && !at.is(Syntax::Attribute)) return all;
  for (const At each : resolve(code, at).bindings) all.push_back(value_of(code, each));
  if (!at.is(Syntax::Attribute)) return all;
  for (const At callee : code.named_near(at.file, "add_argument"_name)) {
    if (option_defined_by(code.parent(callee)) == at->name)
      all.push_back(keyword_of(code.parent(callee), "default"));
  }
  return all;
}

bool draws_on_disorder(Codebase& code, At start) {
  std::vector<At> pending{start};
  FlatSet<At> seen;
  bool found = false;
  while (!pending.empty() && !found) {
    const At at = pending.back();
    pending.pop_back();
    if (!at || !seen.insert(at)) continue;
    walk(*at.node, [&](const Node& node) {
      found = found || is_out_of_order(code, at(node));
      append(pending, sources_of(code, at(node)));
      return !found && !(node.is(Syntax::Call) && node[0].name == "sorted");
    });
  }
  return found;
}

// What is stored under the key that the string spells.
At value_set_at(Codebase& code, At key) {
  const At above = code.parent(key);
  if (above.is(Syntax::Call)) return above[0]->name == "setdefault" ? above[2] : At();
  const At statement = code.parent(above);
  return statement.is(Syntax::Assign) && code.is_target(above) ? statement(statement->back())
                                                               : At();
}

}  // namespace

bool may_set_out_of_order(const Workbench& bench, FileId file, Name variable) {
  Codebase code(bench.project);
  return any_of(code.named_near(file, variable),
                [&](At key) { return draws_on_disorder(code, value_set_at(code, key)); });
}

bool is_only_set_plainly(const Workbench& bench, FileId file, Name variable) {
  Codebase code(bench.project);
  return !any_of(code.files_with(variable.text()), [&](FileId other) {
    return code.run_together(file, other) &&
           bench.project.answer(is_changed_otherwise_in, other, variable);
  });
}

}  // namespace npulint
