#include "fix/imports.h"

#include "base/algorithm.h"
#include "base/text.h"
#include "flow/origin.h"
#include "project/modules.h"
#include "project/passages.h"
#include "semantic/bindings.h"

namespace npulint {
namespace {

bool is_import(const Node& node) { return node.is(Syntax::Import) || node.is(Syntax::ImportFrom); }

// Whether the test holds for a node that runs with the statement, and not only once it is called.
template <class Test>
bool runs(const Node& statement, const Test& test) {
  bool found = false;
  walk(statement, [&](const Node& node) {
    found = found || test(node);
    if (node.is(Syntax::Function)) found = found || runs(node[0], test) || runs(node[1], test);
    return !found && !node.is(Syntax::Function) &&
           !(node.is(Syntax::If) && node[0].name == "TYPE_CHECKING");
  });
  return found;
}

bool sets_up(const Node& statement) {
  return runs(statement, [](const Node& node) {
    const auto is_environment = [](const Node& owner) { return owner.name == "environ"; };
    if (node.is(Syntax::Assign)) return node[0].is(Syntax::Subscript) && is_environment(node[0][0]);
    return node.is(Syntax::Call) && (is_one_of(node[0].name.text(), {"putenv", "load_dotenv"}) ||
                                     dotted_text(node[0][0]) == "sys.path" ||
                                     (is_environment(node[0][0]) && node[0].name != "get"));
  });
}

std::optional<Module> module_called(const Project& project, FileId from, Name dotted) {
  return find_module(project, from, dotted.text());
}

// Looks through a statement, and through the top levels of the project's files that it imports.
class Loading {
 public:
  using Test = bool (*)(const Node&);
  Loading(const Project& project, Test test) : project_(project), test_(test) {}

  bool finds_in(FileId file, const Node& statement) {
    return runs(statement, [&](const Node& node) {
      if (test_(node)) return true;
      const auto leads_there = [&](std::string_view dotted) {
        return finds_in_module(file, dotted);
      };
      if (node.is(Syntax::Import))
        return any_of(node, [&](const Node& alias) { return leads_there(alias.name.text()); });
      if (!node.is(Syntax::ImportFrom)) return false;
      if (leads_there(node.name.text())) return true;
      const std::optional<Module>& package = project_.module_named(file, node.name);
      return package && any_of(node, [&](const Node& alias) {
               return finds_in(find_submodule(project_, *package, alias.name.text()));
             });
    });
  }

 private:
  bool finds_in_module(FileId from, std::string_view dotted) {
    const std::string_view package = before_last(dotted, '.');
    if (!package.empty() && !package.ends_with('.') && finds_in_module(from, package)) return true;
    return finds_in(project_.answer(module_called, from, Name(dotted)));
  }

  bool finds_in(const std::optional<Module>& module) {
    // Behind so many files, any package has it.
    constexpr std::size_t kMostFiles = 16;
    if (!module || module->file == kNoFile || !seen_.insert(module->file)) return false;
    return seen_.size() > kMostFiles || finds_in(module->file, project_.tree(module->file).root);
  }

  const Project& project_;
  Test test_;
  FlatSet<FileId> seen_;
};

bool imports_torch(const Node& node) {
  const auto is_torch = [](const Node& named) { return is_built_on_torch(named.name.text()); };
  return node.is(Syntax::ImportFrom) ? is_torch(node)
                                     : node.is(Syntax::Import) && any_of(node, is_torch);
}

// `from torch import zeros` keeps the function as it is then. A module or class is patched in
// place.
bool needs_shim_first(const Node& node) {
  if (node.is(Syntax::ImportFrom) && node.name.text().starts_with("torch"))
    return contains(node.name.text(), "cuda") ||
           (node.name == "torch" && any_of(node, [](const Node& alias) {
              return !is_one_of(alias.name.text(),
                                {"nn", "optim", "Tensor", "distributed", "utils"});
            }));
  const bool is_text = node.is(Syntax::String) && before_first(node.name.text(), ':') == "cuda";
  return is_text || (node.is(Syntax::Attribute) && node.name == "cuda");
}

class Placer {
 public:
  Placer(const Project& project, FileId file, std::string_view lines)
      : project_(project), file_(file), lines_(lines) {}

