#include "infer/foreign_calls.h"

#include "base/algorithm.h"
#include "base/text.h"
#include "infer/event/unseen.h"
#include "infer/python/installed.h"
#include "infer/python/interpreter.h"
#include "infer/python/libraries.h"
#include "infer/python/registries.h"
#include "infer/torch/networks.h"
#include "infer/torch/pretrained.h"
#include "infer/torch/trainers.h"
#include "infer/value/modules.h"
#include "knowledge/support.h"
#include "knowledge/switches.h"

namespace npulint {
namespace {

bool is_whole_module(const Value& value) {
  const auto is_whole = [](const Object* part) {
    return !part->history.partly_built && !part->history.escaped;
  };
  return value.object() && value.object()->is_module() &&
         all_of(submodules(*value.object()), is_whole);
}

// timm's `create_model` hands its keywords to the function that was registered under the name.
Value create_by_name(Machine& m, const Value& factory, Call made) {
  const Value name = made.arguments.get(0, "model_name");
  const FileId home = factory.object() ? factory.object()->site.place.file : kNoFile;
  const Value builder = name.is(Kind::String)
                            ? registered_by(m, "register_model"_name,
                                            Name(before_first(name.text().text(), '.')), home)
                            : Value();
  if (!builder.object()) return Value::unbound();
  made.arguments.positional = {};
  made.arguments.keywords.erase_if([](const auto& each) {
    return each.second.is(Kind::None) ||
           is_one_of(each.first.text(),
                     {"model_name", "checkpoint_path", "scriptable", "exportable"});
  });
  return call(m, builder.given(name), made);
}

// Unbound if there is no source to follow.
Value follow(Machine& m, const Call& made) {
  const Value definition = installed_definition(m, made.api);
  const Call plain{.arguments = made.arguments, .site = made.site, .node = made.node};
  if (made.api.text().starts_with("timm.") && made.api.text().ends_with(".create_model"))
    return create_by_name(m, definition, plain);
  return definition.is(Kind::Unbound) ? definition : call(m, definition, plain);
}

// What a checkpoint holds does not show in any source.
Value load(Machine& m, const Call& made) {
  const Value loaded = load_pretrained(m, made);
  if (const Value network = build_network(m, made); network.object()) return network;
  const std::string_view type = after_last(before_last(made.api.text(), '.'), '.');
  if (made.api == "transformers.pipeline" || contains(type, "Model") || contains(type, "For") ||
      type.ends_with("Pipeline"))
    m.mark_unseen(kGivesNetwork, made.site);
  return loaded.from(made.site.place);
}

Value call_unseen(Machine& m, const Call& made) {
  const std::string_view api = made.api.text();
  const bool is_of_torch = in_group("modelled", package_of(made.api));
  const bool is_kernel = api.starts_with("torch.ops.") && !in_group("own-operators", made.api);
  if (is_kernel || (!is_of_torch && carries_network(made)))
    m.mark_unseen(is_kernel ? kRunsKernel : kHandedOver, made.site);
  ++m.effects;
  const Value result = call_unknown(m, made);
  // A library that is given a parser adds its own options, and gives it back.
  if (made[0].object() && made[0].object()->is_library("Parser")) return made[0];
  const Value given =
      api.starts_with("torch") ? derived_from(m, made.arguments.values(), true) : result;
  return is_of_torch && !in_group("loads-network", made.api) ? given : given.from(made.site.place);
}

}  // namespace

Value call_foreign(Machine& m, const Call& made) {
  if (made.api.text().ends_with(".from_pretrained") || made.api == "transformers.pipeline")
    return load(m, made);
  if (const Value trainer = make_trainer(m, made); trainer.object()) return trainer;
  const Value followed =
      is_traced(made.api) || builds_detector(made) ? Value::unbound() : follow(m, made);
  // The steps that a library takes are not its caller's idling.
  if (!followed.is(Kind::Unbound) && !is_outside(m.frame->file)) m.last_progress = m.steps;
  if (is_whole_module(followed)) return followed;
  if (const Value network = build_network(m, made); network.object()) return network;
  if (followed.is(Kind::Unbound)) return call_unseen(m, made);
  ++m.effects;
  return followed.is(Kind::Unknown) ? followed.from(made.site.place) : followed;
}

void note_opaque_call(Machine& m, const Value& callee, const Call& made) {
  if (callee.origin &&
      any_of(made.arguments.values(), [](const Value& each) { return each.tensor() != nullptr; }))
    m.mark_unseen(kGivesNetwork, {callee.origin});
  const Node& method = made.node ? (*made.node)[0] : kEmptyNode;
  if (!method.is(Syntax::Attribute) || switches_named(method.name.text()).empty()) return;
  m.emit(MethodCall{made, method.name});
}

}  // namespace npulint
