#pragma once

#include <span>

#include "base/name.h"
#include "base/span.h"
#include "infer/value/shape.h"
#include "knowledge/dtype.h"

namespace npulint {

struct Object;
struct Recorded;

enum class Tri : std::uint8_t { Unknown, No, Yes };

inline Tri tri(bool truth) { return truth ? Tri::Yes : Tri::No; }
inline Tri join(Tri left, Tri right) { return left == right ? left : Tri::Unknown; }

inline Tri either(Tri left, Tri right) {
  return left == Tri::Yes || right == Tri::Yes ? Tri::Yes : join(left, right);
}

enum class Location : std::uint8_t {
  Unknown,
  Host,
  Other,    // another accelerator, or the meta device
  Assumed,  // meant for the NPU: good for a warning, never for an error
  Npu,
};

inline constexpr std::int8_t kGlobalRankCard = -2;

struct Device {
  Name type;  // what `.type` gives on the target, if that is known
  Location location = Location::Unknown;
  std::int8_t card = -1;  // its index, where the program spells it

  bool is_guess = false;  // from a name

  static Device host() { return {"cpu"_name, Location::Host}; }
  static Device npu() { return {"npu"_name, Location::Npu}; }
  static Device assumed() { return {"npu"_name, Location::Assumed}; }

  static Device guessed() { return {"npu"_name, Location::Assumed, -1, true}; }

  bool on_npu() const { return location >= Location::Assumed; }
  bool off_npu() const { return location == Location::Host || location == Location::Other; }
  bool is_unknown() const { return location == Location::Unknown; }
  // No surer than `Assumed`, wherever that is.
  Device loosened() const { return {type, Location::Assumed, -1, is_guess}; }
  bool operator==(const Device& other) const {
    return type == other.type && location == other.location && card == other.card;
  }
};

// How sure we are that a value which is followed like a tensor is one.
enum class Nature : std::uint8_t {
  Anything,  // an argument of `forward`, or the result of unknown code given a tensor
  Data,      // a tensor, or a container of them
  Tensor,
};

// Where a mask's ones are, in its last two axes, or that it holds large negative numbers.
enum class Pattern : std::uint8_t { Unknown, Everywhere, UpToDiagonal, AboveDiagonal, Additive };

// The last steps of a computation that one fused kernel could do, or a view that skips part of its
// memory, as `x[:, :4]` does. Unlike a permuted view, that becomes contiguous when it is copied.
enum class Idiom : std::uint8_t { None, Squared, MeanSquare, Negated, Gate, WithGaps };

// Operations that `backward` would reach. Tensors share these lists, and never change them.
struct Records : std::span<const Recorded* const> {
  Records() = default;
  Records(std::span<const Recorded* const> all) : std::span<const Recorded* const>(all) {}

  bool operator==(const Records& other) const { return data() == other.data(); }
};

// Also describes a NumPy array. Each field may be unknown on its own.
struct Tensor {
  Device device;
  DType dtype = DType::Unknown;
  Shape shape;
  Nature nature = Nature::Tensor;

  // Where each field got its value. A host tensor with no device origin is there by default.
  Place device_origin;
  Place dtype_origin;
  Place shape_origin;
  Place made_at;       // the factory call that it descends from
  Place converted_at;  // the move or cast that it is the direct result of

  Tri requires_grad = Tri::Unknown;
  Records recorded;
  Tri scaled = Tri::No;  // by a loss scaler
  Place half_precision;  // what made part of its graph float16

  Symbol identity = 0;
  std::uint64_t computed_at = 0;  // the step at which a layer gave it memory of its own
  Pattern pattern = Pattern::Unknown;
  Idiom idiom = Idiom::None;
  Place dtype_split;               // a test of the rank, on whose arms it has different dtypes
  bool is_split_guessed = false;   // only a name says that the test is of the rank
  bool is_permuted = false;        // a view whose axes are not in the order of its memory
  bool may_be_halved = false;      // by an unknown activation that gates, as GEGLU does
  bool is_batch = false;           // yielded by a data loader
  bool in_batch = false;           // a part of such a batch
  bool is_guessed_batch = false;   // only a name or a position says that it is either
  bool moves_with_module = false;  // a parameter or buffer
  Object* owner = nullptr;         // the module whose parameters it stands for

  bool operator==(const Tensor&) const = default;

  bool is_certain() const { return nature == Nature::Tensor; }
  // The same each time that it is asked for, even where the shape does not know it.
  Size size_of_axis(std::int64_t axis) const {
    const Size known = shape[axis];
    if (!known.is_any()) return known;
    const auto rank = shape.rank();
    return Size::symbolic(derive_symbol(identity, rank && axis >= 0 ? axis - *rank : axis));
  }
};

}  // namespace npulint
