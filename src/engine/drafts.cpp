#include "engine/drafts.h"

#include "base/algorithm.h"
#include "base/text.h"
#include "engine/causes.h"
#include "fix/porting.h"
#include "fix/shim.h"
#include "knowledge/api.h"
#include "project/nvidia_files.h"
#include "project/references.h"
#include "rule/severity.h"
#include "rule/vocabulary.h"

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

void pass_through(Draft& draft, FileId file) {
  if (!is_outside(file)) add_once(draft.way, file);
}

void relate(Draft& draft, const Related& next) {
  Finding& finding = draft.finding;
  const bool is_shown =
      finding.place.contains(next.place) ||
      any_of(finding.related, [&](const Related& other) { return other.place == next.place; });
  if (!next.place || is_shown || finding.related.size() >= kMostRelated) return;
  finding.related.push_back(next);
  if (next.place.file != finding.place.file) pass_through(draft, next.place.file);
}

void show_way(Draft& draft, std::vector<Place> way) {
  const std::vector<Related> explaining = std::exchange(draft.finding.related, {});
  draft.finding.place = way.back();
  way.pop_back();
  for (auto place = way.rbegin(); place != way.rend(); ++place) {
    const bool is_fault = *place == draft.origin;
    if (is_fault || draft.finding.related.size() < 2)
      relate(draft, {*place, {is_fault ? "way.fault" : "way.call", {{"detail", ""}}}});
    pass_through(draft, place->file);
  }
  for (const Related& next : explaining) relate(draft, next);
}

bool holds_in_libraries(std::string_view rule) {
  return in_group("holds-in-libraries", Name(rule)) ||
         in_group("holds-in-libraries", Name(before_first(rule, '-')));
}

bool serves_npus(const Project& project) {
  return is_used_anywhere(project, "npu"_name) ||
         any_of(members_of("npu-helper"),
                [&](std::string_view helper) { return is_used_anywhere(project, Name(helper)); });
}

}  // namespace

// Other files may call a library's function, under tests that its own run does not see.
Doubts Drafter::doubts_of(const Entry& entry, Hazards hazards, Place cause) const {
  if (hazards.empty()) return {};
  const bool is_library = (entry.function || entry.type) && !project_.importers(file_).empty();
  // A script that names CUDA itself is not excused by the library that it hands the name to.
  const bool is_own_choice = !is_library && cause.file == file_;
  const bool is_ported = hazards.has_any({Hazard::OtherHardware, Hazard::Choice}) &&
                         !is_own_choice && serves_npus(project_);
  // Unless the file's name says so, the import of that runtime is itself worth a warning.
  const bool is_of_cuda = hazards.has_any({Hazard::OtherHardware, Hazard::Choice});
  if (is_of_cuda && !needs_cuda_to_run_)
    needs_cuda_to_run_ =
        imports_nvidia_runtime(project_, file_) || skips_tests_without_cuda(project_, file_);
  const bool is_for_nvidia = ((is_of_cuda || hazards.has(Hazard::Import)) &&
                              is_named_after_nvidia_runtime(project_, file_)) ||
                             (is_of_cuda && needs_cuda_to_run_ == true);
  return Doubts()
      .with(Doubt::UnseenCallers, is_library)
      .with(Doubt::Ported, is_ported)
      .with(Doubt::Expected, is_for_nvidia);
}

// Loops and models meet one fault again and again, and the first time speaks for all.
bool Drafter::is_repeat(const Draft& draft, const Entry& entry) {
  const auto fate = [](const Draft& each) {
    return std::tie(each.finding.rule, each.finding.severity, each.finding.chips, each.way,
                    each.function.place, each.type.place, each.assumes_npu, each.tentative,
                    each.home);
  };
  if (std::exchange(entry_, entry.number) != entry.number) of_entry_.clear();
  std::vector<std::size_t>& earlier = of_entry_[{draft.finding.place, draft.origin}];
  if (any_of(earlier, [&](std::size_t index) { return fate(drafts_[index]) == fate(draft); }))
    return true;
  earlier.push_back(&draft - drafts_.data());
  return false;
}

void Drafter::add(const Observation& observation, Doubts of_path, const Entry& entry) {
  const auto& [said, site, callers, own, hazards, cause, once, tentative, home] = observation;
  // A dataset's samples are made on the host.
  if (of_path.has(Doubt::UnknownDevice) && entry.type && entry.type->info->is_dataset) return;
  const bool is_in_library = is_outside(site.place.file) || of_path.has(Doubt::InLibrary);
  if (is_in_library && !holds_in_libraries(said.rule)) return;
  const Doubts doubts =
      of_path.with(Doubt::InLibrary, is_in_library) | doubts_of(entry, hazards, cause);
  const auto severity = weigh(said.severity, hazards, doubts);
  std::vector<Place> way = way_into(file_, site.place, site.callers);
  if (way.empty()) way = way_into(file_, site.place, callers);
  if (!severity || way.empty()) return;
  if (once != Once::No) {
    const auto [first, is_new] = firsts_.try_emplace(
        {said.rule, cause, once == Once::PerEntry ? entry.number : 0}, drafts_.size());
    if (!is_new && home == Home::Cause) relate(drafts_[first->second], {way.back(), {kUser}});
    if (!is_new) return;
  }

  // A layer's default device counts only if some caller leaves it to that.
  const bool is_default_device = home == Home::Cause && doubts.has(Doubt::Default);
  Draft& draft = drafts_.emplace_back(Draft{said,
                                            site.place,
                                            {},
                                            root_of(entry.function),
                                            root_of(entry.type),
                                            entry.assumes_npu && !is_default_device,
                                            tentative});
  if (home != Home::Caller) draft.home = home == Home::Site ? site.place : cause;
  // No edit goes into an installed package.
  if (project_.is_installed(draft.home.file))
    draft.home = is_outside(site.place.file) ? entrance_to_library(site) : site.place;
  show_way(draft, std::move(way));
  Finding& finding = draft.finding;
  finding.severity = *severity;
  if (once == Once::No && is_repeat(draft, entry)) return drafts_.pop_back();
  if (is_in_library && !is_outside(draft.home.file))
    finding.message.arguments.emplace_back("within", "");
  if (any_of(finding.fix.edits, [](const Edit& edit) { return is_outside(edit.place.file); }))
    finding.fix = {};
  const Doubts without_names = doubts - Doubts{Doubt::DeviceTest, Doubt::VersionTest};
  finding.is_guess =
      doubts.has(Doubt::Guessed) ||
      (doubts.has(Doubt::GuessedTest) && weigh(said.severity, hazards, without_names) != severity);
  if (finding.fix.title.id == kAddShim) {
    if (!shim_fix_) shim_fix_ = add_shim(project_, file_);
    finding.fix = *shim_fix_;
  }
  if (doubts.has(Doubt::Guessed)) finding.fix.is_safe = false;
}

}  // namespace npulint
