#include "project/project.h"

#include "base/algorithm.h"
#include "base/parallel.h"
#include "base/text.h"
#include "project/digest.h"
#include "project/hierarchy.h"
#include "project/listing.h"
#include "project/modules.h"
#include "project/shim.h"
#include "syntax/layout.h"
#include "syntax/parse.h"

namespace npulint {
namespace {

// A file may have shrunk since the cache offered its tree.
std::string_view part_of(std::string_view text, Span span) {
  return text.substr(std::min<std::size_t>(span.begin, text.size()), span.size());
}

// To Python, a configuration file has nothing but comments.
Tree comments_of(std::string_view text) {
  Tree tree;
  for (std::size_t start = text.find('#'); start != std::string_view::npos;) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    tree.comments.push_back({static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end)});
    start = text.find('#', end);
  }
  return tree;
}

}  // namespace

Key key_of_file(std::string_view path) { return std::hash<std::string_view>()(path); }

Project::File::File(std::string at) : path(std::move(at)), key(key_of_file(path)) {}

Project::Project(std::vector<std::string> paths, Reader reader, std::string root_name,
                 Reader scanner, std::shared_ptr<const Surroundings> surroundings)
    : reader_(std::move(reader)),
      scanner_(std::move(scanner)),
      root_name_(std::move(root_name)),
      surroundings_(std::move(surroundings)) {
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
  std::optional<Digest> digest;
  if (has_parsed(file)) digest = digest_of(*this, file);
  changed.modules.reset();
  changed.statement_keys.reset();
  changed.summary.reset();
  changed.tree.reset();
  changed.offered_tree = nullptr;
  changed.words.reset();
  changed.text.reset();

  Change change;
  note_words(*this, changed.key, before, words(file), change);
  note_edit(*this, file, std::move(digest), change);
  for (const Words* all : {&before, &words(file)}) {
    for (const WordHash word : *all) {
      if (change.keys.contains(key_of_search(word))) index_.forget(word);
    }
  }

  // These may point into the old summary, even where their answers still hold.
  Change stale{change.keys};
  stale.keys.insert(key_of(changed.key, Aspect::Outline));
  if (stale.keys.contains(kExportList)) stale.keys.insert(kAnyStar);
  answers_ = {};
  for (File& each : files_) {
    each.lineage.forget_if_touched(stale);
    each.loads_shim.forget_if_touched(stale);
    each.behind_stars.forget_if_touched(stale);
    each.inventory.forget_if_touched(stale);
  }
  native_index_.forget_if_touched(stale);
  exports_.forget_if_touched(stale);
  return change;
}

Key Project::key_of_search(WordHash word) const {
  if (word < size()) return key_of(key(word), Aspect::Importers);
  const WordHash starred = word - kFirstStar;
  return starred < size() ? key_of(key(starred), Aspect::StarImporters) : word;
}

const std::string& Project::load(FileId file) const {
  return at(file).text.get([&] { return reader_(path(file)); });
}

std::string_view Project::text(FileId file) const {
  Recorder::note(key_of(key(file), Aspect::Text));
  return load(file);
}

std::string_view Project::text(Place place) const {
  statement_at(place);
  return part_of(load(place.file), place.span);
}

// A search depends on who holds its word, and not on the rest of their text.
const Words& Project::words(FileId file) const {
  return at(file).words.get([&] {
    if (!is_python(file)) return Words();
    const Recorder unrecorded;
    const Layout layout = scan_layout(load(file));
    const Words own = words_in(load(file), layout);
    const Words imports = imports_as_words(*this, file, layout, includes(own, kScript));
    Words all(own.size() + imports.size());
    std::merge(imports.begin(), imports.end(), own.begin(), own.end(), all.begin());
    return all;
  });
}

bool Project::is_script(FileId file) const {
  Recorder::note(key_of(key(file), Aspect::IsScript));
  return std::binary_search(words(file).begin(), words(file).end(), kScript);
}

const Tree& Project::parsed(FileId file) const {
  return at(file).tree.get([&] {
    leave_if_stopped();
    if (auto offered = at(file).offered_tree ? at(file).offered_tree() : std::nullopt)
      return std::move(*offered);
    if (is_python(file)) return parse(load(file));
    return is_native(file) ? native_tree(load(file)) : comments_of(load(file));
  });
}

const Tree& Project::tree(FileId file) const {
  Recorder::note(key_of(key(file), Aspect::Text));
  return parsed(file);
}

const Summary& Project::summary(FileId file) const {
  Recorder::note(key_of(key(file), Aspect::Outline));
  return at(file).summary.get([&] {
    return parsed(file).skipped.empty() || is_native(file) ? summarise(parsed(file), key(file))
                                                           : summarise_words(load(file), key(file));
  });
}

const Node& Project::statement(FileId file, std::uint32_t index) const {
  return parsed(file).root[index];
}

const Node& Project::statement_at(Place place) const {
  const FileId file = place.file;
  const Node& root = parsed(file).root;
  const Node* found = std::partition_point(
      root.begin(), root.end(), [&](const Node& each) { return each.span.end < place.span.end; });
  if (found == root.end() || !found->span.contains(place.span)) return tree(file).root;
  const std::vector<Key>& keys = at(file).statement_keys.get([&] {
    std::vector<Key> all;
    const std::string_view source = load(file);
    for (const Node& each : root)
      all.push_back(statement_key(key(file), part_of(source, each.span)));
    return all;
  });
  Recorder::note(key_of(key(file), Aspect::Outline));
  Recorder::note(keys[found - root.begin()]);
  return *found;
}

