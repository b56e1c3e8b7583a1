#include "base/text.h"
#include "fix/porting.h"
#include "knowledge/porting.h"
#include "project/modules.h"
#include "rule/cuda.h"
#include "rule/rule.h"

namespace npulint {
namespace {

// Whether the project imports the file, and only ever inside a function, a test or a `try`.
bool is_imported_only_on_demand(const Project& project, FileId file) {
  const std::string_view stem = after_last(before_last(project.path(file), '.'), '/');
  const auto imports_plainly = [&](FileId importer) {
    return any_of(project.tree(importer).root, [&](const Node& statement) {
      const bool is_import = statement.is(Syntax::Import) || statement.is(Syntax::ImportFrom);
      const auto names_it = [&](std::string_view module) {
        const auto found = find_module(project, importer, module);
        return found && found->file == file;
      };
      const bool is_from = statement.is(Syntax::ImportFrom);
      return is_import && ((is_from && names_it(statement.name.text())) ||
                           any_of(statement, [&](const Node& alias) {
                             return after_last(alias.name.text(), '.') == stem ||
                                    (!is_from && names_it(alias.name.text()));
                           }));
    });
  };
  return !project.importers(file).empty() && !any_of(project.importers(file), imports_plainly);
}

void report(Context& cx, const Site& site, const Package& package, Severity severity,
            Hazards hazards) {
  const auto say = [&](Chips chips, Severity level, std::string_view message) {
    cx.report(site, level, message)
        .is(hazards)
        .with("name", package.name)
        .with("replacement", package.replacement)
        .where({chips, {package.evidence}});
  };
  if (package.status == "cuda-only")
    say(kAllChips, severity,
        package.replacement.empty() ? "dep.cuda-only" : "dep.cuda-only-replaced");
  if (package.status == "partial")
    say(kAllChips, std::min(severity, Severity::Warning), "dep.partial");
  if (package.status != "replaced") return;
  // The import is the same, so it is right wherever Ascend's build may be the one installed.
  const Chips served = package.chips == 0 ? kAllChips : package.chips;
  say(served, Severity::Note, "dep.needs-ascend-build");
  say(kAllChips & ~served, std::min(severity, Severity::Warning), "dep.no-build-for-chip");
}

// Code that knows the NPU leads here by default, as when a port has rewritten the test that kept
// all but NVIDIA's cards away.
bool is_opened_for_npu(const Context& cx) {
  for (const Caller* caller = cx.whole_way(); caller && caller->outer; caller = caller->outer)
    if (looks_for_npu(cx, caller->place)) return true;
  return false;
}

void check_import(const Imported& imported, Context& cx) {
  const auto package = find_package(imported.name);
  if (!package) return;
  const FileId file = imported.site.place.file;
  const auto is_for_checkers = [&](const Node* node) {
    return node->is(Syntax::If) &&
           cx.project().summary(file).original_name((*node)[0]) == "TYPE_CHECKING";
  };
  if (any_of(path_to(cx.project(), imported.site.place), is_for_checkers)) return;
  const bool is_optional =
      (cx.now().function && !cx.started(Start::AtTopLevel) && !is_opened_for_npu(cx)) ||
      is_imported_only_on_demand(cx.project(), file);
  report(cx, imported.site, *package, is_optional ? Severity::Note : Severity::Warning,
         {Hazard::Import, Hazard::Unconditional});
}

void check_call(const LibraryCall& event, Context& cx) {
  const Call& call = event.call;
  const auto asks = [&](std::string_view keyword) {
    return call.arguments.keyword(keyword).integer() == 1;
  };
  const std::string_view optimizer = call.arguments.keyword("optim").text().text();
  const bool quantises = call.api.text().starts_with("transformers.") &&
                         (asks("load_in_8bit") || asks("load_in_4bit") ||
                          optimizer.starts_with("paged_") || contains(optimizer, "_bnb_"));
  const auto package = find_package(quantises ? "bitsandbytes"_name : call.api);
  const bool is_member = package && contains(package->name, ".") &&
                         !cx.project()
                              .summary(cx.checked_file())
                              .binders.contains(Name(after_last(package->name, '.')));
  if (package && (quantises || is_member))
    report(cx, call.site, *package, Severity::Warning, Hazard::Guarded);
}

// The import may fail, but the program then refuses to go on.
void check_refusal(const CudaAbsent& absent, Context& cx) {
  if (absent.result != CudaAbsent::Result::Refuses || !is_import(cx, absent.question)) return;
  for (const Node* node : path_to(cx.project(), absent.question)) {
    const bool is_named = node->is(Syntax::Import) || node->is(Syntax::ImportFrom);
    const Name module = node->is(Syntax::Import) ? (*node)[0].name : node->name;
    if (const auto package = is_named ? find_package(module.text()) : std::nullopt)
      report(cx, absent.site, *package,
             cx.started(Start::AtTopLevel) ? Severity::Warning : Severity::Note, Hazard::Guarded);
  }
}

// Python reports the requirements.
const Rule kRule("dep-cuda-package", check_refusal, check_import, check_call);

}  // namespace
}  // namespace npulint
