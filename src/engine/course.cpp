#include "engine/course.h"

#include "base/algorithm.h"
#include "base/text.h"
#include "infer/run.h"
#include "project/passages.h"
#include "project/programs.h"

namespace npulint {
namespace {

std::vector<std::string> packages_of(const Project& project, FileId script) {
  std::vector<std::string> packages;
  const auto add = [&](FileId file, Name module) {
    if (!module.text().starts_with('.') && !project.module_named(file, module))
      add_once(packages, std::string(before_first(module.text(), '.')));
  };
  const FlatSet<FileId> files = files_run_by(project, script);
  for (const FileId file : std::set(files.begin(), files.end())) {
    for (const Node& statement : project.tree(file).root) {
      if (statement.is(Syntax::ImportFrom)) add(file, statement.name);
      if (statement.is(Syntax::Import))
        for (const Node& alias : statement) add(file, alias.name);
    }
  }
  return packages;
}

}  // namespace

Course course_of(const Runs& runs, FileId script) {
  const Project& project = runs.project();
  Machine m(project, script, [](Event /*event*/) {});
  m.shim = runs.options().shim;
  m.build = runs.options().build;
  if (includes(runs.options().entries, project.path(script)) && !project.launches(script).empty())
    m.launch = &project.launches(script).front();
  FlatSet<Place> met;
  m.tracer = [&](Place statement) {
    if (!is_outside(statement.file)) met.insert(statement);
  };
  run_top_level(m);

  Course course{{met.begin(), met.end()}, packages_of(project, script)};
  std::erase_if(course.statements, [&](Place each) {
    const Node& node = node_at(project, each);
    return node.is(Syntax::Function) || node.is(Syntax::Class);
  });
  return course;
}

}  // namespace npulint
