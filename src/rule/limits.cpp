#include "rule/limits.h"

#include "base/algorithm.h"
#include "base/text.h"
#include "knowledge/npu_names.h"
#include "project/attributes.h"
#include "project/passages.h"
#include "rule/conditions.h"
#include "rule/vocabulary.h"

namespace npulint {
namespace {

// Autocast may give a kernel another dtype than the call is given.
Bound as_received(Bound arguments, Name api, const Context& cx) {
  for (auto& [name, value] : arguments.values) {
    if (cx.now().autocast.enabled != Tri::Yes || is_npu_name(api) || !value.tensor() ||
        !is_floating(value.tensor()->dtype))
      continue;
    Tensor cast = *value.tensor();
    cast.dtype = DType::Unknown;
    value = cx.factory().tensor(cast);
  }
  return arguments;
}

Claim claim_of(const VendorLimit& limit, Name api, const Context& cx) {
  if (limit.kernels.empty()) return limit.claim;
  const std::string_view fact = limit.kernels == "aclop" ? "runs-on-aclop" : "runs-on-aclnn";
  return limit.claim.only_on(cx.hardware(fact, after_last(api.text(), '.'), api).chips);
}

bool breaks(const VendorLimit& limit, FunctionRef<Bound()> arguments, Name api, const Context& cx) {
  return !limit.condition ||
         holds_for(*limit.condition, as_received(arguments(), api, cx), cx) == Tri::Yes;
}

LimitSubject subject_of(const VendorLimit& limit) {
  if (limit.message.starts_with("dtype.")) return LimitSubject::DType;
  return limit.effect == "slow" ? LimitSubject::Speed : LimitSubject::Call;
}

bool takes_tensor(const VendorLimit& limit) {
  return !limit.parameters.empty() && limit.parameters[0].name == "input";
}

// Whether the dtype lasts on the card is in doubt where the device is: a cast to float64 does not.
bool is_idle_advice(const VendorLimit& limit, Device device) {
  return limit.effect == "slow" && takes_tensor(limit) && device.location != Location::Npu;
}

// As `stride=kernel_size`.
bool defaults_to_another(const ApiParameter& parameter, const Signature& signature) {
  return !parameter.fallback.empty() && any_of(signature, [&](const ApiParameter& other) {
    return other.name == parameter.fallback;
  });
}

Bound with_borrowed_defaults(Bound bound, const Signature& signature) {
  for (const ApiParameter& parameter : signature) {
    if (defaults_to_another(parameter, signature) && bound[parameter.name].is_absent())
      bound.set(parameter.name, bound[parameter.fallback]);
  }
  return bound;
}

// With the parameters that are left out too, each as its default or else Unbound.
Bound bound_to(const Signature& signature, const Call& call, const Context& cx) {
  Signature literal;
  const auto borrows = [&](const ApiParameter& each) {
    return defaults_to_another(each, signature);
  };
  if (any_of(signature, borrows)) literal = signature;
  for (ApiParameter& parameter : literal)
    if (borrows(parameter)) parameter.fallback = {};
  const Signature& used = literal.empty() ? signature : literal;
  const Bound bound = call.receiver.is(Kind::Unbound)
                          ? bind_arguments(cx.factory(), used, call.arguments)
                          : bind_arguments(cx.factory(), used, call.arguments.after(call.receiver));
  return literal.empty() ? bound : with_borrowed_defaults(bound, signature);
}

// A convolution's layer is given the weight that its function takes, so that one row serves both.
Bound bound_to(const Signature& signature, const Operation& operation, const Context& cx) {
  Bound bound = operation.arguments;
  if (operation.layer && operation.api.shape.starts_with("conv")) {
    const Items kernel = items_in(cx, bound["kernel_size"]);
    std::vector<Size> sizes(2);
    for (const Value& extent : kernel.certain) sizes.push_back(extent.size());
    if (!kernel.open) bound.set("weight"_name, cx.factory().tensor({.shape = Shape(sizes)}));
  }
  return with_borrowed_defaults(bound, signature);
}

// The rows know `torch.ops.npu.x.default` as `torch_npu.x`.
Name name_in_rows(Name called) {
  constexpr std::string_view kOwn = "torch.ops.npu.";
  std::string_view api = called.text();
  if (!api.starts_with("torch.ops.")) return public_name(called);
  if (api.ends_with(".default")) api = before_last(api, '.');
  return api.starts_with(kOwn) ? dotted("torch_npu"_name, Name(api.substr(kOwn.size())))
                               : Name(api);
}

// Code that is run on its own may be meant for another chip, in a project that tells them apart.
// Nor need any caller leave a helper its defaults.
bool may_never_be_met(const Breach& breach, const Context& cx) {
  if (cx.started(Start::AtTopLevel)) return false;
  if (breach.limit.condition && !cx.started(Start::InModule) && cx.is_doubted(Doubt::Default))
    return true;
  return breach.claim.chips != kAllChips && is_used_anywhere(cx.project(), "get_soc_version"_name);
}

Signature schema_of(Name api, const Context& cx) {
  Signature signature;
  const auto known = find_npu_name(api, cx.build());
  for (const NpuParameter& each : known && known->overloads.size() == 1
                                      ? known->overloads[0].parameters
                                      : std::vector<NpuParameter>())
    signature.push_back({Name(each.name), each.fallback});
  return signature;
}

}  // namespace

void for_each_breach(const LibraryCall& event, const Context& cx, BreachUse use,
                     LimitSubject subject) {
  const Call& call = event.call;
  const Name api = name_in_rows(call.api);
  for (const VendorLimit* each : limits_of(api, cx.build())) {
    const VendorLimit& limit = *each;
    // A layer meets its input when it is applied, and not where it is built.
    if (subject_of(limit) != subject || (takes_tensor(limit) && find_layer(call.api))) continue;
    const auto arguments = [&] {
      return bound_to(limit.parameters.empty() ? schema_of(api, cx) : limit.parameters, call, cx);
    };
    // What takes no tensor first is about the process, or about a model that is meant for the NPU.
    const bool is_of_npu = is_npu_name(api) || api.text().ends_with(".npu");
    Device device = takes_tensor(limit) ? device_of(call) : Device::assumed();
    if (is_of_npu) device = Device::npu();
    if (device.is_unknown() && api.text().starts_with("torch.distributed."))
      device = Device::assumed();
    if (is_idle_advice(limit, device) || !breaks(limit, arguments, api, cx)) continue;
    use({limit, std::string(after_last(api.text(), '.')), call.site, device,
         claim_of(limit, api, cx)});
  }
}

void for_each_breach(const Operation& operation, const Context& cx, BreachUse use,
                     LimitSubject subject) {
  // A call that the program spells has been judged with its own parameters.
  const auto is_spelt = [&] {
    return !operation.layer && !cx.now().doubts.has(Doubt::InLibrary) &&
           node_at(cx.project(), operation.site.place).is(Syntax::Call);
  };
  std::optional<bool> is_judged;
  for (const VendorLimit* each : limits_of(operation.path, cx.build())) {
    const VendorLimit& limit = *each;
    if (subject_of(limit) != subject || is_idle_advice(limit, operation.device)) continue;
    if (!is_judged) is_judged = is_spelt();
    if (*is_judged) return;
    if (breaks(
            limit, [&] { return bound_to(limit.parameters, operation, cx); }, operation.path, cx))
      use({limit, name_of(operation), operation.definition, operation.device,
           claim_of(limit, operation.path, cx)});
  }
}

void report_breach(const Breach& breach, Severity severity, std::string_view message, Context& cx) {
  const VendorLimit& limit = breach.limit;
  Report report =
      cx.report(breach.site, severity, limit.message.empty() ? message : limit.message)
          .is(limit.condition ? Hazards{Hazard::Skippable, Hazard::Misfit} : Hazard::Guarded)
          .doubting(Doubt::Expected, may_never_be_met(breach, cx))
          .with("operation", breach.operation)
          .where(breach.claim)
          .on(breach.device);
  if (limit.condition && (limit.message.empty() || subject_of(limit) == LimitSubject::DType))
    report.with("condition", limit.spelling);
  if (!limit.instead.empty()) report.with("instead", limit.instead);
}

}  // namespace npulint
