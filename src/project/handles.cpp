#include "project/handles.h"

#include "base/algorithm.h"
#include "base/text.h"
#include "project/modules.h"
#include "semantic/bindings.h"

namespace npulint {
namespace {

constexpr int kLongestReexport = 3;

// With those of what the file assigns to the names in it.
std::vector<Name> strings_in(const Node& root, const Node& call) {
  std::vector<Name> found;
  NameSet names;
  const auto collect = [&](const Node& part) {
    if (part.is(Syntax::String)) found.push_back(part.name);
    return true;
  };
  walk(call, [&](const Node& part) {
    if (part.is(Syntax::Identifier) && names.insert(part.name)) {
      for (const Node* definition : definitions_of(root, part)) walk(definition->back(), collect);
    }
    return collect(part);
  });
  return found;
}

bool is_loader(const Summary& summary, const Node& node) {
  const std::string_view callee =
      node.is(Syntax::Call) ? summary.original_name(node[0]).text() : "";
  return has_word(callee, "load") || has_word(callee, "plugin") || has_word(callee, "import");
}

bool has_inline_cuda(const Summary& summary, const Node& call) {
  const Node* given = call[3].is(Syntax::Keyword) ? &kEmptyNode : &call[3];
  for (const Node& argument : call) {
    if (argument.is(Syntax::Keyword) && argument.name == "cuda_sources") given = &argument[0];
  }
  return summary.original_name(call[0]) == "load_inline" && *given && given->name != "None";
}

const Node* loader_in_function(const Summary& summary, const Node& root, std::string_view name) {
  const Node* loader = nullptr;
  walk(root, [&](const Node& node) {
    if (node.is(Syntax::Function) && node.name == name) {
      walk(node.body(), [&](const Node& part) {
        if (is_loader(summary, part)) loader = &part;
        return true;
      });
    }
    return holds_statements(node);
  });
  return loader;
}

// The name is assigned what is loaded, or is a function that loads it, or is assigned its result.
const Node* loader_of(const Summary& summary, const Node& root, std::string_view dotted) {
  const Node* loader = nullptr;
  std::string_view function = dotted;
  walk(root, [&](const Node& node) {
    if (node.is(Syntax::Assign) && node.back().is(Syntax::Call) && dotted_text(node[0]) == dotted) {
      if (is_loader(summary, node.back()))
        loader = &node.back();
      else if (node.back()[0].is(Syntax::Identifier))
        function = node.back()[0].name.text();
    }
    return holds_statements(node);
  });
  if (!loader && function != dotted) loader = loader_in_function(summary, root, function);
  return loader ? loader : loader_in_function(summary, root, dotted);
}

bool has_call(const Node& node) { return node.is(Syntax::Call) || any_of(node, has_call); }

// Whoever imports the name then depends on no more of the file than gives it a value.
const Node* loader_of_global(const Project& project, FileId file, Name name) {
  const Summary& summary = project.summary(file);
  const auto anywhere = [&] { return loader_of(summary, project.tree(file).root, name.text()); };
  if (summary.rebound.contains(name)) return anywhere();
  const auto* binders = summary.binders.find(name);
  if (!binders) return nullptr;
  const Node* loader = nullptr;
  for (const std::uint32_t index : *binders) {
    const Node& statement = project.statement(file, index);
    // What is assigned may come from a function that loads it.
    if (!statement.is(Syntax::Function) && !statement.is(Syntax::Class) && has_call(statement))
      return anywhere();
    if (const Node* found = loader_of(summary, statement, name.text())) loader = found;
  }
  return loader;
}

}  // namespace

std::optional<Handle> built_as(const Project& project, std::string_view module) {
  const auto names_it = [&](const Node& node) {
    return node.is(Syntax::String) && after_last(node.name.text(), '.') == after_last(module, '.');
  };
  const auto is_given_it = [&](const Node& given) {
    return names_it(given.is(Syntax::Keyword) ? given[0] : given);
  };
  std::optional<Handle> found;
  for (const std::string_view builder : {"CUDAExtension", "CppExtension", "NpuExtension"}) {
    for (const FileId file : project.mentioning(builder)) {
      if (!project.summary(file).refers_to(Name(builder))) continue;
      const Node& root = project.tree(file).root;
      walk(root, [&](const Node& node) {
        if (node.is(Syntax::Assign) && names_it(node.back()) && !found)
          found = Handle{std::string(module), {}, file};
        if (node.is(Syntax::Call) && node[0].name != "setup" && any_of(node, is_given_it))
          found = Handle{std::string(module), strings_in(kEmptyNode, node), file};
        return true;
      });
    }
  }
  return found;
}

std::optional<Handle> find_handle(const Project& project, FileId file, const std::string& dotted,
                                  int depth) {
  const Summary& summary = project.summary(file);
  const Node* loader = depth == 0 ? loader_of(summary, project.tree(file).root, dotted)
                                  : loader_of_global(project, file, Name(dotted));
  if (loader)
    return Handle{
        {}, strings_in(project.tree(file).root, *loader), file, has_inline_cuda(summary, *loader)};

  const std::string_view head = before_first(dotted, '.');
  for (const Import& import : summary.imports) {
    if (import.bound != head) continue;
    const auto& source = project.module_named(file, import.module);
    const bool is_python = source && source->file != kNoFile;
    if (is_python && !import.member.empty() && dotted == head && depth < kLongestReexport) {
      if (auto inner = find_handle(project, source->file, import.member.str(), depth + 1))
        return inner;
      if (find_submodule(project, *source, import.member.text()).value_or(Module()).file != kNoFile)
        continue;
    }
    const Name imported = import.member.empty() ? import.module : import.member;
    const std::string module(dotted == head ? imported.text() : dotted);
    if (is_python && import.member.empty() && dotted == head) continue;
    return built_as(project, module).value_or(Handle{module});
  }
  return std::nullopt;
}

int fit(const Project& project, const Handle& handle, const Export& candidate) {
  const std::string_view path = project.path(candidate.place.file);
  const auto says = [&](FunctionRef<bool(std::string_view)> test) {
    return any_of(handle.strings, [&](Name text) { return !text.empty() && test(text.text()); });
  };
  if (!candidate.space.empty())
    return candidate.space == after_last(handle.module, '.') ||
                   includes(handle.strings, candidate.space)
               ? 5
               : 0;
  if (says([&](std::string_view text) {
        return contains(text, "/") &&
               path.ends_with(text.starts_with("./") ? text.substr(2) : text);
      }))
    return 4;
  const bool is_below =
      handle.file != kNoFile && path.starts_with(before_last(project.path(handle.file), '/'));
  if (says([&](std::string_view text) { return after_last(text, '/') == after_last(path, '/'); }))
    return is_below ? 3 : 2;
  const bool lists_others =
      says([](std::string_view text) { return is_native_path(text) && !contains(text, "*"); });
  const bool is_built = !handle.module.empty() && is_below;
  const bool is_asked_for = handle.module.empty() && says([&](std::string_view text) {
                              return candidate.name == text || built_as(project, text);
                            });
  return !lists_others && (is_built || is_asked_for) ? 1 : 0;
}

}  // namespace npulint
