#include "infer/torch/operations.h"

#include "base/scoped.h"
#include "base/text.h"
#include "infer/python/containers.h"
#include "infer/python/interpreter.h"
#include "infer/python/models.h"
#include "infer/state/settings.h"
#include "infer/torch/devices.h"
#include "infer/torch/layers.h"
#include "infer/torch/layout.h"
#include "infer/torch/promotion.h"
#include "infer/torch/tensors.h"
#include "infer/value/join.h"
#include "knowledge/hardware.h"

namespace npulint {
namespace {

using Form = Outcome::Form;

// The parameters that carry data, as opposed to sizes and options.
bool is_data(const OperationApi& api, Name parameter) {
  if (parameter == "other" && api.shape == "as_other") return false;
  return is_one_of(parameter.text(),
                   {"input", "other", "third", "exponent", "min", "max", "tensors", "weight",
                    "bias", "target", "query", "key", "source", "mask", "hx"}) ||
         (parameter == "value" && api.shape == "attention");
}

Values operands_of(Machine& m, const OperationApi& api, const Bound& arguments,
                   const Object* layer) {
  Values operands;
  for (const ApiParameter& parameter : *api.signature) {
    const bool is_layers_own =
        layer && api.shape != "loss" && (parameter.name == "weight" || parameter.name == "bias");
    const Value value = arguments[parameter.name];
    if (!is_data(api, parameter.name) || is_layers_own || value.is_absent()) continue;
    if (parameter.name != "tensors" && !(parameter.name == "hx" && value.tuple())) {
      operands.push_back(value);
      continue;
    }
    Values items = items_of(m, value).all();
    if (items.size() == 1 && (items[0].tuple() || items[0].object()))
      items = items_of(m, items[0]).all();
    append(operands, items);
  }
  if (layer && is_trainable(*layer) == Tri::Yes) operands.push_back(m.load(*layer, kWeights));
  return operands;
}

// The operand that decides where the operation computes.
Tensor leading_operand(const Values& operands) {
  const Tensor* on_npu = nullptr;
  const Tensor* on_host = nullptr;
  bool has_unknown = false;
  for (const Value& operand : operands) {
    const Tensor* tensor = operand.tensor();
    has_unknown = has_unknown || (tensor ? tensor->device.is_unknown() : operand.is_opaque());
    if (!tensor) continue;
    if (tensor->device.off_npu() && (!on_host || tensor->shape.known() > 0)) on_host = tensor;
    const auto weight = [](const Tensor* each) {
      return std::pair(each->nature != Nature::Anything, each->device.location);
    };
    if (tensor->device.on_npu() && (!on_npu || weight(tensor) > weight(on_npu))) on_npu = tensor;
  }
  // What may be a plain number does not move a host tensor, and a host scalar follows any tensor.
  if (on_npu) return on_host && on_npu->nature == Nature::Anything ? Tensor() : *on_npu;
  return on_host && (!has_unknown || on_host->shape.known() > 0) ? *on_host : Tensor();
}

void place(Step& step, const Values& operands, Tensor& result) {
  const Value asked = step.layer ? Value::unbound() : step["device"];
  const bool is_hidden = asked.is(Kind::Unknown) && asked.size().is_any();
  if (const auto device = device_argument(step.m, asked);
      device && step.api.traits->has("creates")) {
    result.device = is_hidden ? Device() : *device;
    result.device_origin = step.site.place;
  } else if (step.api.traits->has("creates") && step["input"].is(Kind::Unbound)) {
    const Value usual = default_device(step.m);
    result.device = usual.device();
    result.device_origin = usual.origin;
    result.made_at = step.site.place;
  } else {
    const Tensor leader = leading_operand(operands);
    result.device = leader.device;
    result.device_origin = leader.device_origin;
    result.made_at = leader.made_at;
  }
}

void track_gradient(Step& step, const Values& operands, Tensor& result) {
  Machine& m = step.m;
  result.requires_grad = Tri::No;
  if (step.api.traits->has("creates")) {
    const Value asked = step["requires_grad"];
    if (!asked.is_absent()) result.requires_grad = truth_of(m, asked).value;
    return;
  }
  const bool is_discrete =
      category(result.dtype) == Category::Bool || category(result.dtype) == Category::Integer;
  const Tri enabled = grad_enabled(m);
  if (step.api.traits->has("detaches") || is_discrete || enabled == Tri::No) return;

  for (const Value& operand : operands) {
    if (!operand.tensor() && !operand.is_opaque()) continue;
    const Tensor source = as_tensor(operand);
    inherit_graph(m, result, source);
    result.requires_grad = either(result.requires_grad, source.requires_grad);
  }
  // A loss is scaled after the layers, never before them.
  if (step.layer && result.scaled == Tri::Unknown) result.scaled = Tri::No;

  const Autocast& autocast = m.now.autocast;
  if (step.api.traits->has("lowers") && !result.device.off_npu() && !result.half_precision) {
    if (autocast.enabled == Tri::Yes && autocast.dtype == DType::Float16)
      result.half_precision = autocast.origin;
    const Tensor weights = as_tensor(step.layer ? (*step.layer)[kWeights] : Value());
    if (weights.dtype == DType::Float16) result.half_precision = weights.dtype_origin;
  }
  // A loss multiplied by something large, or unknown, may be scaled by hand.
  if (step.api.name == "mul" && result.shape.known() == 0) {
    const auto is_large = [](const Value& factor) {
      return factor.is(Kind::Unknown) || factor.number().value_or(0) >= 32;
    };
    if (any_of(operands, is_large)) result.half_precision = {};
  }
}

// `x[i]` is a view, unless a tensor or a list is among its indices.
Name path_of(const Step& step) {
  if (step.layer) return step.layer->layer->path;
  if (step.api.name != "index") return step.api.path;
  const Value index = step["index"];
  const auto gathers = [](const Value& part) {
    return (part.tensor() && part.tensor()->shape.known() > 0) ||
           (part.object() && part.object()->is(Sort::List));
  };
  const bool is_advanced = index.tuple() ? any_of(index.tuple()->items, gathers) : gathers(index);
  return is_advanced ? "torch.ops.aten.index"_name : "torch.Tensor.__getitem__"_name;
}

void record(Step& step, Name path, Tensor& result) {
  Machine& m = step.m;
  const bool is_new = !any_of(result.recorded, [&](const Recorded* earlier) {
    return earlier->definition.place == step.definition.place &&
           (earlier->path == path || !m.now.doubts.has(Doubt::InLibrary));
  });
  if (!is_new || m.now.world == World::CudaOnly) return;
  const Recorded* kept = m.make.arena.keep(Recorded{
      &step.api, path, step.definition, m.make.arena.keep(step.input),
      m.make.arena.keep_all(step.arguments.values), result.device,
      Doubts()
          .with(Doubt::Guessed, m.is_doubted(Doubt::Guessed))
          .with(Doubt::Default, grad_enabled(m) == Tri::Unknown || m.is_doubted(Doubt::Default))});
  add_recorded(m.make, result, {.recorded = m.make.arena.keep_all(std::array{kept})});
}

// What the layer was given on the last round of a script's loop.
const Tensor* swap_last_input(Machine& m, const Object* layer, const Tensor& input, Device device) {
  if (!layer || m.now.loop == 0 || device.location != Location::Npu ||
      !m.started(Start::AtTopLevel) || input.shape.is_open() || !m.is_reporting())
    return nullptr;
  m.forgo_summaries();
  return std::exchange(m.last_inputs[layer], m.make.arena.keep(input));
}

Value package(Machine& m, const Outcome& outcome, Tensor& result) {
  if (outcome.form == Form::One && outcome.shapes.size() == 1) return m.make.tensor(result);
  Items items;
  for (const Shape& shape : outcome.shapes) {
    result.shape = shape;
    items.add(m.make.tensor(result));
  }
  switch (outcome.form) {
    case Form::One: return items.certain[0];
    case Form::Several: break;
    case Form::Many: items.loosen(); break;
    case Form::WithIndices:
      items.add(m.make.tensor({.device = result.device,
                               .dtype = DType::Int64,
                               .shape = result.shape,
                               .device_origin = result.device_origin,
                               .requires_grad = Tri::No}));
      break;
    case Form::WithState:
      if (items.certain.size() == 3)
        return m.make.tuple({items.certain[0], m.make.tuple({items.certain[1], items.certain[2]})});
      if (items.certain.size() == 1) items.add(derived_from(m, items.certain, true));
      break;
    case Form::Unsure: return derived_from(m, items.certain, true);
    case Form::Nothing: return {};
  }
  return m.make.tuple(items);
}

bool works_in_place(const OperationApi& api, const Bound& arguments) {
  const Value asked = arguments["inplace"];
  return api.in_place || api.traits->has("effect") || !arguments["out"].is_absent() ||
         !(asked.is_absent() || (asked.integer() == 0 && !asked.likely()));
}

void note_tuples(Machine& m, const OperationApi& api, const Bound& arguments, const Site& site) {
  for (const auto& [parameter, value] : arguments.values) {
    if (value.tuple() && value.origin && api.name != "identity" && api.shape != "unknown" &&
        is_one_of(parameter.text(), {"input", "other", "third", "query", "key", "value"}))
      m.emit(TupleAsTensor{site, value.origin});
  }
}

// `F.max_pool2d_with_indices` and its kin.
Value with_indices(Machine& m, const Call& made) {
  Arguments arguments = made.arguments;
  arguments.keywords.push_back({"return_indices"_name, Value::boolean(true)});
  return apply_named(m, made.api.text().substr(0, made.api.text().rfind("_with")), arguments,
                     made.site);
}

const Models kModels{
    {"torch.nn.functional.max_pool1d_with_indices torch.nn.functional.max_pool2d_with_indices "
     "torch.nn.functional.max_pool3d_with_indices "
     "torch.nn.functional.adaptive_max_pool1d_with_indices "
     "torch.nn.functional.adaptive_max_pool2d_with_indices "
     "torch.nn.functional.adaptive_max_pool3d_with_indices "
     "torch.nn.functional.fractional_max_pool2d_with_indices "
     "torch.nn.functional.fractional_max_pool3d_with_indices",
     with_indices},
};

}  // namespace

Value apply_operation(Machine& m, const OperationApi& api, const Bound& arguments, const Site& site,
                      const Object* layer) {
  if (layer || m.frame->is_forward) m.last_progress = m.steps;
  note_tuples(m, api, arguments, site);
  const Values operands = operands_of(m, api, arguments, layer);
  const Value* const first = std::find_if(operands.begin(), operands.end(),
                                          [](const Value& each) { return !each.is_number(); });
  const Value subject =
      arguments["input"].tensor() || first == operands.end() ? arguments["input"] : *first;
  Tensor input = as_tensor(subject);
  if (input.identity == 0) input.identity = m.make.symbol();
  Step step{m, api, arguments, input, layer, site, layer ? layer->site : site};

  Outcome outcome = find_transfer(api.shape)(step);
  if (step.failed) outcome = {{}, outcome.form == Form::One ? Form::One : Form::Unsure};
  Tensor result;
  if (!outcome.shapes.empty()) result.shape = outcome.shapes[0];
  const bool keeps_shape = api.shape == "same" || result.shape == input.shape;
  result.shape_origin = keeps_shape ? input.shape_origin : step.definition.place;
  place(step, operands, result);
  const Typed typed = api.in_place ? Typed{input.dtype, input.dtype_origin}
                                   : result_dtype(step, operands, result.device);
  result.dtype = typed.dtype;
  result.dtype_origin = typed.origin;
  track_gradient(step, operands, result);
  const bool keeps_gradient = result.requires_grad != Tri::No && input.requires_grad != Tri::No;
  const Name path = path_of(step);
  if (keeps_gradient && has_backward_limits(m, api, path)) record(step, path, result);
  describe_layout(step, result);
  if (layer && is_trainable(*layer) == Tri::Yes) result.computed_at = m.steps;
  if (works_in_place(api, arguments)) {
    note_write(m, arguments["out"].is_absent() ? subject : arguments["out"]);
    result.computed_at = input.computed_at;
  }

  SmallVector<const Tensor*, 8> tensors;
  for (const Value& operand : operands) {
    if (operand.tensor()) tensors.push_back(operand.tensor());
  }
  m.emit(Operation{api, path, arguments, site, step.definition, layer, input, tensors,
                   result.device, keeps_gradient, swap_last_input(m, layer, input, result.device)});
  const bool is_asked =
      !layer && (!arguments["dtype"].is_absent() || !arguments["device"].is_absent());
  if (is_asked || (api.traits->has("creates") && arguments["input"].is(Kind::Unbound))) {
    m.emit(Conversion{site, nullptr, result, nullptr, false});
  }
  return package(m, outcome, result);
}

bool has_backward_limits(Machine& m, const OperationApi& api, Name path) {
  const Passage& backward = m.support(path).backward;
  return backward.refused || backward.fallback || has_backward_facts(api.name);
}

Value call_operation(Machine& m, const OperationApi& api, const Call& made) {
  const bool is_method = !made.receiver.is(Kind::Unbound);
  const Arguments arguments = is_method ? made.arguments.after(made.receiver) : made.arguments;
  // Lists, strings and arrays have methods called `split`, `index` and `sum` as well.
  const bool may_be_other = is_method && as_tensor(made.receiver).nature == Nature::Anything &&
                            !in_group("tensor-method", api.name);
  const Value result =
      apply_operation(m, api, bind_arguments(m.make, *api.signature, arguments), made.site);
  if (may_be_other) {
    ++m.effects;
    if (!result.tensor()) return derived_from(m, {result}, true);
    Tensor doubtful = *result.tensor();
    doubtful.nature = Nature::Anything;
    return m.make.tensor(doubtful);
  }
  if (!api.in_place || !is_method || !result.tensor() || !made.receiver.tensor()) return result;

  Tensor changed = *written_in_place(m, made.receiver, result).tensor();
  if (api.shape != "broadcast") changed.shape = result.tensor()->shape;
  if (api.traits->has("detaches")) changed = *result.tensor();
  changed.pattern = result.tensor()->pattern;
  if (changed.pattern == Pattern::Additive) changed.idiom = result.tensor()->idiom;
  const Tensor& before = *made.receiver.tensor();
  const Value after = m.make.tensor(changed).given(made.receiver);
  if (made.node && (changed.shape != before.shape || changed.pattern != before.pattern ||
                    changed.idiom != before.idiom))
    write_back(m, (*made.node)[0][0], after);
  return after;
}

Value apply_named(Machine& m, std::string_view api, const Arguments& arguments, const Site& site) {
  const OperationApi& operation = *find_operation(Name(api));
  const Doubting resting = m.doubting(arguments.doubts());
  return apply_operation(m, operation, bind_arguments(m.make, *operation.signature, arguments),
                         site);
}

Value apply_tensor_operator(Machine& m, Name op, const Value& left, const Value& right,
                            const Site& site) {
  static const std::unordered_map<std::string_view, std::string_view> operations = {
      {"+", "torch.add"},          {"-", "torch.sub"},           {"*", "torch.mul"},
      {"/", "torch.div"},          {"//", "torch.floor_divide"}, {"%", "torch.remainder"},
      {"**", "torch.pow"},         {"@", "torch.matmul"},        {"&", "torch.bitwise_and"},
      {"|", "torch.bitwise_or"},   {"^", "torch.bitwise_xor"},   {"<<", "Tensor.__lshift__"},
      {">>", "Tensor.__rshift__"}, {"==", "torch.eq"},           {"!=", "torch.ne"},
      {"<", "torch.lt"},           {"<=", "torch.le"},           {">", "torch.gt"},
      {">=", "torch.ge"}};
  const auto operation = operations.find(op.text());
  if (operation == operations.end() || left.is(Kind::None) || right.is(Kind::None)) return {};
  const Value result =
      apply_named(m, operation->second, {{left, right}}, site).given(left).given(right);
  const Nature nature = std::max(as_tensor(left).nature, as_tensor(right).nature);
  if (nature != Nature::Anything || op == "@") return result;
  Tensor doubtful = *result.tensor();
  doubtful.nature = nature;
  return m.make.tensor(doubtful);
}

}  // namespace npulint
