#pragma once

#include <deque>

#include "engine/drafts.h"
#include "engine/kept.h"
#include "engine/options.h"
#include "infer/event/coverage.h"
#include "infer/summary/store.h"
#include "rule/context.h"

namespace npulint {

// What interpreting one file gave. It depends on the project and the options alone.
struct FileRun {
  std::vector<Draft> drafts;
  Coverage coverage;
};

// A finding that a file reports, and the other files on the way to it.
struct Verdict {
  Finding finding;
  std::vector<FileId> way;
  Place home;            // as in Draft
  bool is_echo = false;  // the file at `home` reports it by itself, and this one only leads there
};
using Verdicts = std::vector<Verdict>;

// Runs each file at most once, when a thread first asks for it.
class Runs {
 public:
  Runs(const Project& project, Options options) : project_(project), options_(std::move(options)) {
    for (FileId file = 0; file < project.size(); ++file) {
      runs_.emplace_back(key_of(project.key(file), Aspect::Run));
      verdicts_.emplace_back(key_of(project.key(file), Aspect::Verdicts));
    }
  }

  const Project& project() const { return project_; }
  const Options& options() const { return options_; }
  const FileRun& operator[](FileId file) const;
  const Summaries& summaries() const { return summaries_; }
  // No run may be going on.
  void forget_summaries() const { summaries_.clear(); }
  Kept<FileRun>& kept(FileId file) { return runs_[file]; }
  const Kept<Verdicts>& verdicts(FileId file) const { return verdicts_[file]; }
  Kept<Verdicts>& verdicts(FileId file) { return verdicts_[file]; }
  // Forgets what the change touches, and moves the places in the rest. Verdicts rest on runs.
  void follow(Change change) {
    forget_summaries();
    for (Kept<FileRun>& each : runs_) each.follow(change);
    for (Kept<Verdicts>& each : verdicts_) each.follow(change);
  }

 private:
  const Project& project_;
  Options options_;
  mutable Summaries summaries_;
  std::deque<Kept<FileRun>> runs_;
  std::deque<Kept<Verdicts>> verdicts_;
};

}  // namespace npulint
