#include "infer/torch/training.h"

#include "base/text.h"
#include "infer/python/containers.h"
#include "infer/python/interpreter.h"
#include "infer/python/models.h"
#include "infer/torch/devices.h"
#include "infer/torch/modules.h"
#include "infer/torch/tensors.h"
#include "infer/value/device.h"
#include "infer/value/modules.h"

namespace npulint {
namespace {

using What = TrainingStep::What;

constexpr std::size_t kMostOptimizers = 8;

const Name kGradients{"<gradients>"};
const Name kPending{"<scaled loss pending>"};
const Name kIsTorchNpus{"<is torch_npu's>"};

// A state cell that some path has not written is in its first state there.
unsigned states_in(const Value& cell, unsigned first, unsigned any) {
  if (cell.is(Kind::Unbound)) return first;
  return cell.is(Kind::States) ? cell.states() | (cell.optional ? first : 0) : any;
}

unsigned gradients(const Machine& m) {
  return states_in(m.process[kGradients], kNoGradients, kAnyGradients);
}
void set_gradients(Machine& m, unsigned states) {
  m.store(m.process, kGradients, Value::states(states));
}

Scaler& scaler_of(Machine& m, const Object& object) {
  return *std::find_if(m.training().scalers.begin(), m.training().scalers.end(),
                       [&](const Scaler& each) { return each.object == &object; });
}

Symbol identity_of(const Value& optimizer) {
  return optimizer.object() ? optimizer.object()->identity : optimizer.size().identity();
}

Name stage_cell(std::size_t index) { return Name("<stage " + std::to_string(index) + '>'); }

std::optional<Name> find_stage(Scaler& scaler, const Value& optimizer) {
  if (!optimizer.object() && optimizer.size().is_any()) return std::nullopt;
  if (scaler.optimizers.size() < kMostOptimizers)
    add_once(scaler.optimizers, identity_of(optimizer));
  const auto found =
      std::find(scaler.optimizers.begin(), scaler.optimizers.end(), identity_of(optimizer));
  return found == scaler.optimizers.end()
             ? std::nullopt
             : std::optional(stage_cell(found - scaler.optimizers.begin()));
}

void emit_step(Machine& m, What what, const Site& site, const Scaler* scaler, const Value& subject,
               unsigned gradients, unsigned stage) {
  const Training& training = m.training();
  const Value apex = m.process[kApex];
  const Doubting named = m.doubting(Doubt::Guessed, scaler && scaler->is_guess);
  m.emit(TrainingStep{what, site, scaler, subject, gradients, stage, training.backward, training,
                      m.forks, m.unfollowed == 0,
                      apex.object() && !apex.optional ? &scaler_of(m, *apex.object()) : nullptr,
                      m.process[kInsideApex].integer() == 1});
}

void announce(Machine& m, What what, const Site& site, const Scaler* scaler, const Value& subject,
              unsigned stage = kAnyStage) {
  ++m.effects;
  const bool is_lost = scaler && (scaler->object->history.escaped || scaler->enabled == Tri::No);
  if (!is_lost) emit_step(m, what, site, scaler, subject, gradients(m), stage);
}

Scaler& add_scaler(Machine& m, std::string_view type, const Site& site) {
  return m.training().scalers.emplace_back(
      Scaler{.object = &make_library_object(m, type, site), .loop = m.now.loop});
}

Value make_scaler(Machine& m, const Call& made) {
  const bool is_generic = made.api == "torch.amp.GradScaler";
  const bool is_npus = made.api == "torch.npu.amp.GradScaler" || (!is_generic && m.under_shim());
  const Value named = is_generic ? made.arguments.get(0, "device") : Value::string("cuda");
  const Device device = as_device(named).value_or(Device{{}, Location::Assumed});
  const Value enabled = made.arguments.get(is_generic || is_npus ? 5 : 4, "enabled");
  const Truth truth = enabled.is(Kind::Unbound) ? Truth{Tri::Yes} : truth_of(m, enabled);

  Scaler& scaler = add_scaler(m, "Scaler", made.site);
  scaler.enabled = truth.likely || truth.lacking_cuda ? Tri::Unknown : truth.value;
  scaler.on_target = is_npus || device.location == Location::Npu;
  scaler.is_torch_npus = is_npus;
  return Value::of(scaler.object);
}

Value scale_loss(Machine& m, Scaler& scaler, const Value& loss, const Site& site) {
  if (scaler.enabled == Tri::No) return loss;
  scaler.last_scale = site;
  scaler.scaled_loss = loss.size();
  m.training().backward.scaling = &scaler;
  m.store(m.process, kPending, Value::boolean(true));
  if (!loss.tensor() && !loss.is_opaque()) {
    forget_gradients(m);
    return {};
  }
  Tensor scaled = as_tensor(loss);
  scaled.nature = Nature::Tensor;
  scaled.scaled = Tri::Yes;
  return m.make.tensor(scaled).given(loss);
}

Value scale(Machine& m, const Call& made) {
  return scale_loss(m, scaler_of(m, *made.receiver.object()), made.arguments.get(0, "outputs"),
                    made.site);
}

unsigned gradients_after(Machine& m, const Value& loss) {
  const Tensor tensor = as_tensor(loss);
  const bool is_pending =
      m.process[kPending].integer() != 0 && !m.process[kPending].is(Kind::Unbound);
  const bool is_the_original = m.training().backward.scaling &&
                               loss.size().equals(m.training().backward.scaling->scaled_loss);
  if (tensor.scaled == Tri::Unknown ||
      (!loss.tensor() && is_pending && !is_the_original && m.process[kInsideApex].integer() != 1))
    return kAnyGradients;
  const unsigned other = tensor.scaled == Tri::Yes ? kPlainGradients : kScaledGradients;
  // With both kinds at once, which optimizer has which is not followed.
  if (gradients(m) == other) return kAnyGradients;
  return tensor.scaled == Tri::Yes ? kScaledGradients : kPlainGradients;
}

Value backward(Machine& m, const Call& made) {
  Value loss = made.receiver.is(Kind::Unbound) ? made[0] : made.receiver;
  if (loss.tuple() || loss.object()) loss = derived_from(m, {loss}, true);
  // `engine.backward(loss)` belongs to a framework, which scales for itself.
  const bool is_engine = !as_tensor(loss).is_certain() && !made.receiver.is(Kind::Unbound) &&
                         !made.arguments.positional.empty();
  if (is_engine) loss = made[0];
  const unsigned after = is_engine ? unsigned{kAnyGradients} : gradients_after(m, loss);
  Scaler* scaler = after == kScaledGradients ? m.training().backward.scaling : nullptr;
  if (m.now.world == World::CudaOnly) return Value::none();
  m.training().backward = {made.site,
                           m.make.arena.keep(as_tensor(loss)),
                           scaler,
                           m.training().backward.scaling,
                           m.training().backward.count + 1,
                           m.now.branch,
                           is_engine,
                           m.now.loop};
  emit_step(m, What::Backward, made.site, scaler, loss, after, kAnyStage);
  ++m.effects;
  set_gradients(m, after);
  m.store(m.process, kPending, Value::boolean(false));
  return Value::none();
}

// `unscale_` and `step`.
Value advance(Machine& m, const Call& made) {
  Scaler& scaler = scaler_of(m, *made.receiver.object());
  const bool steps = made.api == "Scaler.step";
  const Value optimizer = made.arguments.get(0, "optimizer");
  if (scaler.enabled == Tri::No) {
    const Node node{.kind = Syntax::Opaque, .span = made.site.place.span};
    return steps ? call(m, get_attribute(m, optimizer, "step"_name, node), {.site = made.site})
                 : Value::none();
  }
  const auto cell = find_stage(scaler, optimizer);
  const unsigned stage =
      cell ? states_in((*scaler.object)[*cell], kReady, kAnyStage) : unsigned{kAnyStage};
  announce(m, steps ? What::ScalerStep : What::Unscale, made.site, &scaler, optimizer, stage);
  // An `unscale_` after the step raises, and leaves all as it was.
  if (!steps && stage == kStepped && gradients(m) == kSpentGradients) return {};
  if (cell) m.store(*scaler.object, *cell, Value::states(steps ? kStepped : kUnscaled));
  if (m.now.world != World::CudaOnly) (steps ? scaler.last_step : scaler.last_unscale) = made.site;
  if (!steps) scaler.forks_at_unscale = m.forks;
  set_gradients(m, steps ? kSpentGradients : kUnscaledGradients);
  return {};
}

Value update(Machine& m, const Call& made) {
  Scaler& scaler = scaler_of(m, *made.receiver.object());
  unsigned stages = scaler.optimizers.empty() ? unsigned{kReady} : 0;
  for (std::size_t index = 0; index < scaler.optimizers.size(); ++index) {
    stages |= states_in((*scaler.object)[stage_cell(index)], kReady, kAnyStage);
  }
  announce(m, What::Update, made.site, &scaler, made.arguments.get(0, "new_scale"), stages);
  for (std::size_t index = 0; index < scaler.optimizers.size(); ++index) {
    m.store(*scaler.object, stage_cell(index), Value::states(kReady));
  }
  scaler.updated = true;
  return Value::none();
}

Value step_directly(Machine& m, const Call& made) {
  const Object* optimizer = made.receiver.object();
  const bool is_known =
      optimizer || (m.has_scalers() && any_of(m.training().scalers, [&](const Scaler& scaler) {
                      return includes(scaler.optimizers, identity_of(made.receiver));
                    }));
  // An unknown `step()` may be a scheduler's, unless the program uses or names it as an optimizer.
  const bool is_used_so = made.node && m.roles().of((*made.node)[0][0]).has(Role::Optimizer);
  if (!is_known && !is_used_so && !made.receiver.is_optimizer) {
    // Where no optimizer is in sight, it may be this one.
    const auto has_none = [](const Scaler& scaler) { return scaler.optimizers.empty(); };
    if (m.has_scalers() && m.training().optimizers.empty() &&
        all_of(m.training().scalers, has_none))
      forget_gradients(m);
    return call_unknown(m, made);
  }
  const Doubting named = m.doubting(Doubt::Guessed, !is_known && !is_used_so);
  if (!made.arguments.values().empty() ||
      (optimizer && m.training().optimizers[optimizer].is_fused)) {
    forget_gradients(m);
    return call_unknown(m, made);
  }
  const Scaler* scaler = gradients(m) == kPlainGradients ? nullptr : m.training().backward.scaler;
  const bool has_stepped = scaler && gradients(m) == kSpentGradients &&
                           scaler->optimizers == std::vector{identity_of(made.receiver)};
  announce(m, What::OptimizerStep, made.site, scaler, made.receiver,
           has_stepped ? kStepped : kAnyStage);
  set_gradients(m, gradients(m) == kPlainGradients ? kSpentGradients : kAnyGradients);
  return {};
}

Value clip(Machine& m, const Call& made) {
  const Value limit =
      made.arguments.get(1, made.api.text().ends_with("value_") ? "clip_value" : "max_norm");
  announce(m, What::Clip, made.site, m.training().backward.scaler, limit);
  return {};
}

Value read_scale(Machine& m, const Call& made) {
  scaler_of(m, *made.receiver.object()).scale_was_read = true;
  return Value::real(std::nullopt);
}

Value initialise_apex(Machine& m, const Call& made) {
  const Value level = made.arguments.get(3, "opt_level");
  const Value enabled = made.arguments.get(2, "enabled");
  const Value models = made.arguments.get(0, "models");
  const Value optimizers = made.arguments.get(1, "optimizers");
  Scaler& scaler = add_scaler(m, "Apex", made.site);
  scaler.is_apex = scaler.updated = true;
  const bool scales = level.is(Kind::Unbound) || level.text() == "O1" || level.text() == "O2";
  const bool is_sure = scales && !level.likely() && enabled.is(Kind::Unbound);
  scaler.enabled = is_sure ? Tri::Yes : Tri::Unknown;
  if (level.text() == "O0" && !level.likely()) scaler.enabled = Tri::No;
  m.store(m.process, kApex, Value::of(scaler.object));
  // Apex casts the model's weights or operations itself.
  for (Object* module : modules_in(models)) {
    convert_module(m, *module, {.dtype = Typed()}, made.site);
  }
  return optimizers.is_absent() ? models : m.make.tuple({models, optimizers});
}

Value prepare_apex_scaling(Machine& m, const Call& made) {
  Object& manager = make_library_object(m, "scale_loss", made.site);
  m.store(manager, "loss"_name, made.arguments.get(0, "loss"));
  return Value::of(&manager);
}

// To the rules, the methods of torch_npu's optimizers are those of their base class.
void announce_fused(Machine& m, Name method, const Arguments& arguments, const Site& site) {
  const Name api = dotted("torch_npu.optim.NpuFusedOptimizerBase"_name, method);
  m.emit(LibraryCall{{api, Value::unbound(), arguments, site}, false});
}

Value zero_gradients(Machine& m, const Call& made) {
  const Object* optimizer = made.receiver.object();
  if (optimizer && (*optimizer)[kIsTorchNpus].integer() == 1)
    announce_fused(m, "zero_grad"_name, made.arguments, made.site);
  ++m.effects;
  return Value::none();
}

const Models kModels{
    {"torch.npu.amp.GradScaler torch.cuda.amp.GradScaler torch.amp.GradScaler", make_scaler},
    {"Scaler.scale", scale},
    {"Scaler.unscale_ Scaler.step", advance},
    {"Scaler.update", update},
    {"Scaler.get_scale", read_scale},
    {"Scaler.load_state_dict",
     [](Machine& m, const Call& made) {
       scaler_of(m, *made.receiver.object()).state_was_loaded = true;
       return Value::none();
     }},
    {"Tensor.backward torch.autograd.backward", backward},
    {"torch.autograd.grad Unknown.unscale_",
     [](Machine& m, const Call& made) {
       forget_gradients(m);
       return call_unknown(m, made);
     }},
    {"Optimizer.step Unknown.step", step_directly},
    {"Optimizer.zero_grad", zero_gradients},
    {"Unknown.update",
     [](Machine& m, const Call& made) {
       if (made.arguments.values().empty()) m.training().unknown_update = true;
       return call_unknown(m, made);
     }},
    {"torch.nn.utils.clip_grad_norm_ torch.nn.utils.clip_grad_value_", clip},
    {"apex.amp.initialize", initialise_apex},
    {"apex.amp.scale_loss", prepare_apex_scaling},
    {"apex.amp.master_params", returns_unknown},
};

// The parameters in a list of them, or in a list of groups.
void collect_weights(Machine& m, const Value& value, int depth, Items& owners) {
  if (value.tensor() && value.tensor()->owner) return owners.add(Value::of(value.tensor()->owner));
  if (depth > 3 || (!value.tuple() && !value.object())) return;
  const bool is_group = value.object() && value.object()->is(Sort::Dict);
  for (const Value& item :
       (is_group ? column(entries_of(m, value), 1) : items_of(m, value)).all()) {
    collect_weights(m, item, depth + 1, owners);
  }
}

}  // namespace

Value make_optimizer(Machine& m, const Call& made) {
  Object& optimizer = make_library_object(m, "Optimizer", made.site);
  if (made.api.text().starts_with("torch_npu.optim.")) {
    m.store(optimizer, kIsTorchNpus, Value::boolean(true));
    for (const Value& weights : items_of(m, made.arguments.get(0, "params")).all())
      if (weights.tensor()) announce_fused(m, "step"_name, {{weights}}, made.site);
  }
  Items owners;
  collect_weights(m, made.arguments.get(0, "params"), 0, owners);
  m.training().optimizers.emplace(
      &optimizer,
      Optimizer{modules_in(m.make.tuple(owners)), m.now.loop, in_group("fused-optimizer", made.api),
                is_one_of(made.api.text(),
                          {"torch.optim.Adam", "torch.optim.AdamW", "torch.optim.SGD"}) &&
                    made.arguments.keyword("fused").integer() == 1 &&
                    !made.arguments.keyword("fused").likely()});
  return Value::of(&optimizer);
}

Value handed_in_scaler(Machine& m, const Site& site, bool is_guess) {
  Scaler& scaler = add_scaler(m, "Scaler", site);
  scaler.enabled = Tri::Unknown;
  scaler.updated = scaler.handed_in = true;
  scaler.is_guess = is_guess;
  return Value::of(scaler.object);
}

std::optional<Truth> has_scaler(Machine& m, const Value& value) {
  if (!value.optional || !value.object() || !value.object()->is_library("Scaler"))
    return std::nullopt;
  Scaler& scaler = scaler_of(m, *value.object());
  if (scaler.enabled == Tri::Yes) scaler.enabled = Tri::Unknown;
  return Truth{.value = Tri::Yes, .lacking_cuda = true};
}

void backward_by_framework(Machine& m, const Value& loss, const Site& site) {
  backward(m, {.receiver = Value(), .arguments = {{loss}}, .site = site});
}

void forget_gradients(Machine& m) { set_gradients(m, kAnyGradients); }

void within_apex_scaling(Machine& m, const Object& manager, FunctionRef<void(const Value&)> body) {
  const Object* known = m.process[kApex].object();
  Scaler& scaler = known ? scaler_of(m, *known) : add_scaler(m, "Apex", manager.site);
  scaler.is_apex = scaler.updated = true;
  m.store(m.process, kInsideApex, Value::boolean(true));
  body(scale_loss(m, scaler, manager["loss"], manager.site));
  m.store(m.process, kInsideApex, Value::boolean(false));
  m.store(m.process, kPending, Value::boolean(false));
  // Leaving the block unscales the gradients.
  if (gradients(m) != kPlainGradients) forget_gradients(m);
}

void finish_training(Machine& m) {
  for (const Scaler& scaler : m.training().scalers) {
    if (scaler.last_step.place) announce(m, What::End, scaler.last_step, &scaler, {});
  }
}

}  // namespace npulint
