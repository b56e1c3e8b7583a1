#include "infer/library/processes.h"

#include "base/scoped.h"
#include "base/text.h"
#include "infer/python/containers.h"
#include "infer/python/interpreter.h"
#include "infer/python/models.h"
#include "infer/value/device.h"
#include "knowledge/api.h"
#include "project/references.h"

namespace npulint {
namespace {

const Name kMethod{"<start method>"};
const Name kTouched{"<touched>"};

Value read_variable(Machine& m, const Call& made) {
  if (in_group("other-variable", made[0].text())) {
    const Value fallback = made.arguments.get(1, "default");
    return fallback.is(Kind::Unbound) ? Value::none() : fallback;
  }
  // A device that it falls back on is a default like any other.
  if (Value fallback = made.arguments.get(1, "default");
      fallback.is(Kind::String) && as_device(fallback)) {
    fallback.set_likely(true);
    return fallback;
  }
  return is_one_of(made[0].text().text(), {"RANK", "SLURM_PROCID", "OMPI_COMM_WORLD_RANK"})
             ? Value::unknown(Size::symbolic(kGlobalRank)).about(Topic::Rank)
             : with_guess(m, made[0].text(), {});
}

// Linux forks unless the program says otherwise, which any of its files may do.
bool forks(Machine& m, const Call& made) {
  const Value given = made.arguments.keyword("mp_context");
  if (!given.is_absent() && !given.object()) return false;
  const Object* context = given.object() ? given.object() : made.receiver.object();
  const Value method = context ? (*context)[kMethod] : m.process[kMethod];
  if (!method.is_absent()) return method.text() == "fork" && !method.optional;
  return !is_used_anywhere(m.project, "set_start_method"_name);
}

// It remembers whether its children will inherit an initialised NPU.
Object& make_parent(Machine& m, std::string_view type, const Call& made) {
  m.forgo_summaries();
  Object& parent = make_library_object(m, type, made.site);
  m.store(parent, kMethod, Value::boolean(forks(m, made)));
  m.store(parent, kTouched, Value::none().from(m.npu_touched));
  return parent;
}

void run_child(Machine& m, const Call& made, Place touched, const Value& target,
               const Arguments& arguments) {
  m.forgo_summaries();
  const Scoped own(m.npu_touched, Place());
  const Snapshot before(m.heap);
  call(m, target, {.arguments = arguments, .site = made.site});
  m.heap.restore(before);
  const bool is_forked = (*made.receiver.object())[kMethod].integer() == 1;
  if (is_forked && touched && m.npu_touched) m.emit(Forked{made.site, touched});
}

Value make_process(Machine& m, const Call& made) {
  Object& process = make_parent(m, "Process", made);
  m.store(process, "target"_name, made.arguments.get(1, "target"));
  const Value given = made.arguments.get(3, "args");
  m.store(process, "args"_name, given.is_absent() ? m.make.tuple(Items()) : given);
  escape(m, made.arguments.get(1, "target"));
  return Value::of(&process);
}

Value start(Machine& m, const Call& made) {
  const Object& process = *made.receiver.object();
  const Items given = items_of(m, process["args"]);
  run_child(m, made, m.npu_touched, process["target"],
            {.positional = given.certain, .more_positional = given.open, .more_keywords = true});
  return Value::none();
}

Value hand_to_pool(Machine& m, const Call& made) {
  call_unknown(m, made);
  run_child(m, made, (*made.receiver.object())[kTouched].origin, made[0],
            {.more_positional = true});
  return {};
}

// Each child is given its number, and then `args`.
Value start_processes(Machine& m, const Call& made) {
  const Value target = made.arguments.get(0, "fn");
  escape(m, target);
  Call starting = made;
  starting.receiver = Value::of(&make_library_object(m, "Process", made.site));
  m.store(*starting.receiver.object(), kMethod,
          Value::boolean(made.arguments.get(5, "start_method").text() == "fork"));
  const Value rest = made.arguments.get(1, "args");
  const Items given = rest.is_absent() ? Items() : items_of(m, rest);
  const Arguments arguments{.positional = given.certain, .more_positional = given.open};
  run_child(m, starting, m.npu_touched, target,
            arguments.after(Value::integer(Size()).about(Topic::Rank)));
  return {};
}

Value get_context(Machine& m, const Call& made) {
  Object& context = make_library_object(m, "Context", made.site);
  m.store(context, kMethod, made.arguments.get(0, "method"));
  return Value::of(&context);
}

Value set_start_method(Machine& m, const Call& made) {
  m.store(m.process, kMethod, made.arguments.get(0, "method"));
  return Value::none();
}

const Models kModels{
    {"os.getenv os.environ.get", read_variable},
    {"multiprocessing.get_context", get_context},
    {"multiprocessing.set_start_method", set_start_method},
    {"multiprocessing.Process Context.Process", make_process},
    {"multiprocessing.start_processes multiprocessing.spawn multiprocessing.spawn.spawn",
     start_processes},
    {"multiprocessing.Pool Context.Pool concurrent.futures.ProcessPoolExecutor",
     [](Machine& m, const Call& made) { return Value::of(&make_parent(m, "Pool", made)); }},
    {"Process.start", start},
    {"Pool.map Pool.starmap Pool.imap Pool.imap_unordered Pool.apply Pool.apply_async "
     "Pool.map_async Pool.submit",
     hand_to_pool},
};

bool initialises_npu(Machine& m, Name api) {
  if (package_of(api) != "torch") return false;
  const std::string_view owner = before_last(api.text(), '.');
  return (owner == "torch.npu" || (owner == "torch.cuda" && m.under_shim())) &&
         in_group("initialises-npu", Name(after_last(api.text(), '.')));
}

}  // namespace

void run_in_workers(Machine& m, const Call& loader, FunctionRef<void()> load) {
  m.forgo_summaries();
  const Place touched = m.npu_touched;
  const Scoped own(m.npu_touched, Place());
  load();
  const bool has_workers = loader.arguments.keyword("num_workers").integer() > 0 &&
                           loader.arguments.keyword("multiprocessing_context").is_absent();
  if (has_workers && touched && m.npu_touched && forks(m, loader))
    m.emit(Forked{loader.site, touched});
}

void note_use_of_npu(Machine& m, const Call& made, const Value& result) {
  const Value held = result.object() ? (*result.object())[kWeights] : result;
  const bool is_there = held.tensor() && held.tensor()->device.location == Location::Npu;
  if (m.now.world == World::CudaOnly || !(is_there || initialises_npu(m, made.api))) return;
  m.npu_touched = made.site.place;
  ++m.uses_of_npu;
}

}  // namespace npulint
