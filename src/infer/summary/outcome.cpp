#include "infer/summary/outcome.h"

#include "infer/summary/decoder.h"

namespace npulint {
namespace {

// Branches and loops are only ever compared with the present ones.
std::uint8_t relation(std::optional<std::uint32_t> earlier, std::uint32_t present) {
  if (!earlier) return 0;
  return earlier == present ? 1 : 2;
}

void encode_situation(Encoder& encoder, const Situation& now, bool follows_backward) {
  const auto& [callers, world, doubts, condition, tested, cuda_question, branch, loop, probing,
               quiet, starts, ignores_defaults, function, module, is_constructing, forward_loop,
               is_capturing, opset, mindspore, compiled, grad, autocast] = now;
  // The tests are the callee's own, and the function and module follow from the call. Only a
  // script's loops and those of training are of interest as such.
  encoder.callers(callers);
  encoder.plain(doubts);
  encoder.bytes(world, loop != 0 && (starts.has(Start::AtTopLevel) || follows_backward),
                relation(probing, branch), relation(forward_loop, loop), quiet, ignores_defaults);
  encoder.bytes(is_constructing, mindspore, compiled, grad.has_value(),
                grad.value_or(Tri::Unknown));
  encoder.bytes(autocast.enabled, autocast.dtype, autocast.certain,
                relation(autocast.switched_on, branch));
  encoder.bytes(is_capturing, opset);
  encoder.place(autocast.origin);
}

// The run comes back to these, whether anything refers to them or not.
bool is_visited_later(const Machine& m, const Object& object) {
  return !object.in_dead_code &&
         (object.is_module() || (object.is(Sort::Function) && object.site.place.file == m.checked));
}

void encode_changes(Encoder& encoder, const Machine& m, const FinishedCall& outcome) {
  for (const Snapshot::Saved& change : outcome.since.changes()) {
    if (change.object->is(Sort::Class) || !encoder.pointers().contains(change.object))
      return encoder.fail();
  }
  for (const Object* object : std::span(m.heap.objects()).subspan(outcome.objects_before)) {
    if (outcome.since.is_older_than(*object) && is_visited_later(m, *object))
      encoder.object(object);
  }
  encoder.object(nullptr);
  for (const Snapshot::Saved& change : outcome.since.changes()) {
    const Cell& cell = change.object->cells[change.index];
    encoder.object(change.object);
    encoder.plain(cell.name);
    encoder.value(cell.value);
  }
  encoder.object(nullptr);
  for (const auto& [object, state] : encoder.states()) {
    if (ObjectState::of(*object) == state) continue;
    encoder.object(object);
    transfer_state(encoder, std::as_const(*object));
  }
  encoder.object(nullptr);
}

void decode_changes(Decoder& decoder, Machine& m) {
  Object* object = nullptr;
  const auto has_next = [&] {
    decoder.object(object);
    return object != nullptr;
  };
  while (has_next()) {
  }
  for (Name name; has_next();) {
    decoder.plain(name);
    m.heap.write(*object, name, decoder.value());
  }
  while (has_next()) transfer_state(decoder, *object);
}

void encode_tally(Encoder& encoder, const Machine& m, const Tally& before) {
  for (const std::uint64_t more :
       {m.steps - before.steps,
        m.last_progress == before.last_progress ? 0 : m.last_progress - before.steps})
    encoder.put(more);
  for (const auto count :
       {&Tally::forks, &Tally::loops, &Tally::unfollowed, &Tally::effects, &Tally::uses_of_npu})
    encoder.put(m.*count - before.*count);
  const bool has_asked = m.cuda_questioned > before.steps;
  encoder.put(has_asked ? m.cuda_questioned - before.steps : 0);
  if (has_asked) encoder.place(m.last_cuda_question);
  encoder.place(m.uses_of_npu == before.uses_of_npu ? Place() : m.npu_touched);
  encoder.bytes(m.now.autocast.enabled);
}

void decode_tally(Decoder& decoder, Machine& m) {
  const std::uint64_t steps = decoder.get();
  if (const std::uint64_t progress = decoder.get(); progress != 0)
    m.last_progress = m.steps + progress;
  m.steps += steps;
  m.spared += steps;
  for (const auto count :
       {&Tally::forks, &Tally::loops, &Tally::unfollowed, &Tally::effects, &Tally::uses_of_npu})
    m.*count += decoder.get();
  if (const std::uint64_t asked = decoder.get(); asked != 0) {
    m.cuda_questioned = m.steps - steps + asked;
    decoder.place(m.last_cuda_question);
  }
  Place touched;
  decoder.place(touched);
  if (touched) m.npu_touched = touched;
  decoder.bytes(m.now.autocast.enabled);
}

}  // namespace

void encode_input(Encoder& encoder, Machine& m, const Frame& frame, const Call& made) {
  const auto& [positional, keywords, more_positional, more_keywords, hidden, perhaps_keywords,
               partly_likely] = made.arguments;
  encoder.object(frame.function);
  encoder.site({{}, nullptr, m.entry});
  encoder.site(made.site);
  encoder.put(frame.budget.allowed);
  encoder.bytes(frame.is_forward, frame.given_tensors, more_positional, more_keywords,
                partly_likely, m.follows_backward(), m.has_scalers(), m.under_shim());
  encoder.values(positional);
  encoder.named_values(keywords);
  encoder.values(hidden);
  for (const Name keyword : perhaps_keywords) encoder.plain(keyword);
  encode_situation(encoder, m.now, m.follows_backward());
  encoder.object(&m.process);
  encoder.object(&m.clobbered);
  encoder.finish();
}

void encode_outcome(Encoder& encoder, const Machine& m, const FinishedCall& outcome,
                    CallSummary& summary) {
  encoder.begin_output(outcome.since, outcome.before.steps);
  encode_changes(encoder, m, outcome);
  encoder.value(outcome.result);
  encoder.finish();
  encoder.put(outcome.marks.size());
  for (const Mark& mark : outcome.marks) {
    encoder.bytes(mark.kind);
    encoder.place(mark.place);
    encoder.plain(mark.name);
  }
  for (const Observation& observation : summary.observations) transfer_places(encoder, observation);
  encode_tally(encoder, m, outcome.before);
  summary.output = encoder.output();
}

Value play_back(Machine& m, const Encoder& input, const CallSummary& summary) {
  Decoder decoder(m, input, summary.output);
  decode_changes(decoder, m);
  const Value result = decoder.value();
  decoder.finish();
  for (std::size_t left = decoder.get(); left > 0; --left) {
    Mark mark{};
    decoder.bytes(mark.kind);
    decoder.place(mark.place);
    decoder.plain(mark.name);
    m.mark(mark);
  }
  for (Observation observation : summary.observations) {
    transfer_places(decoder, observation);
    m.observe(observation);
  }
  decode_tally(decoder, m);
  m.last_yield.reset();
  return result;
}

}  // namespace npulint
