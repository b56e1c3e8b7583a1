#include "infer/torch/layers.h"

#include "base/scoped.h"
#include "base/text.h"
#include "infer/python/containers.h"
#include "infer/python/interpreter.h"
#include "infer/python/models.h"
#include "infer/torch/cells.h"
#include "infer/torch/devices.h"
#include "infer/torch/modules.h"
#include "infer/torch/networks.h"
#include "infer/torch/operations.h"
#include "infer/torch/tensors.h"
#include "infer/torch/unmodelled.h"
#include "infer/value/modules.h"

namespace npulint {
namespace {

const Name kScatters{"<scatters>"};

// PyTorch keeps these settings as tuples, and a pool's stride defaults to its kernel.
Value as_stored(Machine& m, const LayerApi& layer, Name name, const Bound& arguments) {
  const Value value = arguments[name];
  if (name == "stride" && value.is(Kind::None)) return arguments["kernel_size"].given(value);
  std::int64_t count = name == "normalized_shape" ? 1 : 0;
  if (layer.operation && layer.operation->shape.starts_with("conv") &&
      !(layer.is_cell && name == "padding") &&
      is_one_of(name.text(), {"kernel_size", "stride", "padding", "dilation", "output_padding"})) {
    count = parse_integer(layer.operation->traits->value("axes")).value_or(0);
  }
  return count > 0 && value.is(Kind::Int) ? m.make.tuple(Values(count, value)).given(value) : value;
}

void fill_container(Machine& m, Object& module, std::string_view kind, const Call& made) {
  const Value first = made.arguments.get(0, kind == "wrapper" ? "module" : "modules");
  if (kind == "wrapper") {
    m.store(module, "module"_name, first);
    const bool scatters =
        module.layer->name == "DataParallel" || !made.arguments.get(1, "device_ids").is_absent();
    m.store(module, kScatters, Value::boolean(scatters));
    return mark_registered(first);
  }
  const bool is_dict = first.object() && first.object()->is(Sort::Dict);
  Items items;
  if (kind == "sequence" && is_dict) {
    const Items entries = entries_of(m, first);
    items = column(entries, 1);
    for (std::size_t index = 0; const Value& key : column(entries, 0).certain) {
      if (key.is(Kind::String)) m.store(module, key.text(), items.certain[index]);
      ++index;
    }
  } else if (kind == "sequence" &&
             !(module.layer->is_cell && made.arguments.positional.size() == 1 &&
               !(first.object() && first.object()->is_module()))) {
    items = {made.arguments.positional, made.arguments.hidden, made.arguments.more_positional};
  } else if (!first.is_absent()) {
    items = is_dict || (kind == "dict" && first.object() && is_mapping(*first.object()))
                ? entries_of(m, first)
                : items_of(m, first);
  }
  if (items.open && items.possible.empty()) items.add_possible({});
  Value held = module.layer->name.text().starts_with("Parameter") ? m.make.tuple(Items::unknown())
                                                                  : m.make.tuple(items);
  held.set_likely(made.arguments.partly_likely ||
                  (!first.is_absent() && !first.object() && first.likely()) ||
                  (first.object() && !first.object()->is_module() && has_likely_length(first)));
  m.store(module, kItems, held);
  register_items(module);
}

void place_weights(Machine& m, Object& module, const Bound& arguments, const Site& site) {
  Tensor weights = as_tensor(module[kWeights]);
  const Value device = arguments["device"];
  const Value dtype = arguments["dtype"];
  if (const auto asked = device_argument(m, device)) {
    weights.device = device.is(Kind::Unknown) ? Device() : *asked;
    weights.device_origin = site.place;
  }
  if (const auto asked = dtype_argument(dtype, site.place)) {
    weights.dtype = asked->dtype;
    weights.dtype_origin = site.place;
  }
  Value placed = m.make.tensor(weights);
  placed.set_likely((!device.is_absent() && device.likely()) ||
                    (!dtype.is_absent() && dtype.likely()));
  m.store(module, kWeights, placed);
  if (is_trainable(module) == Tri::Yes) m.emit(Conversion{site, nullptr, weights, &module, false});
}

void initialise(Machine& m, Object& module, const LayerApi& layer, const Call& made) {
  module.layer = &layer;
  m.store(module, kInitialised, Value::boolean(true));
  if (const std::string_view kind = layer.traits->value("container"); !kind.empty()) {
    return fill_container(m, module, kind, made);
  }
  const Bound arguments = bind_arguments(m.make, *layer.signature, made.arguments);
  for (const ApiParameter& parameter : *layer.signature) {
    if (is_one_of(parameter.name.text(), {"bias", "weight", "device", "dtype"})) continue;
    const Value value = as_stored(m, layer, parameter.name, arguments);
    m.store(module, parameter.name, value.is(Kind::Unbound) ? Value() : value);
  }
  // A loss keeps its class weights as a buffer.
  if (const Value given = arguments["weight"]; given.tensor() && !given.optional) {
    Tensor buffer = *given.tensor();
    buffer.moves_with_module = true;
    m.store(module, "weight"_name, m.make.tensor(buffer).given(given));
  }
  const std::string_view decider = layer.traits->value("trainable");
  const Tri trainable =
      decider.empty() ? tri(layer.traits->has("trainable")) : truth_of(m, arguments[decider]).value;
  m.store(module, kTrainable, Value::boolean(trainable));
  place_weights(m, module, arguments, made.site);
  // Decoders and the like are given layers to clone.
  if (!layer.operation && layer.traits->value("repeats").empty()) call_unknown(m, made);
}

// `nn.Conv2d.__init__(self, ...)` passes the module as an argument.
Call with_receiver(const Call& made) {
  if (!made.receiver.is(Kind::Unbound) || made.arguments.positional.empty()) return made;
  Call bound = made;
  bound.receiver = made[0];
  bound.arguments.positional.erase(bound.arguments.positional.begin());
  return bound;
}

Value run_sequence(Machine& m, Object& container, const Call& made) {
  // Sequences that hold one another twice double the work at each level.
  constexpr std::uint64_t kStepsOfGrace = 10'000;
  if (++m.steps > m.frame->budget.deadline() + kStepsOfGrace) {
    m.emit(BudgetSpent{made, container.layer->name});
    return call_unknown(m, made);
  }
  Object& state = m.heap.make(Sort::Scope, made.site);
  m.store(state, kItems, made.arguments.get(0, "input"));
  const Items items = contents(m, container);
  const bool had_steps = !m.is_past_deadline();
  std::size_t applied = 0;
  for_each_item(m, items, [&](const Value& layer) {
    if (!m.is_past_deadline()) ++applied;
    m.store(state, kItems,
            call(m, layer, {.arguments = {{m.load(state, kItems)}}, .site = made.site}));
  });
  // The remaining layers were only taken together, in no order.
  if (had_steps && m.is_past_deadline() && applied < items.certain.size())
    m.emit(BudgetSpent{made, container.layer->name});
  return m.load(state, kItems);
}

// A parallel wrapper that knows its cards moves the inputs there.
Value run_wrapped(Machine& m, Object& wrapper, Call made) {
  const Value wrapped = m.load(wrapper, "module"_name);
  const auto scatter = [&](Value& argument) {
    if (!argument.tensor() || argument.tensor()->device.on_npu()) return;
    Tensor moved = *argument.tensor();
    moved.device = as_tensor(wrapped.object() ? (*wrapped.object())[kWeights] : Value()).device;
    argument = m.make.tensor(moved).given(argument);
  };
  if (wrapper[kScatters].integer() != 0) {
    for (Value& argument : made.arguments.positional) scatter(argument);
    for (auto& keyword : made.arguments.keywords) scatter(keyword.second);
  }
  return call(m, wrapped, made);
}

// Most layers take one tensor, and a loss takes two.
void check_arguments(Machine& m, const Object& module, const Call& made) {
  const OperationApi& operation = *module.layer->operation;
  const Arguments& given = made.arguments;
  if (given.more_positional || given.more_keywords ||
      !is_one_of(operation.shape, {"loss", "same", "linear", "conv", "pool", "adaptive_pool",
                                   "embedding", "channel_norm", "layer_norm", "flatten"}))
    return;
  const std::size_t accepted = operation.shape == "loss" ? 2 : 1;
  const std::size_t count = given.positional.size();
  // A layer that the defaults chose may not be the one that this call was written for.
  if (count == accepted || m.is_doubted(Doubt::Default)) return;
  if (count > accepted) {
    m.emit(
        CallMismatch{made.site, module, {}, CallMismatch::Problem::TooMany, {}, accepted, count});
  } else if (count + given.keywords.size() < accepted) {
    m.emit(CallMismatch{made.site,
                        module,
                        {},
                        CallMismatch::Problem::Missing,
                        Name(count == 0 ? "input" : "target"),
                        accepted,
                        count});
  }
}

Value run_layer(Machine& m, Object& module, const Call& made) {
  const LayerApi& layer = *module.layer;
  if (module.is_network()) return run_network(m, module, made);
  if (layer.traits->has("container=sequence")) return run_sequence(m, module, made);
  if (layer.traits->has("container=wrapper")) return run_wrapped(m, module, made);
  if (layer.traits->has("placeholder")) return made.arguments.get(0, "input");
  if (const std::string_view repeated = layer.traits->value("repeats"); !repeated.empty()) {
    return call(m, m.load(module, Name(repeated)),
                {.arguments = {{made.arguments.get(0, "src")}}, .site = made.site});
  }
  if (!layer.operation) {
    ++m.effects;
    apply_unmodelled(m, {.arguments = made.arguments, .site = made.site}, &module);
    return derived_from(m, made.arguments.after(m.load(module, kWeights)).values(), true);
  }
  module.history.applied = true;
  check_arguments(m, module, made);
  Bound arguments = bind_arguments(m.make, *layer.operation->signature, made.arguments);
  ValueDoubts doubts = made.arguments.doubts() | module[kWeights].doubts;
  for (const ApiParameter& parameter : *layer.signature) {
    Value value = m.load(module, parameter.name);
    if (value.is(Kind::Unbound)) continue;
    // Code that walks over the modules may have set it.
    if ((module.history.walked || parameter.name == "inplace") && is_clobbered(m, parameter.name))
      value = {};
    doubts |= value.doubts;
    arguments.set(parameter.name, value);
  }
  if (layer.is_cell && !restate_for_operation(layer, arguments))
    return derived_from(m, made.arguments.values(), true);
  const Doubting resting = m.doubting(doubts);
  Value result = apply_operation(m, *layer.operation, arguments, made.site, &module);
  result.doubts = doubts;
  return result;
}

// Handles `Layer.<path>.__init__` and `Layer.forward`.
Value call_inherited(Machine& m, const Call& unbound) {
  const Call made = with_receiver(unbound);
  Object* module = made.receiver.object();
  if (!module || !module->is_module()) return call_unknown(m, unbound);
  if (made.api == "Layer.forward")
    return module->layer ? run_layer(m, *module, made) : call_unknown(m, made);
  const std::string_view owner = before_last(made.api.text(), '.');
  const LayerApi& layer = *find_layer(Name(owner.substr(owner.find('.') + 1)));
  if (layer.is_base()) {
    m.store(*module, kInitialised, Value::boolean(true));
  } else {
    initialise(m, *module, layer, made);
  }
  return Value::none();
}

Value checkpoint(Machine& m, const Call& made) {
  if (made.arguments.positional.empty()) return call_unknown(m, made);
  Call inner = with_receiver(made);
  inner.arguments.keywords.erase_if([](const auto& keyword) {
    return is_one_of(keyword.first.text(), {"use_reentrant", "preserve_rng_state", "context_fn",
                                            "determinism_check", "debug"});
  });
  return call(m, inner.receiver, inner);
}

// `nn.Embedding.from_pretrained(table)` keeps the table's dtype.
Value embed_table(Machine& m, const Call& made) {
  const Value given = made.arguments.get(0, "embeddings");
  const Tensor table = as_tensor(given);
  const Call sized{.arguments = {{Value::integer(table.shape[0]), Value::integer(table.shape[1])}},
                   .site = made.site};
  const Value layer = construct_layer(m, *find_layer("torch.nn.Embedding"_name), sized);
  Tensor weights = as_tensor((*layer.object())[kWeights]);
  weights.device = table.device;
  weights.dtype = table.dtype;
  weights.dtype_origin = made.site.place;
  m.store(*layer.object(), kWeights, m.make.tensor(weights).given(given));
  set_trainable(m, *layer.object(), Tri::Unknown);
  return layer;
}

Value check_gradients(Machine& m, const Call& made) {
  const Value inputs = made.arguments.get(1, "inputs");
  const Items items = inputs.tensor() ? Items{{inputs}} : items_of(m, inputs);
  call(m, made.arguments.get(0, "func"),
       {.arguments = {.positional = items.certain, .more_positional = items.open},
        .site = made.site});
  return {};
}

Value pair(Machine& m, const Call& made) {
  if (made[0].is(Kind::Int)) return m.make.tuple({made[0], made[0]});
  return made[0].tuple() ? made[0] : Value();
}

const Models kModels{
    {"Layer.*", call_inherited},
    {"torch.utils.checkpoint.checkpoint", checkpoint},
    {"torch.nn.Embedding.from_pretrained", embed_table},
    {"torch.autograd.gradcheck torch.autograd.gradgradcheck", check_gradients},

    {"torch.nn.utils._pair", pair},
};

}  // namespace

Value construct_layer(Machine& m, const LayerApi& layer, const Call& made) {
  const Scoped framework(m.now.mindspore, layer.is_cell);
  constexpr std::size_t kOwnCells = 3;
  Object& module = m.heap.make(Sort::Instance, made.site);
  m.heap.reserve(module, layer.signature->size() + kOwnCells);
  module.layer = &layer;
  begin_module(m, module);
  initialise(m, module, layer, made);
  return Value::of(&module);
}

Value layer_member(const LayerApi& layer, Name name) {
  if (name == "__init__") return Value::library(dotted(dotted("Layer"_name, layer.path), name));
  return name == (layer.is_cell ? "construct" : "forward") && !layer.is_base()
             ? Value::library("Layer.forward"_name)
             : Value::unbound();
}

Value weight_of(Machine& m, Object& layer, Name name) {
  Tensor weight = as_tensor(m.load(layer, kWeights));
  const auto setting = [&](std::string_view parameter) { return m.load(layer, Name(parameter)); };
  const Value gives = setting(layer.layer->traits->value("gives"));
  const Value takes = setting(layer.layer->traits->value("takes"));
  const std::string_view kind = layer.layer->operation ? layer.layer->operation->shape : "";
  weight.identity = 0;
  weight.owner = &layer;
  if (layer.is_cell()) return m.make.tensor(weight);
  if (name == "bias") {
    weight.shape = Shape::of({gives.size()});
  } else if (kind == "linear") {
    weight.shape = Shape::of({gives.size(), takes.size()});
  } else if (kind == "conv") {
    weight.shape = Shape::of({gives.size(), takes.size().floor_divide(setting("groups").size())});
    const auto kernel = sizes_from(m, setting("kernel_size"));
    weight.shape = kernel ? weight.shape.splice(2, 0, *kernel) : Shape().reaching(3);
  }
  return m.make.tensor(weight).given(gives).given(takes);
}

}  // namespace npulint
