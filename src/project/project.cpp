#include "project/project.h"

#include "base/algorithm.h"
#include "base/parallel.h"
#include "base/text.h"
#include "project/hierarchy.h"
#include "project/modules.h"
#include "syntax/parse.h"

namespace npulint {

Project::Project(std::vector<std::string> paths, Reader reader, std::string root_name,
                 Reader scanner)
    : reader_(std::move(reader)), scanner_(std::move(scanner)), root_name_(std::move(root_name)) {
  std::sort(paths.begin(), paths.end());
  for (std::string& each : paths) {
    const std::string_view path = files_.emplace_back(std::move(each)).path;
    by_path_.insert(path, files_.size() - 1);
    if (is_native_path(path)) native_files_.push_back(files_.size() - 1);
    for (auto folder = before_last(path, '/'); !folder.empty() && folders_.insert(folder);)
      folder = before_last(folder, '/');
  }
}

Change Project::reread(FileId file) {
  File& changed = files_[file];
  const Words before = changed.words.peek() ? *changed.words.peek() : Words();
  changed.modules.reset();
  changed.summary.reset();
  changed.tree.reset();
  changed.words.reset();
  changed.is_script.reset();

  changed.text.reset();
  Change change{file};
  const Words& after = words(file);
  std::set_symmetric_difference(before.begin(), before.end(), after.begin(), after.end(),
                                std::back_inserter(change.words));
  for (const WordHash word : change.words) index_.forget(word);
  if (any_of(change.words, [](WordHash word) { return kFirstStar <= word && word < kFirstWord; }))
    change.words.push_back(kAnyStar);
  for (const WordHash word : after) change.words.push_back(all_holders_of(word));
  for (const WordHash word : before) change.words.push_back(all_holders_of(word));
  std::sort(change.words.begin(), change.words.end());
  searches_ = {};
  for (File& each : files_) {
    each.lineage.forget_if_touched(change);
    each.behind_stars.forget_if_touched(change);
    each.inventory.forget_if_touched(change);
  }
  native_index_.forget_if_touched(change);
  exports_.forget_if_touched(change);
  return change;
}

const std::string& Project::load(FileId file) const {
  return files_[file].text.get([&] { return reader_(path(file)); });
}

std::string_view Project::text(FileId file) const {
  Recorder::note_file(file);
  return load(file);
}

// A search depends on who holds its word, and not on the rest of their text.
const Words& Project::words(FileId file) const {
  return files_[file].words.get([&] {
    if (is_native(file)) return Words();
    const Recorder unrecorded;
    Words all = imports_as_words(*this, file);
    const auto imports = static_cast<std::ptrdiff_t>(all.size());
    append(all, words_in(load(file)));
    std::inplace_merge(all.begin(), all.begin() + imports, all.end());
    return all;
  });
}

bool Project::is_script(FileId file) const {
  Recorder::note_file(file);
  return files_[file].is_script.get([&] { return contains(load(file), "__main__"); });
}

const Tree& Project::tree(FileId file) const {
  Recorder::note_file(file);
  return files_[file].tree.get([&] {
    leave_if_stopped();
    return is_native(file) ? native_tree(load(file)) : parse(load(file));
  });
}

const Summary& Project::summary(FileId file) const {
  Recorder::note_file(file);
  return files_[file].summary.get([&] {
    return tree(file).skipped.empty() || is_native(file) ? summarise(tree(file))
                                                         : summarise_words(load(file));
  });
}

const std::optional<Module>& Project::module_named(FileId file, Name dotted) const {
  const std::vector<Import>& imports = summary(file).imports;
  const auto resolve_all = [&] {
    FlatMap<Name, std::optional<Module>> all;
    for (const Import& import : imports) {
      for (const Name name : {import.module, Name(before_first(import.module.text(), '.'))}) {
        if (!all.contains(name)) all[name] = find_module(*this, file, name.text());
      }
    }
    return all;
  };
  static const std::optional<Module> none;
  const auto& modules = files_[file].modules.get(resolve_all);
  const auto* found = modules.find(dotted);
  return found ? *found : none;
}

FileId Project::find(std::string_view path) const {
  const FileId* found = by_path_.find(path);
  return found ? *found : kNoFile;
}

std::span<const FileId> Project::mentioning(std::string_view word) const {
  return holding(hash_word(word));
}

std::span<const FileId> Project::files_where(Name word, FileTest test, std::size_t most) const {
  Recorder::note_word(all_holders_of(hash_word(word.text())));
  std::unique_lock lock(searches_mutex_);
  const auto& search = *searches_.get({word, {reinterpret_cast<std::uintptr_t>(test), most}},
                                      [] { return std::make_unique<Lazy<std::vector<FileId>>>(); });
  lock.unlock();
  return search.get([&] {
    const Recorder unrecorded;
    std::vector<FileId> found;
    for (const FileId file : mentioning(word.text())) {
      if (found.size() < most && test(*this, file, word)) found.push_back(file);
    }
    return found;
  });
}

bool Project::has(FileId file, WordHash word) const {
  Recorder::note_file(file);
  return std::binary_search(words(file).begin(), words(file).end(), word);
}

std::vector<FileId> Project::imports(FileId file) const {
  Recorder::note_file(file);
  const Words& all = words(file);
  return {all.begin(), std::lower_bound(all.begin(), all.end(), kFirstStar)};
}

const Project::StarSources& Project::behind_stars(FileId file) const {
  return files_[file].behind_stars.get([&] {
    Recorder::note_word(kAnyStar);
    FlatSet<FileId> reached;
    reached.insert(file);
    for (std::size_t next = 0; next < reached.size(); ++next) {
      const Words& all = words(reached.begin()[next]);
      for (auto star = std::lower_bound(all.begin(), all.end(), kFirstStar);
           star != all.end() && *star < kExportList; ++star)
        reached.insert(*star - kFirstStar);
    }
    StarSources sources{{reached.begin(), reached.end()}};
    std::sort(sources.all.begin(), sources.all.end());
    const std::span<const FileId> listing = holding(kExportList);
    for (const FileId source : sources.all) {
      if (source == file || !std::binary_search(listing.begin(), listing.end(), source))
        sources.unlisted.push_back(source);
    }
    return sources;
  });
}

FlatSet<FileId> Project::exporters(FileId file, std::string_view name) const {
  const StarSources& sources = behind_stars(file);
  FlatSet<FileId> all;
  const auto add_common = [&](std::span<const FileId> few, std::span<const FileId> many) {
    if (few.size() > many.size()) std::swap(few, many);
    for (const FileId each : few) {
      if (std::binary_search(many.begin(), many.end(), each)) all.insert(each);
    }
  };
  add_common(sources.all, holding(exported(hash_word(name))));
  add_common(sources.unlisted, holding(hash_word(name)));
  add_common(sources.unlisted, holding(kForeignStar));
  for (std::size_t next = 0; next < all.size(); ++next) {
    for (const FileId importer : star_importers(all.begin()[next])) all.insert(importer);
  }
  return all;
}

std::span<const FileId> Project::importers(FileId file) const { return holding(file); }

std::span<const FileId> Project::holding(WordHash word) const {
  Recorder::note_word(word);
  return index_.files_with(word, size(), [&](FileId file) { return std::span(words(file)); });
}

const Inventory& Project::inventory(FileId file) const {
  return files_[file].inventory.get([&] {
    const std::string_view source = tree(file).skipped.empty() ? text(file) : "";
    Inventory found = take_inventory(source, {0, static_cast<std::uint32_t>(source.size())});
    if (scanner_ && is_worth_scanning(found)) {
      note_included_files(*this, file);
      enrich(found, scanner_(path(file)), source.size());
    }
    for (std::uint32_t index = 0; const NativeFunction& function : found.functions)
      found.functions_named[function.name].push_back(index++);
    return found;
  });
}

const std::vector<Export>& Project::exports() const {
  return exports_.get([&] { return trace_all_exports(*this); });
}

const NativeIndex& Project::native_index() const {
  return native_index_.get([&] { return index_native_files(*this); });
}

const Lineage& Project::lineage(FileId file) const {
  return files_[file].lineage.get([&] { return trace_lineage(*this, file); });
}

const std::vector<ProjectClass>& Project::bases(ProjectClass derived) const {
  return lineage(derived.file).bases[derived.summary - summary(derived.file).classes.data()];
}

std::span<const ProjectClass> Project::children(FileId file, ProjectClass base) const {
  const auto* found = lineage(file).children.find(base);
  return found ? std::span(*found) : std::span<const ProjectClass>();
}

}  // namespace npulint
