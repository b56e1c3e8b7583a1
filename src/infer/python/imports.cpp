// Imported files are run lazily, a top-level statement at a time, for just the names asked of them.

#include "base/scoped.h"
#include "base/text.h"
#include "infer/python/interpreter.h"
#include "infer/python/models.h"
#include "infer/value/device.h"
#include "project/modules.h"
#include "semantic/bindings.h"

namespace npulint {
namespace {

constexpr int kDeepestImport = 220;
// A dotted name that is new has to be interned, and stays in memory.
constexpr std::uint64_t kStepsToNameMember = 20;

Object& scope_of(Machine& m, const Module& module) {
  return m.file_scope(Name(module.stem), module.file);
}

Module module_of_scope(const Object& scope) { return {scope.type.str(), scope.site.place.file}; }

// Large packages list their exports there, and load them lazily at run time.
bool imports_for_type_checking(const Summary& summary, const Node& statement) {
  return statement.is(Syntax::If) && statement[0].count <= 2 &&
         (summary.original_name(statement[0]) == "TYPE_CHECKING" ||
          summary.original_name(statement[0][0]) == "TYPE_CHECKING");
}

// Such a statement gives the same for one name as it would for all.
bool only_imports(const Node& statement) {
  switch (statement.kind) {
    case Syntax::Block: return all_of(statement, only_imports);
    case Syntax::If: return only_imports(statement[1]) && only_imports(statement[2]);
    default: return !statement || statement.is(Syntax::ImportFrom);
  }
}

void run_statement(Machine& m, Object& module, std::uint32_t index, Name wanted) {
  const FileId file = module.site.place.file;
  const Node& statement = m.project.statement(file, index);
  const bool by_name =
      only_imports(statement) || imports_for_type_checking(m.project.summary(file), statement);
  if (!by_name) wanted = {};
  if (m.is_nested_beyond(kDeepestImport) || !m.imported.insert({&statement, wanted})) return;
  as_top_level(m, module, index, [&] {
    m.frame->wanted = wanted;
    m.outside_time([&] { execute(m, statement); });
  });
}

Value library_named(Machine& m, std::string_view dotted, const Node& node) {
  const std::vector<std::string_view> parts = split(dotted, '.');
  Value module = Value::library(Name(parts[0]));
  for (const std::string_view part : std::span(parts).subspan(1)) {
    module = get_attribute(m, module, Name(part), node);
  }
  return module;
}

Value import_module(Machine& m, Name dotted, const Node& node) {
  if (const auto& module = m.project.module_named(m.frame->file, dotted))
    return Value::of(&scope_of(m, *module));
  return dotted.text().starts_with('.') ? Value() : library_named(m, dotted.text(), node);
}

// A lazy module makes its attributes in a `__getattr__` of its own.
Value made_on_demand(Machine& m, Object& module, Name name) {
  const bool is_special = name.text().starts_with("__");
  const Value maker = is_special ? Value() : load_global(m, module, "__getattr__"_name);
  if (!maker.object()) return {};
  const Scoped quietly(m.now.quiet, true);
  return call(
      m, maker,
      {.arguments = {{Value::string(name)}}, .site = {module.site.place, m.now.callers, m.entry}});
}

// `import a.b` binds `a`, and must find the same `a` that has a `b`.
Value import_top(Machine& m, Name dotted, const Node& node) {
  const Name top = package_of(dotted);
  return m.project.module_named(m.frame->file, dotted) ? import_module(m, top, node)
                                                       : Value::library(top);
}

bool is_exported(Machine& m, Object& module, Name name) {
  const Value listed = load_global(m, module, "__all__"_name);
  const Object* list = listed.object();
  const Sequence* names = list ? (*list)[kItems].tuple() : listed.tuple();
  if (!names || names->open) return !name.text().starts_with('_');
  return any_of(names->items,
                [&](const Value& each) { return !each.is(Kind::String) || each.text() == name; });
}

Value through_star_imports(Machine& m, Object& module, Name name) {
  const FileId file = module.site.place.file;
  if (includes(m.searching, std::pair(file, name)) || m.is_nested_beyond(kDeepestImport))
    return Value::unbound();
  const FlatSet<FileId> exporters = m.project.exporters(file, name.text());
  if (exporters.empty()) return Value::unbound();
  m.searching.emplace_back(file, name);
  const Scoped deeper(m.nesting, m.nesting + 2);
  m.other_work += m.project.summary(file).imports.size();

  Value found = Value::unbound();
  for (const Import& import : m.project.summary(file).imports) {
    if (import.member != "*") continue;
    Value next = Value::unbound();
    if (const auto& source = m.project.module_named(file, import.module)) {
      if (!exporters.contains(source->file)) continue;
      Object& scope = scope_of(m, *source);
      next = load_global(m, scope, name);
      if (!next.is(Kind::Unbound) && !is_exported(m, scope, name)) continue;
    } else {
      m.other_work += kStepsToNameMember;
      next = star_import_from_library(import.module, name);
    }
    if (!next.is(Kind::Unbound)) found = next;
  }
  m.searching.pop_back();
  return found;
}

void announce_import(Machine& m, const Node& statement, const Node& alias) {
  const bool is_from = statement.is(Syntax::ImportFrom);
  const Name module = is_from ? statement.name : alias.name;
  if (!m.is_reporting() || module.text().starts_with('.') ||
      find_module(m.project, m.checked, module.text()))
    return;
  const std::string name = is_from ? module.str() + '.' + alias.name.str() : module.str();
  m.emit(Imported{m.site(statement), statement, alias, name});
}

// An import statement of another file runs once for each name that is asked of it.
bool is_wanted(Machine& m, Name name) {
  if (!m.frame->wanted.empty()) return name == m.frame->wanted;
  const Summary& summary = m.summary();
  return m.frame->is_importing() || summary.loaded.contains(name);
}

}  // namespace

// What it gives must not depend on who asked first, nor the asker on whether it had to run.
void as_top_level(Machine& m, Object& module, std::uint32_t index, FunctionRef<void()> body) {
  const std::uint64_t started = m.steps;
  Frame frame{.scope = &module,
              .file = module.site.place.file,
              .budget = {started, Budget::kOfImport},
              .statement = index};
  const Scoped in_module(m.frame, &frame);
  const Scoped on_its_own(m.entry, static_cast<const Entry*>(&m.entries.front()));
  const Scoped quietly(m.now, {.quiet = true});
  const Scoped own_yield(m.last_yield, std::optional<Situation>());
  const Scoped alive(m.alive, true);
  const Scoped tally(static_cast<Tally&>(m), static_cast<Tally>(m));
  const Scoped unjournalled(m.journal, static_cast<Journal*>(nullptr));
  body();
  m.other_work += m.steps - started;
}

Value import_by_name(Machine& m, std::string_view dotted) {
  if (const auto module = find_module(m.project, m.frame->file, dotted))
    return Value::of(&scope_of(m, *module));
  return dotted.empty() || dotted.starts_with('.') ? Value() : library_named(m, dotted, kEmptyNode);
}

Object& module_scope(Machine& m, FileId file) { return scope_of(m, module_of(m.project, file)); }

Value load_global(Machine& m, Object& module, Name name) {
  const FileId file = module.site.place.file;
  m.note({&module, name});
  if (file == kNoFile) return m.load(module, name);
  const std::uint32_t reader = m.frame->file == file ? m.frame->statement : UINT32_MAX;
  if (reader == UINT32_MAX && m.settled.contains({&module, name})) return m.load(module, name);
  const Summary& summary = m.project.summary(file);
  const auto* binders = summary.binders.find(name);
  if (file != m.checked && binders) {
    m.other_work += binders->size() / 4;
    // A statement sees only what stands above it.
    for (const std::uint32_t index : *binders) {
      if (index < reader) {
        run_statement(m, module, index, name);
      } else if (index > reader && m.imported.contains({&m.project.statement(file, index), {}}) &&
                 module[name].is_constant()) {
        return {};
      }
    }
  }
  const Value value = m.load(module, name);
  if (file != m.checked && !summary.has_star_import && !m.is_importing() &&
      m.nesting < kDeepestImport)
    m.settled.insert({&module, name});
  if (!value.is(Kind::Unbound) || !summary.has_star_import || m.unexported.contains({file, name}))
    return value;
  const Value found = [&] {
    // It is kept for all later paths, whatever settings this one needs.
    const Scoped as_stored(m.now.world, World::Usual);
    return with_guess(m, name, through_star_imports(m, module, name));
  }();
  if (found.is(Kind::Unbound)) {
    if (m.searching.empty()) m.unexported.insert({file, name});
    return found;
  }
  m.heap.expose(found);
  m.outside_time([&] { m.store(module, name, found); });
  return m.load(module, name);
}

Value module_attribute(Machine& m, Object& module, Name name) {
  const Value value = load_global(m, module, name);
  if (value.is(Kind::Unbound) || value.is(Kind::Unknown)) {
    if (const auto submodule = find_submodule(m.project, module_of_scope(module), name.text()))
      return Value::of(&scope_of(m, *submodule));
  }
  if (name == "__dict__") return Value::of(&module);
  return value.is(Kind::Unbound) ? made_on_demand(m, module, name)
                                 : as_seen_later(m, module, name, value);
}

bool imports_only_others(const Machine& m, const Node& part) {
  if (m.frame->wanted.empty()) return false;
  bool has_imports = false;
  bool has_wanted = false;
  walk(part, [&](const Node& node) {
    if (!node.is(Syntax::Import) && !node.is(Syntax::ImportFrom))
      return !has_wanted && holds_statements(node);
    has_imports = true;
    has_wanted = has_wanted || any_of(node, [&](const Node& alias) {
                   return bound_name(node, alias) == m.frame->wanted;
                 });
    return false;
  });
  return has_imports && !has_wanted;
}

void execute_import(Machine& m, const Node& node) {
  const auto binds_wanted = [&](const Node& alias) {
    return bound_name(node, alias) == m.frame->wanted;
  };
  if (!m.frame->wanted.empty() && !any_of(node, binds_wanted)) return;
  const Value source = node.is(Syntax::ImportFrom) ? import_module(m, node.name, node) : Value();
  for (const Node& alias : node) {
    if (m.frame->file == m.checked) announce_import(m, node, alias);
    // A name that torch_npu lacks raises even if nothing reads it.
    const bool is_checked = m.frame->file == m.checked && node.name.text().starts_with("torch_npu");
    if (alias.name == "*" || !(is_checked || is_wanted(m, bound_name(node, alias)))) continue;
    Value value;
    if (node.is(Syntax::ImportFrom)) {
      value = get_attribute(m, source, alias.name, alias);
    } else {
      value = alias[0] ? import_module(m, alias.name, node) : import_top(m, alias.name, node);
    }
    store_name(m, bound_name(node, alias), value);
  }
}

}  // namespace npulint
