#pragma once

#include <cstring>
#include <string>

#include "infer/state/machine.h"
#include "infer/summary/layout.h"

namespace npulint {

// Walks over values and all that they reach, and numbers whatever means something only in this run:
// pointers, symbols, steps, and places in the checked file. It first hashes a call's input. Then it
// writes the output as bytes, in terms of those numbers, which another run gives its own meaning.
class Encoder {
 public:
  // The watcher is set on each object of the input, whose cells count only once they are touched.
  Encoder(const Machine& m, CellWatcher& watcher) : m_(m), watcher_(watcher) {}

  // It fails once it has met more values than that.
  void begin_input(std::size_t most);
  // `since` was taken when the call began, at that step.
  void begin_output(const Snapshot& since, std::uint64_t started);
  std::string_view output() const { return {buffer_.data(), written_}; }

  bool has_failed() const { return has_failed_; }
  void fail() { has_failed_ = true; }
  std::size_t cost() const { return cost_; }
  std::uint64_t hash() const { return hash_; }
  // The same, for this file alone: it tells the checked file's places apart.
  std::uint64_t local_hash() const { return mix(hash_, checked_places_); }
  // Whether the output has a place in the checked file that the input did not have.
  bool has_named_checked_file() const { return has_named_checked_file_; }

  const FlatSet<const void*>& pointers() const { return pointers_; }
  const FlatSet<Symbol>& symbols() const { return symbols_; }
  const FlatSet<Place>& places() const { return places_; }
  const FlatSet<std::uint64_t>& steps() const { return steps_; }
  // The input's objects that a call can change, as they were.
  std::span<const std::pair<Object*, ObjectState>> states() const { return states_; }

  void put(std::uint64_t word) {
    if (is_writing_) return write(word);
    __extension__ using Wide = unsigned __int128;
    const Wide product = Wide{hash_ ^ word ^ 0xA0761D6478BD642FULL} * 0xE7037ED1A0B428DBULL;
    hash_ = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
  }
  template <class T>
  void plain(const T& value) {
    std::uint64_t word = 0;
    std::memcpy(&word, static_cast<const void*>(&value),
                sizeof value);  // NOLINT(bugprone-sizeof-expression)
    // Mostly an address, which would be no shorter for being packed.
    if (is_writing_) return write_whole(word);
    put(word);
  }
  template <class... Bytes>
  void bytes(const Bytes&... each) {
    static_assert(sizeof...(each) <= 8 && ((sizeof(Bytes) == 1) && ...));
    std::uint64_t word = 0;
    unsigned shift = 0;
    ((word |= std::uint64_t{static_cast<std::uint8_t>(each)} << shift, shift += 8), ...);
    put(word);
  }

  void value(const Value& value);
  void values(std::span<const Value> all);
  void named_values(std::span<const std::pair<Name, Value>> all);
  void tensor(const Tensor* tensor);
  void records(std::span<const Recorded* const> all);
  void shape(const Shape& shape);
  void symbol(Symbol symbol);
  void step(std::uint64_t step);
  void place(Place place);
  void site(const Site& site);
  void callers(const Caller* callers);
  // Only names it. `finish` goes through all that were named.
  void object(const Object* object);
  void finish();

 private:
  void write(std::uint64_t word);
  void write_whole(std::uint64_t word);
  char* room_for_word();
  void size(Size size);
  void sequence(const Sequence* sequence);
  bool is_imported_definition(const Object& object) const;
  void contents(const Object& object);
  // Whether it is met for the first time, so that its parts must follow.
  bool introduce(const void* pointer);

  const Machine& m_;
  CellWatcher& watcher_;
  std::uint64_t hash_ = 0;
  std::uint64_t checked_places_ = 0;
  bool is_writing_ = false;
  std::string buffer_;
  std::size_t written_ = 0;
  const Snapshot* since_ = nullptr;
  std::uint64_t started_ = 0;
  std::size_t cost_ = 0;
  std::size_t most_ = 0;
  int depth_ = 0;
  bool has_failed_ = false;
  bool has_named_checked_file_ = false;
  FlatSet<const void*> pointers_;
  FlatSet<Symbol> symbols_;
  FlatSet<Place> places_;
  FlatSet<std::uint64_t> steps_;
  std::vector<const Object*> named_;
  std::vector<std::pair<Object*, ObjectState>> states_;
};

}  // namespace npulint
