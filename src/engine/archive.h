#pragma once

#include "base/function_ref.h"
#include "engine/bytes.h"
#include "project/project.h"

namespace npulint {

// Keeps what parsing each file gave, as parsed.h packs it. That is large and seldom changes, so
// most of it lies apart from the cache, which is written after each edit, and only the parts in use
// are read.
class Archive {
 public:
  struct Position {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    Checksum checksum;
  };
  // What the cache has for one file: a position in the archive, or the bytes if they are newer.
  struct Entry {
    Position position;
    std::string_view loose;
  };

  explicit Archive(Project& project) : project_(project) {}

  // The bytes must outlive it. They may be damaged, or those of another archive.
  void open(std::string_view bytes) { bytes_ = bytes; }
  // Empty if there is nothing sound.
  std::string_view at(const Entry& entry) const;
  // The file is as it was, so the project takes its tree from here.
  void adopt(FileId file, const Entry& entry);

  // Whether enough files have been parsed since it was written.
  bool is_worth_writing() const;
  void write(FunctionRef<void(std::string_view)> out);
  // The file's entry for the next process, in the archive that was written last.
  Position position_of(FileId file) const {
    return written_.empty() ? entries_[file].position : written_[file];
  }
  std::string loose_of(FileId file) const {
    return position_of(file).size == 0 ? packed(file) : std::string();
  }

 private:
  std::string packed(FileId file) const;

  Project& project_;
  std::string_view bytes_;
  std::vector<Entry> entries_{project_.size()};
  std::vector<Position> written_;
};

}  // namespace npulint
