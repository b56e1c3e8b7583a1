#pragma once

// The circumstances of an event.

#include <optional>

#include "infer/event/observation.h"
#include "infer/value/factory.h"
#include "infer/value/object.h"
#include "knowledge/build.h"
#include "project/mindspore_settings.h"

namespace npulint {

// Where a run starts: the file's top level, or a function or class with unknown arguments.
struct Entry {
  const Object* function = nullptr;  // none at the top level, or for a constructor
  const Object* type = nullptr;      // the class of a constructor or method
  const Object* instance = nullptr;
  bool assumes_npu = false;  // a module's `__init__` or `forward`, checked whatever its callers do
  std::uint32_t number = 0;

  bool is_of_module() const { return assumes_npu || (type && type->info->is_module); }
};

// How plausible the current path is, from most to least.
enum class World : std::uint8_t {
  Usual,
  OffDefault,  // needs settings other than the defaults, so likely values mean nothing
  CudaOnly,    // cannot run on the target; followed only to see what was meant for the device
};

struct Autocast {
  Tri enabled = Tri::No;
  DType dtype = DType::Unknown;
  Place origin;
  bool certain = true;  // false for CUDA's, or when only the defaults switch it on
  // Where a setting decides whether it is on: the branch on which it was entered.
  std::optional<std::uint32_t> switched_on;
};

// Where a run started.
enum class Start : std::uint8_t {
  AtTopLevel,
  WithoutInputs,  // there, or at a function that is handed nothing, such as a test
  InModule,       // at a module's class, or at code that MindSpore compiles
};
using Starts = EnumSet<Start, std::uint8_t>;

struct Situation {
  const Caller* callers = nullptr;
  World world = World::Usual;
  // Of the running call. Only `Scene::is_doubted` tells of the defaults, guesses, alternatives and
  // tests on its callers' paths.
  Doubts doubts;
  Place condition;           // the innermost test that the path lies under
  Topics tested;             // what that is about
  Place cuda_question;       // where a CudaOnly path asked for CUDA
  std::uint32_t branch = 0;  // changes wherever the path becomes conditional
  std::uint32_t loop = 0;    // the innermost running loop
  // In the first pass over a loop of unknown length, values hold only on this unconditional branch.
  std::optional<std::uint32_t> probing;
  bool quiet = false;             // the code is run for its values, and is judged elsewhere
  Starts starts;                  // to be asked through `Scene::started`
  bool ignores_defaults = false;  // a second run, in which no whole number has its default

  const Object* function = nullptr;           // the innermost that is running
  const Object* module = nullptr;             // if that is a method of one
  bool is_constructing = false;               // a module, further in than any `forward`
  std::optional<std::uint32_t> forward_loop;  // under a `forward`: the loop that called it

  bool is_capturing = false;  // kernels are being recorded into a graph, and not run
  std::uint8_t opset = 0;     // at which `torch.onnx.export` is tracing; 0 outside it
  bool mindspore = false;     // the tensors at hand are MindSpore's
  bool compiled = false;      // by MindSpore, to a graph
  std::optional<Tri> grad;    // as set by an enclosing `with` or decorator
  Autocast autocast;

  bool in_forward() const { return forward_loop.has_value(); }
};

// PyTorch's process-wide settings.
struct Modes {
  Value default_dtype;  // its origin is the call that set it

  Tri compatible_kernels;
  Tri grad;
};

// Whatever gives events to the rules also answers these, for the moment of the event.
class Scene {
 public:
  // The reference stays valid from event to event.
  virtual const Situation& situation() const = 0;
  // With the doubts of the callers' paths, which the situation leaves out.
  virtual bool is_doubted(Doubt doubt) = 0;
  virtual bool started(Start how) const = 0;
  virtual Modes modes() = 0;
  // The argument of `set_compile_mode`; Unbound if it was never called.
  virtual Value jit_compile() const = 0;
  virtual bool under_shim() = 0;
  virtual const MindSporeSettings& mindspore_settings() = 0;
  // Where the run started. What asks for these holds for this caller alone.
  virtual FileId checked_file() = 0;
  virtual const Entry& current_entry() = 0;
  virtual const Caller* whole_way() = 0;
  // Memory for values, which last as long as the run.
  virtual Factory& factory() = 0;

  virtual void observe(const Observation& observation) = 0;
  // The rule's tentative findings about the place do not hold.

  virtual void refute(std::string_view rule, Place origin) = 0;

 protected:
  ~Scene() = default;
};

}  // namespace npulint
