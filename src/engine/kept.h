#pragma once

// Results that outlive an edit, and the process.

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/lazy.h"
#include "project/change.h"

namespace npulint {

// A result as bytes. Its footprint and its places come first, so that it can follow a change
// without being unpacked.
class Packed {
 public:
  explicit Packed(std::string bytes)
      : own_(std::make_shared<const std::string>(std::move(bytes))), bytes_(*own_) {}
  // They must outlive it, and be aligned for 32-bit numbers.
  explicit Packed(std::string_view bytes) : bytes_(bytes) {}

  std::string_view bytes() const { return bytes_; }
  bool depends_on(Key key) const;
  // Nothing if it no longer holds.
  std::optional<Packed> after(const Change& change) const;

 private:
  std::shared_ptr<const std::string> own_;
  std::string_view bytes_;
};

// kept.cpp has these for each type of result.
template <class T>
Packed pack(const T& value, const Footprint& footprint);
template <class T>
T unpack(const Packed& packed);

// A Lazy value that is kept packed. Whoever uses it depends on its key, and not on its footprint.
template <class T>
class Kept {
 public:
  explicit Kept(Key key) : key_(key) {}

  template <class Compute>
  const T& get(const Compute& compute) const {
    Recorder::note(key_);
    return value_.get([&] {
      return unpack<T>(packed_.get([&] {
        const Recorder recorder;
        const T computed = compute();
        return pack(computed, recorder.footprint());
      }));
    });
  }

  // None of these may run while another thread uses the value.
  const Packed* peek() const { return packed_.peek(); }
  void adopt(Packed packed) {
    packed_.get([&] { return std::move(packed); });
  }
  // If it no longer holds, that becomes part of the change.
  void follow(Change& change) {
    if (!peek()) return;
    std::optional<Packed> next = peek()->after(change);
    if (next && next->bytes().data() == peek()->bytes().data()) return;
    value_.reset();
    packed_.reset();
    if (next)
      adopt(std::move(*next));
    else
      change.keys.insert(key_);
  }

 private:
  Key key_;
  Lazy<Packed> packed_;
  Lazy<T> value_;
};

}  // namespace npulint
