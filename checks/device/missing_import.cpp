#include "base/text.h"
#include "fix/imports.h"
#include "infer/value/device.h"
#include "project/shim.h"
#include "rule/cuda.h"
#include "rule/rule.h"

namespace npulint {
namespace {

void report(Context& cx, const Site& site) {
  const Claim claim = cx.hardware("needs-import");
  if (!claim) return;
  const FileId file = cx.checked_file();
  // With `hasattr(torch, "npu")`, the program leaves the import to whoever has an NPU.
  if (cx.project().summary(file).quoted.contains("torch_npu"_name) ||
      cx.references_in_file(file).probed.contains("npu"_name) || has_torch_npu(cx.project(), file))
    return;
  // Only a program in the native style is meant for no other machine.
  const std::string line = "import torch_npu  # noqa: F401\n";
  const bool is_native = cx.preferences().fix_style == FixStyle::Native;
  cx.report(site, cx.started(Start::AtTopLevel) ? Severity::Error : Severity::Warning,
            "device.missing-import")
      .is(Hazard::Import)
      .once(Once::PerFile)
      .where(claim)
      .fix({{"fix.import-torch-npu"},
            true,
            add_when_torch_loads(cx.project(), file, is_native ? line : optional_imports(line))});
}

void check_call(const LibraryCall& event, Context& cx) {
  const Call& call = event.call;
  const auto is_npu = [](const Value& value) {
    return value.is(Kind::String) && as_device(value).value_or(Device()).location == Location::Npu;
  };
  const bool takes_device = call.api == "torch.device" || call.api.text().ends_with(".to");
  const bool uses = call.api.text().ends_with(".npu") ||
                    call.api.text().starts_with("torch.npu.") ||
                    is_npu(call.arguments.keyword("device")) || (takes_device && is_npu(call[0]));
  if (uses) report(cx, call.site);
}

const Rule kRule("device-missing-import", check_call);

}  // namespace
}  // namespace npulint
