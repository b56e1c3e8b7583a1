#include "bindings/workspace.h"

#include "bindings/records.h"
#include "bindings/surroundings.h"
#include "engine/cache.h"
#include "engine/check.h"
#include "engine/course.h"
#include "engine/occurrences.h"
#include "engine/trace.h"
#include "project/modules.h"
#include "project/programs.h"
#include "project/ties.h"

namespace npulint {
namespace {

Reader reader_of(py::function read) {
  return [read = std::move(read)](const std::string& path) {
    const py::gil_scoped_acquire locked;
    return read(py::bytes(path)).cast<std::string>();
  };
}

Options options_of(const py::dict& given) {
  const std::map<std::string, FixStyle> styles = {
      {"shim", FixStyle::Shim}, {"native", FixStyle::Native}, {"portable", FixStyle::Portable}};
  const auto text = [&](const char* key) { return given[key].cast<std::string>(); };
  return {.build = {Version(text("release")), Version(text("torch")), Version(text("mindspore"))},
          .shim = given["shim"].cast<std::optional<bool>>(),
          .jobs = given["jobs"].cast<unsigned>(),
          .preferences = {styles.at(text("fix_style")), given["uses_ruff"].cast<bool>()},
          .entries = given["entry_scripts"].cast<std::vector<std::string>>()};
}

std::string_view bytes_in(const py::buffer_info& buffer) {
  return {static_cast<const char*>(buffer.ptr), static_cast<std::size_t>(buffer.size)};
}

// A project and what has been worked out of it. One Python thread at a time may use it.
class Workspace {
 public:
  Workspace(std::vector<std::string> paths, py::function read, py::function scan,
            py::object surroundings, std::string root_name, const py::dict& options)
      : project_(std::move(paths), reader_of(std::move(read)), std::move(root_name),
                 reader_of(std::move(scan)), surroundings_of(std::move(surroundings))),
        runs_(project_, options_of(options)) {}

  py::tuple findings(const std::vector<std::string>& named, bool with_importers,
                     const py::function& on_progress) {
    std::vector<FileId> files;
    for (const std::string& path : named) files.push_back(file_at(path));
    const auto progress = [&](std::size_t done, std::size_t total) {
      const py::gil_scoped_acquire locked;
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      on_progress(done, total);
    };
    const Checked checked = [&] {
      const py::gil_scoped_release unlocked;
      return check(runs_, files, with_importers, progress);
    }();
    Converter converter(project_);
    return py::make_tuple(converter.convert(checked.findings), converter.convert(checked.unseen));
  }

  py::list rehearsed(const py::list& given) {
    const std::vector<Record> records = records_of(project_, given);
    Options options = runs_.options();
    options.records = &records;
    std::vector<FileId> files;
    for (const Record& record : records) add_once(files, record.file());
    const Runs runs(project_, options);
    return converted(
        [&] { return check(runs, files, false, [](std::size_t, std::size_t) {}).findings; });
  }

  py::list insights(const std::string& path) {
    const FileId file = file_at(path);
    return converted([&] { return inspect(runs_, file); });
  }

  py::list trace(const std::string& script) {
    py::list outputs;
    for (const LayerOutput& output : trace_model(project_, file_at(script))) {
      outputs.append(
          py::make_tuple(output.layer, output.shape,
                         output.dtype == DType::Unknown ? "?" : dtype_name(output.dtype)));
    }
    return outputs;
  }

  py::list occurrences(const std::vector<std::string>& apis) {
    NameSet names;
    for (const std::string& api : apis) names.insert(Name(api));
    return converted([&] { return find_occurrences(runs_, names); });
  }

  bool imports(std::string_view package) const {
    const py::gil_scoped_release unlocked;
    return !importers_of_package(project_, Name(package), 1).empty();
  }

