#pragma once

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>
#include <vector>

#include "base/hash.h"

namespace npulint {

// Hash tables with no allocation for each entry, which look up several times faster than the
// standard ones. Entries keep the order of insertion, and move when the table grows.
template <class Key, class Entry>
class FlatTable {
 public:
  const Entry* begin() const { return entries_.data(); }
  const Entry* end() const { return begin() + size(); }
  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  bool contains(const Key& key) const { return entry_of(key) != nullptr; }
  // Drops all but the first entries.
  void truncate(std::size_t count) {
    entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(count), entries_.end());
    grow();
  }
  // Keeps the memory.
  void clear() {
    // The next use is mostly like the last, and then need not grow.
    slots_.assign(slots_.size() <= std::max<std::size_t>(16 * size(), 256) ? slots_.size() : 0, 0);
    entries_.clear();
  }

 protected:
  const Entry* entry_of(const Key& key) const {
    const std::uint32_t number = empty() ? 0 : slots_[slot_of(key)];
    return number == 0 ? nullptr : &entries_[number - 1];
  }

  // The key's entry, and whether `make` had to be called for it.
  template <class Make>
  std::pair<Entry*, bool> add(const Key& key, const Make& make) {
    if (2 * size() >= slots_.size()) grow();
    std::uint32_t& number = slots_[slot_of(key)];
    if (number != 0) return {&entries_[number - 1], false};
    entries_.push_back(make());
    number = size();
    return {&entries_.back(), true};
  }

 private:
  static const Key& key_of(const Entry& entry) {
    if constexpr (std::is_same_v<Key, Entry>) {
      return entry;  // NOLINT(bugprone-return-const-ref-from-parameter): it lies in the table
    } else {
      return entry.first;
    }
  }

  std::size_t slot_of(const Key& key) const {
    std::size_t slot = hash_of(key) >> shift_;
    while (slots_[slot] != 0 && !(key_of(entries_[slots_[slot] - 1]) == key))
      slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  [[gnu::noinline]] void grow() {
    slots_.assign(std::max<std::size_t>(std::bit_ceil(4 * size()), 32), 0);
    shift_ = 64 - std::countr_zero(slots_.size());
    entries_.reserve(slots_.size() / 2);
    for (std::size_t index = 0; index < size(); ++index)
      slots_[slot_of(key_of(entries_[index]))] = index + 1;
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> slots_;  // an entry's index plus one, or zero
  int shift_ = 0;
};

template <class Key>
class FlatSet : public FlatTable<Key, Key> {
 public:
  // Whether it was new.
  bool insert(const Key& key) { return number(key).second; }
  // The key's position, and whether it was new.
  std::pair<std::size_t, bool> number(const Key& key) {
    const auto [entry, is_new] = this->add(key, [&] { return key; });
    return {entry - this->begin(), is_new};
  }
  // Its size if the key is absent.
  std::size_t position(const Key& key) const {
    const Key* entry = this->entry_of(key);
    return entry ? entry - this->begin() : this->size();
  }
};

template <class Key, class Mapped>
class FlatMap : public FlatTable<Key, std::pair<Key, Mapped>> {
 public:
  // Null if the key is absent.
  const Mapped* find(const Key& key) const {
    const auto* entry = this->entry_of(key);
    return entry ? &entry->second : nullptr;
  }

  const Mapped& at(const Key& key) const {
    if (const Mapped* found = find(key)) return *found;
    throw std::out_of_range("a table lacks the key");
  }

  // What the key has, or else is given by `compute`, which must leave this table alone.
  template <class Compute>
  Mapped& get(const Key& key, const Compute& compute) {
    return this->add(key, [&] { return std::pair<Key, Mapped>(key, compute()); }).first->second;
  }

  Mapped& operator[](const Key& key) {
    return get(key, [] { return Mapped(); });
  }

  // The first value for a key stays.
  void insert(const Key& key, const Mapped& value) {
    get(key, [&] { return value; });
  }
};

}  // namespace npulint
