#include "infer/summary/encoder.h"

#include <bit>

namespace npulint {
namespace {

// Keeps the native stack bounded, here and in the decoder.
constexpr int kDeepest = 200;

}  // namespace

void Encoder::begin_input(std::size_t most) {
  hash_ = checked_places_ = cost_ = 0;
  is_writing_ = false;
  most_ = most;
  has_failed_ = has_named_checked_file_ = false;
  pointers_.clear();
  symbols_.clear();
  places_.clear();
  steps_.clear();
  named_.clear();
  states_.clear();
  pointers_.insert(&m_.entries.front());
}

void Encoder::begin_output(const Snapshot& since, std::uint64_t started) {
  is_writing_ = true;
  written_ = 0;
  since_ = &since;
  started_ = started;
  most_ = SIZE_MAX;
}

char* Encoder::room_for_word() {
  constexpr std::size_t kLongestWord = 10;
  if (written_ + kLongestWord > buffer_.size()) buffer_.resize((2 * buffer_.size()) + kLongestWord);
  return buffer_.data() + written_;
}

void Encoder::write_whole(std::uint64_t word) {
  std::memcpy(room_for_word(), &word, sizeof word);
  written_ += sizeof word;
}

void Encoder::write(std::uint64_t word) {
  char* next = room_for_word();
  for (; word >= 0x80; word >>= 7U) *next++ = static_cast<char>(word | 0x80U);
  *next++ = static_cast<char>(word);
  written_ = next - buffer_.data();
}

bool Encoder::introduce(const void* pointer) {
  if (!pointer) {
    put(kNothing);
    return false;
  }
  const auto [number, is_new] = pointers_.number(pointer);
  put(is_new ? std::uint64_t{kNew} : kFirstNumber + number);
  return is_new;
}

void Encoder::value(const Value& value) {
  if (++cost_ > most_ || depth_ > kDeepest) return fail();
  const Scoped deeper(depth_, depth_ + 1);
  put((std::uint64_t{value.flags()} << 6U) | (static_cast<unsigned>(value.kind()) << 1U) |
      (value.origin ? 1U : 0U));
  if (value.origin) place(value.origin);
  switch (value.kind()) {
    case Kind::Unknown:
    case Kind::Int: return size(value.size());
    case Kind::Tuple:
    case Kind::Slice:
    case Kind::Choice: return sequence(std::bit_cast<const Sequence*>(value.bits()[0]));
    case Kind::Shape:
    case Kind::Tensor:
    case Kind::Array: return tensor(std::bit_cast<const Tensor*>(value.bits()[0]));
    case Kind::Object: return object(value.object());
    case Kind::Method:
      if (!introduce(value.method())) return;
      this->value(value.method()->receiver);
      return this->value(value.method()->function);
    default: plain(value.bits()[0]); return put(value.bits()[1]);
  }
}

void Encoder::values(std::span<const Value> all) {
  put(all.size());
  for (const Value& each : all) value(each);
}

void Encoder::named_values(std::span<const std::pair<Name, Value>> all) {
  put(all.size());
  for (const auto& [name, each] : all) {
    plain(name);
    value(each);
  }
}

void Encoder::sequence(const Sequence* sequence) {
  if (!introduce(sequence)) return;
  put((2 * sequence->fixed) + (sequence->open ? 1 : 0));
  values(sequence->items);
}

void Encoder::tensor(const Tensor* tensor) {
  if (depth_ > kDeepest) return fail();
  if (!introduce(tensor)) return;
  const Scoped deeper(depth_, depth_ + 1);
  cost_ += 3;
  transfer_tensor(*this, *tensor);
}

void Encoder::records(std::span<const Recorded* const> all) {
  put(all.size());
  for (const Recorded* record : all) {
    if (introduce(record)) transfer_record(*this, *record);
  }
}

void Encoder::shape(const Shape& shape) {
  put((2 * shape.known()) + (shape.is_open() ? 1 : 0));
  for (const Size each : shape.sizes()) size(each);
}

void Encoder::size(Size size) {
  symbol(size.symbol());
  put((static_cast<std::uint64_t>(size.factor()) << 32U) |
      static_cast<std::uint32_t>(size.offset()));
}

// One that was derived is written as that, since the callee or the caller may derive it again.
void Encoder::symbol(Symbol symbol) {
  const bool is_fresh = symbol > 1 && Symbols::is_fresh(symbol);
  const Derivation* derivation =
      symbol <= 1 || is_fresh ? nullptr : m_.make.symbols.derivation_of(symbol);
  if (!is_fresh && !derivation) {
    put(kAsItIs);
    return put(symbol);
  }
  const auto [number, is_new] = symbols_.number(symbol);
  if (!is_new) return put(kFirstNumber + number);
  put(is_fresh ? kNew : kDerived);
  if (is_fresh) return;
  if (depth_ > kDeepest) return fail();
  const Scoped deeper(depth_, depth_ + 1);
  bytes(derivation->way);
  this->symbol(derivation->left);
  this->symbol(derivation->right);
}

void Encoder::step(std::uint64_t step) {
  if (step == 0) return put(kNothing);
  if (is_writing_ && !steps_.contains(step)) {
    put(kNew);
    return put(step - started_);
  }
  put(kFirstNumber + steps_.number(step).first);
  if (!is_writing_) bytes(step <= m_.effects_since);
}

void Encoder::place(Place place) {
  if (!place) return put(kNothing);
  const std::uint64_t span = (std::uint64_t{place.span.size()} << 32U) | place.span.begin;
  if (place.file == m_.checked && (!is_writing_ || places_.contains(place))) {
    checked_places_ = is_writing_ ? checked_places_ : mix(checked_places_, span);
    return put(kFirstNumber + places_.number(place).first);
  }
  has_named_checked_file_ = has_named_checked_file_ || place.file == m_.checked;
  put(kAsItIs);
  put(place.file);
  put(span);
}

void Encoder::site(const Site& site) {
  place(site.place);
  callers(site.callers);
  if (introduce(site.entry) && is_writing_) fail();
}

// A call does not look at the ways that led to its input, and only hands them on.
void Encoder::callers(const Caller* callers) {
  for (; introduce(callers) && is_writing_; callers = callers->outer) place(callers->place);
}

void Encoder::object(const Object* object) {
  if (object && object->is_file()) {
    const FileId file = object->site.place.file;
    has_named_checked_file_ = has_named_checked_file_ || (is_writing_ && file == m_.checked);
    put(kAsItIs);
    plain(object->type);
    return put((std::uint64_t{file} * 2) + (file == m_.checked ? 1 : 0));
  }
  if (!introduce(object)) return;
  if (is_writing_ && (!since_->is_older_than(*object) || object->is(Sort::Class))) return fail();
  bytes(object->sort);
  named_.push_back(object);
}

bool Encoder::is_imported_definition(const Object& object) const {
  return !is_writing_ && object.is_definition() && object.site.entry == &m_.entries.front() &&
         object.parent->is_file() && !object.site.callers;
}

void Encoder::contents(const Object& object) {
  cost_ += 2;
  if (is_imported_definition(object)) {
    // Its node and its module tell the rest.
    plain(object.node);
    plain(object.parent->type);
    this->object(object.owner);
    bytes(object.in_dead_code, object.is_jitted, object.history.idled);
  } else {
    transfer_object(*this, object);
  }
  // Its members are looked up one by one, and their names tell which it lacks.
  if (object.is(Sort::Class)) {
    const ClassInfo& info = *object.info;
    bytes(info.is_module, info.is_cell, info.is_dataclass, info.writes_init);
    put(info.member_names);
    return values(info.order);
  }
  if (!is_writing_) {
    object.cells.be_watched(&object, &watcher_);
    states_.emplace_back(const_cast<Object*>(&object), ObjectState::of(object));
    return;
  }
  put(object.cells.size());
  for (const Cell& cell : object.cells) {
    plain(cell.name);
    value(cell.value);
  }
}

void Encoder::finish() {
  for (std::size_t next = 0; next < named_.size() && !has_failed_; ++next) contents(*named_[next]);
  named_.clear();
}

}  // namespace npulint
