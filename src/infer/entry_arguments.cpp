#include "infer/entry_arguments.h"

#include "base/scoped.h"
#include "base/text.h"
#include "infer/python/interpreter.h"
#include "infer/python/parameters.h"
#include "infer/torch/training.h"
#include "infer/value/device.h"
#include "infer/value/guess.h"
#include "semantic/summary.h"

namespace npulint {
namespace {

Value tensor_argument(Machine& m, Nature nature, bool on_npu) {
  return m.make.tensor({.device = on_npu ? Device::assumed() : Device(),
                        .nature = nature,
                        .scaled = on_npu ? Tri::No : Tri::Unknown});
}

// How a function's own code treats a parameter: as a tensor, as one of several types, or neither.
Tri is_used_as_tensor(const Node& function, Name parameter) {
  const auto is_it = [&](const Node& node) {
    return node.is(Syntax::Identifier) && node.name == parameter;
  };
  bool is_used = false;
  bool is_tested = false;
  walk(function.body(), [&](const Node& node) {
    const bool asks_type =
        node.is(Syntax::Call) &&
        is_one_of(node[0].name.text(), {"isinstance", "is_tensor", "hasattr", "type"});
    is_tested = is_tested || (asks_type && is_it(node[1]));
    is_used = is_used || (node.is(Syntax::Attribute) && is_it(node[0]) &&
                          in_group("tensor-attribute", node.name));
    return true;
  });
  if (is_tested) return Tri::No;
  return is_used ? Tri::Yes : Tri::Unknown;
}

// The first argument of `forward` is the input, unless its name is a count's.
Value forward_argument(Machine& m, const Node& function, Name parameter, bool is_first) {
  const Tri is_used = is_used_as_tensor(function, parameter);
  const bool is_input = is_first && !meanings_of(parameter).has(Meaning::Count);
  Value argument =
      m.make.tensor({.device = Device::assumed(),
                     .nature = is_input || is_used == Tri::Yes ? Nature::Data : Nature::Anything,
                     .in_batch = is_used == Tri::Yes || (is_input && is_used != Tri::No),
                     .is_guessed_batch = is_input && is_used != Tri::Yes});
  argument.optional = !is_first && is_used == Tri::Yes;
  return argument;
}

std::optional<Value> from_annotation(Machine& m, const Object& function, const Node& parameter,
                                     bool on_npu) {
  if (dotted_text(parameter[0]).empty() || function.site.place.file != m.checked)
    return std::nullopt;
  const Scoped scope(m.frame->scope, function.parent);
  const Value type = evaluate(m, parameter[0]);
  const Name api = type.api();
  const Call blank{.site = m.site(parameter)};
  if (api == "torch.Tensor" || api == "torch.FloatTensor" || api == "torch.LongTensor") {
    return tensor_argument(m, Nature::Tensor, on_npu);
  }
  // A module that is handed to another moves with it.
  if (api == "torch.nn.Module" && function.owner && function.owner->info->is_module &&
      function.node->name == "__init__")
    return tensor_argument(m, Nature::Anything, true);
  if (api == "torch.device") return Value::of(Device::assumed());
  if (api == "torch.dtype") return Value::of(DType::Unknown);
  if (api == "builtins.int") return Value::integer(Size());
  if (api == "builtins.float") return Value();
  if (api == "builtins.bool" || api == "builtins.str") return Value();
  if (api.text().ends_with("amp.GradScaler")) return handed_in_scaler(m, blank.site, false);
  if (type.object() && type.object()->is(Sort::Class) && type.object()->info->is_dataclass &&
      !type.object()->info->is_module) {
    const Scoped quietly(m.now.quiet, true);
    const Value settings = construct(m, *type.object(), blank);
    escape(m, settings);  // which leaves its defaults likely
    return settings;
  }
  return std::nullopt;
}

Value argument_for(Machine& m, const Object& function, const Node& parameter, bool on_npu,
                   bool is_first) {
  Value fallback = default_of(function, parameter);
  const Meanings meanings = meanings_of(parameter.name);
  const Value guess = guess_value(meanings);
  const bool may_be_tensor = on_npu && guess.is(Kind::Unknown);
  if (fallback.is_absent() && meanings.has(Meaning::Scaler)) {
    Value scaler = handed_in_scaler(m, m.site(parameter), true);
    scaler.optional = true;
    return scaler;
  }
  if (fallback.is(Kind::None) && (may_be_tensor || guess.is(Kind::Device))) {
    Value given = may_be_tensor ? tensor_argument(m, Nature::Anything, true) : guess;
    given.optional = true;
    return given;
  }
  if (fallback.is(Kind::Int) && m.now.ignores_defaults) return m.make.named(Value::integer(Size()));
  if (!fallback.is(Kind::Unbound)) {
    fallback.set_likely(true);
    return fallback;
  }
  if (const auto annotated = from_annotation(m, function, parameter, on_npu)) return *annotated;
  if (may_be_tensor) return forward_argument(m, *function.node, parameter.name, is_first);
  Value unknown = guess;
  unknown.handed_in = guess.is_optimizer || !meanings.has(Meaning::Settings);
  return m.make.named(unknown);
}

}  // namespace

Arguments entry_arguments(Machine& m, const Object& function, std::size_t skipped, bool on_npu) {
  Arguments arguments;
  std::size_t index = 0;
  for (const Node& parameter : function.node->parameters()) {
    if (parameter.passing() == Passing::RestByPosition) {
      arguments.more_positional = true;
      arguments.hidden.push_back(on_npu ? tensor_argument(m, Nature::Anything, true) : Value());
    } else if (parameter.passing() == Passing::RestByKeyword) {
      arguments.more_keywords = true;
    } else if (index++ >= skipped) {
      const Value value = argument_for(m, function, parameter, on_npu, index == skipped + 1);
      if (parameter.passing() == Passing::ByKeyword) {
        arguments.keywords.push_back({parameter.name, value});
      } else {
        arguments.positional.push_back(value);
      }
    }
  }
  return arguments;
}

}  // namespace npulint
