#include "rule/rule.h"

namespace npulint {
namespace {

// `n`, `2n` or `n + 1`, where `n` is whatever the two sizes have in common.
std::string describe(Size size) {
  if (const auto number = size.constant()) return std::to_string(*number);
  std::string text = size.factor() == 1 ? "n" : std::to_string(size.factor()) + 'n';
  if (size.offset() != 0)
    text += (size.offset() > 0 ? " + " : " - ") + std::to_string(std::abs(size.offset()));
  return text;
}

void check(const SizeMismatch& mismatch, Context& cx) {
  const bool is_layer = mismatch.definition.place != mismatch.site.place;
  // Inside a Sequential there is no call of the layer to point at.
  const Site& site = mismatch.in_container ? mismatch.definition : mismatch.site;
  const std::string_view of_layer =
      mismatch.unit == "channels" ? "model.channel-mismatch" : "model.feature-mismatch";
  const bool is_exact = mismatch.expected.constant().has_value();
  Report report = cx.report(site, is_exact ? Severity::Error : Severity::Warning,
                            is_layer ? of_layer : "model.operand-size-mismatch");
  if (cx.is_doubted(Doubt::Default) && cx.entry().assumes_npu) report.tentative();
  // Operands that were made before a test may be just what it tells apart.
  const Place test = cx.now().condition;
  const Place made = mismatch.input.made_at;
  const bool is_older =
      !is_layer && test && made.file == test.file && made.span.end < test.span.begin;
  report.is(Hazards(Hazard::Misfit).with(Hazard::Guarded, is_older))
      .with("what", mismatch.what.text())
      .with("expected", describe(mismatch.expected))
      .with("found", describe(mismatch.found))
      .related(mismatch.input.shape_origin, "way.shape", mismatch.input.shape.text())
      .related(mismatch.definition.place, "way.layer");
}

void excuse(const SizesUnrelated& sizes, Context& cx) {
  cx.refute(sizes.site.place);
  cx.refute(sizes.definition.place);
}

const Rule kRule("model-size-mismatch", check, excuse);

}  // namespace
}  // namespace npulint
