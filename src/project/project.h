#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/lazy.h"
#include "base/lazy_map.h"
#include "project/exports.h"
#include "project/footprint.h"
#include "project/native_index.h"
#include "project/surroundings.h"
#include "project/word_index.h"
#include "semantic/summary.h"
#include "syntax/tree.h"

namespace npulint {

// Gives the text of the file at a path: UTF-8 with `\n` line ends. Any thread may call it.
using Reader = std::function<std::string(const std::string& path)>;

struct Module {
  std::string stem;       // the folder of a package, or the file's path without `.py`
  FileId file = kNoFile;  // none for a package without `__init__.py`
};

struct ProjectClass {
  FileId file = kNoFile;
  const ClassSummary* summary = nullptr;

  auto operator<=>(const ProjectClass&) const = default;
};

inline std::uint64_t hash_of(ProjectClass each) { return hash_of(each.summary); }

// How one file's classes derive from the project's.
struct Lineage {
  std::vector<std::vector<ProjectClass>> bases;  // for each class
  FlatMap<ProjectClass, std::vector<ProjectClass>> children;
};

// What the keys of questions about the file start from.
Key key_of_file(std::string_view path);

// No file has this path. It stands for all launch scripts together.
inline constexpr std::string_view kLaunchScripts = "<launch scripts>";

class Project;
using FileTest = bool (*)(const Project&, FileId, Name word);

// All files of a project. Each is read and parsed when first needed, and threads may share the
// whole.
class Project {
 public:
  // Paths start at the project's root, and are written with `/`.
  // `scanner` gives what the Clang scanner prints for a C++ file.
  Project(std::vector<std::string> paths, Reader reader, std::string root_name = {},
          Reader scanner = {},
          std::shared_ptr<const Surroundings> surroundings = std::make_shared<Surroundings>());

  // Reads the file again, and forgets all that followed from its old text. No other thread may be
  // using the project.
  Change reread(FileId file);

  FileId size() const { return files_.size(); }
  const std::string& path(FileId file) const { return at(file).path; }
  Key key(FileId file) const { return at(file).key; }
  // The question of which files have the word.
  Key key_of_search(WordHash word) const;

  // Whoever reads a file's whole text or tree is worked out again after any edit of it. Its
  // summary, its statements and the text at a place make one depend only on what one asks.
  std::string_view text(FileId file) const;
  const Tree& tree(FileId file) const;
  const Summary& summary(FileId file) const;
  // By an index that `summary(file).binders` gave.
  const Node& statement(FileId file, std::uint32_t index) const;
  // The top-level statement that holds the place; the root if none does.
  const Node& statement_at(Place place) const;
  std::string_view text(Place place) const;

  // The ids of the files that it imports, then its words.
  const Words& words(FileId file) const;
  // Those of an earlier run, which spare reading the file.
  void adopt_words(FileId file, Words words) {
    at(file).words.get([&] { return std::move(words); });
  }
  // It is asked before the file is parsed, by any thread, until the file is read again.
  void offer_tree(FileId file, std::function<std::optional<Tree>()> offer) {
    files_[file].offered_tree = std::move(offer);
  }
  bool has_read(FileId file) const { return at(file).text.peek() != nullptr; }
  bool has_parsed(FileId file) const { return at(file).summary.peek() != nullptr; }

  // Whether it asks if it is the main program.
  bool is_script(FileId file) const;
  // The files through which star imports may bring the name into this one. That is judged from
  // their words, since parsing all that lies behind a large package's stars takes seconds.
  FlatSet<FileId> exporters(FileId file, std::string_view name) const;

  // kNoFile if there is no such file. An absolute path is that of an installed one.
  FileId find(std::string_view path) const;
  bool has_folder(std::string_view path) const;
  // What one of the file's import statements names, if that is a module of the project.
  const std::optional<Module>& module_named(FileId file, Name dotted) const;
  // The name of the root folder, which is a package's if it has an `__init__.py`.
  std::string_view root_name() const { return root_name_; }

  // The files whose code may hold the word: a way to find its users without parsing everything.
  std::span<const FileId> mentioning(std::string_view word) const;
  // The first `most` of them that pass the test. The answer is kept, for all who ask the same.
  std::span<const FileId> files_where(Name word, FileTest test, std::size_t most = SIZE_MAX) const;

  bool mentions(FileId file, std::string_view word) const { return has(file, hash_word(word)); }
  // The answer is kept, for all who ask the same. A question must not lead to itself.
  template <class T>
  const T& answer(T (*question)(const Project&, FileId, Name), FileId file, Name name) const {
    return held<T>({name, {reinterpret_cast<std::uintptr_t>(question), file}},
                   [&] { return question(*this, file, name); });
  }
  // Whether it has a function or class of that name.
  bool defines(FileId file, Name name) const { return has(file, defined(hash_word(name.text()))); }
  // Those that may have the name among the bases of a class, or give it another.
  std::span<const FileId> deriving(Name base) const {
    return holding(as_base(hash_word(base.text())));
  }
  std::span<const FileId> aliasing(Name name) const {
    return holding(aliased(hash_word(name.text())));
  }
  // Those that may hand a decorator of their top level something by that key, as a registry needs.
  std::span<const FileId> registering(std::string_view key) const {
    return holding(registered(key));
  }
  bool may_register(FileId file, std::string_view key) const { return has(file, registered(key)); }
  // The project files that the file imports, at any depth of its code, and those that import it.
  std::span<const FileId> imports(FileId file) const;
  std::span<const FileId> importers(FileId file) const;
  std::span<const FileId> star_importers(FileId file) const { return holding(kFirstStar + file); }
  const std::vector<ProjectClass>& bases(ProjectClass derived) const;
  // Those of the file's classes that name this one as a base.
  std::span<const ProjectClass> children(FileId file, ProjectClass base) const;