  Edits edits() && {
    const Node& root = project_.tree(file_).root;
    if (!place_in(root)) {
      walk(root,
           [&](const Node& node) { return !node.is(Syntax::Function) || !place_in(node.body()); });
    }
    if (edits_.empty())
      edits_.push_back(
          insert_lines(project_, file_, set_up_above(project_, file_, UINT32_MAX).end, lines_));
    return std::move(edits_);
  }

 private:
  bool loads_torch(const Node& statement) const {
    return Loading(project_, imports_torch).finds_in(file_, statement);
  }
  bool must_wait(const Node& statement) const {
    return Loading(project_, needs_shim_first).finds_in(file_, statement);
  }

  // Whether every way through the block has the lines by then.
  bool place_in(const Node& block) {
    for (const Node& statement : block) {
      if (statement.is(Syntax::Function) || !loads_torch(statement)) continue;
      const bool may_be_skipped = statement.is(Syntax::If);
      if (!may_be_skipped && !sets_up(statement)) return place_from(block, &statement);
      for (const Node& part : statement)
        if (part.is(Syntax::Block) && place_in(part) && !may_be_skipped) return true;
    }
    return false;
  }

  bool place_from(const Node& block, const Node* first) {
    const Node* last = nullptr;
    for (const Node* next = first; next != block.end() && !must_wait(*next); ++next) {
      const bool is_plain =
          next->is(Syntax::Import) && next == (last ? last + 1 : first) &&
          all_of(*next, [](const Node& alias) { return alias.name.text().starts_with("torch"); });
      if (is_plain || sets_up(*next)) last = next;
      const bool acts = runs(*next, [](const Node& node) { return node.is(Syntax::Call); });
      if (acts && last != next && !next->is(Syntax::Assign)) break;
      // What is called there may use the device.
      if (acts && last != next && runs(*next, [](const Node& node) {
            return node.is(Syntax::Call) && node[0].is(Syntax::Identifier);
          }))
        break;
    }
    Edits made = last ? add_statement_after(project_, {file_, last->span}, lines_) : Edits();
    if (made.empty()) made = add_statement_before(project_, {file_, first->span}, lines_);
    append(edits_, made);
    return !made.empty();
  }

  const Project& project_;
  FileId file_;
  std::string_view lines_;
  Edits edits_;
};

}  // namespace

SetUp set_up_above(const Project& project, FileId file, std::uint32_t offset) {
  const std::string_view text = project.text(file);
  const Node& root = project.tree(file).root;
  SetUp found{root[0] ? start_of_line(text, root[0].span.begin) : 0};
  bool has_torch = false;
  for (const Node& statement : root) {
    const std::size_t end = std::min(text.find('\n', statement.span.end - 1), text.size() - 1) + 1;
    const bool defines = statement.is(Syntax::Function) || statement.is(Syntax::Class);
    if (end > offset || (defines && has_torch)) break;
    has_torch = has_torch || (!statement.is(Syntax::If) &&
                              Loading(project, imports_torch).finds_in(file, statement));
    const bool is_preamble = (statement.is(Syntax::Pass) || is_prose(statement)) &&
                             found.end >= start_of_line(text, statement.span.begin);
    const bool is_future = project.text({file, statement.span}).starts_with("from __future__");
    if (is_preamble || is_future ||
        (!defines && (sets_up(statement) || runs(statement, is_import))))
      found = {static_cast<std::uint32_t>(end), has_torch};
  }
  return found;
}

Edits add_when_torch_loads(const Project& project, FileId file, std::string_view lines) {
  return Placer(project, file, lines).edits();
}

std::string optional_imports(std::string_view lines) {
  return "try:\n" + indented(lines, "    ") + "except ImportError:\n    pass\n";
}

std::optional<Edits> import_torch(const Project& project, Place user) {
  const auto binds_it = [&](const Node* node) {
    return node->is(Syntax::Function) && includes(names_bound(node->body()), "torch"_name);
  };
  if (project.summary(user.file).binders.contains("torch"_name) ||
      any_of(path_to(project, user), binds_it))
    return Edits();
  const SetUp set_up = set_up_above(project, user.file, user.span.begin);
  if (!set_up.has_loaded_torch) return std::nullopt;
  return Edits{insert_lines(project, user.file, set_up.end, "import torch\n")};
}

}  // namespace npulint
