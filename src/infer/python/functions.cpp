#include "base/algorithm.h"
#include "base/text.h"
#include "infer/event/unseen.h"
#include "infer/python/containers.h"
#include "infer/python/interpreter.h"
#include "infer/python/parameters.h"
#include "infer/value/device.h"
#include "knowledge/api.h"

namespace npulint {
namespace {

// A callee seldom or never asks for these, so one summary serves callers with and without them.
constexpr Doubts kSetAside{
    Doubt::Undecided,  Doubt::UndecidedOnArguments, Doubt::UndecidedElsewhere,
    Doubt::DeviceTest, Doubt::VersionTest,          Doubt::GuessedTest,
    Doubt::Expected,   Doubt::UndecidedInLibrary,   Doubt::Default,
    Doubt::Guessed,    Doubt::Alternative};
constexpr std::size_t kLongestProbe = 3;  // statements, in a function called under a short `try`

bool is_recursing(const Machine& m, const Object& function, const Value& self) {
  int calls = 0;
  for (const Frame* frame = m.frame; frame; frame = frame->caller) {
    const bool other_object = self.object() && !frame->self.same_as(self);
    if (frame->function && frame->function->node == function.node && !other_object &&
        frame->function->parent == function.parent)
      ++calls;
  }
  return calls > 1;
}

// The body of an abstract method or a hook: what really runs is a subclass's.
bool is_placeholder(const Node& function) {
  return all_of(function.body(), [](const Node& statement) {
    return statement.is(Syntax::Pass) || statement.is(Syntax::Raise) ||
           (statement.is(Syntax::Expression) && statement[0].is(Syntax::Constant));
  });
}

// Nothing if the caller cannot afford the call.
std::optional<Budget> budget_for(const Machine& m, const Object& function) {
  const Budget& callers = m.frame->budget;
  const bool is_spent = m.is_past_deadline();
  const bool has_idled = function.history.idled && !m.is_importing();
  const bool has_nothing_left = is_spent && (callers.is_small() || m.frame->file != m.checked);
  if (m.frame->depth >= Budget::kDeepest || m.is_idle() || has_idled || has_nothing_left)
    return std::nullopt;
  return Budget{m.steps, is_spent ? Budget::kSmall : callers.allowed,
                function.site.place.file == m.checked};
}

// Whether a module's own method may move or cast it.
bool may_move(Name method, const Arguments& given) {
  return is_one_of(method.text(), {"to", "cuda", "npu", "cpu", "half", "float", "double",
                                   "bfloat16", "type", "_apply"}) ||
         any_of(given.values(),
                [](const Value& each) { return as_device(each) || each.is(Kind::DType); });
}

Value leave_unfollowed(Machine& m, const Object& function, const Value& self, Call made) {
  m.mark({Mark::Kind::Lost, function.definition()});
  ++m.unfollowed;
  if (self.object() && self.object()->is_module()) {
    if (function.node->name == "__init__")
      self.object()->history.partly_built = true;
    else if (may_move(function.node->name, made.arguments))
      return call_unknown(m, made);
    made.arguments.positional[0] = {};
  }
  return call_unknown(m, made);
}

Situation situation_inside(const Machine& m, const Frame& frame) {
  const Object& function = *frame.function;
  const Object* self = frame.self.object();
  Situation inside = m.now;
  inside.function = &function;
  inside.module = self && self->is_module() ? self : nullptr;
  inside.is_constructing =
      !frame.is_forward &&
      (inside.is_constructing || (inside.module && function.node->name == "__init__"));
  if (frame.is_forward && !inside.in_forward()) inside.forward_loop = inside.loop;
  const bool is_short = function.node->body().count <= kLongestProbe;
  inside.condition = inside.cuda_question = {};
  inside.tested = {};
  inside.doubts = inside.doubts - kSetAside -
                  Doubts{Doubt::Handled, Doubt::Recovering}.with(Doubt::Probed, !is_short);
  // The methods of other objects are left to Python.
  const bool is_parsed = !function.owner || (self && self->is_cell());
  inside.compiled = function.is_jitted || (inside.compiled && is_parsed);
  return inside;
}

Value run_body(Machine& m, Frame& frame) {
  const Node& function = *frame.function->node;
  Paths returns;
  Items yields{.open = true};
  std::optional<Situation> at_yield;
  frame.returns = &returns;
  frame.yields = &yields;
  frame.at_yield = &at_yield;
  const World world = m.now.world;
  const Scoped inside(m.frame, &frame);
  if (m.now.compiled) m.emit(Compiled{frame.call_site, *frame.function});
  m.now.callers = m.make.arena.keep(Caller{frame.call_site.place, m.now.callers});
  execute(m, function.body());
  const bool has_raised = !m.alive;
  Value result = returns.rejoin(m, Value::none());
  // A ladder that returns for CUDA, and raises at its end.
  if (has_raised && m.alive && world != World::CudaOnly && m.now.world == World::CudaOnly) {
    const Scoped on_target(m.now.world, world);
    refuse_without_cuda(m, {m.now.condition, m.now.callers, m.entry}, m.now.cuda_question);
  }
  // That a callee always raises may be the analysis's mistake, so the caller goes on.
  if (!m.alive || m.now.world != world) result = {};
  m.alive = true;
  m.last_yield = at_yield;
  return m.summary().generators.contains(&function) ? m.make.tuple(yields) : result;
}

Value reject(Machine& m, const Frame& frame, const Call& made, const Misfit& misfit) {
  const Object& function = *frame.function;
  if (frame.is_forward && frame.self.object() && misfit.accepted > 0) {
    m.emit(CallMismatch{made.site, *frame.self.object(), function.definition(), misfit.problem,
                        misfit.parameter, misfit.accepted - 1,
                        made.arguments.positional.size() - 1});
  }
  m.mark({Mark::Kind::Lost, function.definition()});
  return call_unknown(m, made);
}

Value enter(Machine& m, Frame& frame, const Call& made) {
  std::optional<Misfit> misfit;
  const auto follow = [&] {
    frame.scope = &m.heap.make(Sort::Scope, made.site);
    frame.scope->parent = frame.function->parent;
    constexpr std::uint32_t kUsualLocals = 8;
    const Node& function = *frame.function->node;
    m.heap.reserve(*frame.scope,
                   function.parameters().count +
                       std::min<std::uint32_t>(function.body().count / 2, kUsualLocals));
    misfit = bind_parameters(m, *frame.function, made, *frame.scope);
    frame.is_rejected = misfit.has_value();
    if (misfit) return Value();
    m.mark({Mark::Kind::Entered, frame.function->definition()});
    return run_body(m, frame);
  };
  Situation outside = std::exchange(m.now, situation_inside(m, frame));
  const Value result = m.journal ? m.journal->answer(frame, made, follow) : follow();
  // An autocast that was entered by hand stays on.
  outside.autocast.enabled = m.now.autocast.enabled;
  m.now = outside;
  return misfit ? reject(m, frame, made, *misfit) : result;
}

}  // namespace

Value call_function(Machine& m, Object& function, const Call& made, bool is_forward) {
  const Value self = function.owner ? made[0] : Value();
  if (function.owner && function.site.place.file != m.checked &&
      in_group("bookkeeping", function.node->name))
    return Value::none();
  if ((function.owner && is_placeholder(*function.node) && !is_forward) ||
      is_recursing(m, function, self))
    return leave_unfollowed(m, function, self, made);
  m.deepest_call = std::max(m.deepest_call, m.frame->depth);
  const auto budget = budget_for(m, function);
  if (!budget) {
    const bool is_idle = function.history.idled || m.is_idle();
    if (!is_outside(function.site.place.file))
      m.emit(BudgetSpent{made, function.node->name, is_idle});
    else if (!is_idle || carries_network(made))
      m.mark_unseen(kTooCostly, made.site);
    return leave_unfollowed(m, function, self, made);
  }
  const Arguments& given = made.arguments;
  const auto is_tensor = [](const Value& each) { return each.tensor() != nullptr; };
  const bool is_root = m.frame->depth == 0 && m.entry->function == &function;
  Frame frame{
      .file = function.site.place.file,
      .caller = m.frame,
      .function = &function,
      .self = self,
      .depth = m.frame->depth + 1,
      .budget = *budget,
      .call_site = made.site,
      .set_aside = m.now.doubts & kSetAside,
      .is_forward = is_forward,
      .given_tensors =
          !is_root &&
          (any_of(given.positional, is_tensor) || any_of(given.hidden, is_tensor) ||
           any_of(given.keywords, [&](const auto& keyword) { return is_tensor(keyword.second); }))};
  const Value result = enter(m, frame, made);
  if (!m.is_importing() && m.last_progress < budget->started &&
      budget->is_idle(m.steps, m.last_progress))
    function.history.idled = true;
  return result;
}

}  // namespace npulint
