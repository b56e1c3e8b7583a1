#pragma once

// What the interpreter tells the rules. An event is valid only while it is being handled.

#include <deque>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "infer/event/arguments.h"
#include "infer/event/situation.h"
#include "native/inventory.h"

namespace npulint {

// A tensor operation runs, as a function, a method, an operator or a layer.
struct Operation {
  const OperationApi& api;
  Name path;  // the function's, method's or layer's name in the vendor's tables
  const Bound& arguments;
  Site site;
  Site definition;      // where its settings are written: the layer's constructor, or `site`
  const Object* layer;  // if a layer applies it
  const Tensor& input;  // the first operand; all unknown if that is no tensor
  std::span<const Tensor* const> operands;  // with a layer's weights
  Device device;                            // where it computes
  bool keeps_gradient;                      // `backward` may come to it
  const Tensor* last_input;                 // of a layer that a script runs in a loop on the NPU
};

// An operation kept for the `backward` that may reach it.
struct Recorded {
  const OperationApi* api;
  Name path;
  Site definition;
  const Tensor* input;
  std::span<const std::pair<Name, Value>> arguments;
  Device device;
  Doubts doubts;

  Bound bound() const { return {{arguments.begin(), arguments.end()}}; }
};

// A tensor, or a module's parameters, are made, moved or cast.
struct Conversion {
  Site site;
  const Tensor* before;  // none for a new tensor
  const Tensor& after;
  const Object* module;   // whose parameters they are
  bool float64_replaced;  // the cast asked for float64 and gives float32
};

struct SizeMismatch {
  Site site;
  Site definition;
  Name what;  // the layer or operation
  Size expected;
  Size found;
  const Tensor& input;
  std::string_view unit;  // of a layer: channels or features
  bool in_container;      // the layer has no name of its own
};

// Two sizes that must agree come from different settings, which is the caller's to see to.
struct SizesUnrelated {
  Site site;
  Site definition;
};

// A library function or class is called. Python's own are left out, but for `int` and `float`,
// unless they are given keywords.
struct LibraryCall {
  const Call& call;
  bool follows_backward;  // on every iteration in which that runs
};

// A method of an unknown object is called, and some library has a switch of that name.
struct MethodCall {
  const Call& call;
  Name method;
};

// A tensor or module is asked for a memory format.
struct FormatAsked {
  const Call& call;
  Name format;
  Device device;  // where it then lies
};

// The same, in code that only CUDA reaches.
struct SkippedCall {
  const Call& call;
};

// What follows from CUDA's absence. `question` is where the program asked for it.
struct CudaAbsent {
  enum class Result : std::uint8_t {
    LandsOnCpu,
    LosesBFloat16,
    LosesFloat16,
    FallsToGloo,
    Refuses
  };
  Result result;
  Site site;
  Place question;
};

// A device is put together from text and a card, and assigned.
struct DeviceBuilt {
  Site site;
  Device device;
};

// A call is not followed, for want of steps.
struct BudgetSpent {
  const Call& call;
  Name callee;
  bool is_idle = false;  // they went to helpers of other files, and not to the model
};

// The checked file is about to run.
struct FileBegun {
  const Node& root;
};

// The same for a C++ or CUDA file.
struct NativeFileBegun {
  const Inventory& inventory;
  TokenRun code;
  bool is_program;
};

// The test of an `if` in the checked file has been evaluated.
struct Tested {
  Site site;
  const Node& statement;
  Tri truth;
  bool lacking_cuda;
  bool likely;
  Topics topics;
};

// A comparison in the checked file asks where something lies, and would hold only on CUDA.
struct PlacementMissed {
  Site site;
  const Node& node;
  bool is_of_devices = false;  // and not of their names
};

struct Compared {
  Site site;
  const Node& node;
  Value left;
  Value right;
};

// One name of an import statement of the checked file, as `package.module.name`.
struct Imported {
  Site site;
  const Node& statement;
  const Node& alias;
  std::string_view name;
};

// A child that uses the NPU is forked from a process that has touched it.
struct Forked {
  Site site;
  Place touched;
};

// The command line has an option that the parser lacks, so the program exits.
struct OptionRefused {
  Site site;
  std::string_view option;
  Place given;
  Place near_miss;  // where the parser gets it with underscores for its dashes
};

// A name is read from a library's module, or imported from it.
struct LibraryName {
  Site site;
  Name api;
};

// A tuple is asked for what only a tensor has.
struct TupleAsTensor {
  Site site;
  Place made;
};

// An expression's value is thrown away.
struct Discarded {
  Site site;
  const Node& node;
  Value value;
  bool is_new_object;  // made by this very expression
  bool had_effects;    // evaluating it may have changed something
  bool assigned;       // to a name that nothing reads
};

// A module's attribute is set, or is read and was never set.
struct AttributeStored {
  Site site;
  const Object& module;
  Name name;
  Value value;
};

struct AttributeMissing {
  Site site;
  const Object& module;
  Name name;
  bool is_open;  // code that was not seen may have set it
};

// A call of a module does not fit its `forward`.
struct CallMismatch {
  enum class Problem : std::uint8_t { Missing, TooMany, UnknownKeyword, Repeated, NoForward };
  Site site;
  const Object& module;
  Place forward;  // none for a library layer

