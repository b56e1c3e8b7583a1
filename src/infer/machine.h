#pragma once

// The state of one file's abstract run. The parts in python/, library/ and torch/ act on it.

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <unordered_map>

#include "infer/events.h"
#include "infer/value/factory.h"
#include "infer/value/heap.h"
#include "knowledge/support.h"
#include "project/mindspore_settings.h"
#include "project/project.h"

namespace npulint {

class Paths;

// Where a run starts: the file's top level, or a function or class with unknown arguments.
struct Entry {
  const Object* function = nullptr;  // none at the top level, or for a constructor
  const Object* type = nullptr;      // the class of a constructor or method
  const Object* instance = nullptr;
  bool assumes_npu = false;  // a module's `__init__` or `forward`, checked whatever its callers do

  bool ignores_defaults = false;  // a second run, in which no whole number has its default

  bool is_top_level() const { return !function && !type; }
};

// What a run learned of the project's functions and classes, each known by the place of its name.
struct Coverage {
  FlatSet<Place> entered;  // called with a caller's values
  FlatSet<Place> lost;     // handed to unknown code, or too costly to follow
  NameSet dead;            // names that stand in code that cannot run
};

// How plausible the current path is, from most to least.
enum class World : std::uint8_t {
  Usual,
  OffDefault,  // needs settings other than the defaults, so likely values mean nothing
  CudaOnly,    // cannot run on the target; followed only to see what was meant for the device
};

// Whether the path lies under a test that could not be decided. Such a test may go together with
// values that we do know, in a way that we cannot see.
enum class Guard : std::uint8_t {
  None,
  Open,
  OnArguments,  // in a function that was given tensors, which the test may be telling apart
};

struct Autocast {
  Tri enabled = Tri::No;
  DType dtype = DType::Unknown;
  Place origin;
  bool certain = true;  // false for CUDA's, or when only the defaults switch it on
  // Where a setting decides whether it is on: the branch on which it was entered.
  std::optional<std::uint32_t> switched_on;
};

// The circumstances of the code being run.
struct Situation {
  const Entry* entry = nullptr;
  const Caller* callers = nullptr;
  World world = World::Usual;
  Guard guard = Guard::None;
  bool asks_device = false;  // a test on the way, which could not be decided, is about the device
  Place condition;           // the innermost test that the path lies under
  Place cuda_question;       // where a CudaOnly path asked for CUDA
  std::uint32_t branch = 0;  // changes wherever the path becomes conditional
  std::uint32_t loop = 0;    // the innermost running loop
  // In the first pass over a loop of unknown length, values hold only on this unconditional branch.
  std::optional<std::uint32_t> probing;
  bool importing = false;    // another file's top level is running
  bool speculative = false;  // the callee is one of several, and may not go with these arguments
  bool expects_failure = false;  // under `assertRaises` or the like
  bool likely = false;           // the call rests on a likely value
  bool mindspore = false;        // the tensors at hand are MindSpore's
  bool compiled = false;         // by MindSpore, to a graph
  std::uint64_t deadline = 0;    // the step after which calls are no longer followed

  std::optional<Tri> grad;  // as set by an enclosing `with` or decorator
  Autocast autocast;
};

struct Frame {
  Object* scope = nullptr;
  FileId file = kNoFile;
  Frame* caller = nullptr;
  const Object* function = nullptr;
  Value self;
  int depth = 0;
  bool is_forward = false;
  bool given_tensors = false;  // by a caller, and not as an entry point
  bool in_try = false;         // with a handler, however long
  bool in_short_try = false;   // the author expects this statement to fail, and handles it
  bool in_handler = false;
  std::uint32_t loop = 0;  // the one that was running when it was called
  Site call_site;
  std::uint64_t left_file_at = 0;  // the step at which the calls left the checked file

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
};

// Thrown where even the code that is not followed into calls takes too much time or memory.
struct Exhausted : std::exception {};

struct Machine {
  Machine(const Project& analysed, FileId checked_file, std::function<void(Event)> on_event)
      : project(analysed), checked(checked_file), listener(std::move(on_event)) {}

  // Of the file whose code is running.
  const Summary& summary() const { return project.summary(frame->file); }
  Place place(const Node& node) const { return {frame->file, node.span}; }
  Site site(const Node& node) const { return {place(node), now.callers, now.entry}; }

  // Whether the current path's values can be trusted to say that something is wrong.
  bool is_reporting() const {
    return !now.importing && now.world != World::CudaOnly &&
           (!now.probing || *now.probing == now.branch);
  }

  template <class E>
  void emit(const E& event) {
    if (is_reporting()) listener(&event);
  }

  void store(Object& object, Name name, const Value& value) {
    heap.write(object, name, make.named(value));
  }
  // The cell's value, as far as it holds in the current world.
  Value load(const Object& object, Name name);

  void stop_if_exhausted() const;

  bool under_shim();
  const Support& support(Name api);
  // Whether the innermost module method that is running is a constructor.
  bool is_constructing() const;

  const Project& project;
  FileId checked;
  std::function<void(Event)> listener;
  // Shown each value that a name of the checked file has or is given, for an editor to display.
  std::function<void(const Node&, const Value&, bool is_assigned)> observer;
  Build build;
  std::optional<bool> shim;  // unset until it is needed, unless the settings decide

  std::optional<MindSporeSettings> mindspore;  // unset until it is needed
  Factory make;
  Heap heap;
  Object& process = heap.make(Sort::Scope, {});  // library settings, as cells
  std::deque<ClassInfo> classes;
  std::deque<Entry> entries;
  std::deque<NameSet> buffers;

  Frame* frame = nullptr;
  Situation now;
  bool alive = true;  // false once the current path has returned, raised or jumped
  int nesting = 0;
  std::uint64_t steps = 0;
  std::uint64_t other_work = 0;     // in steps, but counts only towards exhaustion
  std::uint64_t last_progress = 0;  // the step at which a layer was last built or a module computed
  std::uint32_t forks = 0;
  std::uint32_t loops = 0;
  std::size_t unfollowed = 0;       // calls of project functions that were not stepped into
  std::uint32_t effects = 0;        // counts what may change state, to tell when nothing did
  std::uint64_t effects_since = 0;  // writes to tensors computed after this step do not count

  FlatMap<Name, Object*> modules;
  // Top-level statements already run, with the one name wanted from an import.
  FlatSet<std::pair<const Node*, Name>> imported;
  FlatSet<std::pair<FileId, Name>> unexported;     // names that no star import gave
  std::vector<std::pair<FileId, Name>> searching;  // star imports being followed
  FlatMap<const Node*, std::uint64_t> idle_steps;  // spent in each function to no end
  // Attributes stored on unknown objects, which may have been any of the known ones.
  FlatMap<Name, std::uint32_t> clobbered;
  FlatMap<Place, bool> device_tests;       // whether each is about the device
  FlatMap<Name, const Support*> supports;  // spares the lock on the shared cache
  std::optional<Situation> last_yield;     // where the generator that just ran first yielded
  Coverage coverage;

  std::deque<Scaler> scalers;
  std::unordered_map<const Object*, Optimizer> optimizers;
  LastBackward backward;
  Place last_cuda_question;
  Place npu_touched;             // where the NPU was last used for certain
  bool defaults_misfit = false;  // sizes that rest on defaults did not agree
  bool unknown_update = false;   // something unknown had `update()` called, as a scaler would
};

}  // namespace npulint
