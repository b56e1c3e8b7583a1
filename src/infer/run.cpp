#include "infer/run.h"

#include "base/parallel.h"
#include "base/scoped.h"
#include "base/text.h"
#include "infer/entry_arguments.h"
#include "infer/mindspore/mindspore.h"
#include "infer/native_run.h"
#include "infer/python/interpreter.h"
#include "infer/python/testing.h"
#include "infer/state/level.h"
#include "infer/torch/cells.h"
#include "infer/torch/layers.h"
#include "infer/torch/modules.h"
#include "infer/torch/training.h"
#include "infer/value/guess.h"
#include "infer/value/join.h"
#include "infer/value/modules.h"
#include "project/hierarchy.h"
#include "semantic/frameworks.h"

namespace npulint {
namespace {

bool runs_on_batches(Name method) {
  return is_one_of(method.text(), {"forward", "construct", "training_step", "validation_step",
                                   "test_step", "predict_step"});
}

Starts starts_of(const Entry& entry) {
  return Starts()
      .with(Start::AtTopLevel, !entry.function && !entry.type)
      .with(Start::InModule, entry.is_of_module());
}

class Run {
 public:
  Run(Machine& m, std::uint64_t most_steps) : m_(m), most_steps_(most_steps) {}

  void all(bool with_definitions) {
    top_ = {.scope = &module_scope(m_, m_.checked),
            .file = m_.checked,
            .budget = {0, std::clamp(most_steps_, Budget::kSmall, Budget::kAtTopLevel)}};
    const Scoped in_file(m_.frame, &top_);
    m_.entry = &m_.entries.emplace_back(Entry{.number = 1});
    m_.now = {.starts = {Start::AtTopLevel, Start::WithoutInputs}, .mindspore = is_for_mindspore_};
    if (m_.project.is_native(m_.checked)) return run_native(m_);
    m_.emit(FileBegun{m_.project.tree(m_.checked).root});
    execute(m_, m_.project.tree(m_.checked).root);
    finish_modules(0);

    // The heap grows as this goes, with the functions and classes that are defined in others.
    for (std::size_t index = 0; with_definitions && index < m_.heap.objects().size(); ++index) {
      Object& object = *m_.heap.objects()[index];
      if (!is_waiting(object)) continue;
      done_.insert(object.node);
      const Level level(m_);
      {
        const Snapshot before(m_.heap);
        if (object.is(Sort::Class))
          run_class(object);
        else
          run_function(object);
        finish_modules(level.objects());
        m_.heap.restore(before);
      }
      release(level);
    }
    begin({});
    finish_training(m_);
  }

 private:
  void release(const Level& level) {
    // Of the objects for one definition, only the first is run.
    const auto is_needed = [&](const Object* each) {
      return is_waiting(*each) && awaited_.get(each->node, [&] { return each; }) == each;
    };
    const std::span made = std::span(m_.heap.objects()).subspan(level.objects());
    if (any_of(made, is_needed)) return;
    for (Object* each : made) each->is_finished = each->is_finished || !each->is_lasting;
    level.release();
  }

  // Whether it is a class or function of the checked file that is yet to be run on its own.
  bool is_waiting(const Object& object) const {
    if (!object.is_definition() || object.site.place.file != m_.checked || object.in_dead_code ||
        object.is_finished || done_.contains(object.node))
      return false;
    if (object.is(Sort::Class)) return !has_only_skipped_tests(object);
    // A nested function has no callers but those that were seen.
    const bool is_nested = object.parent->parent != nullptr || object.node->is(Syntax::Lambda);
    return !object.owner && (!is_nested || m_.coverage.lost.contains(object.definition()));
  }

  void begin(Entry entry) {
    leave_if_stopped();
    entry.number = m_.entries.size();
    m_.entry = &m_.entries.emplace_back(entry);
    top_.budget = {m_.steps, m_.steps < most_steps_ ? Budget::kOfCall : Budget::kSmall};
    const auto is_for_cuda = [](const Object* named) {
      return named && meanings_of(named->node->name).has(Meaning::ForCuda);
    };
    const bool has_no_inputs = entry.function && (entry.function->node->parameters().count == 0 ||
                                                  is_test(*entry.function));
    m_.alive = true;
    m_.now = {.doubts = Doubts()
                            .with({Doubt::DeviceTest, Doubt::GuessedTest},
                                  is_for_cuda(entry.function) || is_for_cuda(entry.type))
                            .with(Doubt::Expected, runs_under_mock(m_, entry)),
              .quiet = ignores_defaults_,
              .starts = starts_of(entry).with(Start::WithoutInputs, has_no_inputs),
              .ignores_defaults = ignores_defaults_,
              .mindspore = entry.type && entry.type->info->is_module ? entry.type->is_cell()
                                                                     : is_for_mindspore_,
              .autocast = {Tri::Unknown}};
    m_.training().backward = {};
    m_.npu_touched = {};
    forget_gradients(m_);
  }

