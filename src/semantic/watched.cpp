#include "semantic/watched.h"

#include <algorithm>

namespace npulint {
namespace {

// No two names have the same hash, which follows their id.
constexpr auto kByHash = [](Name left, Name right) { return left.hash() < right.hash(); };

}  // namespace

void WatchedNames::insert(Name name) {
  // Most names recur soon.
  const auto recent = static_cast<std::ptrdiff_t>(std::min<std::size_t>(names_.size(), 32));
  if (std::find(names_.rbegin(), names_.rbegin() + recent, name) == names_.rbegin() + recent)
    names_.push_back(name);
}

void WatchedNames::seal(Key key) {
  std::sort(names_.begin(), names_.end(), kByHash);
  names_ = std::vector(names_.begin(), std::unique(names_.begin(), names_.end()));
  key_ = key;
}

bool WatchedNames::contains(Name name) const {
  Recorder::note(key_of(key_, name));
  return std::binary_search(names_.begin(), names_.end(), name, kByHash);
}

}  // namespace npulint
