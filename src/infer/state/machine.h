#pragma once

// The state of one file's abstract run. The parts in python/, library/ and torch/ act on it.

#include <deque>
#include <functional>
#include <memory>

#include "base/scoped.h"
#include "infer/event/coverage.h"
#include "infer/event/events.h"
#include "infer/state/budget.h"
#include "infer/state/journal.h"
#include "infer/value/factory.h"
#include "infer/value/heap.h"
#include "knowledge/support.h"
#include "project/project.h"
#include "semantic/roles.h"

namespace npulint {

class Paths;

// The `__name__` of every module but the checked file.
inline constexpr std::string_view kImported = "<imported>";

struct Frame {
  Object* scope = nullptr;
  FileId file = kNoFile;
  Frame* caller = nullptr;
  const Object* function = nullptr;
  Value self;
  int depth = 0;
  Budget budget;
  Site call_site;
  Doubts set_aside;  // those of the caller's path

  bool is_forward = false;
  bool given_tensors = false;  // by a caller, and not as an entry point

  bool is_rejected = false;  // the arguments do not fit the parameters
  Paths* returns = nullptr;
  Paths* breaks = nullptr;
  Paths* continues = nullptr;
  std::uint32_t departures = 0;  // returns, breaks and continues so far
  Items* yields = nullptr;
  std::optional<Situation>* at_yield = nullptr;
  std::vector<Name> globals;
  std::vector<Name> nonlocals;

  std::uint32_t statement = UINT32_MAX;  // of a top level that is being imported
  Name wanted;                           // the one name to take from its imports
  const Summary* summary = nullptr;      // of its file, once that has been asked for

  bool is_importing() const { return statement != UINT32_MAX; }
  Doubts inherited_doubts() const {
    Doubts all;
    for (const Frame* running = this; running; running = running->caller) all |= running->set_aside;
    return all;
  }
};

// Adds doubts to the path until the end of the scope, and leaves those that arise meanwhile.
class Doubting {
 public:
  Doubting(Doubts& doubts, Doubts more) : doubts_(doubts), added_(more - doubts) { doubts |= more; }
  Doubting(const Doubting&) = delete;
  Doubting& operator=(const Doubting&) = delete;
  ~Doubting() { doubts_ = doubts_ - added_; }

 private:
  Doubts& doubts_;
  Doubts added_;
};

// Thrown where even the code that is not followed into calls takes too much time or memory.
struct Exhausted : std::exception {};

// What a run counts and remembers as it goes, on whichever path.
struct Tally {
  std::uint64_t steps = 0;
  std::uint64_t last_progress = 0;  // the step at which a layer was last built or a module computed
  std::uint32_t forks = 0;
  std::uint32_t loops = 0;
  std::uint32_t unfollowed = 0;  // calls of project functions that were not stepped into
  std::uint32_t effects = 0;     // counts what may change state, to tell when nothing did
  std::uint32_t uses_of_npu = 0;
  int deepest_call = 0;
  int deepest_nesting = 0;
  Place last_cuda_question;
  std::uint64_t cuda_questioned = 0;  // at that step
  Place npu_touched;                  // where the NPU was last used for certain
};

struct Machine final : Scene, Tally {
  Machine(const Project& analysed, FileId checked_file, std::function<void(Event)> on_event)
      : project(analysed), checked(checked_file), listener(std::move(on_event)) {}

  const Situation& situation() const override { return now; }
  bool is_doubted(Doubt doubt) override;
  bool started(Start how) const override {
    note({&process, kAskedStarts[static_cast<std::size_t>(how)]});
    return now.starts.has(how);
  }
  Modes modes() override;
  Value jit_compile() const override;
  bool under_shim() override;
  const MindSporeSettings& mindspore_settings() override;
  FileId checked_file() override;
  const Entry& current_entry() override;
  const Caller* whole_way() override;
  Factory& factory() override { return make; }
  void observe(const Observation& observation) override;
  void refute(std::string_view rule, Place origin) override {
    mark({Mark::Kind::Refuted, origin, Name(rule)});
  }

  // Of the file whose code is running.
  const Summary& summary() const {
    if (!frame->summary) frame->summary = &project.summary(frame->file);
    return *frame->summary;
  }
  Place place(const Node& node) const { return {frame->file, node.span}; }
  Site site(const Node& node) const { return {place(node), now.callers, entry}; }
  // How the running function, or else its file, uses its variables.
  const Roles& roles();

  // Whether the current path's values can be trusted to say that something is wrong.
  bool is_reporting() const {
    return !now.quiet && now.world != World::CudaOnly &&
           (!now.probing || *now.probing == now.branch);
  }

