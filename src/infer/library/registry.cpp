#include "infer/library/registry.h"

#include "base/scoped.h"
#include "base/text.h"
#include "infer/library/processes.h"
#include "infer/python/interpreter.h"
#include "infer/torch/conversions.h"
#include "infer/torch/devices.h"
#include "infer/torch/layers.h"
#include "infer/torch/operations.h"
#include "infer/torch/pretrained.h"
#include "infer/torch/tensors.h"
#include "infer/torch/training.h"
#include "infer/torch/unmodelled.h"

namespace npulint {
namespace {

FlatMap<Name, Model>& registry() {
  static FlatMap<Name, Model> models;
  return models;
}

Model find_model(Name api) {
  const Model* found = registry().find(api);
  return found ? *found : nullptr;
}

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
  const std::string_view api = made.api.text();
  return made.arguments.keywords.empty() && api != "builtins.int" && api != "builtins.float" &&
         is_one_of(before_first(api, '.'), {"builtins", "list", "dict", "str", "Layer"});
}

Value dispatch(Machine& m, const Call& made) {
  const Name api = made.api;
  if (const Model model = find_model(api)) return model(m, made);
  if (const OperationApi* operation = find_operation(api))
    return call_operation(m, *operation, made);
  if (const LayerApi* layer = find_layer(api)) return construct_layer(m, *layer, made);
  if (in_group("transparent", api)) return pass_through(made);
  if (in_group("optimizer", api) || in_group("fused-optimizer", api))
    return make_optimizer(m, made);
  if (const auto answer = ask_availability(m, api)) return *answer;
  if (const auto type = legacy_tensor_type(m, api)) return call_legacy_type(m, *type, made);
  if (api.text().ends_with(".from_pretrained") || api == "transformers.pipeline")
    return load_pretrained(m, made);
  if (const auto result = apply_unmodelled(m, made)) return *result;
  const Name family = dotted(Name(before_first(api.text(), '.')), "*"_name);
  if (const Model model = find_model(family)) return model(m, made);
  ++m.effects;
  if (in_group("harmless", api)) return {};
  const Value result = call_unknown(m, made);
  return api.text().starts_with("torch") ? derived_from(m, made.arguments.values(), true) : result;
}

}  // namespace

Models::Models(std::initializer_list<std::pair<std::string_view, Model>> models) {
  for (const auto& [names, model] : models) {
    for (const std::string_view name : words(names)) registry().insert(Name(name), model);
  }
}

bool has_model(Name api) { return find_model(api) != nullptr; }

Value call_library(Machine& m, const Call& made) {
  const bool likely = made.arguments.any_likely() || made.receiver.likely;
  const Scoped resting(m.now.likely, m.now.likely || likely);
  if (!is_plain_python(made)) m.emit(LibraryCall{made});
  if (const SkippedCall skipped{made}; m.now.world == World::CudaOnly && !m.now.importing)
    m.listener(&skipped);
  Value result = dispatch(m, made);
  if (result.is(Kind::Bool) || result.is(Kind::Int))
    result = note_cuda_question(m, result, made.site.place);
  note_use_of_npu(m, made, result);
  // An object keeps likely arguments in its cells, and is itself certain.
  result.likely = result.likely || (likely && !result.is(Kind::Object));
  return result;
}

bool is_library_method(Name api) {
  return is_one_of(before_first(api.text(), '.'), {"Module", "Layer", "Dataclass", "Unknown"});
}

Value builtin_named(Name name) {
  if (name == "__file__" || name == "NotImplemented") return {};
  return Value::library(dotted("builtins"_name, name));
}

Value library_attribute(Machine& m, Name api, Name name, const Node& node) {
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
  if (!node.is(Syntax::Opaque) && api.text().starts_with("torch"))
    m.emit(LibraryName{m.site(node), full});
  if (const auto constant = torch_constant(full)) return constant->from(m.place(node));
  if (full == "typing.TYPE_CHECKING") return Value::boolean(true);
  if (full == "math.pi" || full == "math.e" || full == "numpy.pi" || full == "numpy.e" ||
      full == "torch.pi" || name == "inf") {
    return Value::real(std::nullopt);
  }
  return full == "numpy.newaxis" ? Value::none() : Value::library(full);
}

Value star_import_from_library(Name module, Name name) {
  const Name full = canonical_name(dotted(canonical_name(module), name));
  const bool is_known = find_layer(full) || find_operation(full) || has_model(full);
  return is_known ? Value::library(full) : Value::unbound();
}

Object& make_library_object(Machine& m, std::string_view type, const Site& site) {
  Object& object = m.heap.make(Sort::Library, site);
  object.type = Name(type);
  return object;
}

}  // namespace npulint
