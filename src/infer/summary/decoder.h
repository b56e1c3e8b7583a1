#pragma once

#include "infer/summary/encoder.h"

namespace npulint {

// Reads what an Encoder wrote as a call's output, and builds it anew in this run.
class Decoder {
 public:
  // `input` has numbered this call's input, which hashed the same as that of the call that was run.
  Decoder(Machine& m, const Encoder& input, std::string_view bytes)
      : m_(m), input_(input), next_(bytes.data()), started_(m.steps) {}

  std::uint64_t get() {
    std::uint64_t word = 0;
    for (unsigned shift = 0;; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(*next_++);
      word |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return word;
    }
  }
  template <class T>
  void plain(T& value) {
    std::memcpy(static_cast<void*>(&value), std::exchange(next_, next_ + sizeof(std::uint64_t)),
                sizeof value);  // NOLINT(bugprone-sizeof-expression)
  }
  template <class... Bytes>
  void bytes(Bytes&... each) {
    std::uint64_t word = get();
    ((each = static_cast<Bytes>(static_cast<std::uint8_t>(std::exchange(word, word >> 8U)))), ...);
  }

  Value value();
  void named_values(std::span<const std::pair<Name, Value>>& all);
  void tensor(const Tensor*& tensor);
  void records(std::span<const Recorded* const>& all);
  void shape(Shape& shape);
  void symbol(Symbol& symbol);
  void step(std::uint64_t& step);
  void place(Place& place);
  void site(Site& site);
  void callers(const Caller*& callers);
  void object(Object*& object);
  void finish();

 private:
  Size size();
  const Sequence* sequence();
  Value payload(Kind kind);
  void contents(Object& object);
  const void* numbered(std::uint64_t tag) const;
  // One that was met before, or else a new one whose parts `fill` reads.
  template <class T, class Fill>
  const T* pointer(const Fill& fill);

  Machine& m_;
  const Encoder& input_;
  const char* next_;
  std::uint64_t started_;
  std::vector<const void*> pointers_;
  std::vector<Symbol> symbols_;
  std::vector<Object*> named_;
};

}  // namespace npulint