  template <class E>
  void emit(const E& event) {
    if (is_reporting()) listener(&event);
  }

  [[nodiscard]] Doubting doubting(Doubts more, bool condition = true) {
    return {now.doubts, condition ? more : Doubts()};
  }

  void store(Object& object, Name name, const Value& value) {
    if (object.history.escaped && (object.history.registered || object.is_module()))
      heap.write(process, kEscapedState, make.named({}));
    heap.write(object, name, make.named(value));
  }
  // The cell's value, as far as it holds in the current world.
  Value load(const Object& object, Name name);
  void note(const Lookup& lookup) const {
    if (journal) journal->note(lookup);
  }
  // With those that the running calls have set aside.
  Doubts all_doubts(Doubts own) const { return frame ? own | frame->inherited_doubts() : own; }
  // The last place that asked for CUDA, for an answer that has lost its own.
  Place cuda_question();
  bool is_importing() const { return entry == &entries.front(); }
  // No branch undoes what `load` does, and what it makes outlasts the entry that asked for it. A
  // value from before that it stores must have been exposed (`Heap::expose`).
  void outside_time(FunctionRef<void()> load);
  // The globals of a module. `stem` is as in Module.
  Object& file_scope(Name stem, FileId file);

  void mark(const Mark& seen);
  void mark_unseen(Name how, Site site);

  // The running calls depend on more than a summary of them could say.
  void forgo_summaries() const {
    if (journal) journal->forgo();
  }
  Training& training() {
    forgo_summaries();
    return training_;
  }
  std::uint32_t backward_count() const { return training_.backward.count; }
  bool has_scalers() const { return !training_.scalers.empty(); }
  bool follows_backward() const;

  bool is_past_deadline() const { return steps > frame->budget.deadline(); }
  bool is_idle() const { return frame->budget.is_idle(steps, last_progress); }
  // The native stack is bounded, however the program nests calls and expressions.
  bool is_nested_beyond(int deepest) {
    deepest_nesting = std::max(deepest_nesting, nesting);
    return nesting > deepest;
  }
  // What was really done, in steps: summaries spare some, and imports take some.
  std::uint64_t work() const { return steps - spared + other_work + (heap.writes() / 4); }
  void stop_if_exhausted() const;

  const Support& support(Name api);

  const Project& project;
  FileId checked;
  std::function<void(Event)> listener;
  std::function<void(const Observation&)> reporter;
  // Shown each value that a name of the checked file has or is given, for an editor to display.
  std::function<void(const Node&, const Value&, bool is_assigned)> observer;
  // Shown each statement that runs.
  std::function<void(Place)> tracer;
  Build build;
  std::optional<bool> shim;        // unset until it is needed, unless the settings decide
  const Launch* launch = nullptr;  // the command that starts the checked file, if one is known
  bool reads_command_line = false;
  bool is_registering = false;  // decorators are being run to fill a registry

  Factory make;
  Heap heap{make.symbols};
  std::deque<Entry> entries{1};  // the first stands for imports
  const Entry* entry = &entries.front();
  Object& process = heap.make(Sort::Scope, {.entry = entry});  // library settings, as cells
  // Attributes stored on unknown objects, which may have been any of the known ones.
  Object& clobbered = heap.make(Sort::Scope, {.entry = entry});
  std::deque<ClassInfo> classes;

  Frame* frame = nullptr;
  Situation now;
  bool alive = true;  // false once the current path has returned, raised or jumped
  int nesting = 0;
  std::uint64_t spared = 0;
  std::uint64_t other_work = 0;
  std::uint64_t effects_since = 0;  // writes to tensors computed after this step do not count

  FlatMap<Name, Object*> modules;
  // Top-level statements already run, with the one name wanted from an import.
  FlatSet<std::pair<const Node*, Name>> imported;
  FlatSet<std::pair<const Object*, Name>> settled;    // globals whose statements have all run
  FlatSet<std::pair<FileId, Name>> unexported;        // names that no star import gave
  std::vector<std::pair<FileId, Name>> searching;     // star imports being followed
  FlatMap<const Object*, const Tensor*> last_inputs;  // of layers in a script's loops
  std::optional<Situation> last_yield;  // where the generator that just ran first yielded

  Journal* journal = nullptr;  // none where every call is to be followed anew

  Coverage coverage;

  bool defaults_misfit = false;

 private:
  Arena other_values_;  // those of imports; swapped with `make.arena` while one runs
  Training training_;
  std::optional<MindSporeSettings> mindspore_;
  FlatMap<Name, const Support*> supports_;  // spares the lock on the shared cache
  std::unordered_map<const Node*, Roles> roles_;
};

}  // namespace npulint
