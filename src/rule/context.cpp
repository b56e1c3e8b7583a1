#include "rule/context.h"

#include "base/algorithm.h"
#include "base/spelling.h"
#include "infer/torch/settings.h"
#include "rule/edits.h"

namespace npulint {
namespace {

constexpr std::size_t kMostRelated = 6;

Root root_of(const Object* definition) {
  return definition ? Root{definition->definition(), definition->node->name} : Root();
}

// The places from the fault out to the first one in the file, which is last; none if there is none.
std::vector<Place> way_into(FileId file, Place fault, const Caller* callers) {
  std::vector<Place> way{fault};
  for (; way.back().file != file; callers = callers->outer) {
    if (!callers) return {};
    if (callers->place != way.back()) way.push_back(callers->place);
  }
  return way;
}

}  // namespace

Report& Report::with(std::string_view placeholder, std::string_view text) {
  draft_.finding.message.arguments.emplace_back(placeholder, text);
  return *this;
}

Report& Report::where(const Claim& claim) {
  draft_.finding.chips &= claim.chips;
  append(draft_.finding.evidence, claim.evidence);
  return *this;
}

Report& Report::on(Device device) {
  if (device.off_npu() || (device.is_unknown() && draft_.in_dataset)) draft_.finding.chips = 0;
  if (device.location == Location::Assumed) at_most(Severity::Warning);
  return device.is_unknown() ? at_most(Severity::Note) : *this;
}

Report& Report::at_most(Severity severity) {
  draft_.finding.severity = std::min(draft_.finding.severity, severity);
  return *this;
}

Report& Report::related(Place place, std::string_view message, std::string_view detail) {
  Finding& finding = draft_.finding;
  const bool is_shown =
      finding.place.contains(place) ||
      any_of(finding.related, [&](const Related& other) { return other.place == place; });
  if (!place || is_shown || finding.related.size() >= kMostRelated) return *this;
  finding.related.push_back({place, {message, {{"detail", std::string(detail)}}}});
  if (place.file != finding.place.file) add_once(draft_.way, place.file);
  return *this;
}

Report& Report::fix(Fix fix) {
  draft_.finding.fix = std::move(fix);
  return *this;
}

Report& Report::cured_by_shim() {
  draft_.finding.is_cured_by_shim = true;
  return *this;
}

bool Context::is_first(Place place) {
  const std::string entry = std::to_string(m_.entries.size());
  return std::exchange(memory(place), entry) != entry;
}

Report& Report::tentative() {
  draft_.tentative = true;
  return *this;
}

Report Context::report(const Site& site, Severity severity, std::string_view message) {
  if (!drafts_.all.empty() && drafts_.all.back().finding.chips == 0) drafts_.all.pop_back();
  std::vector<Place> way = way_into(m_.checked, site.place, site.callers);
  if (way.empty()) way = way_into(m_.checked, site.place, m_.now.callers);

  const Entry& entry = *m_.now.entry;
  Draft& draft =
      drafts_.all.emplace_back(Draft{.finding = {rule_, severity, {message}},
                                     .origin = site.place,
                                     .function = root_of(entry.function),
                                     .type = root_of(entry.type),
                                     .assumes_npu = entry.assumes_npu,
                                     .in_dataset = entry.type && entry.type->info->is_dataset});
  Report made(draft);
  if (m_.now.mindspore) made.with("framework", "mindspore");
  if (way.empty()) {
    draft.finding.chips = 0;
    return made;
  }
  draft.finding.place = way.back();
  way.pop_back();
  for (auto place = way.rbegin(); place != way.rend(); ++place) {
    const bool is_fault = *place == site.place;
    if (is_fault || draft.finding.related.size() < 2)
      made.related(*place, is_fault ? "way.fault" : "way.call");
    add_once(draft.way, place->file);
  }
  if ((severity == Severity::Error && m_.frame->in_short_try) || m_.now.expects_failure)
    made.at_most(Severity::Note);
  if (m_.now.likely) made.at_most(Severity::Warning);
  return made;
}

void Context::soften(Place origin, std::string_view message) {
  for (Draft& draft : drafts_.all) {
    if (draft.finding.rule != rule_ || draft.origin != origin) continue;
    draft.finding.severity = Severity::Note;
    draft.finding.message.id = message;
  }
}

Claim Context::hardware(std::string_view fact, std::string_view operation, Name api) const {
  Question question{fact, operation, m_.build, {}, api.text()};
  const Value jit = jit_compile(m_);
  if (jit.is(Kind::Unbound)) return consult_hardware(question);
  question.jit_compile = jit.integer().value_or(0) != 0;
  Claim claim = consult_hardware(question);
  // Where the mode is in doubt, the fact must hold in the other one too.
  if (!jit.integer() || jit.optional) {
    question.jit_compile = jit.integer() ? std::nullopt : std::optional(true);
    claim.chips &= consult_hardware(question).chips;
  }
  return claim;
}

const Object* Context::running_module() const {
  const Object* self = m_.frame->self.object();
  return self && self->is_module() ? self : nullptr;
}

bool Context::scope_spells(Place place, std::string_view piece) const {
  const Place scope = scope_around(project(), place);
  return spellings_.get({scope, Name(piece)}, [&] { return spells(project().text(scope), piece); });
}

bool Context::in_forward() const {
  const Frame* frame = m_.frame;
  while (frame && !frame->is_forward) frame = frame->caller;
  return frame != nullptr;
}

bool Context::in_library() const {
  return !m_.now.entry->is_top_level() && !m_.project.importers(m_.checked).empty();
}

bool Context::may_be_mismatched_by_us() const {
  const Situation& now = m_.now;
  return now.speculative || now.guard == Guard::OnArguments ||
         (now.guard == Guard::Open && now.likely);
}

}  // namespace npulint
