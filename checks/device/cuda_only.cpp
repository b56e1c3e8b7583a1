#include "base/text.h"
#include "fix/guards.h"
#include "fix/porting.h"
#include "infer/value/device.h"
#include "knowledge/porting.h"
#include "rule/cuda.h"
#include "rule/rule.h"

namespace npulint {
namespace {

Report report(Context& cx, const Site& site, Severity severity, std::string_view message,
              bool is_cured = true) {
  Report made = cx.report(site, severity, message)
                    .where(cx.hardware("cuda-is-absent"))
                    .is(Hazard::OtherHardware)
                    .mended_at_site();
  return is_cured ? made.cured_by_shim() : made;
}

// A count of 0 may well be meant to keep the NPU away. It is not where the program divides by it,
// or keeps it in a project that serves NPUs.
void check_count(const Call& call, Context& cx) {
  const std::vector<const Node*> way = path_to(cx.project(), call.site.place);
  const Node& above = way.size() > 1 ? *way[way.size() - 2] : kEmptyNode;
  const bool divides = above.is(Syntax::Binary) && &above[1] == call.node &&
                       is_one_of(above.name.text(), {"%", "//", "/"});
  const bool is_kept = above.is(Syntax::Assign) || above.is(Syntax::Return) ||
                       above.is(Syntax::Keyword) || above[0].name == "range";
  if ((!divides && above.name != "nprocs" &&
       !(is_kept && is_used_anywhere(cx.project(), "npu"_name))) ||
      looks_for_npu(cx, call.site.place) || has_npu_twin(cx, call))
    return;
  report(cx, call.site, divides ? Severity::Error : Severity::Warning, "device.cuda-count")
      .fix(port(cx.workbench(), {callee_of(call)}));
}

void check_function(const Call& call, Context& cx) {
  if (call.api == "torch.cuda.device_count") return check_count(call, cx);
  const Name name(call.api.text().substr(std::string_view("torch.cuda.").size()));
  if (in_group("cuda-question", name) || name.text().starts_with("amp.")) return;
  const bool is_cured = !shim_effects(call.api, cx.build()).empty();
  const bool is_seeding = in_group("cuda-seeding", name);
  const bool is_inert = is_seeding || in_group("cuda-inert", name);
  if (is_inert && has_npu_twin(cx, call)) return;
  const Severity if_inert = is_seeding ? Severity::Note : Severity::Warning;
  report(cx, call.site, is_inert ? if_inert : Severity::Error,
         is_inert ? "device.cuda-does-nothing" : "device.cuda-call", is_cured)
      .with("name", call.api.text())

      .fix(is_cured || cx.preferences().fix_style != FixStyle::Shim
               ? port(cx.workbench(), {callee_of(call)})
               : Fix());
}

// `torch.cuda.FloatTensor` as an argument, by name or as text.
void check_tensor_type(const Call& call, Context& cx) {
  const Name type = call[0].is(Kind::String) ? call[0].text() : call[0].api();
  if (!type.text().starts_with("torch.cuda.") || !type.text().ends_with("Tensor")) return;
  const bool is_cured = !call[0].is(Kind::String) && call.node;
  report(cx, call.site, Severity::Error, "device.cuda-call", is_cured)
      .with("name", type.text())
      .fix(is_cured ? port(cx.workbench(), {{call.site.place.file, (*call.node)[1].span}}) : Fix());
}

// A device may be joined with others before it is used. Making it counts where no use is seen.
void check_made(const LibraryCall& event, Context& cx) {
  const Call& call = event.call;
  if (call.api != "torch.device" || as_device(call[0]).value_or(Device()).type != "cuda" ||
      cx.under_shim())
    return;
  const auto way = path_to(cx.project(), call.site.place);
  const Node& above = way.size() > 1 ? *way[way.size() - 2] : kEmptyNode;
  if (!above.is(Syntax::Assign) && !(above.is(Syntax::Keyword) && above.name == "device")) return;
  const Site named{call[0].origin ? call[0].origin : call.site.place, call.site.callers,
                   call.site.entry};
  report(cx, named, Severity::Warning, "device.cuda-device")
      .fix(port(cx.workbench(), {call[0].origin}))
      .tentative();
}

// As the default of an option whose choices have "npu" too.
bool is_one_choice_beside_npu(const Context& cx, Place device) {
  return device && any_of(path_to(cx.project(), device), [&](const Node* node) {
           return node->is(Syntax::Call) && (*node)[0].name == "add_argument" &&
                  cx.references_in({device.file, node->span}).strings.contains("npu"_name);
         });
}

void check_call(const LibraryCall& event, Context& cx) {
  const Call& call = event.call;
  const std::string_view api = call.api.text();
  const auto device = cuda_device_in(call);
  const bool moves = api == "Tensor.cuda" || api == "Module.cuda";
  const bool takes_type = api.ends_with(".type") || api == "torch.set_default_tensor_type";
  if ((!device && !moves && !takes_type && !api.starts_with("torch.cuda.")) ||
      api.ends_with("GradScaler") || cx.under_shim())
    return;
  if (api.starts_with("torch.cuda.")) return check_function(call, cx);
  if (takes_type) return check_tensor_type(call, cx);
  if (moves) {
    report(cx, call.site, Severity::Error, "device.cuda-call")
        .with("name", ".cuda()")
        .fix(port(cx.workbench(), {method_of(call)}));
  } else if (device) {
    cx.refute(device->origin);
    const bool is_torch =
        api.starts_with("torch") || api.starts_with("Tensor.") || api.starts_with("Module.");
    report(cx, call.site, is_torch ? Severity::Error : Severity::Warning, "device.cuda-device")
        .once(device->origin ? Once::PerEntry : Once::No, device->origin)
        .doubting(Doubt::Expected, is_one_choice_beside_npu(cx, device->origin))
        .mended_at(device->origin)
        .related(device->origin, "way.cuda")
        .fix(port(cx.workbench(), {device->origin}));
  }
}

void check_refusal(const CudaAbsent& absent, Context& cx) {
  if (absent.result != CudaAbsent::Result::Refuses || cx.under_shim() ||
      is_import(cx, absent.question))
    return;
  // In a function, it may only keep the NPU away from a kernel, as its callers know.
  const auto asks_for_feature = [](std::string_view name) {
    return in_group("nvidia-helper", Name(name));
  };
  const bool is_guard = !cx.started(Start::AtTopLevel) && cx.now().function &&
                        (cx.references_in(absent.site.place).has_name(asks_for_feature) ||
                         guards_nvidia_code(cx.workbench(), absent.site.place));
  // A module that raises ImportError expects its importers to do without it.
  const auto is_optional = [&](const Node* node) {
    return node->is(Syntax::If) && any_of(*node, [](const Node& arm) {
             return arm.back().is(Syntax::Raise) &&
                    (arm.back()[0].name == "ImportError" || arm.back()[0][0].name == "ImportError");
           });
  };
  const bool is_caught = !cx.now().function &&
                         !cx.project().importers(absent.site.place.file).empty() &&
                         any_of(path_to(cx.project(), absent.site.place), is_optional);
  const Severity if_meant = cx.started(Start::AtTopLevel) ? Severity::Error : Severity::Warning;
  const bool is_outright =
      cx.references_in(absent.site.place).imported.contains("torch.cuda.is_available"_name);
  report(cx, absent.site, is_guard || is_caught ? Severity::Note : if_meant, "device.cuda-required")
      .is(Hazards(Hazard::Skippable).with(Hazard::Refusal, is_outright))
      .fix(port(cx.workbench(), {absent.question}));
}

// `f"cuda:{index}"` is written for a card, wherever it goes.
void check_built(const DeviceBuilt& built, Context& cx) {
  if (built.device.type != "cuda" || cx.under_shim() || looks_for_npu(cx, built.site.place)) return;
  report(cx, built.site, Severity::Warning, "device.cuda-device")
      .fix(port(cx.workbench(), {built.site.place}))
      .tentative();
}

// Unless it is for code that the NPU does not reach.
void excuse_skipped(const SkippedCall& skipped, Context& cx) {
  if (const auto device = cuda_device_in(skipped.call)) cx.refute(device->origin);
}

const Rule kRule("device-cuda-only", excuse_skipped, check_built, check_made, check_call,
                 check_refusal);

}  // namespace
}  // namespace npulint
