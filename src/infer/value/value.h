#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <span>

#include "base/small_vector.h"
#include "infer/value/doubt.h"
#include "infer/value/tensor.h"

namespace npulint {

struct Method;
struct Sequence;

enum class Kind : std::uint8_t {
  Unknown,  // may carry a Size, which tells one unknown from another
  Unbound,  // a name or argument that has no value
  None,
  Ellipsis,
  Bool,
  Int,
  Float,
  String,
  Tuple,
  Slice,
  Shape,  // of a tensor whose rank is unknown
  DType,
  Device,
  Tensor,
  Array,
  Library,  // a module, class or function from outside the project, by canonical name
  Object,   // anything with identity
  Method,
  Choice,  // one of a few objects or callables
  States,  // a set of states of a state machine
};

// What is known about a value of the analysed program. Cheap to copy; the arena owns its parts.
class Value {
 public:
  Value() = default;

  static Value unknown(Size identity = {}) { return {Kind::Unknown, identity}; }
  static Value unbound() { return {Kind::Unbound, Size()}; }
  static Value none() { return {Kind::None, Size()}; }
  static Value ellipsis() { return {Kind::Ellipsis, Size()}; }
  static Value boolean(bool truth) { return {Kind::Bool, Size(truth ? 1 : 0)}; }
  static Value boolean(Tri truth) {
    return truth == Tri::Unknown ? Value() : boolean(truth == Tri::Yes);
  }
  static Value integer(Size size) { return {Kind::Int, size}; }
  static Value real(std::optional<double> number) {
    return {Kind::Float, number.value_or(0) + 0.0, number.has_value()};
  }
  static Value string(std::string_view text) { return string(Name(text)); }
  static Value string(Name text) { return {Kind::String, text}; }
  static Value library(Name api) { return {Kind::Library, api}; }
  static Value states(unsigned set) { return {Kind::States, Size(set)}; }
  static Value of(DType dtype) { return {Kind::DType, dtype}; }
  static Value of(Device device) {
    return {Kind::Device, device.type,
            (device.is_guess ? 1U << 16U : 0U) | (static_cast<unsigned>(device.location) << 8U) |
                static_cast<std::uint8_t>(device.card)};
  }
  static Value of(Object* object) { return {Kind::Object, object}; }
  static Value of(const Method* method) { return {Kind::Method, method}; }
  static Value of(Kind kind, const Sequence* sequence) { return {kind, sequence}; }
  static Value of(Kind kind, const Tensor* tensor) { return {kind, tensor}; }

  Kind kind() const { return kind_; }
  bool is(Kind kind) const { return kind_ == kind; }
  // An argument that was left out, or is None.
  bool is_absent() const { return is(Kind::Unbound) || is(Kind::None); }
  bool is_number() const { return is(Kind::Bool) || is(Kind::Int) || is(Kind::Float); }

  bool lies_in_arena() const {
    return tuple() || slice() || shape_of() || tensor() || array() || object() || method() ||
           is(Kind::Choice);
  }
  // A None, bool, number or string whose value is known.
  bool is_constant() const;
  // Nothing is known about its type.
  bool is_opaque() const;

  // Each of these gives nothing when the value is of another kind.
  std::optional<std::int64_t> integer() const;
  std::optional<double> number() const;
  Size size() const;
  Name text() const { return is(Kind::String) ? payload<Name>() : Name(); }
  Name api() const { return is(Kind::Library) ? payload<Name>() : Name(); }
  DType dtype() const { return is(Kind::DType) ? payload<DType>() : DType::Unknown; }
  Device device() const;
  unsigned states() const;
  const Tensor* tensor() const { return pointer<const Tensor>(Kind::Tensor); }
  const Tensor* array() const { return pointer<const Tensor>(Kind::Array); }
  const Tensor* shape_of() const { return pointer<const Tensor>(Kind::Shape); }
  const Sequence* tuple() const { return pointer<const Sequence>(Kind::Tuple); }
  const Sequence* slice() const { return pointer<const Sequence>(Kind::Slice); }
  Object* object() const { return pointer<Object>(Kind::Object); }
  const Method* method() const { return pointer<const Method>(Kind::Method); }
  // The members of a Choice, or the value itself.
  std::span<const Value> alternatives() const;

  // The same kind and payload, whatever the flags.
  bool same_as(const Value& other) const {
    return kind_ == other.kind_ && words_[0] == other.words_[0] && words_[1] == other.words_[1];
  }

  Value from(Place place) const;
  // The value, no surer than the one that it was computed from.
  Value given(const Value& source) const;
  // A tensor or an object is about nothing, whatever went into it.
  Value about(Topics more) const;

  // It is true of the default settings.
  bool likely() const { return doubts.has(Doubt::Default); }
  void set_likely(bool is_so) { doubts = (doubts - Doubt::Default).with(Doubt::Default, is_so); }
  Value as_default() const {
    Value copy = *this;
    copy.set_likely(true);
    return copy;
  }

  // For copying a value that holds neither a pointer nor a symbol, and the flags of any.
  using Bits = std::array<std::uint64_t, 2>;
  const Bits& bits() const { return words_; }
  static Value of_bits(Kind kind, const Bits& bits) { return {kind, bits}; }
  std::uint32_t flags() const;
  void set_flags(std::uint32_t flags);

