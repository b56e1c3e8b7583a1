#include "infer/python/flow.h"

#include "base/scoped.h"
#include "base/text.h"
#include "infer/python/containers.h"
#include "infer/python/libraries.h"
#include "infer/value/device.h"
#include "infer/value/join.h"

namespace npulint {
namespace {

Tri truth_of_object(Machine& m, const Value& value) {
  const Object& object = *value.object();
  if (object.is(Sort::List) || object.is(Sort::Dict)) {
    return truth_of(m, m.load(object, kItems)).value;
  }
  // An instance may have a length, or a truth of its own.
  const bool is_plain =
      !object.is(Sort::Instance) || (object.is_module() && object[kItems].is(Kind::Unbound));
  return is_plain ? Tri::Yes : Tri::Unknown;
}

Tri plain_truth(Machine& m, const Value& value) {
  if (const auto number = value.number()) return tri(*number != 0);
  switch (value.kind()) {
    case Kind::None: return Tri::No;
    case Kind::String: return tri(!value.text().empty());
    case Kind::Tuple:
      if (value.tuple()->fixed > 0) return Tri::Yes;
      return value.tuple()->open ? Tri::Unknown : Tri::No;
    case Kind::Object: return truth_of_object(m, value);
    case Kind::Method: return Tri::Yes;
    case Kind::DType: return value.dtype() == DType::Unknown ? Tri::Unknown : Tri::Yes;
    case Kind::Device:
      return value.device().type.empty() || !value.origin ? Tri::Unknown : Tri::Yes;
    default: return Tri::Unknown;
  }
}

// Joins a value with that of a less plausible path, which may only add to it.
Value prefer(Factory& make, Value usual, Value other, World world) {
  if (usual.same_as(other)) return usual;
  if (const auto adopted = adopt_placement(make, usual, other)) return *adopted;
  if (world == World::CudaOnly) {
    usual.lacking_cuda = usual.is(Kind::Bool);
    return usual.is(Kind::Unbound) ? join(make, usual, other) : usual;
  }
  if (usual.is(Kind::States) || other.is(Kind::States)) return join(make, usual, other);
  if (usual.is(Kind::Unbound) || (usual.is(Kind::None) && other.is(Kind::Object))) {
    other.optional = other.unusual = true;
    return other;
  }
  if (usual.tensor() && other.tensor()) {
    const Value both = join(make, usual, other);
    const Tensor& joined = *both.tensor();
    const Tensor& first = *usual.tensor();
    if (joined.shape == first.shape && joined.dtype == first.dtype &&
        joined.device == first.device) {
      return both;
    }
  }
  usual.is_kind_sure = usual.kind() == other.kind() && usual.is_constant() &&
                       (usual.is_kind_sure || !usual.likely());
  usual.set_likely(true);
  return usual;
}

DType dtype_in(const Value& value) {
  if (value.text() == "bf16") return DType::BFloat16;
  return value.is(Kind::String) ? dtype_named(value.text().text()) : value.dtype();
}

// What the NPU does without, where one value is chosen for it and the other for CUDA.
std::optional<CudaAbsent::Result> loss_between(const Value& usual, const Value& with_cuda) {
  using enum CudaAbsent::Result;
  if (usual.text() == "gloo" && with_cuda.text() == "nccl") return FallsToGloo;
  const DType given = usual.text() == "fp16" ? DType::Float16 : dtype_in(usual);
  const DType best = dtype_in(with_cuda);
  if (given != DType::Float16 && given != DType::Float32) return std::nullopt;
  if (best == DType::BFloat16) return LosesBFloat16;
  return best == DType::Float16 && given != best ? std::optional(LosesFloat16) : std::nullopt;
}

bool is_left_on_host(const Value& usual, const Value& with_cuda) {
  const auto device = [](const Value& value) {
    return value.tensor() ? value.tensor()->device : as_device(value).value_or(Device());
  };
  return device(usual).location == Location::Host && device(with_cuda).on_npu();
}

Value note_split_by_rank(Machine& m, const Value& joined, const Value& one, const Value& other,
                         Place condition, Topics tested) {
  if (!tested.has(Topic::Rank) || !one.tensor() || !other.tensor() || !joined.tensor())
    return joined;
  const auto [low, high] = std::minmax(one.tensor()->dtype, other.tensor()->dtype);
  if (low == high || low == DType::Unknown) return joined;
  Tensor split = *joined.tensor();
  split.dtype_split = condition;
  split.is_split_guessed = tested.has(Topic::Guessed);
  return m.make.tensor(split).given(joined);
}

// What it means for a path that the test was not decided in its favour.
Doubts doubts_under(const Machine& m, const Truth& truth) {
  const bool asks_device = truth.topics.has(Topic::Device) && !truth.lacking_cuda;
  const bool asks_version = truth.topics.has(Topic::Version);
  return Doubts(Doubt::Undecided)
      .with(Doubt::UndecidedOnArguments, m.frame->given_tensors)
      .with(Doubt::UndecidedElsewhere, m.frame->file != m.checked)
      .with(Doubt::UndecidedInLibrary, is_outside(m.frame->file))
      .with(Doubt::DeviceTest, asks_device)
      .with(Doubt::VersionTest, asks_version)
      .with(Doubt::GuessedTest, (asks_device || asks_version) && truth.topics.has(Topic::Guessed));
}

Truth truth_alone(Machine& m, const Value& value) {
  if (const auto scaled = has_scaler(m, value)) return *scaled;
  if (value.unusual) return {Tri::No, true};
  if ((value.is(Kind::Int) || value.tuple()) && value.lacking_cuda)
    return {Tri::No, false, true, value.origin};
  const Tri truth = plain_truth(m, value);
  if (truth == Tri::Unknown || (value.optional && truth == Tri::Yes)) return {};
  return {truth, has_likely_length(value), value.lacking_cuda,
          value.lacking_cuda ? value.origin : Place()};
}

Value combine(Factory& make, const Value& one, World its, const Value& other, World others) {
  if (its == others) return make.named(join(make, one, other));
  return its < others ? prefer(make, one, other, others) : prefer(make, other, one, its);
}

}  // namespace

Truth Truth::operator!() const {
  Truth opposite = *this;
  if (value != Tri::Unknown) opposite.value = tri(value == Tri::No);
  return opposite;
}

Value Truth::to_value() const {
  Value result = Value::boolean(value);
  result.set_likely(likely);
  result.lacking_cuda = lacking_cuda;
  return result.from(question).about(topics);
}

Truth truth_of(Machine& m, const Value& value) {
  Truth truth = truth_alone(m, value);
  truth.topics = value.topics.with(Topic::Device, value.is(Kind::Device));
  return truth;
}

Paths::Path::Path(Machine& m, const Value& its_result)
    : state(m.heap),
      world(m.now.world),
      result(its_result),
      condition(m.now.condition),
      tested(m.now.tested),
      cuda_question(m.now.cuda_question) {}

void Paths::leave(Machine& m, const Value& result) {
  if (!m.alive) return;
  if (first_)
    later_.emplace_front(m, result);
  else
    first_.emplace(m, result);
  m.alive = false;
}

Value Paths::rejoin(Machine& m, Value result) {
  for (; !later_.empty(); later_.pop_front()) take_up(m, later_.front(), result);
  if (first_) take_up(m, *first_, result);
  first_.reset();
  return result;
}

void Paths::take_up(Machine& m, const Path& path, Value& result) {
  if (m.alive) return merge(m, path, result);
  m.heap.restore(path.state);
  m.alive = true;
  m.now.world = path.world;
  m.now.condition = path.condition;
  m.now.tested = path.tested;
  m.now.cuda_question = path.cuda_question;
  result = path.result;
}

void Paths::merge(Machine& m, const Path& path, Value& result) {
  const bool is_cudas = path.world == World::CudaOnly;
  const bool meets_cudas = is_cudas != (m.now.world == World::CudaOnly);
  const Place condition = is_cudas || !meets_cudas ? path.condition : m.now.condition;
  const Place question = is_cudas ? path.cuda_question : m.now.cuda_question;
  bool lands_on_cpu = false;
  std::optional<CudaAbsent::Result> loss;
  const auto both = [&](const Value& current, const Value& saved) {
    const Value joined = combine(m.make, current, m.now.world, saved, path.world);
    if (!meets_cudas) {
      // A flag that a test sets is about what the test is.
      const bool is_flag =
          current.is(Kind::Bool) && saved.is(Kind::Bool) && !current.same_as(saved);
      return is_flag ? joined.about(path.tested)
                     : note_split_by_rank(m, joined, current, saved, condition, path.tested);
    }
    // Once that is reported, the rest is judged with either dtype.
    if (const auto lost = is_cudas ? loss_between(current, saved) : loss_between(saved, current)) {
      loss = lost;
      if (lost == CudaAbsent::Result::LosesBFloat16) return join(m.make, current, saved);
    }
    // A module's own tensors move with it, or are moved to its input.
    if (!m.now.is_constructing || !current.tensor() || current.tensor()->owner)
      lands_on_cpu = lands_on_cpu ||
                     (is_cudas ? is_left_on_host(current, saved) : is_left_on_host(saved, current));
    return joined.lacking_cuda && joined.is(Kind::Bool) ? joined.from(question) : joined;
  };
  m.heap.merge(path.state, both);
  result = both(result, path.result);
  m.now.world = std::min(m.now.world, path.world);
  const Site site{condition, m.now.callers, m.entry};
  if (lands_on_cpu && condition) m.emit(CudaAbsent{CudaAbsent::Result::LandsOnCpu, site, question});
  if (loss && condition) m.emit(CudaAbsent{*loss, site, question});
}

Value fork(Machine& m, Truth truth, Arm then, Arm otherwise) {
  if (!m.alive) return {};
  if (truth.is(true)) return then();
  if (truth.is(false)) return otherwise();

  const World world = m.now.world;
  const std::uint32_t branch = m.now.branch;
  const std::uint32_t departures = m.frame->departures;
  const Doubts doubts = m.now.doubts;
  const Doubts doubted = doubts | doubts_under(m, truth);
  const Place outer_condition = m.now.condition;
  const Topics outer_tested = m.now.tested;
  const Place question = truth.question || !truth.lacking_cuda ? truth.question : m.cuda_question();
  // Inside code for CUDA, it is the outermost question that keeps the target away.
  const bool is_outer = world == World::CudaOnly || !truth.condition;
  const Place inner_question = world == World::CudaOnly ? m.now.cuda_question : question;
  const auto run = [&](Arm arm, bool taken_when) {
    const bool expected = truth.value == tri(taken_when);
    const World lesser = truth.lacking_cuda ? World::CudaOnly : World::OffDefault;
    m.alive = true;
    m.now.world = expected || truth.value == Tri::Unknown ? world : std::max(world, lesser);
    m.now.branch = expected && truth.lacking_cuda ? branch : ++m.forks;
    m.now.doubts = expected ? doubts : doubted;
    m.now.condition = is_outer ? outer_condition : truth.condition;
    m.now.tested = is_outer ? outer_tested : truth.topics;
    m.now.cuda_question = inner_question;
    return arm();
  };

  const Snapshot before(m.heap);
  Paths first;
  first.leave(m, run(then, true));
  m.heap.restore(before);
  const Value result = first.rejoin(m, run(otherwise, false));

  const bool nothing_left = m.frame->departures == departures;
  m.now.branch = nothing_left ? branch : ++m.forks;
  m.now.doubts = nothing_left || truth.value != Tri::Unknown ? doubts : doubted;
  // A program that refuses to run without CUDA is meant for the device from here on.
  if (nothing_left && m.now.world == World::CudaOnly) {
    m.now.world = world;
    refuse_without_cuda(m, {truth.condition, m.now.callers, m.entry},
                        truth.lacking_cuda ? question : m.now.cuda_question);
  }
  if (m.now.world != World::CudaOnly) {
    m.now.condition = outer_condition;
    m.now.tested = outer_tested;
  }
  return result;
}

Value for_each_alternative(Machine& m, const Value& choice, FunctionRef<Value(const Value&)> use) {
  const std::span<const Value> alternatives = choice.alternatives();
  const Doubting unsure = m.doubting(Doubt::Alternative);
  const Scoped conditional(m.now.branch, ++m.forks);
  const World world = m.now.world;
  const Snapshot before(m.heap);
  Paths done;
  for (const Value& alternative : alternatives) {
    m.heap.restore(before);
    m.alive = true;
    m.now.world = world;
    done.leave(m, use(alternative.given(choice)));
  }
  return done.rejoin(m);
}

void refuse_without_cuda(Machine& m, const Site& site, Place question) {
  if (site.place && m.alive) m.emit(CudaAbsent{CudaAbsent::Result::Refuses, site, question});
  m.now.doubts |= Doubt::DeviceTest;
}

Value note_cuda_question(Machine& m, const Value& answer, Place place) {
  if (!answer.lacking_cuda) return answer;
  m.last_cuda_question = place;
  m.cuda_questioned = m.steps;
  return answer.from(place);
}

void skip_dead_code(Machine& m, const Node& node) {
  if (m.frame->file != m.checked) return;
  walk(node, [&](const Node& part) {
    if (part.is(Syntax::Identifier) || part.is(Syntax::Attribute))
      m.mark({Mark::Kind::Dead, {}, part.name});
    return true;
  });
}

}  // namespace npulint