  // Whether running the file imports `transfer_to_npu`. Each library file asks it of all scripts.
  bool loads_shim(FileId file) const;

  // Installed source is read like the project's own, but no search of the project finds it.
  bool is_installed(FileId file) const { return is_outside(file) && path(file).starts_with('/'); }
  const Installation& installation(Name package) const;
  const std::string& version_of(Name package) const;
  const std::vector<std::string>& installed_in(std::string_view folder) const;
  // Null if there is none, or it cannot be read.
  const Datum* configuration(const std::string& path) const;
  const std::vector<Launch>& launches(FileId script) const;
  // The id of a file that is not listed; kNoFile once there are too many.
  FileId outside(std::string_view path) const;
  FileId outside_count() const { return outside_ids_.size(); }
  bool has_words(FileId file) const { return at(file).words.peek() != nullptr; }

  // The C++ and CUDA files. To all questions about Python they are empty.
  const std::vector<FileId>& native_files() const;
  bool is_native(FileId file) const { return is_native_path(path(file)); }
  const Inventory& inventory(FileId file) const;
  const NativeIndex& native_index() const;
  const std::vector<Export>& exports() const;

 private:
  // A file, and those that it imports with a star, at any remove. Both are sorted.
  struct StarSources {
    std::vector<FileId> all;
    std::vector<FileId> unlisted;  // those that no plain `__all__` keeps from giving it any name
    std::vector<std::pair<FileId, FileId>>
        stars;  // each source with a file that imports it, sorted
  };

  struct File {
    explicit File(std::string at);

    std::string path;
    Key key;
    Lazy<std::string> text;
    Lazy<Words> words;

    Lazy<Tree> tree;
    std::function<std::optional<Tree>()> offered_tree;
    Lazy<Summary> summary;
    Lazy<std::vector<Key>> statement_keys;
    Tracked<StarSources> behind_stars;
    Tracked<Inventory> inventory;
    Lazy<FlatMap<Name, std::pair<std::optional<Module>, Footprint>>> modules;

    Tracked<Lineage> lineage;
    Tracked<bool> loads_shim;
  };

  // A name, a function, and what else that is given.
  using Question = std::pair<Name, std::pair<std::uintptr_t, std::size_t>>;

  template <class T, class Compute>
  const T& held(const Question& question, const Compute& compute) const {
    std::unique_lock lock(answers_mutex_);
    const void* slot = answers_.get(question, [] { return std::make_shared<Tracked<T>>(); }).get();
    lock.unlock();
    return static_cast<const Tracked<T>*>(slot)->get(compute);
  }

  const File& at(FileId file) const {
    return file < kFirstOutside ? files_[file] : *outside_[file - kFirstOutside];
  }
  bool is_python(FileId file) const {
    return is_outside(file) ? is_installed(file) : !is_native(file);
  }
  bool is_listed_there(std::string_view path, std::string_view ending) const;
  const std::string& load(FileId file) const;
  const Tree& parsed(FileId file) const;
  const StarSources& behind_stars(FileId file) const;
  void add_installed_exporters(const StarSources& sources, WordHash name,
                               FlatSet<FileId>& found) const;
  bool has(FileId file, WordHash word) const;
  const Lineage& lineage(FileId file) const;
  std::span<const FileId> holding(WordHash word) const;

  std::deque<File> files_;
  Reader reader_;
  Reader scanner_;
  std::string root_name_;
  FlatMap<std::string_view, FileId> by_path_;
  FlatSet<std::string_view> folders_;
  WordIndex index_;
  std::vector<FileId> native_files_;
  mutable std::mutex answers_mutex_;
  mutable FlatMap<Question, std::shared_ptr<const void>> answers_;  // each is a Tracked
  Tracked<NativeIndex> native_index_;
  Tracked<std::vector<Export>> exports_;

  std::shared_ptr<const Surroundings> surroundings_;
  mutable std::mutex outside_mutex_;
  mutable FlatMap<std::string_view, FileId> outside_ids_;
  // It is given its full size once, so that it can be read without the lock.
  mutable std::vector<std::unique_ptr<File>> outside_;
  LazyMap<Name, Installation> installations_;
  LazyMap<Name, std::string> versions_;
  LazyMap<Name, std::vector<std::string>> listings_;
  LazyMap<Name, std::optional<Datum>> configurations_;
  LazyMap<Name, std::vector<Launch>> launches_;
};

}  // namespace npulint
