// Hands each call and attribute of a library to the part that knows it.

#include "infer/python/libraries.h"

#include "base/scoped.h"
#include "base/text.h"
#include "infer/foreign_calls.h"
#include "infer/library/numpy.h"
#include "infer/library/processes.h"
#include "infer/library/versions.h"
#include "infer/python/interpreter.h"
#include "infer/python/models.h"
#include "infer/torch/conversions.h"
#include "infer/torch/devices.h"
#include "infer/torch/elementwise_layers.h"
#include "infer/torch/formats.h"
#include "infer/torch/layers.h"
#include "infer/torch/operations.h"
#include "infer/torch/tensors.h"
#include "infer/torch/training.h"
#include "infer/torch/unmodelled.h"
#include "infer/value/guess.h"
#include "knowledge/lifetimes.h"
#include "knowledge/npu_names.h"

namespace npulint {
namespace {

// `@wrapper` gives back what it wraps, and `@wrapper(options)` another such wrapper.
Value pass_through(const Call& made) {
  const Value wrapped = made[0];
  const bool is_wrapping = wrapped.object() || wrapped.is(Kind::Choice) || wrapped.method() ||
                           wrapped.is(Kind::Library) ||
                           (wrapped.is_opaque() && !wrapped.is(Kind::Unbound));
  return is_wrapping ? wrapped : Value::library("<identity>"_name);
}

// Half of all calls are like `len(x)` and `layers.append(y)`, and no rule has anything to say of
// them.
bool is_plain_python(const Call& made) {
  const Name api = made.api;
  return made.arguments.keywords.empty() && api != "builtins.int" && api != "builtins.float" &&
         is_one_of(package_of(api).text(), {"builtins", "list", "dict", "str", "Layer", "inspect",
                                            "math", "re", "warnings"});
}

Value dispatch(Machine& m, const Call& made) {
  const Name api = made.api;
  // A list of CUDA's cards is as empty as their range.
  if (made[0].lacking_cuda && made[0].tuple()) {
    if (api == "builtins.list" || api == "builtins.tuple") return made[0];
    if (api == "builtins.len") return find_model("torch.cuda.device_count"_name)(m, made);
  }
  if (const Model model = find_model(api)) return model(m, made);
  if (const OperationApi* operation = find_operation(api))
    return call_operation(m, *operation, made);
  if (const LayerApi* layer = find_layer(api)) return construct_layer(m, *layer, made);
  if (in_group("transparent", api)) return pass_through(made);
  if (in_group("optimizer", api) || in_group("fused-optimizer", api))
    return make_optimizer(m, made);
  if (const auto answer = ask_availability(m, api)) return *answer;
  if (const auto type = legacy_tensor_type(m, api)) return call_legacy_type(m, *type, made);

  if (const std::size_t results = count_results(api, m.build); results > 1) {
    apply_unmodelled(m, made);
    ++m.effects;
    return m.make.tuple(Values(results, derived_from(m, made.arguments.values(), true)))
        .from(made.site.place);
  }
  if (const auto result = apply_unmodelled(m, made)) return *result;
  const Name family = dotted(package_of(api), "*"_name);
  if (const Model model = find_model(family)) return model(m, made);
  if (!in_group("harmless", api)) return call_foreign(m, made);
  ++m.effects;
  return in_group("loads-network", api) ? Value().from(made.site.place) : Value();
}

// Python's own functions, and those that parse versions, give what their arguments are about.
Topics topics_in(const Call& made) {
  // As with a dot, an attribute is not about what its owner's name suggests.
  if (made.api == "builtins.getattr" && made[0].topics.has(Topic::Guessed)) return {};
  Topics topics;
  for (const Value& given : made.arguments.positional)
    topics |= given.topics.with(Topic::Device, given.is(Kind::Device));
  const bool is_plain = !topics.empty() && is_one_of(package_of(made.api).text(),
                                                     {"builtins", "str", "math", "packaging"});
  return is_plain ? topics : topics & Topic::Version;
}

Value attribute_of_api(Machine& m, Name api, Name name, const Node& node) {
  // An unknown name is taken for a builtin, and has no attributes that we know of.
  if (api.text().starts_with("builtins.") || api.text().size() > 120) return {};
  if (const LayerApi* layer = find_layer(api)) {
    if (const Name own = dotted(api, name); has_model(own)) return Value::library(own);
    const Value member = layer_member(*layer, name);
    return member.is(Kind::Unbound) ? Value() : member;
  }
  if (const auto helper = availability_helper(name)) return *helper;
  if (api == "torch.Tensor") return Value::library(dotted("Tensor"_name, name));
  const Name full = canonical_name(dotted(api, name));
  if (!node.is(Syntax::Opaque) && (api.text().starts_with("torch") || lack_of(full, m.build)))
    m.emit(LibraryName{m.site(node), full});
  if (const auto constant = torch_constant(full)) return constant->from(m.place(node));
  if (const auto version = version_named(m, full)) return *version;
  if (full == "typing.TYPE_CHECKING") return Value::boolean(true);
  if (full == "math.pi" || full == "math.e" || full == "numpy.pi" || full == "numpy.e" ||
      full == "torch.pi" || name == "inf") {
    return Value::real(std::nullopt);
  }
  if (full == "numpy.newaxis") return Value::none();
  // PyTorch's names are known, so what they suggest is no guess.
  const Topics topics = full == "torch.accelerator" ? Topics() : topics_of(meanings_of(name));
  return Value::library(full).about(api.text().starts_with("torch") ? topics - Topic::Guessed
                                                                    : topics);
}

}  // namespace

Value call_library(Machine& m, const Call& made) {
  const bool asks_sure_kind = made.api == "builtins.isinstance" && made[0].is_kind_sure;
  const ValueDoubts doubts =
      asks_sure_kind ? ValueDoubts() : made.arguments.doubts() | made.receiver.doubts;
  const Doubting resting = m.doubting(doubts);
  if (!is_plain_python(made)) m.emit(LibraryCall{made, m.follows_backward()});
  if (const SkippedCall skipped{made}; m.now.world == World::CudaOnly && !m.now.quiet)
    m.listener(&skipped);
  announce_format(m, made);
  Value result = dispatch(m, made);
  if (result.is(Kind::Bool) || result.is(Kind::Int))
    result = note_cuda_question(m, result, made.site.place);
  note_use_of_npu(m, made, result);
  // An object keeps doubtful arguments in its cells, and is itself certain.
  if (!result.is(Kind::Object)) result.doubts |= doubts;
  return result.about(topics_in(made));
}

Value call_opaque(Machine& m, const Value& callee, const Call& made) {
  if (const auto kept = apply_by_name(m, made)) return *kept;
  note_opaque_call(m, callee, made);
  const Value result = call_unknown(m, made);
  // An unknown module that was moved to the NPU computes there.
  if (!callee.tensor() || !callee.tensor()->device.on_npu()) return result;
  Tensor output = as_tensor(derived_from(m, made.arguments.after(callee).values(), true));
  output.scaled = Tri::No;
  return m.make.tensor(output);
}

Value library_attribute(Machine& m, const Value& owner, Name name, const Node& node) {
  switch (owner.kind()) {
    case Kind::Library: return attribute_of_api(m, owner.api(), name, node);
    case Kind::Tensor:
    case Kind::Unknown: return tensor_attribute(m, owner, name, node);
    case Kind::Array: return array_attribute(m, owner, name);
    case Kind::Device: return device_attribute(m, owner, name);
    case Kind::DType: return dtype_attribute(owner, name);
    case Kind::Tuple:
      if (owner.origin && (in_group("tensor-attribute", name) || in_group("tensor-method", name)))
        m.emit(TupleAsTensor{m.site(node), owner.origin});
      return field_of_result(owner, name);
    default: return {};
  }
}

Value builtin_named(Name name) {
  if (name == "NotImplemented") return {};
  return Value::library(dotted("builtins"_name, name));
}

Value star_import_from_library(Name module, Name name) {
  const Name full = canonical_name(dotted(canonical_name(module), name));
  const bool is_known = find_layer(full) || find_operation(full) || has_model(full);
  return is_known ? Value::library(full) : Value::unbound();
}

}  // namespace npulint
