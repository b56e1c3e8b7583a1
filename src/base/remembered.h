#pragma once

#include "base/flat_map.h"

namespace npulint {

// What `compute` gave when this thread last came here with the key. It must follow from the key
// alone, and not lead here again.
template <class Key, class Compute>
auto remembered(const Key& key, const Compute& compute) {
  thread_local FlatMap<Key, decltype(compute())> known;
  return known.get(key, compute);
}

}  // namespace npulint
