#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/function_ref.h"
#include "engine/archive.h"
#include "engine/runs.h"

namespace npulint {

// For each file, something that differs once it has been written to. Empty where that is not sure.
using Stamps = std::vector<std::string>;

// Carries each file's words, tree, digest, run and verdicts over to the next process. The caller
// sees to it that the build, the options and the installed packages are the same.
class Cache {
 public:
  Cache(Project& project, Runs& runs) : project_(project), runs_(runs) {}

  // Before anything else is asked of the project. What the changes since then touch is forgotten
  // again. The bytes must be aligned for 32-bit numbers, and outlive the runs.
  // `changed` are the paths of the configuration files that may have changed, and kLaunchScripts.
  void restore(std::string_view bytes, std::string_view archive, const Stamps& stamps,
               const std::vector<std::string>& changed);
  // Not if there is nothing new, or a file changed during the run.
  bool is_worth_saving(const Stamps& stamps) const;
  // If it is to be written, that comes before `save`, which then refers to it.
  Archive& archive() { return archive_; }
  void save(const Stamps& stamps, FunctionRef<void(std::string_view)> write) const;

 private:
  // What is known of a file's present text without reading it.
  struct Known {
    std::string_view stamp;
    std::optional<std::uint64_t> hash;
  };

  Project& project_;
  Runs& runs_;
  std::vector<Known> known_{project_.size()};
  Archive archive_{project_};
  std::size_t restored_ = 0;  // how many results still hold
  bool has_changes_ = true;
};

}  // namespace npulint
