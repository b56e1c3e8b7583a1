#include "engine/cache.h"

#include "base/parallel.h"
#include "engine/bytes.h"
#include "engine/parsed.h"
#include "project/digest.h"
#include "project/listing.h"

namespace npulint {
namespace {

// All that the cache has of one file. The last three are empty where they were not worked out.
struct CachedFile {
  std::string_view path;
  std::string_view stamp;
  std::uint64_t hash = 0;
  std::span<const WordHash> words;
  Archive::Entry parsed;
  std::string_view run;
  std::string_view verdicts;
};

// In place of a stamp.
constexpr std::string_view kOfOutside = "outside";

void put(ByteWriter& writer, const CachedFile& record) {
  writer.put_all(record.path);
  writer.put_all(record.stamp);
  writer.put(record.hash);
  writer.put_all(record.words);
  writer.put(record.parsed.position);
  for (const std::string_view part : {record.parsed.loose, record.run, record.verdicts})
    writer.put_all(part);
}

// None if the bytes are damaged.
std::vector<CachedFile> records_in(std::string_view bytes) {
  if (bytes.size() < sizeof(Checksum) || padding_after(bytes.size()) != 0) return {};
  ByteReader reader(bytes.substr(0, bytes.size() - sizeof(Checksum)));
  const Checksum checksum = Checksum().with(reader.rest());
  if (checksum != ByteReader(bytes.substr(reader.rest().size())).get<Checksum>()) return {};
  std::vector<CachedFile> records;
  while (!reader.rest().empty()) {
    records.push_back({reader.get_text(),
                       reader.get_text(),
                       reader.get<std::uint64_t>(),
                       reader.get_all<WordHash>(),
                       {reader.get<Archive::Position>(), reader.get_text()},
                       reader.get_text(),
                       reader.get_text()});
  }
  return records;
}

std::uint64_t hash_of(const Project& project, FileId file) {
  return std::hash<std::string_view>()(project.text(file));
}

std::size_t count_results(Runs& runs) {
  std::size_t count = 0;
  for (FileId file = 0; file < runs.project().size(); ++file)
    count += (runs.kept(file).peek() ? 1 : 0) + (runs.verdicts(file).peek() ? 1 : 0);
  return count;
}

std::string_view bytes_of(const Packed* packed) { return packed ? packed->bytes() : ""; }

// A file whose words have to be found again.
struct Rescan {
  FileId file;
  Words before;
  bool is_edited = false;
  std::string_view parsed;  // before the edit
};

void note_removal(const Project& project, std::string_view path, const Words& words,
                  Change& change) {
  const Key key = key_of_file(path);
  for (const Aspect aspect : {Aspect::Text, Aspect::Outline, Aspect::Run})
    change.keys.insert(key_of(key, aspect));
  note_words(project, key, words, {}, change);
}

// The files whose summaries a few edited ones asked for, and most likely will again.
std::vector<FileId> consulted_by(const Project& project,
                                 const std::vector<const CachedFile*>& edited) {
  constexpr std::size_t kFew = 4;
  std::vector<FileId> found;
  for (FileId file = 0; edited.size() <= kFew && file < project.size(); ++file) {
    const Key outline = key_of(project.key(file), Aspect::Outline);
    const auto has_asked = [&](const CachedFile* each) {
      return Packed(each->run).depends_on(outline) || Packed(each->verdicts).depends_on(outline);
    };
    if (any_of(edited, has_asked)) found.push_back(file);
  }
  return found;
}

// Meanwhile, idle threads make the summaries of `consulted`.
void note_rescans(const Runs& runs, const std::vector<Rescan>& rescans,
                  const std::vector<FileId>& consulted, Change& change) {
  const Project& project = runs.project();
  const auto prepare = [&](std::size_t index) {
    if (index >= rescans.size()) return void(project.summary(consulted[index - rescans.size()]));
    const auto& [file, before, is_edited, parsed] = rescans[index];
    project.words(file);
    if (!parsed.empty()) project.summary(file);
  };
  in_parallel(rescans.size() + consulted.size(), runs.options().jobs, prepare,
              [](std::size_t, std::size_t) {});
  for (const auto& [file, before, is_edited, parsed] : rescans) {
    note_words(project, project.key(file), before, project.words(file), change);
    if (is_edited)
      note_edit(project, file, parsed.empty() ? std::nullopt : std::optional(unpack_digest(parsed)),
                change);
  }
}

}  // namespace

void Cache::restore(std::string_view bytes, std::string_view archive, const Stamps& stamps,
                    const std::vector<std::string>& changed) {
  archive_.open(archive);
  std::vector<CachedFile> records = records_in(bytes);
  if (records.empty()) return;
  // Files from outside get their ids again by being met in the same order.
  for (const CachedFile& record : records) {
    if (record.stamp != kOfOutside) continue;
    const FileId file = project_.outside(record.path);
    if (!record.words.empty())
      project_.adopt_words(file, {record.words.begin(), record.words.end()});
  }
  std::erase_if(records, [](const CachedFile& record) { return record.stamp == kOfOutside; });
  std::vector<std::string_view> paths;
  for (const CachedFile& record : records) paths.push_back(record.path);
  const Relisting relisting(project_, paths);
  Change change = relisting.change();
  for (const std::string& path : changed)
    change.keys.insert(key_of(key_of_file(path), Aspect::Text));

  std::vector<Rescan> rescans;
  std::vector<const CachedFile*> edited;
  for (const CachedFile& record : records) {
    Words words = relisting.renumbered({record.words.begin(), record.words.end()});
    const FileId file = project_.find(record.path);
    if (file == kNoFile) {
      note_removal(project_, record.path, words, change);
      continue;
    }
    const bool is_untouched = !stamps[file].empty() && stamps[file] == record.stamp;
    const std::uint64_t hash = is_untouched ? record.hash : hash_of(project_, file);
    const bool is_edited = hash != record.hash;
    known_[file] = {record.stamp, hash};
    if (is_edited)
      edited.push_back(&record);
    else
      archive_.adopt(file, record.parsed);
    if (!record.run.empty()) runs_.kept(file).adopt(Packed(record.run));
    if (!record.verdicts.empty()) runs_.verdicts(file).adopt(Packed(record.verdicts));
    if (is_edited || relisting.may_redirect(file, words))
      rescans.push_back(
          {file, std::move(words), is_edited, is_edited ? archive_.at(record.parsed) : ""});
    else
      project_.adopt_words(file, std::move(words));
  }
  for (FileId file = 0; file < project_.size(); ++file) {
    if (!known_[file].hash) rescans.push_back({file});
  }
  note_rescans(runs_, rescans, consulted_by(project_, edited), change);

  has_changes_ = !change.is_empty();
  if (has_changes_) runs_.follow(std::move(change));
  restored_ = count_results(runs_);
}

bool Cache::is_worth_saving(const Stamps& stamps) const {
  bool has_news = has_changes_ || count_results(runs_) != restored_;
  for (FileId file = 0; file < project_.size(); ++file) {
    const auto& [stamp, hash] = known_[file];
    if (hash && project_.has_read(file) && *hash != hash_of(project_, file)) return false;
    has_news = has_news || stamp != stamps[file];
  }
  return has_news;
}

void Cache::save(const Stamps& stamps, FunctionRef<void(std::string_view)> write) const {
  constexpr std::size_t kPiece = 1U << 18U;
  ByteWriter writer;
  Checksum checksum;
  for (FileId file = 0; file < project_.size(); ++file) {
    const std::optional<std::uint64_t>& hash = known_[file].hash;
    const std::string loose = archive_.loose_of(file);
    put(writer, {project_.path(file),
                 stamps[file],
                 hash ? *hash : hash_of(project_, file),
                 project_.words(file),
                 {archive_.position_of(file), loose},
                 bytes_of(runs_.kept(file).peek()),
                 bytes_of(runs_.verdicts(file).peek())});
    if (writer.bytes.size() < kPiece) continue;
    checksum = checksum.with(writer.bytes);
    write(writer.bytes);
    writer.bytes.clear();
  }
  for (FileId file = kFirstOutside; file < kFirstOutside + project_.outside_count(); ++file) {
    const bool is_scanned = project_.has_words(file);
    put(writer, {project_.path(file), kOfOutside, 0,
                 is_scanned ? project_.words(file) : std::span<const WordHash>()});
  }
  checksum = checksum.with(writer.bytes);
  writer.put(checksum);
  write(writer.bytes);
}

}  // namespace npulint
