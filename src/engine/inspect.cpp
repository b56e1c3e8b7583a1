#include "engine/inspect.h"

#include <map>

#include "infer/run.h"
#include "infer/value/join.h"
#include "project/passages.h"

namespace npulint {
namespace {

struct Seen {
  Value value;
  bool is_assigned;
  bool from_top_level;
};

Name api_of(const Value& value) {
  if (value.object() && value.object()->layer && !value.object()->info)
    return value.object()->layer->path;
  return public_name((value.method() ? value.method()->function : value).api());
}

// Layers that one line builds are different objects, and the same API.
Value reduced(const Value& value) {
  const Name api = api_of(value);
  return api.empty() ? value : Value::library(api);
}

Insight describe(Place place, const Seen& seen) {
  Insight insight{place, seen.is_assigned, seen.value.api()};
  const Tensor* tensor = seen.value.tensor();
  if (!tensor || tensor->nature == Nature::Anything) return insight;
  insight.device = tensor->device.on_npu() ? "npu" : tensor->device.type.text();
  insight.is_assumed = tensor->device.location == Location::Assumed;
  if (tensor->dtype != DType::Unknown) insight.dtype = dtype_name(tensor->dtype);
  if (tensor->shape != Shape()) insight.shape = tensor->shape.text();
  return insight;
}

}  // namespace

std::vector<Insight> inspect(const Runs& runs, FileId file) {
  Machine m(runs.project(), file, [](Event /*event*/) {});
  m.shim = runs.options().shim;
  m.build = runs.options().build;
  std::map<Span, Seen> all;
  m.observer = [&](const Node& node, const Value& value, bool is_assigned) {
    const bool is_name = node.is(Syntax::Identifier) || node.is(Syntax::Attribute);
    if (!is_name || m.frame->file != file || m.now.quiet || m.now.world != World::Usual) return;
    const Seen next{reduced(value), is_assigned, m.started(Start::AtTopLevel)};
    const auto [entry, is_new] =
        all.try_emplace(node.is(Syntax::Attribute) ? name_of_attribute(node) : node.span, next);
    Seen& seen = entry->second;
    if (!is_new && seen.from_top_level == next.from_top_level)
      seen.value = join(m.make, seen.value, next.value);
  };
  run_file(m);

  std::vector<Insight> insights;
  for (const auto& [span, seen] : all) {
    Insight insight = describe({file, span}, seen);
    if (!insight.api.empty() || !insight.device.empty() || !insight.dtype.empty() ||
        !insight.shape.empty())
      insights.push_back(std::move(insight));
  }
  return insights;
}

}  // namespace npulint
