#include "engine/archive.h"

#include "engine/parsed.h"

namespace npulint {

std::string_view Archive::at(const Entry& entry) const {
  const auto& [offset, size, checksum] = entry.position;
  if (size == 0 || offset > bytes_.size()) return entry.loose;
  const std::string_view part = bytes_.substr(offset, size);
  return part.size() == size && Checksum().with(part) == checksum ? part : "";
}

void Archive::adopt(FileId file, const Entry& entry) {
  // An archive that is gone counts for nothing, so that it is written again.
  if (entry.position.offset + entry.position.size > bytes_.size()) return;
  entries_[file] = entry;
  project_.offer_tree(file, [this, file]() -> std::optional<Tree> {
    const std::string_view kept = at(entries_[file]);
    return kept.empty() ? std::nullopt : std::optional(unpack_tree(kept));
  });
}

std::string Archive::packed(FileId file) const {
  const std::string_view kept = at(entries_[file]);
  return kept.empty() && project_.has_parsed(file) ? pack_parsed(project_, file)
                                                   : std::string(kept);
}

bool Archive::is_worth_writing() const {
  constexpr std::size_t kArchivedForEachOther = 16;
  std::size_t archived = 0;
  std::size_t others = 0;
  for (FileId file = 0; file < project_.size(); ++file) {
    const Entry& entry = entries_[file];
    if (entry.position.size != 0 && (!project_.has_parsed(file) || !at(entry).empty()))
      ++archived;
    else if (!entry.loose.empty() || project_.has_parsed(file))
      ++others;
  }
  return others * kArchivedForEachOther > archived;
}

void Archive::write(FunctionRef<void(std::string_view)> out) {
  std::vector<Position> positions;
  std::uint64_t offset = 0;
  for (FileId file = 0; file < project_.size(); ++file) {
    const std::string part = packed(file);
    positions.push_back({offset, part.size(), Checksum().with(part)});
    offset += part.size();
    out(part);
  }
  written_ = std::move(positions);
}

}  // namespace npulint
