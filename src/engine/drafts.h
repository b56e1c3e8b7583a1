#pragma once

// Turns what the rules observe into findings of the file that is being run.

#include <map>

#include "infer/event/situation.h"
#include "project/project.h"

namespace npulint {

// A function or class that a run started from, with nothing known about its callers.
struct Root {
  Place place;
  Name name;
};

// A finding of one file's run, before the engine has decided which file owns it.
struct Draft {
  Finding finding;
  Place origin;             // the fault itself, which may lie in another file
  std::vector<FileId> way;  // the other files on the way to it
  Root function;
  Root type;
  bool assumes_npu = false;
  bool tentative = false;
  Place home;  // where the edit goes, if all callers share it
};

class Drafter {
 public:
  Drafter(const Project& project, FileId file, std::vector<Draft>& drafts)
      : project_(project), file_(file), drafts_(drafts) {}

  // `of_path` are all the doubts where it was made, its own included.
  void add(const Observation& observation, Doubts of_path, const Entry& entry);

 private:
  Doubts doubts_of(const Entry& entry, Hazards hazards, Place cause) const;
  bool is_repeat(const Draft& draft, const Entry& entry);

  const Project& project_;
  FileId file_;
  std::vector<Draft>& drafts_;
  // The first draft for each rule, cause and entry.
  std::map<std::tuple<std::string_view, Place, std::uint32_t>, std::size_t> firsts_;
  FlatMap<std::pair<Place, Place>, std::vector<std::size_t>> of_entry_;  // by place and origin
  std::uint32_t entry_ = 0;
  std::optional<Fix> shim_fix_;
  mutable std::optional<bool> needs_cuda_to_run_;
};

}  // namespace npulint
