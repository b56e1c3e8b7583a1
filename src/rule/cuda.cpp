#include "rule/cuda.h"

#include "base/text.h"
#include "infer/value/device.h"
#include "rule/edits.h"

namespace npulint {

std::optional<Value> cuda_device_in(const Call& call) {
  const auto is_cuda = [](const Value& value) {
    const auto device = as_device(value);
    return device && device->type == "cuda";
  };
  for (const auto& [keyword, value] : call.arguments.keywords) {
    if (is_one_of(keyword.text(), {"device", "map_location", "device_map", "device_id"}) &&
        is_cuda(value))
      return value;
  }
  const bool takes_one_by_position =
      call.api.text().ends_with(".to") || call.api == "torch.npu.set_device" ||
      is_one_of(call.api.text(),
                {"torch.load", "torch.jit.load", "torch.set_default_device", "torch.Generator"});
  for (const Value& value : call.arguments.positional) {
    if (takes_one_by_position && is_cuda(value)) return value;
  }
  return std::nullopt;
}

Place callee_of(const Call& call) {
  return call.node ? Place{call.site.place.file, (*call.node)[0].span} : call.site.place;
}

bool looks_for_npu(const Context& cx, Place place) {
  const std::initializer_list<std::string_view> questions = {
      "npu.is_available", "npu_available", "is_npu",           "== 'npu'",
      ", 'npu')",         "'npu' in",      "torch.accelerator"};
  return any_of(questions,
                [&](std::string_view question) { return cx.scope_spells(place, question); });
}

bool serves_npus(const Project& project) {
  return !project.mentioning("npu").empty() ||
         any_of(members_of("npu-helper"),
                [&](std::string_view helper) { return !project.mentioning(helper).empty(); });
}

bool has_npu_twin(const Context& cx, const Call& call) {
  const std::string name(after_last(call.api.text(), '.'));
  const auto spells = [&](const std::string& piece) {
    return cx.scope_spells(call.site.place, piece);
  };
  return spells("npu." + name + '(') || spells("npu.amp." + name + '(') || spells(name + "('npu'");
}

Severity certainty_of_cuda(const Context& cx) {
  const Frame& frame = *cx.machine().frame;
  const Entry& entry = *cx.now().entry;
  const auto is_for_cuda = [](const Object* named) {
    return named && (has_word(named->node->name.text(), "cuda") ||
                     contains(named->node->name.text(), "Cuda") ||
                     contains(named->node->name.text(), "CUDA"));
  };
  const bool is_knowing = cx.now().asks_device || cx.now().speculative || frame.in_short_try ||
                          is_for_cuda(entry.function) || is_for_cuda(entry.type);
  // In a library that also serves NPUs, a test or a default that leads to CUDA is the caller's
  // choice.
  const bool is_optional = cx.in_library() &&
                           (cx.now().guard != Guard::None || cx.now().likely || frame.in_handler) &&
                           serves_npus(cx.project());
  if (is_knowing || is_optional) return Severity::Note;
  return cx.in_library() ? Severity::Warning : Severity::Error;
}

}  // namespace npulint
