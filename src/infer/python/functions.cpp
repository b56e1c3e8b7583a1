#include "base/scoped.h"
#include "base/text.h"
#include "infer/python/interpreter.h"
#include "infer/python/parameters.h"
#include "infer/torch/devices.h"
#include "infer/torch/modes.h"

namespace npulint {
namespace {

constexpr int kDeepestCall = 32;
constexpr std::size_t kLongestProbe = 3;  // statements, in a function called under a short `try`
// A function of another file that takes this many steps without building or running a layer is no
// part of the model, and is not followed further, or again.
constexpr std::uint64_t kIdleSteps = 3'000;
// The steps of its calls add up to that, if each takes more than a helper for sizes would.
constexpr std::uint64_t kStepsOfHelper = 300;

bool is_recursing(const Machine& m, const Object& function, const Value& self) {
  int calls = 0;
  for (const Frame* frame = m.frame; frame; frame = frame->caller) {
    const bool other_object = self.object() && !frame->self.same_as(self);
    if (frame->function && frame->function->node == function.node && !other_object &&
        frame->function->parent == function.parent) {
      ++calls;
    }
  }
  return calls > 1;
}

bool is_idle(const Machine& m, const Frame& frame) {
  return frame.file != m.checked &&
         m.steps > std::max(frame.left_file_at, m.last_progress) + kIdleSteps;
}

bool is_costly(const Machine& m, const Object& function) {
  const std::uint64_t* spent = m.idle_steps.find(function.node);
  return spent && *spent > kIdleSteps;
}

bool can_follow(const Machine& m, const Object& function, const Value& self) {
  return m.steps < m.now.deadline && m.frame->depth < kDeepestCall && !is_idle(m, *m.frame) &&
         !is_costly(m, function) && !is_recursing(m, function, self);
}

// The body of an abstract method or a hook: what really runs is a subclass's.
bool is_placeholder(const Node& function) {
  return all_of(function.body(), [](const Node& statement) {
    return statement.is(Syntax::Pass) || statement.is(Syntax::Raise) ||
           (statement.is(Syntax::Expression) && statement[0].is(Syntax::Constant));
  });
}

Value run_body(Machine& m, Frame& frame, const Node& function) {
  Paths returns;
  Items yields{.open = true};
  std::optional<Situation> at_yield;
  frame.returns = &returns;
  frame.yields = &yields;
  frame.at_yield = &at_yield;

  const World world = m.now.world;
  const Scoped inside(m.frame, &frame);
  const Scoped branch(m.now.branch, m.now.branch);
  const Scoped guard(m.now.guard, m.now.guard);
  const Scoped asking(m.now.asks_device, m.now.asks_device);
  const Scoped condition(m.now.condition, m.now.condition);
  const Scoped question(m.now.cuda_question, m.now.cuda_question);
  const Scoped callers(m.now.callers,
                       m.make.arena.keep(Caller{frame.call_site.place, m.now.callers}));
  execute(m, function.body());
  Value result = returns.rejoin(m, Value::none());
  // That a callee always raises may be the analysis's mistake, so the caller goes on.
  if (!m.alive || m.now.world != world) result = {};
  m.alive = true;
  m.now.world = world;
  if (!m.summary().generators.contains(&function)) return result;
  m.last_yield = at_yield;
  return m.make.tuple(yields);
}

Name decorator_name(const Machine& m, const Node& decorator) {
  return m.summary().original_name(decorator.is(Syntax::Call) ? decorator[0] : decorator);
}

Value apply_decorator(Machine& m, const Node& decorator, const Value& function) {
  if (in_group("plain-decorator", decorator_name(m, decorator))) return function;
  const Value result =
      call(m, evaluate(m, decorator), {.arguments = {{function}}, .site = m.site(decorator)});
  if (result.is(Kind::Object) || result.is(Kind::Choice)) return result;
  escape(m, function);
  return {};
}

}  // namespace

bool is_skipped_without_cuda(Machine& m, const Node& definition) {
  return any_of(definition.decorators(), [&](const Node& decorator) {
    const std::string_view name = decorator_name(m, decorator).text();
    if (name.starts_with("require")) return has_word(name, "cuda") || has_word(name, "gpu");
    if (!is_one_of(name, {"skipif", "skipIf", "skipUnless"})) return false;
    const Truth truth = evaluate_condition(m, decorator[1]);
    return truth.lacking_cuda && truth.value == tri(name != "skipUnless");
  });
}

Value define_function(Machine& m, const Node& node) {
  Object& function = m.heap.make(Sort::Function, m.site(node));
  function.node = &node;
  function.in_dead_code = m.now.world == World::CudaOnly || is_skipped_without_cuda(m, node);
  // Methods do not see the names of their class's body.
  Object* scope = m.frame->scope;
  function.owner = scope->is(Sort::Class) ? scope : nullptr;
  if (function.owner && node.is(Syntax::Function)) scope->info->methods.push_back(&function);
  function.parent = function.owner ? scope->parent : scope;
  for (const Node& parameter : node.parameters()) {
    if (parameter[1]) m.store(function, parameter.name, evaluate(m, parameter[1]));
  }
  if (const auto helper = availability_helper(node.name); helper && m.frame->file != m.checked) {
    return *helper;
  }
  Value value = Value::of(&function);
  for (std::size_t index = node.decorators().count; index > 0; --index) {
    value = apply_decorator(m, node.decorators()[index - 1], value);
  }
  if (value.object() && value.object()->is_library("decorated"))
    m.store(function, kDecorated, value);
  return value;
}

Value call_function(Machine& m, Object& function, const Call& made, bool is_forward) {
  const Value self = function.owner ? made[0] : Value();
  if (function.owner && function.site.place.file != m.checked &&
      in_group("bookkeeping", function.node->name))
    return Value::none();
  if (!can_follow(m, function, self) ||
      (function.owner && is_placeholder(*function.node) && !is_forward)) {
    m.coverage.lost.insert(function.definition());
    ++m.unfollowed;
    Call shown = made;
    // A module's own method does not move it.
    if (self.object() && self.object()->is_module()) {
      shown.arguments.positional[0] = {};
      if (function.node->name == "__init__") self.object()->history.partly_built = true;
    }
    return call_unknown(m, shown);
  }

  Frame frame{.scope = &m.heap.make(Sort::Scope, made.site),
              .file = function.site.place.file,
              .caller = m.frame,
              .function = &function,
              .self = self,
              .depth = m.frame->depth + 1,
              .is_forward = is_forward,
              .given_tensors = m.now.entry->function != &function &&
                               any_of(made.arguments.values(),
                                      [](const Value& each) { return each.tensor() != nullptr; }),
              .in_short_try = m.frame->in_short_try && function.node->body().count <= kLongestProbe,
              .loop = m.now.loop,
              .call_site = made.site};
  frame.scope->parent = function.parent;
  if (const auto misfit = bind_parameters(m, function, made, *frame.scope)) {
    if (is_forward && self.object() && misfit->accepted > 0) {
      m.emit(CallMismatch{made.site, *self.object(), function.definition(), misfit->problem,
                          misfit->parameter, misfit->accepted - 1,
                          made.arguments.positional.size() - 1});
    }
    m.coverage.lost.insert(function.definition());
    return call_unknown(m, made);
  }
  if (m.now.entry->function != &function) m.coverage.entered.insert(function.definition());

  // The methods of other objects are left to Python.
  const bool is_parsed = !function.owner || (self.object() && self.object()->is_cell());
  const Scoped compiling(m.now.compiled, function.is_jitted || (m.now.compiled && is_parsed));
  if (m.now.compiled) m.emit(Compiled{made.site, function});
  const std::uint64_t started = m.steps;
  frame.left_file_at =
      m.frame->file == m.checked || !m.frame->function ? started : m.frame->left_file_at;
  const Value result = run_body(m, frame, *function.node);
  if (frame.file != m.checked && m.last_progress < started && m.steps > started + kStepsOfHelper) {
    m.idle_steps[function.node] += m.steps - started;
  }
  return result;
}

}  // namespace npulint
