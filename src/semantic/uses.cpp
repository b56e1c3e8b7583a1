#include "semantic/uses.h"

#include "base/algorithm.h"
#include "base/scoped.h"
#include "base/text.h"
#include "knowledge/api.h"
#include "semantic/bindings.h"

namespace npulint {
namespace {

bool is_mutator(Name method) {
  return is_one_of(method.text(), {"append", "extend", "insert", "update", "setdefault", "pop",
                                   "add", "remove", "clear"});
}

bool is_set_up(Name method) {
  return contains(method.text(), "init") || contains(method.text(), "reset");
}

class Collector {
 public:
  explicit Collector(Summary& summary) : summary_(summary) {
    for (const Import& import : summary.imports) {
      imported_.insert(import.bound);
      if (in_group("installed", import.module)) libraries_.insert(import.bound);
    }
  }

  void visit(const Node& node) {
    switch (node.kind) {
      case Syntax::Identifier: return visit_name(node);
      case Syntax::String: return visit_string(node);
      case Syntax::Attribute: return visit_attribute(node);
      case Syntax::Call: return visit_call(node);
      case Syntax::Class: return visit_class(node);
      case Syntax::Function: return visit_function(node);
      case Syntax::Damaged: return visit_damage(node);
      case Syntax::Assign: return visit_assignment(node, node.count - 1);
      case Syntax::Annotated:
      case Syntax::For: return visit_assignment(node, 1);
      case Syntax::Augmented: visit(node[0]); return visit_assignment(node, 1);
      case Syntax::Global:
        for (const Node& name : node) summary_.rebound.insert(name.name);
        return;
      case Syntax::Alias: return;
      case Syntax::Yield:
        summary_.generators.insert(at_.function);
        return visit_all(node.children());
      case Syntax::Lambda: {
        const Scoped inside(at_.function, &node);
        return visit_all(node.children());
      }
      default: return visit_all(node.children());
    }
  }

 private:
  struct Position {
    std::size_t owner = SIZE_MAX;  // the enclosing class
    Name self;
    Name method;
    const Node* function = nullptr;  // the innermost
    bool in_class_body = false;
    bool in_function = false;
    bool describes = false;
    bool initialises = false;  // inside a call such as `init.zeros_(...)`, in a set-up method
  };

  ClassSummary* owner() {
    return at_.owner < summary_.classes.size() ? &summary_.classes[at_.owner] : nullptr;
  }

  bool is_self(const Node& node) const {
    return node.is(Syntax::Identifier) && node.name == at_.self;
  }

  void visit_all(std::span<const Node> nodes) {
    for (const Node& node : nodes) visit(node);
  }

  void visit_name(const Node& node) {
    summary_.loaded.insert(node.name);
    if (is_self(node)) owner()->hands_out_self = true;
  }

  void visit_string(const Node& node) {
    // Text with spaces is a sentence, and not a path to an attribute.
    if (at_.describes || contains(node.name.text(), " ")) return;
    for_each_word(node.name.text(),
                  [&](std::string_view word) { summary_.quoted.insert(Name(word)); });
  }

  void visit_attribute(const Node& node) {
    // Giving a layer its first weights is no use of it.
    const bool is_weight = node.name == "weight" || node.name == "bias";
    if (at_.initialises && is_weight && node[0].is(Syntax::Attribute) && is_self(node[0][0]))
      return;
    summary_.looks_up_names = summary_.looks_up_names || in_group("name-lookup", node.name);
    if (is_self(node[0])) {
      ClassSummary& summary = *owner();
      summary.reads.insert(node.name);

      if (in_group("reflection", node.name) ||
          (!is_set_up(at_.method) && in_group("deep-reflection", node.name)))
        summary.reflecting.insert(at_.method);
      return;
    }
    const bool on_import =
        (node[0].is(Syntax::Identifier) && imported_.contains(node[0].name)) ||
        (libraries_.contains(root_name(node).name) && !dotted_text(node).empty());
    (on_import ? summary_.imported_reads : summary_.foreign_reads).insert(node.name);
    visit(node[0]);
  }

