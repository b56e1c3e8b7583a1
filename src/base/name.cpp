#include "base/name.h"

#include <array>
#include <atomic>
#include <new>

#include "base/remembered.h"

namespace npulint {
namespace {

constexpr unsigned kBucketBits = 17;

// Entries are only ever added, at the head of their list, so threads need no lock.
std::array<std::atomic<const Name::Entry*>, 1U << kBucketBits> buckets;

const Name::Entry* find(const Name::Entry* entry, std::uint32_t hash, std::string_view text) {
  for (; entry; entry = entry->next) {
    if (entry->hash == hash && entry->size == text.size() &&
        std::memcmp(entry + 1, text.data(), text.size()) == 0)
      break;
  }
  return entry;
}

}  // namespace

const Name::Entry Name::kNoText;

Name::Name(std::string_view text) {
  if (text.empty()) return;
  const auto hash = static_cast<std::uint32_t>(hash_of(text) >> 32U);
  std::atomic<const Entry*>& bucket = buckets[hash >> (32 - kBucketBits)];
  const Entry* first = bucket.load(std::memory_order_acquire);
  while ((entry_ = find(first, hash, text)) == nullptr) {
    auto* made = new (operator new(sizeof(Entry) + text.size()))
        Entry{first, static_cast<std::uint32_t>(text.size()), hash};
    text.copy(reinterpret_cast<char*>(made + 1), text.size());
    if (bucket.compare_exchange_strong(first, made)) {
      first = made;
    } else {
      operator delete(made);
    }
  }
}

Name dotted(Name owner, Name member) {
  return remembered(std::pair(owner, member),
                    [&] { return Name(owner.str() + '.' + member.str()); });
}

}  // namespace npulint
