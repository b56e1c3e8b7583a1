#include "rule/guards.h"

#include "base/algorithm.h"
#include "project/optional_imports.h"
#include "semantic/bindings.h"

namespace npulint {
namespace {

bool stops(const Node& block) {
  const Node& last = block.back();
  const bool exits = last.is(Syntax::Expression) && last[0].is(Syntax::Call) &&
                     last[0][0].name.text().ends_with("exit");
  return block.is(Syntax::Block) && (last.is(Syntax::Raise) || exits);
}

bool returns(const Node& block) { return block.back().is(Syntax::Return); }

// Whether the name stands for something else that works, once its import has failed.
bool is_replaced(const Project& project, FileId file, Name name) {
  bool found = false;
  walk(project.tree(file).root, [&](const Node& node) {
    found = found || (node.is(Syntax::Try) && has_stand_in(node, name));
    return holds_statements(node);
  });
  return found;
}

}  // namespace

// A test of the device or of what is installed is taken to be there for this very case.
bool Guards::may_give(Place test, bool truth) {
  const auto& answers =
      answers_.get(test.file, [&] { return answers_in(project_, test.file, build_, under_shim_); });
  const Answer* answer = answers.find(test);
  if (!answer) return false;
  return answer->truth == Tri::Unknown ? answer->topics.has_any({Topic::Device, Topic::Import})
                                       : answer->truth == tri(truth);
}

// `inner` is the child of `node` that the path goes on to, and `outer` its parent.
bool Guards::turns_away(FileId file, const Node& outer, const Node& node, const Node* inner) {
  if (node.is(Syntax::Try))
    return inner == &node[0] &&
           any_of(node[1], [](const Node& handler) { return !stops(handler[2]); });
  if (node.is(Syntax::Conditional))
    return inner != &node[1] && may_give({file, node[1].span}, inner != &node[0]);
  if (node.is(Syntax::If) && inner != &node[0]) {
    const bool is_first = inner == &node[1];
    const Node& other = is_first ? node[2] : node[1];
    return may_give({file, node[0].span}, !is_first) &&
           !stops(other || !returns(node[1]) ? other : outer);
  }
  return node.is(Syntax::Block) && any_of(node, [&](const Node& earlier) {
           return &earlier < inner && earlier.is(Syntax::If) && returns(earlier[1]) &&
                  may_give({file, earlier[0].span}, true);
         });
}

bool Guards::have_way_around(FileId file, const std::vector<const Node*>& path) {
  for (std::size_t depth = 0; depth + 1 < path.size(); ++depth) {
    if (turns_away(file, depth > 0 ? *path[depth - 1] : kEmptyNode, *path[depth], path[depth + 1]))
      return true;
  }
  return !path.empty() && project_.answer(is_replaced, file, root_name(*path.back()).name);
}

}  // namespace npulint