  Site site_of(const Object& definition) const {
    return {definition.definition(), nullptr, m_.entry};
  }

  // Through the decorators that set a mode, such as @torch.no_grad().
  void enter(Object& function, const Arguments& arguments, bool is_forward) {
    const Call made{.arguments = arguments, .site = site_of(function)};
    const bool is_training_step = function.node->name == "training_step";

    const Value wrapper = function[kDecorated];
    const Value result =
        wrapper.object() ? call(m_, wrapper, made) : call_function(m_, function, made, is_forward);
    m_.alive = true;
    if (function.node->name == "bprop" && m_.entry->type && m_.entry->type->is_cell())
      m_.emit(Differentiated{nullptr, function, result});
    if (is_training_step && m_.entry->assumes_npu) backward_by_framework(m_, result, made.site);
    escape(m_, result);
  }

  void run_function(Object& function) {
    begin({.function = &function, .assumes_npu = function.is_jitted});
    enter(function, entry_arguments(m_, function, 0, function.is_jitted), false);
  }

  // Defaults need not go together. A second, silent run shows which sizes are only theirs.
  void run_class(Object& type) {
    m_.defaults_misfit = false;
    run_instance(type);
    if (!m_.defaults_misfit || !type.info->is_module) return;
    const Scoped again(ignores_defaults_, true);
    run_instance(type);
  }

  void run_instance(Object& type) {
    const bool is_module = type.info->is_module;
    begin({.type = &type, .assumes_npu = is_module});
    const Object* init = find_member(m_, *type.info, "__init__"_name).object();
    Arguments arguments{.more_positional = true, .more_keywords = true};
    if (init && init->is(Sort::Function)) arguments = entry_arguments(m_, *init, 1, false);
    const Value self = construct(m_, type, {.arguments = arguments, .site = site_of(type)});
    m_.alive = true;
    Object* instance = self.object();
    if (!instance) return;
    if (is_module) {
      assume_on_npu(m_, *instance);
      m_.emit(ClassBuilt{type, *instance});
    }
    forget_what_methods_change(*instance);
    for (Object* method : methods_of(type, *instance)) run_method(type, *instance, *method);

    // A subclass may finish what the class begins, as by updating its scaler.
    const ProjectClass declared{m_.checked, m_.project.summary(m_.checked).find_class(*type.node)};
    if (!m_.training().scalers.empty() && !subclasses_of(m_.project, declared).empty())
      escape(m_, self);
  }

  std::vector<Object*> methods_of(Object& type, const Object& instance) {
    std::vector<Object*> methods = type.info->methods;
    // An inherited training loop may call the steps that this class overrides.
    const auto is_scaler = [](const Cell& cell) {
      return cell.value.object() && cell.value.object()->is_library("Scaler");
    };
    for (const Value& base : type.info->order) {
      if (!base.object() || !any_of(instance.cells, is_scaler)) continue;
      for (Object* method : base.object()->info->methods) {
        if (find_member(m_, *type.info, method->node->name).object() == method)
          add_once(methods, method);
      }
    }
    std::erase_if(methods, [](const Object* method) {
      return method->node->name == "__init__" || method->in_dead_code;
    });
    // An inherited `forward` may not suit the layers that this class builds.
    Object* forward = find_member(m_, *type.info, type.forward()).object();
    if (type.info->is_module && forward && forward->is(Sort::Function) &&
        !type["__init__"].is(Kind::Unbound)) {
      add_once(methods, forward);
    }
    return methods;
  }

  // Methods run in any order, so what one of them stores is not known in another.
  void forget_what_methods_change(Object& instance) {
    for (const Value& base : instance.info->order) {
      const Object* type = base.object();
      if (!type) continue;
      const Summary& summary = m_.project.summary(type->site.place.file);
      for (const Cell& cell : type->cells) {
        if (cell.value.is_constant() && instance[cell.name].is(Kind::Unbound) &&
            summary.find_class(*type->node)->late_stores.contains(cell.name))
          m_.store(instance, cell.name, Value::unknown());
      }
      for (const Cell& cell : instance.cells.copy()) {
        const bool from_outside =
            summary.foreign_stores.contains(cell.name) && !cell.value.tensor();
        if (!summary.find_class(*type->node)->late_stores.contains(cell.name) && !from_outside)
          continue;
        const Object* held = cell.value.object();
        const bool is_container = held && (held->is(Sort::List) || held->is(Sort::Dict));
        if (held && !is_container) continue;
        // None gives way to the first object that a method stores.
        const bool is_slot = cell.value.is(Kind::None) && !from_outside;
        const Tensor* tensor = cell.value.tensor();
        Value changed = is_slot ? Value::unbound() : Value();
        if (tensor && tensor->moves_with_module) {
          changed = m_.make.tensor(
              {.device = tensor->device, .nature = Nature::Data, .moves_with_module = true});
          changed.optional = true;
        }
        m_.store(instance, cell.name, changed);
      }
    }
  }

