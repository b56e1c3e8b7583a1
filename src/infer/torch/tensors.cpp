#include "infer/torch/tensors.h"

#include "base/text.h"
#include "infer/python/interpreter.h"
#include "infer/python/models.h"
#include "infer/torch/cells.h"
#include "infer/torch/devices.h"
#include "infer/torch/modules.h"
#include "infer/torch/operations.h"
#include "infer/value/device.h"
#include "infer/value/join.h"
#include "semantic/summary.h"

namespace npulint {
namespace {

Value size_method(Machine& m, const Call& made) {
  const Tensor tensor = as_tensor(made.receiver);
  const Value dim = made.arguments.get(0, "dim");
  if (dim.is(Kind::Unbound)) return shape_value(m, tensor);
  const auto axis = dim.integer();
  return Value::integer(axis ? tensor.size_of_axis(*axis) : Size());
}

Value rank_of(const Tensor& tensor) {
  const auto rank = tensor.shape.rank();
  return Value::integer(rank ? Size(*rank) : Size());
}

Value item(Machine& /*m*/, const Call& made) {
  const Category kind = category(as_tensor(made.receiver).dtype);
  if (kind == Category::Floating) return Value::real(std::nullopt);
  return kind == Category::Integer ? Value::integer(Size()) : Value();
}

Value is_floating_point(Machine& /*m*/, const Call& made) {
  const DType dtype = as_tensor(made.receiver.is(Kind::Unbound) ? made[0] : made.receiver).dtype;
  return dtype == DType::Unknown ? Value() : Value::boolean(is_floating(dtype));
}

Value to_numpy(Machine& m, const Call& made) {
  const Tensor tensor = as_tensor(made.receiver);
  return m.make.tensor(
      {.dtype = tensor.dtype, .shape = tensor.shape, .dtype_origin = tensor.dtype_origin},
      Kind::Array);
}

Value with_gradient(Machine& m, const Value& value, const Value& wanted) {
  Tensor tensor = as_tensor(value);
  tensor.requires_grad = wanted.is(Kind::Unbound) ? Tri::Yes : truth_of(m, wanted).value;
  if (tensor.owner)
    set_trainable(m, *tensor.owner, tensor.requires_grad == Tri::Yes ? Tri::Yes : Tri::Unknown);
  return m.make.tensor(tensor);
}

Value require_gradient(Machine& m, const Call& made) {
  ++m.effects;
  const Value changed = with_gradient(m, made.receiver, made.arguments.get(0, "requires_grad"));
  if (made.node) write_back(m, (*made.node)[0][0], changed);
  return changed;
}

Value unknown_method(Machine& m, const Call& made) {
  ++m.effects;
  if (!made.api.text().ends_with('_'))
    return derived_from(m, made.arguments.after(made.receiver).values(),
                        !as_tensor(made.receiver).device.off_npu());
  Tensor changed = as_tensor(made.receiver);
  changed.shape = {};
  changed.pattern = Pattern::Unknown;
  changed.idiom = Idiom::None;
  const Value result = m.make.tensor(changed);
  if (made.node) write_back(m, (*made.node)[0][0], result);
  return result;
}

const Models kModels{
    {"Tensor.size", size_method},
    {"Tensor.dim Tensor.ndimension",
     [](Machine& /*m*/, const Call& made) { return rank_of(as_tensor(made.receiver)); }},
    {"Tensor.numel",
     [](Machine& /*m*/, const Call& made) {
       return Value::integer(as_tensor(made.receiver).shape.elements());
     }},
    {"Tensor.item", item},
    {"Tensor.tolist Tensor.stride Tensor.data_ptr Tensor.element_size Tensor.is_contiguous "
     "Tensor.get_device",
     returns_unknown},
    {"Tensor.is_floating_point torch.is_floating_point", is_floating_point},
    {"Tensor.numpy", to_numpy},
    {"Tensor.requires_grad_", require_gradient},
    {"Tensor.*", unknown_method},
};

std::optional<Value> property(Machine& m, const Value& owner, const Tensor& tensor, Name name,
                              const Node& node) {
  if (name == "shape") return shape_value(m, as_tensor(owner));
  if (name == "ndim") return rank_of(tensor);
  if (name == "dtype") return Value::of(tensor.dtype).from(tensor.dtype_origin);
  if (name == "device") {
    // `device=x.device` hands a device in, but a constructor runs before its module is moved, and a
    // tensor that a cast has made float64 cannot be on the NPU.
    const bool is_handed_in = tensor.device.is_unknown() && !m.now.is_constructing &&
                              !m.started(Start::WithoutInputs) && tensor.dtype != DType::Float64;
    Value device =
        Value::of(is_handed_in ? Device::assumed() : tensor.device).from(tensor.device_origin);
    device.is_torch_device = tensor.is_certain() || tensor.in_batch;
    return device.about(
        Topics(Topic::Device).with(Topic::Placement, owner.tensor() || owner.handed_in));
  }
  // Whatever an unknown tensor is on, on the target it is not on CUDA.
  if (const auto answer = is_on_device(
          m,
          name == "is_cuda" && tensor.device.type.empty() && !m.under_shim() ? Device::assumed()
                                                                             : tensor.device,
          name))
    return note_cuda_question(m, *answer, m.place(node));
  if (!tensor.is_certain()) return std::nullopt;
  if (name == "data") return apply_named(m, "torch.detach", {{owner}}, m.site(node));
  if (name == "T") return apply_named(m, "torch.t", {{owner}}, m.site(node));
  if (name == "mT") {
    return apply_named(m, "torch.transpose", {{owner, Value::integer(-1), Value::integer(-2)}},
                       m.site(node));
  }
  if (name == "requires_grad" || name == "grad_fn" || name.text().starts_with("is_")) {
    return has_model(dotted("Tensor"_name, name)) ? std::nullopt : std::optional(Value());
  }
  if (name == "grad" || name == "real" || name == "imag") {
    Value part = m.make.tensor(
        {.device = tensor.device, .shape = tensor.shape, .device_origin = tensor.device_origin});
    part.optional = name == "grad";
    return part;
  }
  return std::nullopt;
}

}  // namespace

Value tensor_attribute(Machine& m, const Value& owner, Name name, const Node& node) {
  const Value named = m.make.named(owner);
  if (const auto own = m.now.mindspore ? mindspore_tensor_attribute(m, named, name) : std::nullopt)
    return *own;
  static const Tensor unknown = as_tensor({});
  const Tensor& tensor = owner.tensor() ? *owner.tensor() : unknown;
  if (const auto value = property(m, named, tensor, name, node)) return *value;
  const auto method = [&] { return dotted("Tensor"_name, name); };
  const auto is_known = [&](Name api) {
    return find_operation(api) || has_model(api) ||
           (tensor.in_batch && is_traced(public_name(api)));
  };
  if (owner.tensor() ? is_known(method()) : in_group("tensor-method", name) || name == "size")
    return m.make.method(named, Value::library(method()));
  if (tensor.is_certain())
    return name.text().starts_with('_') ? Value() : m.make.method(named, Value::library(method()));
  if (name == "astype") return m.make.method(named, Value::library("Array.astype"_name));
  if (name == "step" || name == "update" || name == "unscale_")
    return m.make.method(named, Value::library(dotted("Unknown"_name, name)));
  // A field of a batch or of a model's output lies where the whole does.
  const Value field = unknown_attribute(m, named.size(), name);
  return owner.tensor() && field.is(Kind::Unknown) && !tensor.recorded.empty()
             ? tensor_element(m, owner)
             : field;
}

void set_tensor_attribute(Machine& m, const Value& owner, Name name, const Value& value,
                          const Node& node) {
  if (name == "requires_grad") return write_back(m, node[0], with_gradient(m, owner, value));
  if (name != "data") return;
  Tensor changed = as_tensor(value);
  const Tensor& before = *owner.tensor();
  changed.nature = Nature::Tensor;
  changed.requires_grad = before.requires_grad;
  changed.moves_with_module = before.moves_with_module;
  changed.owner = before.owner;
  if (before.owner) forget_weights(m, *before.owner);
  write_back(m, node[0], m.make.tensor(changed));
}

Value dtype_attribute(const Value& dtype, Name name) {
  const bool can_tell = name == "is_floating_point" && dtype.dtype() != DType::Unknown;
  return can_tell ? Value::boolean(is_floating(dtype.dtype())) : Value();
}

Value field_of_result(const Value& tuple, Name name) {
  const Sequence& pair = *tuple.tuple();
  if (pair.fixed != 2 || !pair.items[0].tensor()) return {};
  if (name == "values") return pair.items[0];
  return name == "indices" ? pair.items[1] : Value();
}

Value tensor_element(Machine& m, const Value& value) {
  Tensor element = *value.tensor();
  element.identity = 0;
  if (element.idiom == Idiom::WithGaps) element.idiom = Idiom::None;
  element.in_batch = element.is_batch;
  element.moves_with_module = false;
  element.shape = element.is_certain() ? element.shape.without(0) : Shape();
  if (!element.is_certain()) element.nature = Nature::Anything;
  return m.make.tensor(element).given(value);
}

void inherit_graph(Machine& m, Tensor& result, const Tensor& source) {
  add_recorded(m.make, result, source);
  result.scaled = either(result.scaled, source.scaled);
  if (!result.half_precision) result.half_precision = source.half_precision;
}

Value derived_from(Machine& m, const Values& values, bool keeps_device) {
  const auto may_hold_tensor = [](const Value& each) {
    return each.tensor() || each.tuple() || each.object();
  };
  if (m.now.autocast.enabled != Tri::Yes && !any_of(values, may_hold_tensor)) return {};
  Tensor result{.nature = Nature::Anything};
  const auto add = [&](const Value& value) {
    const Tensor* source = value.tensor();
    if (!source) return;
    inherit_graph(m, result, *source);
    // The cast that came before may still hold.
    if (m.now.mindspore && source->dtype != DType::Float32 && source->dtype_origin)
      result.dtype_origin = source->dtype_origin;
    if (source->requires_grad == Tri::Yes && keeps_device) result.requires_grad = Tri::Yes;
    if (keeps_device && source->device.on_npu() && !result.device.on_npu()) {
      result.device = source->device.loosened();
      result.device_origin = source->device_origin;
    }
  };
  for (const Value& value : values) {
    const Value held = value.object() ? (*value.object())[kItems] : value;
    if (!held.tuple()) add(value);
    for (const Value& item : held.tuple() ? held.tuple()->items : std::span<const Value>())
      add(item);
  }
  if (result.scaled == Tri::Yes) result.scaled = Tri::Unknown;
  const Autocast& autocast = m.now.autocast;
  const bool is_half = autocast.enabled == Tri::Yes && autocast.dtype == DType::Float16;
  if (is_half && !result.half_precision) result.half_precision = autocast.origin;
  const bool says_nothing = result.device.is_unknown() && result.recorded.empty() &&
                            result.scaled == Tri::No && !result.half_precision;
  return says_nothing ? Value() : m.make.tensor(result);
}

void note_write(Machine& m, const Value& target) {
  if (!target.tensor() || target.tensor()->computed_at <= m.effects_since) ++m.effects;
}

Value written_in_place(Machine& m, const Value& target, const Value& result) {
  Tensor changed = *target.tensor();
  if (result.tensor()) {
    inherit_graph(m, changed, *result.tensor());
    changed.requires_grad = either(changed.requires_grad, result.tensor()->requires_grad);
  }
  return m.make.tensor(changed).given(target);
}

void write_back(Machine& m, const Node& expression, const Value& changed) {
  const bool is_weight =
      changed.tensor() && changed.tensor()->owner && !expression.is(Syntax::Identifier);
  if (dotted_text(expression).empty() || is_weight || expression.name == "data") return;
  assign(m, expression, changed);
}

}  // namespace npulint
