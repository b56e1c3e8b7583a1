#pragma once

// What a result was worked out from. While none of that changes, neither does the result.

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/flat_map.h"

namespace npulint {

// Stands for one question about the project, and is the same in every process. Two questions may
// share a key, which only makes an edit forget too much.
using Key = std::uint32_t;

constexpr Key key_of(Key subject, std::uint32_t detail) {
  return mix(mix(0, std::uint64_t{subject} << 32U | detail), 0) >> 32U;
}

// The questions that were asked on the way to a result. Copies share all that they hold.
class Footprint {
 public:
  // Sorted, each once.
  std::vector<Key> keys() const;
  // Without those that it shares.
  std::size_t own_bytes() const {
    return part_ ? (sizeof(Key) * part_->keys.size()) + (sizeof(part_) * part_->included.size())
                 : 0;
  }

 private:
  friend class Recorder;
  struct Part {
    std::vector<Key> keys;
    std::vector<std::shared_ptr<const Part>> included;
  };

  std::shared_ptr<const Part> part_;
};

// Gathers what its thread asks for as long as it is the innermost one.
class Recorder {
 public:
  Recorder();
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  static void note(Key key);
  // It takes the same time however large the footprint is.
  static void note(const Footprint& footprint);
  // Whether this very key was noted, and not only as part of a footprint.
  bool has(Key key) const { return keys_.contains(key); }
  Footprint footprint() const;

 private:
  Recorder* outer_;
  std::array<Key, 32> recent_{};  // most keys come again soon
  FlatSet<Key> keys_;
  FlatSet<const Footprint::Part*> seen_;
  std::vector<std::shared_ptr<const Footprint::Part>> included_;
};

}  // namespace npulint