  void run_method(Object& type, Object& instance, Object& method) {
    const bool on_npu = type.info->is_module && runs_on_batches(method.node->name);
    begin({.function = &method, .type = &type, .instance = &instance, .assumes_npu = on_npu});
    const auto is_marked = [&](std::string_view marker) {
      return any_of(method.node->decorators(),
                    [&](const Node& decorator) { return decorator.name == marker; });
    };
    const bool is_static = is_marked("staticmethod");
    if (!is_static && method.node->parameters().count == 0) return;
    Arguments arguments = entry_arguments(m_, method, is_static ? 0 : 1, on_npu);
    if (!is_static)
      arguments = arguments.after(Value::of(is_marked("classmethod") ? &type : &instance));

    if (type.is_cell() && method.node->name == "bprop") give_bprop_tensors(m_, type, arguments);
    // An earlier method may have added layers.
    if (on_npu) assume_on_npu(m_, instance);
    // An unknown base may be a module, whose layers move with it.
    for (const Cell& cell :
         type.info->has_unknown_base ? instance.cells.copy() : std::vector<Cell>()) {
      for (Object* layer : modules_in(cell.value)) forget_placement(m_, *layer);
    }
    const Level level(m_);
    bool keeps_objects = false;
    {
      const Snapshot before(m_.heap);
      const bool is_forward = on_npu && method.node->name == type.forward();
      m_.now.compiled = is_forward && type.is_cell() && in_graph_mode(m_) == Tri::Yes;
      enter(method, arguments, is_forward);
      // Later methods see the objects that this one stored, and nothing else that it did.
      m_.heap.merge(before, [&](const Value& after, const Value& start) {
        const bool is_new_object = start.is(Kind::Unbound) && after.object();
        keeps_objects = keeps_objects || is_new_object;
        return is_new_object ? join(m_.make, after, start) : start;
      });
    }
    if (keeps_objects) return;
    finish_modules(level.objects());
    release(level);
  }

  // A layer that was built and never seen to run is still meant to run on the NPU.
  void finish_modules(std::size_t first) {
    const Snapshot before(m_.heap);
    for (std::size_t index = first; index < m_.heap.objects().size(); ++index) {
      Object& object = *m_.heap.objects()[index];
      if (!object.is_module() || object.in_dead_code || !object.site.entry ||
          std::exchange(object.is_finished, true))
        continue;
      const Entry& entry = *object.site.entry;
      const Scoped its_run(m_.entry, &entry);
      const Scoped as_built(m_.now, {.callers = object.site.callers,
                                     .doubts = Doubt::Alternative,
                                     .starts = starts_of(entry),
                                     .mindspore = object.is_cell(),
                                     .autocast = {Tri::Unknown}});
      m_.alive = true;
      m_.emit(ModuleLeft{object});
      const Tensor* weights = object[kWeights].tensor();
      const bool kept_on_host = weights && weights->device.off_npu() && weights->device_origin;
      if (object.history.applied || object.info || !object.layer->operation || kept_on_host ||
          is_trainable(object) != Tri::No)
        continue;
      const Value input = m_.make.tensor({.device = Device::assumed()});
      call_module(m_, object, {.arguments = {{input}}, .site = object.site});
    }
    m_.heap.restore(before);
  }

  Machine& m_;
  std::uint64_t most_steps_;
  bool is_for_mindspore_ = is_written_for_mindspore(m_.project.summary(m_.checked));
  Frame top_;
  FlatMap<const Node*, const Object*> awaited_;
  FlatSet<const Node*> done_;

  bool ignores_defaults_ = false;
};

bool run_to_end(Machine& m, std::uint64_t steps_per_file, bool with_definitions) {
  try {
    Run(m, steps_per_file).all(with_definitions);
  } catch (const Exhausted&) {
    return false;
  }
  return true;
}

}  // namespace

bool run_file(Machine& m, std::uint64_t steps_per_file) {
  return run_to_end(m, steps_per_file, true);
}

bool run_top_level(Machine& m) { return run_to_end(m, Budget::kOfFile, false); }

}  // namespace npulint