  py::list beside(const std::vector<std::string>& paths) const {
    std::vector<FileId> files;
    for (const std::string& path : paths) files.push_back(file_at(path));
    const FlatSet<FileId> all = [&] {
      const py::gil_scoped_release unlocked;
      return files_beside(project_, files);
    }();
    py::list found;
    for (const FileId file : all) found.append(py::bytes(project_.path(file)));
    return found;
  }

  py::tuple course(const std::string& path) {
    const FileId script = file_at(path);
    Course found;
    const py::list statements = converted([&] {
      found = course_of(runs_, script);
      std::vector<Related> places;
      for (const Place each : found.statements) places.push_back({each});
      return places;
    });
    return py::make_tuple(statements, found.packages);
  }

  py::list exports() {
    return converted([&] { return project_.exports(); });
  }

  py::list ties(const std::string& path) {
    const FileId file = file_at(path);
    return converted([&] {
      std::vector<Related> calls;
      for (const Tie& tie : find_ties(project_, file))
        calls.push_back({{file, tie.callee}, {tie.target.name.text()}});
      return calls;
    });
  }

  // For benchmarks: how far summaries have answered the calls.
  std::map<std::string, std::uint64_t> counts() const {
    const auto& [calls, tried, answered, steps, steps_spared] = runs_.summaries().counts;
    return {{"calls", calls},
            {"tried", tried},
            {"answered", answered},
            {"steps", steps},
            {"steps_spared", steps_spared}};
  }

  py::bytes text(const std::string& path) { return project_.text(file_at(path)); }
  void reread(const std::string& path) { runs_.follow(project_.reread(file_at(path))); }

  void restore(const py::buffer& bytes, const py::buffer& archive, const Stamps& stamps,
               const std::vector<std::string>& changed) {
    saved_ = bytes.request();
    archive_ = archive.request();
    const py::gil_scoped_release unlocked;
    cache_.restore(bytes_in(saved_), bytes_in(archive_), stamps, changed);
  }

  bool is_worth_saving(const Stamps& stamps) const { return cache_.is_worth_saving(stamps); }
  bool is_worth_archiving() { return cache_.archive().is_worth_writing(); }

  void archive(const py::function& write) {
    cache_.archive().write(
        [&](std::string_view piece) { write(py::memoryview::from_memory(piece)); });
  }

  void save(const Stamps& stamps, const py::function& write) const {
    cache_.save(stamps, [&](std::string_view piece) { write(py::memoryview::from_memory(piece)); });
  }

 private:
  FileId file_at(const std::string& path) const {
    const FileId file = project_.find(path);
    if (file == kNoFile) throw py::key_error("no such file in the project");
    return file;
  }

  template <class Work>
  py::list converted(const Work& work) {
    const auto results = [&] {
      const py::gil_scoped_release unlocked;
      return work();
    }();
    return Converter(project_).convert(results);
  }

  // What was restored lies in these.
  py::buffer_info saved_;
  py::buffer_info archive_;
  Project project_;
  Runs runs_;
  Cache cache_{project_, runs_};
};

}  // namespace

void bind_workspace(py::module_& module) {
  py::class_<Workspace>(module, "Workspace")
      .def(py::init<std::vector<std::string>, py::function, py::function, py::object, std::string,
                    const py::dict&>())
      .def("findings", &Workspace::findings)
      .def("rehearsed", &Workspace::rehearsed)
      .def("insights", &Workspace::insights)
      .def("trace", &Workspace::trace)
      .def("occurrences", &Workspace::occurrences)
      .def("imports", &Workspace::imports)
      .def("beside", &Workspace::beside)
      .def("course", &Workspace::course)
      .def("exports", &Workspace::exports)
      .def("ties", &Workspace::ties)
      .def("counts", &Workspace::counts)
      .def("text", &Workspace::text)
      .def("restore", &Workspace::restore)
      .def("is_worth_saving", &Workspace::is_worth_saving)
      .def("is_worth_archiving", &Workspace::is_worth_archiving)
      .def("archive", &Workspace::archive)
      .def("save", &Workspace::save)
      .def("reread", &Workspace::reread);
}

}  // namespace npulint
