#include "infer/value/join.h"

#include "base/algorithm.h"
#include "infer/value/device.h"
#include "infer/value/object.h"

namespace npulint {
namespace {

constexpr std::size_t kMostAlternatives = 8;
constexpr std::size_t kMostRecorded = 16;
constexpr int kDeepestTuple = 4;

Value join_at(Factory& make, const Value& left, const Value& right, int depth);

// Code that may use the NPU is meant for it, so the host gives way unless it was asked for.
Device join_devices(Device left, Device right, bool host_by_choice) {
  if (left.card != right.card) left.card = right.card = -1;
  left.is_guess = right.is_guess = left.is_guess || right.is_guess;
  if (left == right) return left;
  const Name type = left.type == right.type ? left.type : Name();
  if (left.on_npu() && right.on_npu()) return {type, Location::Assumed, -1, left.is_guess};
  if (left.off_npu() && right.off_npu()) return {type, Location::Other};
  const bool meant = (left.on_npu() && right.off_npu()) || (right.on_npu() && left.off_npu());
  return meant && !host_by_choice ? Device{type, Location::Assumed, -1, left.is_guess} : Device();
}

Tensor join_tensors(Factory& make, const Tensor& left, const Tensor& right) {
  const auto chosen = [](const Tensor& each) {
    return each.device.off_npu() && each.device_origin;
  };
  Tensor both = left;
  both.device = join_devices(left.device, right.device, chosen(left) || chosen(right));
  if (right.device.on_npu() && !left.device.on_npu()) both.device_origin = right.device_origin;
  if (left.dtype != right.dtype) both.dtype = DType::Unknown;
  both.shape = join(left.shape, right.shape);
  both.nature = std::min(left.nature, right.nature);
  both.requires_grad = join(left.requires_grad, right.requires_grad);
  both.scaled = join(left.scaled, right.scaled);
  if (left.pattern != right.pattern) both.pattern = Pattern::Unknown;
  if (left.idiom != right.idiom) {
    if (both.pattern == Pattern::Additive) both.pattern = Pattern::Unknown;
    if (both.idiom == Idiom::WithGaps) both.idiom = Idiom::None;
  }
  both.is_permuted = left.is_permuted && right.is_permuted;
  if (!right.half_precision) both.half_precision = {};
  if (left.identity != right.identity) both.identity = 0;
  both.moves_with_module = left.moves_with_module || right.moves_with_module;
  add_recorded(make, both, right);
  return both;
}

// Often the result equals one side, and a copy for each layer of a model would fill the memory.
Value join_tensor_values(Factory& make, const Value& left, const Value& right) {
  const Tensor both = join_tensors(make, *left.tensor(), *right.tensor());
  for (const Tensor* side : {left.tensor(), right.tensor()}) {
    if (both.identity != 0 && both == *side && both.device.is_guess == side->device.is_guess)
      return Value::of(Kind::Tensor, side);
  }
  return make.tensor(both);
}

// Entries of a dict stay apart unless their keys agree.
bool are_different_entries(const Value& left, const Value& right) {
  const auto key = [](const Value& pair) {
    return pair.tuple() && pair.tuple()->fixed == 2 ? pair.tuple()->items[0] : Value();
  };
  return key(left).is(Kind::String) && !key(left).same_as(key(right));
}

Value join_tuples(Factory& make, const Sequence& left, const Sequence& right, int depth) {
  Items items;
  const bool same_length = left.fixed == right.fixed;
  std::size_t shared = 0;
  for (; shared < std::min(left.fixed, right.fixed); ++shared) {
    const Value& one = left.items[shared];
    const Value& other = right.items[shared];
    if (are_different_entries(one, other) || (!same_length && !one.same_as(other))) break;
    items.add(join_at(make, one, other, depth + 1));
  }
  for (const Sequence* side : {&left, &right}) {
    for (const Value& item : side->items.subspan(shared)) items.add_possible(item);
  }
  items.open = items.open || left.open || right.open;
  return make.tuple(items);
}

bool is_reference(const Value& value) {
  return value.is(Kind::Object) || value.is(Kind::Library) || value.is(Kind::Method) ||
         value.is(Kind::Choice);
}

Value join_references(Factory& make, const Value& left, const Value& right) {
  Items items;
  append(items.certain, left.alternatives());
  for (const Value& next : right.alternatives()) {
    if (!any_of(items.certain, [&](const Value& seen) { return seen.same_as(next); })) {
      items.add(next);
    }
  }
  if (items.certain.size() <= kMostAlternatives) return make.tuple(items, Kind::Choice);
  return {};
}

// A tensor that may be something else keeps only the way back to its operations.
Value join_with_unknown(Factory& make, const Tensor& tensor) {
  if (tensor.recorded.empty() && !tensor.device.on_npu()) return {};
  return make.tensor({.device = tensor.device.on_npu() ? Device::assumed() : Device(),
                      .nature = Nature::Anything,
                      .recorded = tensor.recorded,
                      .scaled = join(tensor.scaled, Tri::No)});
}

Value join_payloads(Factory& make, const Value& left, const Value& right, int depth) {
  if (left.same_as(right)) return left;
  if (const auto one = as_device(left), other = one ? as_device(right) : one; one && other)
    return Value::of(join_devices(*one, *other, false));
  if (is_reference(left) && is_reference(right)) return join_references(make, left, right);
  if (left.kind() != right.kind()) {
    if (left.is(Kind::Device) || right.is(Kind::Device)) {
      const bool meant = left.device().on_npu() || right.device().on_npu();
      return Value::of(meant ? Device{{}, Location::Assumed} : Device());
    }
    if (left.is(Kind::DType) || right.is(Kind::DType)) return Value::of(DType::Unknown);
    if (left.tensor() && right.is_opaque()) return join_with_unknown(make, *left.tensor());
    if (right.tensor() && left.is_opaque()) return join_with_unknown(make, *right.tensor());
    return {};
  }
  switch (left.kind()) {
    case Kind::Int: return Value::integer(Size());
    case Kind::Float: return Value::real(std::nullopt);
    case Kind::DType: return Value::of(DType::Unknown);
    case Kind::States: return Value::states(left.states() | right.states());
    case Kind::Tensor: return join_tensor_values(make, left, right);
    case Kind::Array:
      return make.tensor(join_tensors(make, *left.array(), *right.array()), Kind::Array);
    case Kind::Tuple:
      return depth < kDeepestTuple ? join_tuples(make, *left.tuple(), *right.tuple(), depth)
                                   : Value();
    default: return {};
  }
}

Value or_absent(const Value& present, const Value& absent) {
  // A constant that may be None is no constant, but False is as false as None.
  const bool is_false = present.is(Kind::Bool) && present.integer() == 0;
  if (absent.is(Kind::None) && !is_false && (present.is_constant() || present.is(Kind::Unknown)))
    return {};
  Value value = present;
  value.optional = true;
  return value;
}

Value join_at(Factory& make, const Value& left, const Value& right, int depth) {
  if (left.is_absent() && right.is_absent()) return left.is(Kind::None) ? left.given(right) : right;
  if (left.is_absent()) return or_absent(right, left);
  if (right.is_absent()) return or_absent(left, right);
  Value both = join_payloads(make, left, right, depth);
  both.origin = left.origin;
  both.doubts = left.doubts | right.doubts;
  both.is_optimizer = left.is_optimizer || right.is_optimizer;
  both.optional = left.optional || right.optional;
  both.unusual = left.unusual && right.unusual;
  both.lacking_cuda = left.lacking_cuda || right.lacking_cuda;
  both.is_kind_sure = left.is_kind_sure && right.is_kind_sure;
  both.is_torch_device = left.is_torch_device && right.is_torch_device;
  if (right.lacking_cuda && !left.lacking_cuda) both.origin = right.origin;
  both.handed_in = left.handed_in || right.handed_in;
  return both;
}

}  // namespace

Value join(Factory& make, const Value& left, const Value& right) {
  return join_at(make, left, right, 0).about(left.topics | right.topics);
}

Value join_all(Factory& make, std::span<const Value> values) {
  if (values.empty()) return {};
  Value all = values[0];
  for (const Value& next : values.subspan(1)) all = join(make, all, next);
  return all;
}

void add_recorded(Factory& make, Tensor& tensor, const Tensor& other) {
  if (other.recorded.empty() || other.recorded.data() == tensor.recorded.data()) return;
  std::vector<const Recorded*> all(tensor.recorded.begin(), tensor.recorded.end());
  for (const Recorded* next : other.recorded) {
    if (all.size() < kMostRecorded) add_once(all, next);
  }
  if (all.size() > tensor.recorded.size()) tensor.recorded = make.arena.keep_all(all);
}

std::optional<Value> adopt_placement(Factory& make, const Value& here, const Value& there) {
  const Device assumed{{}, Location::Assumed};
  if (const auto one = as_device(here), other = as_device(there); one && other) {
    if (one->location == Location::Host && other->on_npu())
      return Value::of(assumed).from(there.origin);
  }
  const Tensor* tensor = here.tensor();
  if (!tensor || !there.tensor() || tensor->device.on_npu() || !there.tensor()->device.on_npu()) {
    return std::nullopt;
  }
  Tensor moved = *tensor;
  moved.device = assumed;
  moved.device_origin = there.tensor()->device_origin;
  return make.tensor(moved).given(here);
}

}  // namespace npulint