const std::optional<Module>& Project::module_named(FileId file, Name dotted) const {
  const auto resolve_all = [&] {
    FlatMap<Name, std::pair<std::optional<Module>, Footprint>> all;
    for (const Import& import : summary(file).imports.unwatched) {
      for (const Name name : {import.module, Name(before_first(import.module.text(), '.'))}) {
        all.get(name, [&] {
          const Recorder recorder;
          std::optional<Module> module = find_module(*this, file, name.text());
          return std::pair(std::move(module), recorder.footprint());
        });
      }
    }
    return all;
  };
  static const std::optional<Module> none;
  const auto* found = at(file).modules.get(resolve_all).find(dotted);
  if (!found) return none;
  Recorder::note(found->second);
  return found->first;
}

FileId Project::find(std::string_view path) const {
  if (path.starts_with('/')) return is_listed_there(path, "") ? outside(path) : kNoFile;
  Recorder::note(key_of_path(path));
  const FileId* found = by_path_.find(path);
  return found ? *found : kNoFile;
}

bool Project::has_folder(std::string_view path) const {
  if (path.starts_with('/')) return is_listed_there(path, "/");
  Recorder::note(key_of_path(path));
  return folders_.contains(path);
}

const std::vector<FileId>& Project::native_files() const {
  Recorder::note(kNativeFiles);
  return native_files_;
}

std::span<const FileId> Project::mentioning(std::string_view word) const {
  return holding(hash_word(word));
}

std::span<const FileId> Project::files_where(Name word, FileTest test, std::size_t most) const {
  return held<std::vector<FileId>>({word, {reinterpret_cast<std::uintptr_t>(test), most}}, [&] {
    std::vector<FileId> found;
    for (const FileId file : mentioning(word.text())) {
      if (found.size() < most && test(*this, file, word)) found.push_back(file);
    }
    return found;
  });
}

bool Project::has(FileId file, WordHash word) const {
  Recorder::note(word);
  return std::binary_search(words(file).begin(), words(file).end(), word);
}

std::span<const FileId> Project::imports(FileId file) const {
  Recorder::note(key_of(key(file), Aspect::ImportedFiles));
  const Words& all = words(file);
  return {all.begin(), std::lower_bound(all.begin(), all.end(), kFirstStar)};
}

const Project::StarSources& Project::behind_stars(FileId file) const {
  return at(file).behind_stars.get([&] {
    Recorder::note(kAnyStar);
    FlatSet<FileId> reached;
    reached.insert(file);
    std::vector<std::pair<FileId, FileId>> stars;
    for (std::size_t next = 0; next < reached.size(); ++next) {
      const Words& all = words(reached.begin()[next]);
      for (auto star = std::lower_bound(all.begin(), all.end(), kFirstStar);
           star != all.end() && *star < kFirstMark; ++star) {
        reached.insert(*star - kFirstStar);
        if (is_outside(file)) stars.emplace_back(*star - kFirstStar, reached.begin()[next]);
      }
    }
    std::sort(stars.begin(), stars.end());
    StarSources sources{{reached.begin(), reached.end()}, {}, std::move(stars)};
    std::sort(sources.all.begin(), sources.all.end());
    for (const FileId source : sources.all) {
      const Words& all = words(source);
      if (source == file || !std::binary_search(all.begin(), all.end(), kExportList))
        sources.unlisted.push_back(source);
    }
    return sources;
  });
}

// No index holds installed files, so each is asked in turn.
void Project::add_installed_exporters(const StarSources& sources, WordHash name,
                                      FlatSet<FileId>& found) const {
  const auto holds = [&](FileId file, WordHash word) {
    return std::binary_search(words(file).begin(), words(file).end(), word);
  };
  for (const FileId source : sources.all)
    if (holds(source, exported(name))) found.insert(source);
  for (const FileId source : sources.unlisted)
    if (holds(source, name)) found.insert(source);
  for (std::size_t next = 0; next < found.size(); ++next) {
    const FileId source = found.begin()[next];
    for (auto star = std::lower_bound(sources.stars.begin(), sources.stars.end(),
                                      std::pair(source, FileId{0}));
         star != sources.stars.end() && star->first == source; ++star)
      found.insert(star->second);
  }
}

FlatSet<FileId> Project::exporters(FileId file, std::string_view name) const {
  const StarSources& sources = behind_stars(file);
  FlatSet<FileId> all;
  if (is_outside(file)) {
    add_installed_exporters(sources, hash_word(name), all);
    return all;
  }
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
  Recorder::note(key_of_search(word));
  return index_.files_with(word, size(), [&](FileId file) { return std::span(words(file)); });
}

const Inventory& Project::inventory(FileId file) const {
  return at(file).inventory.get([&] {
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
  return at(file).lineage.get([&] { return trace_lineage(*this, file); });
}

bool Project::loads_shim(FileId file) const {
  return at(file).loads_shim.get([&] { return leads_to_shim(*this, file); });
}

const std::vector<ProjectClass>& Project::bases(ProjectClass derived) const {
  return lineage(derived.file).bases[derived.summary - summary(derived.file).classes.get().data()];
}

std::span<const ProjectClass> Project::children(FileId file, ProjectClass base) const {
  const auto* found = lineage(file).children.find(base);
  return found ? std::span(*found) : std::span<const ProjectClass>();
}

}  // namespace npulint
