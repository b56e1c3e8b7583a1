#include "base/recorder.h"

#include <algorithm>
#include <utility>

namespace npulint {
namespace {

thread_local Recorder* innermost = nullptr;

}  // namespace

std::vector<Key> Footprint::keys() const {
  FlatSet<Key> found;
  FlatSet<const Part*> parts;
  if (part_) parts.insert(part_.get());
  for (std::size_t next = 0; next < parts.size(); ++next) {
    const Part& part = *parts.begin()[next];
    for (const Key key : part.keys) found.insert(key);
    for (const auto& included : part.included) parts.insert(included.get());
  }
  std::vector<Key> all(found.begin(), found.end());
  std::sort(all.begin(), all.end());
  return all;
}

Recorder::Recorder() : outer_(std::exchange(innermost, this)) {}
Recorder::~Recorder() { innermost = outer_; }

void Recorder::note(Key key) {
  Recorder* recorder = innermost;
  if (!recorder) return;
  Key& recent = recorder->recent_[key % recorder->recent_.size()];
  if (std::exchange(recent, key) != key || key == 0) recorder->keys_.insert(key);
}

void Recorder::note(const Footprint& footprint) {
  Recorder* recorder = innermost;
  if (recorder && footprint.part_ && recorder->seen_.insert(footprint.part_.get()))
    recorder->included_.push_back(footprint.part_);
}

Footprint Recorder::footprint() const {
  Footprint made;
  if (!keys_.empty() || !included_.empty()) {
    made.part_ = std::make_shared<const Footprint::Part>(
        Footprint::Part{{keys_.begin(), keys_.end()}, included_});
  }
  return made;
}

}  // namespace npulint
