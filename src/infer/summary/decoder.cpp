#include "infer/summary/decoder.h"

namespace npulint {

const void* Decoder::numbered(std::uint64_t tag) const {
  if (tag == kNothing) return nullptr;
  const std::size_t number = tag - kFirstNumber;
  const FlatSet<const void*>& given = input_.pointers();
  return number < given.size() ? given.begin()[number] : pointers_[number - given.size()];
}

template <class T, class Fill>
const T* Decoder::pointer(const Fill& fill) {
  const std::uint64_t tag = get();
  if (tag != kNew) return static_cast<const T*>(numbered(tag));
  T* made = new (m_.make.arena.room_for<T>(1)) T;
  pointers_.push_back(made);
  fill(*made);
  return made;
}

Value Decoder::value() {
  const std::uint64_t head = get();
  Place origin;
  if ((head & 1U) != 0) place(origin);
  Value made = payload(static_cast<Kind>((head >> 1U) & 0x1FU));
  made.origin = origin;
  if (head >> 6U != 0) made.set_flags(head >> 6U);
  return made;
}

Value Decoder::payload(Kind kind) {
  const Tensor* described = nullptr;
  Object* named = nullptr;
  switch (kind) {
    case Kind::Unknown: return Value::unknown(size());
    case Kind::Int: return Value::integer(size());
    case Kind::Tuple:
    case Kind::Slice:
    case Kind::Choice: return Value::of(kind, sequence());
    case Kind::Shape:
    case Kind::Tensor:
    case Kind::Array: tensor(described); return Value::of(kind, described);
    case Kind::Object: object(named); return Value::of(named);
    case Kind::Method:
      return Value::of(pointer<Method>([&](Method& method) { method = {value(), value()}; }));
    default: {
      std::uint64_t first = 0;
      plain(first);
      return Value::of_bits(kind, {first, get()});
    }
  }
}

void Decoder::named_values(std::span<const std::pair<Name, Value>>& all) {
  NamedValues read;
  for (std::size_t left = get(); left > 0; --left) {
    Name name;
    plain(name);
    read.push_back({name, value()});
  }
  all = m_.make.arena.keep_all(read);
}

const Sequence* Decoder::sequence() {
  return pointer<Sequence>([&](Sequence& sequence) {
    const std::uint64_t head = get();
    const std::size_t count = get();
    auto* items = m_.make.arena.room_for<Value>(count);
    for (std::size_t index = 0; index < count; ++index) new (items + index) Value(value());
    sequence = {{items, count}, head / 2, head % 2 == 1};
  });
}

void Decoder::tensor(const Tensor*& tensor) {
  tensor = pointer<Tensor>([&](Tensor& made) { transfer_tensor(*this, made); });
}

void Decoder::records(std::span<const Recorded* const>& all) {
  const std::size_t count = get();
  if (count == 0) return;
  const std::span room(m_.make.arena.room_for<const Recorded*>(count), count);
  for (const Recorded*& record : room)
    record = pointer<Recorded>([&](Recorded& made) { transfer_record(*this, made); });
  all = room;
}

void Decoder::shape(Shape& shape) {
  const std::uint64_t head = get();
  std::array<Size, Shape::kLongest> room;
  const std::span sizes = std::span(room).first(head / 2);
  for (Size& each : sizes) each = size();
  shape = Shape(sizes, head % 2 == 1);
}

Size Decoder::size() {
  Symbol of = 0;
  symbol(of);
  const std::uint64_t numbers = get();
  return of == 0 ? Size()
                 : Size(static_cast<std::int32_t>(numbers >> 32U), of,
                        static_cast<std::int32_t>(numbers));
}

void Decoder::symbol(Symbol& symbol) {
  const std::uint64_t tag = get();
  const FlatSet<Symbol>& given = input_.symbols();
  if (tag == kAsItIs) {
    symbol = get();
  } else if (tag == kNew) {
    symbol = symbols_.emplace_back(m_.make.symbol());
  } else if (tag == kDerived) {
    const std::size_t number = symbols_.size();
    symbols_.emplace_back();
    Derivation derivation{};
    bytes(derivation.way);
    this->symbol(derivation.left);
    this->symbol(derivation.right);
    symbol = symbols_[number] = derivation.symbol();
  } else {
    const std::size_t number = tag - kFirstNumber;
    symbol = number < given.size() ? given.begin()[number] : symbols_[number - given.size()];
  }
}

void Decoder::step(std::uint64_t& step) {
  const std::uint64_t tag = get();
  if (tag == kNew)
    step = started_ + get();
  else
    step = tag == kNothing ? 0 : input_.steps().begin()[tag - kFirstNumber];
}

void Decoder::place(Place& place) {
  const std::uint64_t tag = get();
  if (tag != kAsItIs) {
    place = tag == kNothing ? Place() : input_.places().begin()[tag - kFirstNumber];
    return;
  }
  place.file = get();
  const std::uint64_t span = get();
  place.span.begin = static_cast<std::uint32_t>(span);
  place.span.end = place.span.begin + (span >> 32U);
}

void Decoder::site(Site& site) {
  place(site.place);
  callers(site.callers);
  site.entry = static_cast<const Entry*>(numbered(get()));
}

void Decoder::callers(const Caller*& callers) {
  callers = pointer<Caller>([&](Caller& made) {
    place(made.place);
    this->callers(made.outer);
  });
}

void Decoder::object(Object*& object) {
  const std::uint64_t tag = get();
  if (tag == kAsItIs) {
    Name stem;
    plain(stem);
    object = &m_.file_scope(stem, get() / 2);
  } else if (tag == kNew) {
    Sort sort{};
    bytes(sort);
    object = named_.emplace_back(&m_.heap.make(sort, {}));
    pointers_.push_back(object);
  } else {
    object = static_cast<Object*>(const_cast<void*>(numbered(tag)));
  }
}

void Decoder::contents(Object& object) {
  transfer_object(*this, object);
  if (object.is(Sort::Instance) && object.parent) object.info = object.parent->info;
  const std::size_t count = get();
  // A module is yet to be put into a mode, or to escape.
  m_.heap.reserve(object, object.is_module() ? count + 2 : count);
  for (std::size_t index = 0; index < count; ++index) {
    Name name;
    plain(name);
    m_.heap.write(object, name, value());
  }
}

void Decoder::finish() {
  // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile
  for (std::size_t next = 0; next < named_.size(); ++next) contents(*named_[next]);
  named_.clear();
}

}  // namespace npulint
