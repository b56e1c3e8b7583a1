#include "engine/check.h"

#include <algorithm>
#include <set>

#include "base/algorithm.h"
#include "base/memory.h"
#include "engine/causes.h"
#include "engine/ownership.h"
#include "engine/reach.h"
#include "engine/rewriting.h"
#include "engine/suppression.h"
#include "engine/unseen.h"
#include "syntax/forms.h"

namespace npulint {

namespace {

// Running so many leaves much memory behind, which what follows could not use.
constexpr std::size_t kManyFiles = 500;

// What the parser keeps from file to file is then freed before the runs need the room.
void parse_ahead(const Runs& runs, std::vector<FileId> files, Progress progress) {
  std::erase_if(files, [&](FileId file) { return runs.verdicts(file).peek() != nullptr; });
  if (files.size() <= kManyFiles) return;
  in_parallel(
      files.size(), runs.options().jobs,
      [&](std::size_t index) { runs.project().summary(files[index]); }, progress);
  forget_forms();
  release_free_memory();
}

// Of the files' verdicts, those that stand in a wanted one or lead through it, and those of other
// files that a wanted one reaches.
std::vector<const Verdict*> shown_for(const Runs& runs, const std::set<FileId>& wanted,
                                      const std::vector<FileId>& files, bool with_echoes) {
  FlatSet<const Verdict*> shown;
  const auto is_wanted = [&](FileId file) { return wanted.contains(file); };
  for (const FileId file : files) {
    for (const Verdict& each : verdicts_of(runs, file)) {
      if ((each.is_echo && !with_echoes) || each.finding.rule == kUnseen) continue;
      if (is_wanted(file) || any_of(each.way, is_wanted) ||
          (each.is_echo && is_wanted(each.home.file)))
        shown.insert(&each);
      if (!each.is_echo || !is_wanted(file) || is_wanted(each.home.file)) continue;
      for (const Verdict& twin : verdicts_of(runs, each.home.file)) {
        if (twin.finding.place == each.home && twin.finding.rule == each.finding.rule)
          shown.insert(&twin);
      }
    }
  }
  return {shown.begin(), shown.end()};
}

}  // namespace

const Verdicts& verdicts_of(const Runs& runs, FileId file) {
  return runs.verdicts(file).get([&] {
    std::vector<Draft> drafts = owned_findings(runs, file);
    apply_suppressions(runs.project(), file, drafts);
    Verdicts verdicts = echoes_in(runs, file);
    append(verdicts, unseen_in(runs, file));
    for (Draft& draft : drafts)
      verdicts.push_back({std::move(draft.finding), std::move(draft.way), draft.home});
    return verdicts;
  });
}

Checked check(const Runs& runs, std::span<const FileId> named, bool with_importers,
              Progress progress) {
  const Project& project = runs.project();
  const unsigned jobs = runs.options().jobs;
  const auto index_words = [&](std::size_t file) { project.words(file); };
  const auto before_checking = [&](std::size_t, std::size_t) { progress(0, named.size()); };
  in_parallel(project.size(), jobs, index_words, before_checking);

  // The scanner is slow, and one thread would otherwise run it for all files that an export
  // reaches.
  std::vector<FileId> native(named.begin(), named.end());
  std::erase_if(
      native, [&](FileId file) { return !project.is_native(file) || runs.verdicts(file).peek(); });
  in_parallel(
      native.size(), jobs, [&](std::size_t index) { project.inventory(native[index]); },
      before_checking);

  std::set<FileId> wanted(named.begin(), named.end());
  const auto reach = runs.options().entries.empty() ? std::nullopt : std::optional<Reach>(runs);
  if (reach && any_of(reach->scripts(), [&](FileId script) { return wanted.contains(script); }) &&
      with_importers)
    wanted = reach->files();
  std::set<FileId> all = reach ? reach->files() : wanted;
  if (!reach && with_importers && wanted.size() < project.size()) {
    for (const FileId file : wanted) {
      const std::span<const FileId> importers = project.importers(file);
      all.insert(importers.begin(), importers.end());
    }
  }
  const std::vector<FileId> files(all.begin(), all.end());
  parse_ahead(runs, files, before_checking);
  in_parallel(
      files.size(), jobs, [&](std::size_t index) { verdicts_of(runs, files[index]); }, progress);

  if (files.size() > kManyFiles) {
    runs.forget_summaries();
    release_free_memory();
  }

  std::vector<const Verdict*> shown = shown_for(runs, wanted, files, with_importers);
  const auto is_out_of_reach = [&](Place place) { return reach && !reach->covers(place); };
  std::erase_if(shown, [&](const Verdict* each) { return is_out_of_reach(each->finding.place); });
  std::vector<Finding> findings = gather_at_causes(project, shown);
  plan_rewrites(project, runs.options(), findings);
  withhold_harmful_shims(project, findings);
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& left, const Finding& right) {
    return std::tie(left.place.file, left.place.span.begin, left.rule) <
           std::tie(right.place.file, right.place.span.begin, right.rule);
  });
  Checked checked{std::move(findings)};
  for (const FileId file : files) {
    for (const Verdict& each : verdicts_of(runs, file)) {
      if (each.finding.rule == kUnseen && wanted.contains(file) &&
          !is_out_of_reach(each.finding.place))
        checked.unseen.push_back(each.finding);
    }
  }
  return checked;
}

}  // namespace npulint