  Place origin;
  ValueDoubts doubts;
  Topics topics;
  bool optional : 1 = false;         // it may be None or unbound instead
  bool unusual : 1 = false;          // with the default settings it is None or unbound
  bool lacking_cuda : 1 = false;     // a truth, None or count of 0 that CUDA would change
  bool is_torch_device : 1 = false;  // and not a string that names one
  bool handed_in : 1 = false;        // an argument of an entry point
  bool is_optimizer : 1 = false;     // an unknown that is taken for one
  bool is_kind_sure : 1 = false;     // other settings give another constant of the same type

 private:
  // The payload lies in two words, which are quick to copy and to compare. What it leaves is zero.
  template <class Payload>
  Value(Kind kind, Payload payload, std::uint64_t extra = 0) : kind_(kind), words_{0, extra} {
    static_assert(sizeof(Payload) <= sizeof words_);
    std::memcpy(words_.data(), static_cast<const void*>(&payload), sizeof(Payload));
  }

  template <class Payload>
  Payload payload() const {
    Payload copy;
    std::memcpy(static_cast<void*>(&copy), words_.data(), sizeof(Payload));
    return copy;
  }

  template <class T>
  T* pointer(Kind kind) const {
    return is(kind) ? payload<T*>() : nullptr;
  }

  Kind kind_ = Kind::Unknown;
  std::array<std::uint64_t, 2> words_{};
};

using Values = SmallVector<Value, 4>;

// The first `fixed` items are there for certain. An open sequence goes on with any number of the
// others, in any order.
struct Sequence {
  std::span<const Value> items;
  std::size_t fixed = 0;
  bool open = false;
  mutable std::uint32_t room = 0;  // behind the items, for the first longer sequence that asks

  std::span<const Value> certain() const { return items.first(fixed); }
  std::span<const Value> possible() const { return items.subspan(fixed); }
};

struct Method {
  Value receiver;
  Value function;
};

inline bool Value::is_constant() const { return is(Kind::None) || is(Kind::String) || number(); }

inline bool Value::is_opaque() const {
  return is(Kind::Unknown) || is(Kind::Unbound) || (tensor() && !tensor()->is_certain());
}

inline std::optional<std::int64_t> Value::integer() const {
  return is(Kind::Int) || is(Kind::Bool) ? size().constant() : std::nullopt;
}

inline std::optional<double> Value::number() const {
  if (is(Kind::Float)) return words_[1] != 0 ? std::optional(payload<double>()) : std::nullopt;
  const auto whole = integer();
  return whole ? std::optional(static_cast<double>(*whole)) : std::nullopt;
}

inline Size Value::size() const {
  if (is(Kind::Int) || is(Kind::Bool) || is(Kind::Unknown)) return payload<Size>();
  return tensor() && !tensor()->is_certain() ? Size::symbolic(tensor()->identity) : Size();
}

inline Device Value::device() const {
  if (!is(Kind::Device)) return {};
  return {payload<Name>(), static_cast<Location>(words_[1] >> 8U),
          static_cast<std::int8_t>(words_[1]), (words_[1] >> 16U) != 0};
}

inline unsigned Value::states() const {
  return is(Kind::States) ? payload<Size>().constant().value_or(0) : 0;
}

inline std::span<const Value> Value::alternatives() const {
  const auto* choice = pointer<const Sequence>(Kind::Choice);
  return choice ? choice->items : std::span(this, 1);
}

inline std::uint32_t Value::flags() const {
  const auto bit = [](bool flag, unsigned position) { return (flag ? 1U : 0U) << position; };
  return (topics.bits() << 15U) | (doubts.bits() << 7U) | bit(optional, 0) | bit(unusual, 1) |
         bit(lacking_cuda, 2) | bit(is_torch_device, 3) | bit(handed_in, 4) | bit(is_optimizer, 5) |
         bit(is_kind_sure, 6);
}

inline void Value::set_flags(std::uint32_t flags) {
  const auto next = [&] { return (std::exchange(flags, flags >> 1U) & 1U) != 0; };
  optional = next();
  unusual = next();
  lacking_cuda = next();
  is_torch_device = next();
  handed_in = next();
  is_optimizer = next();
  is_kind_sure = next();
  doubts = ValueDoubts::of_bits(flags);
  topics = Topics::of_bits(flags >> 8U);
}

inline Value Value::from(Place place) const {
  Value copy = *this;
  copy.origin = place;
  return copy;
}

inline Value Value::given(const Value& source) const {
  // Writing a byte and then copying its word stalls the processor, so it is done only if need be.
  if (source.doubts.empty() && source.topics.empty()) return *this;
  Value copy = about(source.topics);
  copy.doubts |= source.doubts;
  return copy;
}

inline Value Value::about(Topics more) const {
  if (more.empty() || is(Kind::Tensor) || is(Kind::Array) || is(Kind::Object) || is(Kind::Choice))
    return *this;
  Value copy = *this;
  copy.topics |= more;
  return copy;
}

// A value's description as a tensor: all unknown, and maybe no tensor, if it is not known for one.
inline Tensor as_tensor(const Value& value) {
  if (value.tensor()) return *value.tensor();
  return {.nature = Nature::Anything,
          .scaled = value.handed_in ? Tri::Unknown : Tri::No,
          .identity = value.size().is_any() ? 0 : value.size().identity()};
}

}  // namespace npulint
