#pragma once

#include <vector>

#include "base/flat_map.h"
#include "base/lazy.h"
#include "base/span.h"
#include "project/word_index.h"

namespace npulint {

// One file has new text. `words` are those that it gained or lost.
struct Change {
  FileId file;
  Words words;
};

// The files that a result was read from, and the words that were searched for on the way. While
// these and the list of files stay the same, so does the result.
struct Footprint {
  std::vector<FileId> files;
  Words words;

  bool is_touched_by(const Change& change) const;
};

// Gathers what its thread reads for as long as it is the innermost one.
class Recorder {
 public:
  Recorder();
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  static void note_file(FileId file);
  static void note_word(WordHash word);
  static void note(const Footprint& footprint);
  Footprint footprint() const;

 private:
  Recorder* outer_;
  FileId last_ = kNoFile;
  FlatSet<FileId> files_;
  FlatSet<WordHash> words_;
  FlatSet<const Footprint*> included_;
};

// A Lazy value that knows what it was computed from, and passes that on to whoever uses it.
template <class T>
class Tracked {
 public:
  using Held = std::pair<T, Footprint>;

  template <class Compute>
  const T& get(const Compute& compute) const {
    const auto& [value, footprint] = held_.get([&] {
      const Recorder recorder;
      T computed = compute();
      return std::pair(std::move(computed), recorder.footprint());
    });
    Recorder::note(footprint);
    return value;
  }
  const Held* peek() const { return held_.peek(); }
  void adopt(Held held) {
    held_.get([&] { return std::move(held); });
  }
  void forget_if_touched(const Change& change) {
    if (held_.peek() && held_.peek()->second.is_touched_by(change)) held_.reset();
  }

 private:
  Lazy<Held> held_;
};

}  // namespace npulint
