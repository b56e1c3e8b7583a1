#include "infer/summary/memo.h"

#include "infer/python/interpreter.h"
#include "infer/summary/outcome.h"

namespace npulint {
namespace {

constexpr std::size_t kMostObservations = 256;
// A call that makes fewer objects for its steps is cheap to summarise, even if it never comes
// again.
constexpr std::size_t kStepsPerObject = 16;

// Below all of the interpreter's limits on nesting.
constexpr int kDeepestNesting = 200;

// What the table holds for that call, whatever the current world makes of it.
Value look_up(Machine& m, const Frame& call, const Lookup& lookup) {
  if (lookup.table == &m.process) {
    for (const auto& [doubt, name] : kAskedDoubts)
      if (lookup.name == name) return Value::boolean(call.inherited_doubts().has(doubt));
    for (std::size_t how = 0; how < kAskedStarts.size(); ++how)
      if (lookup.name == kAskedStarts[how])
        return Value::boolean(m.now.starts.has(static_cast<Start>(how)));
  }
  const Scoped as_stored(m.now.world, World::Usual);
  if (lookup.table->is(Sort::Class))
    return find_member(m, *lookup.table->info, lookup.name, lookup.after);
  return lookup.table->is_file() ? load_global(m, const_cast<Object&>(*lookup.table), lookup.name)
                                 : (*lookup.table)[lookup.name];
}

}  // namespace

Memo::~Memo() {
  Summaries::Counts& counts = shared_.counts;
  counts.calls += calls_;
  counts.tried += tried_;
  counts.answered += answered_;
  counts.steps += m_.steps;
  counts.steps_spared += m_.spared;
}

Value Memo::answer(Frame& frame, const Call& made, FunctionRef<Value()> follow) {
  const Node* function = frame.function->node;
  Worth& worth = *worths_.get(function, [&] { return &shared_.worth_of(function); });
  const auto run = [&] {
    const std::uint64_t before = work();
    const Value result = follow();
    worth.ran(work() - before);
    return result;
  };
  ++calls_;
  const std::size_t allowance = is_eager_ ? SIZE_MAX : worth.allowance();
  if (allowance == 0) return run();
  ++tried_;
  const std::uint64_t started = work();
  Attempt& attempt = open(frame, made, allowance);
  const auto summary = find(attempt);
  if (summary) worth.spared(summary->spares);
  const Value result = summary ? replay(attempt, frame, *summary) : record(attempt, run);
  // Watching a call's reads slows each of its steps.
  overhead_ += worth.hashed(attempt.input.cost() + (2 * attempt.lookups.size()) +
                            (summary ? 0 : (work() - started) / 3));
  close(attempt);
  return result;
}

Memo::Attempt& Memo::open(const Frame& frame, const Call& made, std::size_t allowance) {
  Attempt& attempt = open_ < attempts_.size()
                         ? attempts_[open_]
                         : attempts_.emplace_back(m_, static_cast<CellWatcher&>(*this));
  ++open_;
  attempt.frame = &frame;
  attempt.number = tried_;
  attempt.lookups.clear();
  attempt.has_read_whole = false;
  attempt.hashes.clear();
  attempt.marks.clear();
  attempt.observations.clear();
  attempt.is_local = frame.file == m_.checked;
  attempt.input.begin_input(allowance);
  encode_input(attempt.input, m_, frame, made);
  attempt.key = {attempt.input.hash(), attempt.input.local_hash()};
  return attempt;
}

void Memo::close(const Attempt& attempt) {
  if (--open_ == 0) return;
  Attempt& outer = attempts_[open_ - 1];
  outer.is_local = outer.is_local || attempt.is_local;
  for (const Mark& mark : attempt.marks) outer.marks.insert(mark);
}

void Memo::touch(const Object& object, Name name) {
  if (open_ == 0)
    object.cells.be_watched(nullptr, nullptr);
  else if (m_.journal)
    note(Lookup{&object, name});
}

// What an inner call has looked up, the outer ones have too. What it has made is new to them too.
void Memo::note(const Lookup& lookup) {
  if (open_ == 0) return;
  const std::pair latest(lookup, attempts_[open_ - 1].number);
  if (std::exchange(recent_[hash_of(lookup) >> 56U], latest) == latest) return;

  const Object* table = lookup.table;
  const bool is_file = table->is_file();
  for (std::size_t index = open_; index > 0; --index) {
    Attempt& attempt = attempts_[index - 1];
    if (attempt.input.has_failed()) continue;
    if (attempt.lookups.contains(lookup)) return;
    if (!is_file && (!attempt.input.pointers().contains(table) ||
                     (attempt.has_read_whole && attempt.lookups.contains({table}))))
      return;
    read(attempt, lookup);
  }
}

void Memo::read(Attempt& attempt, const Lookup& lookup) {
  const Scoped unjournalled(m_.journal, static_cast<Journal*>(nullptr));
  Encoder& input = attempt.input;
  if (lookup.name.empty()) {
    attempt.has_read_whole = true;
    for (const Cell& cell : lookup.table->cells) {
      // The call may have written to those by now.
      if (cell.value.is(Kind::Unbound) || attempt.lookups.contains({lookup.table, cell.name}))
        continue;
      input.plain(cell.name);
      input.value(cell.value);
    }
    input.put(kNothing);
  } else {
    input.value(look_up(m_, *attempt.frame, lookup));
  }
  input.finish();
  attempt.lookups.insert(lookup);
  attempt.hashes.emplace_back(input.hash(), input.local_hash());
}

void Memo::note(const Mark& mark) {
  if (open_ > 0) attempts_[open_ - 1].marks.insert(mark);
}

void Memo::note(const Observation& observation) {
  Doubts doubts = observation.doubts;
  const Frame* frame = m_.frame;
  for (std::size_t index = open_; index > 0; --index) {
    Attempt& attempt = attempts_[index - 1];
    for (; frame->depth > attempt.frame->depth; frame = frame->caller) doubts |= frame->set_aside;
    if (attempt.observations.size() == kMostObservations) attempt.input.fail();
    if (!attempt.input.has_failed()) attempt.observations.emplace_back(observation).doubts = doubts;
  }
}

void Memo::forgo() {
  for (std::size_t index = 0; index < open_; ++index) attempts_[index].input.fail();
}

std::shared_ptr<const CallSummary> Memo::find(Attempt& attempt) {
  while (!attempt.input.has_failed()) {
    auto summary = attempt.is_local ? nullptr : shared_.shelf.find(attempt.key.first);
    if (!summary) summary = local_.find(attempt.key.second);
    if (!summary) break;
    if (reads_the_same(attempt, *summary))
      return holds_here(attempt, summary->calls_deep, summary->nesting_deep) ? summary : nullptr;
    if (!attempt.input.has_failed()) attempt.key = attempt.hashes.back();
  }
  return nullptr;
}

// Up to the first difference, these are the very lookups that running the call would make.
bool Memo::reads_the_same(Attempt& attempt, const CallSummary& summary) {
  const auto numbered = [&](std::uint32_t number) {
    return number == CallSummary::kNone
               ? nullptr
               : static_cast<const Object*>(attempt.input.pointers().begin()[number]);
  };
  for (std::size_t index = attempt.lookups.size(); index < summary.reads.size(); ++index) {
    const CallSummary::Read& read = summary.reads[index];
    note(read.after == CallSummary::kGlobals
             ? Lookup{&m_.file_scope(read.stem, read.table), read.name}
             : Lookup{numbered(read.table), read.name, numbered(read.after)});
    if (attempt.hashes.size() != index + 1) attempt.input.fail();
    if (attempt.input.has_failed()) return false;
    if (read.hash !=
        (summary.is_local ? attempt.hashes.back().second : attempt.hashes.back().first))
      return false;
  }
  return true;
}

// Limits on depth and on recursion depend on the calls that are running.
bool Memo::holds_here(const Attempt& attempt, int calls_deep, int nesting_deep) const {
  if (attempt.frame->depth + calls_deep >= Budget::kDeepest ||
      m_.nesting + nesting_deep > kDeepestNesting)
    return false;
  const FlatSet<const void*>& reached = attempt.input.pointers();
  for (const Frame* outer = attempt.frame->caller; outer; outer = outer->caller) {
    if (outer->function && reached.contains(outer->function) &&
        (!outer->self.object() || reached.contains(outer->self.object())))
      return false;
  }
  return true;
}

Value Memo::replay(Attempt& attempt, Frame& frame, const CallSummary& summary) {
  ++answered_;
  Recorder::note(summary.footprint);
  attempt.is_local = summary.is_local;
  m_.deepest_call = std::max(m_.deepest_call, frame.depth + summary.calls_deep);
  m_.deepest_nesting = std::max(m_.deepest_nesting, m_.nesting + summary.nesting_deep);
  const Scoped inside(m_.frame, &frame);
  // What is played back is noted for the calls further out.
  const Scoped closed(open_, open_ - 1);
  return play_back(m_, attempt.input, summary);
}

Value Memo::record(Attempt& attempt, FunctionRef<Value()> follow) {
  const Tally before = m_;
  const std::size_t objects = m_.heap.objects().size();
  const Snapshot since(m_.heap);
  m_.deepest_call = attempt.frame->depth;
  m_.deepest_nesting = m_.nesting;

  CallSummary summary;
  Value result;
  {
    const Recorder recorder;
    const std::uint64_t started = work();
    result = follow();
    summary.spares = work() - started;
    summary.footprint = recorder.footprint();
    // A rule may have looked at the code at a place that was handed in.
    const Key checked = m_.project.key(m_.checked);
    attempt.is_local = attempt.is_local || recorder.has(key_of(checked, Aspect::Outline)) ||
                       recorder.has(key_of(checked, Aspect::Text));
  }
  Recorder::note(summary.footprint);
  summary.calls_deep = m_.deepest_call - attempt.frame->depth;
  summary.nesting_deep = m_.deepest_nesting - m_.nesting;
  if (!attempt.frame->is_rejected && !m_.last_yield && !attempt.input.has_failed() &&
      holds_here(attempt, summary.calls_deep, summary.nesting_deep) &&
      is_worth_keeping(attempt, m_.heap.objects().size() - objects, summary.spares)) {
    const Scoped unjournalled(m_.journal, static_cast<Journal*>(nullptr));
    summary.observations = std::move(attempt.observations);

    encode_outcome(attempt.input, m_,
                   {result, before, since, objects, {attempt.marks.begin(), attempt.marks.end()}},
                   summary);
    keep(attempt, std::move(summary));
  }
  m_.deepest_call = std::max(m_.deepest_call, before.deepest_call);
  m_.deepest_nesting = std::max(m_.deepest_nesting, before.deepest_nesting);

  return result;
}

bool Memo::is_worth_keeping(const Attempt& attempt, std::size_t objects_made,
                            std::uint64_t spares) {
  return is_eager_ || shared_.has_seen(attempt.input.hash()) ||
         objects_made * kStepsPerObject < spares;
}

void Memo::keep(Attempt& attempt, CallSummary summary) {
  if (attempt.input.has_failed()) return;
  const bool is_local = summary.is_local = attempt.is_local =
      attempt.is_local || attempt.input.has_named_checked_file();
  const FlatSet<const void*>& pointers = attempt.input.pointers();
  const auto number = [&](const Object* table) {
    return table ? static_cast<std::uint32_t>(pointers.position(table)) : CallSummary::kNone;
  };
  summary.reads.reserve(attempt.lookups.size());
  for (const auto& [table, name, after] : attempt.lookups) {
    if (after && !pointers.contains(after)) return;
    const auto [shared, local] = attempt.hashes[summary.reads.size()];
    const std::uint64_t hash = is_local ? local : shared;
    summary.reads.push_back(table->is_file()
                                ? CallSummary::Read{name, table->type, table->site.place.file,
                                                    CallSummary::kGlobals, hash}
                                : CallSummary::Read{name, {}, number(table), number(after), hash});
  }

  (is_local ? local_ : shared_.shelf)
      .keep(is_local ? attempt.key.second : attempt.key.first,
            std::make_shared<const CallSummary>(std::move(summary)));
}

}  // namespace npulint
