#include "engine/trace.h"

#include <map>
#include <utility>

#include "infer/python/containers.h"
#include "infer/python/interpreter.h"
#include "infer/python/models.h"
#include "infer/run.h"
#include "infer/state/machine.h"

namespace npulint {
namespace {

using Names = std::map<const Object*, std::string>;

// A constructor may run its layers on a dummy input, to learn their sizes.
bool runs_in_constructor(const Machine& m) {
  const Frame* frame = m.frame;
  while (frame && !(frame->function && frame->function->node->name == "__init__"))
    frame = frame->caller;
  return frame != nullptr;
}

void name_modules(const Value& value, const std::string& name, Names& names) {
  const Object* module = value.object();
  if (!module || !module->is_module() || !names.emplace(module, name).second) return;
  const std::string prefix = name.empty() ? name : name + '.';
  for (const Cell& cell : module->cells) name_modules(cell.value, prefix + cell.name.str(), names);
  const Sequence* items = (*module)[kItems].tuple();
  for (std::size_t index = 0; items && index < items->fixed; ++index) {
    const Value& item = items->items[index];
    if (is_mapping(*module) && item.tuple()) {
      name_modules(item.tuple()->items[1], prefix + item.tuple()->items[0].text().str(), names);
    } else {
      name_modules(item, prefix + std::to_string(index), names);
    }
  }
}

}  // namespace

std::vector<LayerOutput> trace_model(const Project& project, FileId file) {
  std::vector<std::pair<const Object*, Tensor>> calls;
  Machine m(project, file, [&](Event event) {
    const auto* const* called = std::get_if<const ModuleCalled*>(&event);
    // On a path that may not be taken, nothing is claimed of the real run.
    const bool is_sure =
        !m.all_doubts(m.now.doubts).has_any({Doubt::Undecided, Doubt::Alternative}) &&
        m.started(Start::AtTopLevel) && !runs_in_constructor(m);
    if (called && is_sure && (*called)->result.tensor())
      calls.emplace_back(&(*called)->module, *(*called)->result.tensor());
  });
  run_file(m);

  Names names;
  name_modules(module_scope(m, file)["model"], "", names);
  std::vector<LayerOutput> outputs;
  for (const auto& [module, tensor] : calls) {
    if (names.contains(module))
      outputs.push_back({names[module], tensor.shape.text(), tensor.dtype});
  }
  return outputs;
}

bool is_followed(std::string_view api) {
  const Name name = canonical_name(Name(api));
  const LayerApi* layer = find_layer(name);
  if (layer && !layer->operation)
    return !layer->traits->value("container").empty() || layer->is_base();
  const OperationApi* operation = layer ? layer->operation : find_operation(name);
  return has_model(name) || (operation && operation->shape != "unknown");
}

}  // namespace npulint