  void visit_call(const Node& node) {
    const Node& callee = node[0];
    const Scoped initialising(
        at_.initialises,
        at_.initialises || (is_set_up(at_.method) && callee.name.text().ends_with('_') &&
                            !callee.name.text().starts_with('_') &&
                            callee.name != "requires_grad_" && callee.name != "copy_"));
    if (callee.name == "getattr" && node[2].is(Syntax::String)) {
      (is_self(node[1]) ? owner()->reads : summary_.foreign_reads).insert(node[2].name);
    } else if (callee.name == "getattr" || in_group("name-lookup", callee.name)) {
      summary_.looks_up_names = true;
    }
    if (callee.is(Syntax::Attribute)) {
      if (is_mutator(callee.name)) note_mutation(callee[0]);
      if (is_self(callee[0]) && in_group("registration", callee.name) &&
          !node[1].is(Syntax::String)) {
        owner()->stores_unnamed = true;
      }
    } else if (callee.is(Syntax::Identifier) && any_of(node, [&](auto& n) { return is_self(n); })) {
      if (visit_builtin_on_self(node)) return;
    }
    visit_all(node.children());
  }

  // Returns whether the callee is a builtin that does not keep `self`.
  bool visit_builtin_on_self(const Node& call) {
    const std::string_view name = call[0].name.text();
    const bool computed = !call[2].is(Syntax::String);
    ClassSummary& summary = *owner();
    if (name == "vars" || name == "eval" || (name == "getattr" && computed))
      summary.reflecting.insert(at_.method);
    if (name == "vars" || (name == "setattr" && computed)) summary.stores_unnamed = true;
    if (name == "setattr" && !computed) store_on_self(call[2].name);
    if (!is_one_of(name, {"super", "getattr", "setattr", "hasattr", "isinstance", "type"})) {
      return false;
    }
    for (const Node& part : call) {
      if (!is_self(part)) visit(part);
    }
    return true;
  }

  void note_mutation(const Node& container) {
    if (container.is(Syntax::Subscript)) return note_mutation(container[0]);
    if (at_.in_function && root_name(container)) summary_.mutated.insert(root_name(container).name);
    if (container.is(Syntax::Attribute) && is_self(container[0])) {
      if (at_.method != "__init__") owner()->late_stores.insert(container.name);
      if (in_group("reflection", container.name)) owner()->stores_unnamed = true;
    }
  }

  void store_on_self(Name name) {
    owner()->stores.insert(name);
    if (at_.method != "__init__") owner()->late_stores.insert(name);
  }

  void visit_target(const Node& target) {
    if (target.is(Syntax::Tuple) || target.is(Syntax::List) || target.is(Syntax::Starred)) {
      for (const Node& part : target) visit_target(part);
    } else if (target.is(Syntax::Attribute) && is_self(target[0])) {
      store_on_self(target.name);
    } else if (target.is(Syntax::Attribute)) {
      summary_.foreign_stores.insert(target.name);
      if (target[0].is(Syntax::Identifier)) note_mutation(target[0]);
      visit(target[0]);
    } else if (target.is(Syntax::Subscript)) {
      note_mutation(target[0]);
      visit_all(target.children());
    } else if (at_.in_class_body) {
      owner()->members.insert(target.name);
    }
  }

  void visit_assignment(const Node& node, std::size_t targets) {
    for (const Node& target : node.children().first(targets)) visit_target(target);
    // A table such as `_no_split_modules` tells a framework about layers, and runs none.
    const bool is_table = node.back().is(Syntax::List) || node.back().is(Syntax::Dict);
    const Scoped describing(
        at_.describes,
        at_.describes || (at_.in_class_body && is_table && in_group("layer-table", node[0].name)));
    visit_all(node.children(targets));
  }

  void visit_class(const Node& node) {
    visit(node.decorators());
    visit(node.bases());
    const Scoped inside(
        at_,
        {.owner = summary_.classes.size(), .in_class_body = true, .in_function = at_.in_function});
    summary_.classes.push_back({.node = &node});
    for (const Name name : names_bound(node.body())) owner()->members.insert(name);
    visit(node.body());
  }

  void visit_function(const Node& node) {
    visit(node.decorators());
    visit(node.parameters());
    Position inside = at_;
    if (at_.in_class_body) {
      const bool is_static =
          any_of(node.decorators(), [](const Node& each) { return each.name == "staticmethod"; });
      inside.self = is_static ? Name() : node.parameters()[0].name;
      inside.method = node.name;
    }
    inside.in_class_body = false;
    inside.in_function = true;
    inside.function = &node;
    const Scoped scoped(at_, inside);
    visit(node.body());
  }

  // Each word of it may be anything.
  void visit_damage(const Node& node) {
    if (owner()) owner()->damaged = true;
    for (const Node& word : node) {
      summary_.loaded.insert(word.name);
      summary_.foreign_reads.insert(word.name);
      summary_.foreign_stores.insert(word.name);
    }
  }

  Summary& summary_;
  NameSet imported_;
  NameSet libraries_;
  Position at_;
};

}  // namespace

void collect_uses(const Node& root, Summary& summary) { Collector(summary).visit(root); }

}  // namespace npulint