  Problem problem;
  Name parameter;
  std::size_t accepted;
  std::size_t given;
};

// A module class of the checked file has been constructed, with nothing known about its caller.
struct ClassBuilt {
  const Object& type;
  const Object& instance;
};

struct ModuleCalled {
  const Object& module;
  Value result;
};

// A module is still in the heap when the file is done.
struct ModuleLeft {
  const Object& module;
};

// MindSpore compiles a function to a graph.
struct Compiled {
  Site site;
  const Object& function;
};

// A `bprop` of a cell, or a function that is given to `grad`, has returned.
struct Differentiated {
  const Call* call;  // of `grad` or `value_and_grad`; none for a `bprop`
  const Object& function;
  Value result;
};

// Where the gradients, and one optimizer under one scaler, may stand. Each is a set of states.
enum Gradients : std::uint8_t {
  kNoGradients = 1,
  kScaledGradients = 2,
  kPlainGradients = 4,
  kUnscaledGradients = 8,
  kSpentGradients = 16,
  kAnyGradients = 32,
};
enum Stage : std::uint8_t { kReady = 1, kUnscaled = 2, kStepped = 4, kAnyStage = 8 };

// What is known about a loss scaler, on any path.
struct Scaler {
  Object* object = nullptr;
  Tri enabled = Tri::Yes;
  bool on_target = true;       // false for CUDA's, which works once the program is ported
  bool is_torch_npus = false;  // and not PyTorch's own class
  bool is_apex = false;
  std::uint32_t loop = 0;  // the loop that it was made in
  std::vector<Symbol> optimizers;
  Site last_scale;
  Size scaled_loss;  // the identity of what it last scaled

  Site last_unscale;
  Site last_step;
  std::uint32_t forks_at_unscale = 0;
  bool updated = false;
  bool handed_in = false;
  bool is_guess = false;  // only its name says that it is a scaler
  bool scale_was_read = false;
  bool state_was_loaded = false;
};

struct Optimizer {
  std::vector<Object*> modules;  // whose parameters it was given
  std::uint32_t loop = 0;
  bool is_fused = false;
  bool asks_for_fused = false;  // one of PyTorch's, with `fused=True`
};

struct LastBackward {
  Site site;
  const Tensor* loss = nullptr;
  Scaler* scaler = nullptr;   // that scaled it
  Scaler* scaling = nullptr;  // the last to scale any loss
  std::uint32_t count = 0;
  std::uint32_t branch = 0;
  bool by_framework = false;
  std::uint32_t loop = 0;
};

// All that the run has seen of training, on any path.
struct Training {
  std::deque<Scaler> scalers;
  std::unordered_map<const Object*, Optimizer> optimizers;
  LastBackward backward;
  bool unknown_update = false;  // something unknown had `update()` called, as a scaler would
};

// One step of a training iteration is about to happen.
struct TrainingStep {
  enum class What : std::uint8_t {
    Backward,
    Unscale,
    Clip,
    ScalerStep,
    OptimizerStep,
    Update,
    End
  };

  What what;
  Site site;
  const Scaler* scaler;  // the one in charge, if any
  Value subject;         // the loss, the optimizer, or the limit of a clip
  unsigned gradients;
  unsigned stage;
  const LastBackward& backward;
  const Training& training;
  std::uint32_t forks;  // how often paths have parted so far
  bool is_all_seen;     // no call was left unfollowed
  const Scaler* apex;   // the one that `apex.amp.initialize` certainly set up
  bool is_inside_apex;  // a `scale_loss` block is running
};

using Event =
    std::variant<const Operation*, const Conversion*, const SizeMismatch*, const SizesUnrelated*,
                 const LibraryCall*, const MethodCall*, const FormatAsked*, const BudgetSpent*,
                 const SkippedCall*, const CudaAbsent*, const DeviceBuilt*, const FileBegun*,
                 const NativeFileBegun*, const Tested*, const PlacementMissed*, const Compared*,
                 const Imported*, const Forked*, const OptionRefused*, const TupleAsTensor*,
                 const LibraryName*, const Discarded*, const AttributeStored*,
                 const AttributeMissing*, const CallMismatch*, const ClassBuilt*,
                 const ModuleCalled*, const ModuleLeft*, const TrainingStep*, const Compiled*,
                 const Differentiated*>;

}  // namespace npulint
