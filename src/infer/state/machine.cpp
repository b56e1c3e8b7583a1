#include "infer/state/machine.h"

#include <algorithm>

#include "infer/state/settings.h"
#include "project/shim.h"

namespace npulint {

Value Machine::load(const Object& object, Name name) {
  const Cell* cell = object.cells.find(name);
  if (!cell) return Value::unbound();
  if (now.world != World::OffDefault || !(cell->value.unusual || cell->value.likely()))
    return cell->value;
  Value value = cell->value;
  value.unusual = false;
  if (!value.likely()) return value;
  if (value.is(Kind::Device)) return Value::of(Device());
  const Tensor* tensor = value.tensor();
  if (!tensor) return Value().about(value.topics);
  return make.tensor({.device = tensor->device.on_npu() ? Device{"npu"_name, Location::Assumed, -1,
                                                                 tensor->device.is_guess}
                                                        : Device(),
                      .nature = tensor->nature,
                      .recorded = tensor->recorded,
                      .moves_with_module = tensor->moves_with_module});
}

void Machine::stop_if_exhausted() const {
  // The largest files of timm take a quarter of this work, and under half of this memory.
  constexpr std::uint64_t kMostWork = 12'000'000;
  constexpr std::size_t kMostBytes = std::size_t{512} << 20U;
  if (work() > kMostWork || heap.bytes() + make.arena.bytes() + other_values_.bytes() > kMostBytes)
    throw Exhausted();
}

bool Machine::under_shim() {
  if (!shim) shim = is_under_shim(project, checked);
  return *shim;
}

const Support& Machine::support(Name api) {
  const Support*& known = supports_[api];
  if (!known) known = &support_of(api, build);
  return *known;
}

Modes Machine::modes() {
  return {default_dtype(*this), uses_compatible_kernels(*this), grad_enabled(*this)};
}

Value Machine::jit_compile() const { return process[kJitCompile]; }

const MindSporeSettings& Machine::mindspore_settings() {
  forgo_summaries();
  if (!mindspore_) return mindspore_.emplace(npulint::mindspore_settings(project, checked));
  return *mindspore_;
}

FileId Machine::checked_file() {
  forgo_summaries();
  return checked;
}

const Entry& Machine::current_entry() {
  forgo_summaries();
  return *entry;
}

const Caller* Machine::whole_way() {
  forgo_summaries();
  return now.callers;
}

const Roles& Machine::roles() {
  const auto of = [&](const Node& code) -> const Roles& {
    return roles_.try_emplace(&code, code).first->second;
  };
  if (frame->function) return of(frame->function->node->body());
  return of(frame->is_importing() ? project.statement(frame->file, frame->statement)
                                  : project.tree(frame->file).root);
}

bool Machine::follows_backward() const {
  const LastBackward& last = training_.backward;
  return last.count > 0 && last.branch == now.branch && last.loop == now.loop;
}

bool Machine::is_doubted(Doubt doubt) {
  if (now.doubts.has(doubt)) return true;
  const auto* const asked = std::find_if(kAskedDoubts.begin(), kAskedDoubts.end(),
                                         [&](const auto& each) { return each.first == doubt; });
  if (asked == kAskedDoubts.end())
    forgo_summaries();
  else
    note({&process, asked->second});
  return all_doubts({}).has(doubt);
}

Place Machine::cuda_question() {
  if (cuda_questioned <= frame->budget.started) forgo_summaries();
  return last_cuda_question;
}

void Machine::observe(const Observation& observation) {
  if (journal) journal->note(observation);
  reporter(observation);
}

void Machine::outside_time(FunctionRef<void()> load) {
  if (heap.is_outside_time()) return heap.outside_time(load);
  std::swap(make.arena, other_values_);
  heap.outside_time(load);
  std::swap(make.arena, other_values_);
}

Object& Machine::file_scope(Name stem, FileId file) {
  Object*& scope = modules[stem];
  if (scope) return *scope;
  outside_time([&] {
    scope = &heap.make(Sort::Scope, {{file, {}}});
    scope->type = stem;
    const bool is_main = file == checked && !stem.empty();
    store(*scope, "__name__"_name, Value::string(is_main ? "__main__" : kImported));
  });
  return *scope;
}

void Machine::mark_unseen(Name how, Site site) {
  // In a library, only the way into it means anything to the user.
  for (; is_outside(site.place.file) && site.callers; site.callers = site.callers->outer)
    site.place = site.callers->place;
  if (is_reporting() && site.place) mark({Mark::Kind::Unseen, site.place, how});
}

void Machine::mark(const Mark& seen) {
  // Nobody asks who has called a library's function.
  if (is_outside(seen.place.file) && seen.kind != Mark::Kind::Refuted) return;
  if (journal) journal->note(seen);
  const auto is_about = [&](const Object* root) {
    return root && root->definition() == seen.place;
  };
  switch (seen.kind) {
    case Mark::Kind::Entered:
      if (!is_about(entry->function) && !is_about(entry->type)) coverage.entered.insert(seen.place);
      break;
    case Mark::Kind::Lost: coverage.lost.insert(seen.place); break;
    case Mark::Kind::Dead: coverage.dead.insert(seen.name); break;
    case Mark::Kind::Refuted: coverage.refuted.insert({seen.name, seen.place}); break;
    case Mark::Kind::Unseen: coverage.unseen.insert({seen.name, seen.place}); break;
    case Mark::Kind::DefaultsMisfit: defaults_misfit = true; break;
  }
}

}  // namespace npulint
