#include "project/footprint.h"

#include <algorithm>
#include <utility>

#include "base/algorithm.h"

namespace npulint {
namespace {

thread_local Recorder* innermost = nullptr;

template <class T>
std::vector<T> sorted(const FlatSet<T>& items) {
  std::vector<T> all(items.begin(), items.end());
  std::sort(all.begin(), all.end());
  return all;
}

}  // namespace

bool Footprint::is_touched_by(const Change& change) const {
  return std::binary_search(files.begin(), files.end(), change.file) ||
         any_of(words, [&](WordHash word) {
           return std::binary_search(change.words.begin(), change.words.end(), word);
         });
}

Recorder::Recorder() : outer_(std::exchange(innermost, this)) {}
Recorder::~Recorder() { innermost = outer_; }

void Recorder::note_file(FileId file) {
  Recorder* recorder = innermost;
  if (recorder && std::exchange(recorder->last_, file) != file) recorder->files_.insert(file);
}

void Recorder::note_word(WordHash word) {
  if (innermost) innermost->words_.insert(word);
}

void Recorder::note(const Footprint& footprint) {
  Recorder* recorder = innermost;
  if (!recorder || !recorder->included_.insert(&footprint)) return;
  for (const FileId file : footprint.files) recorder->files_.insert(file);
  for (const WordHash word : footprint.words) recorder->words_.insert(word);
}

Footprint Recorder::footprint() const { return {sorted(files_), sorted(words_)}; }

}  // namespace npulint
