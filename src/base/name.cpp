#include "base/name.h"

#include <array>
#include <atomic>
#include <mutex>
#include <new>
#include <stdexcept>

#include "base/remembered.h"

namespace npulint {
namespace {

constexpr unsigned kBucketBits = 17;

// Entries are only ever added, at the head of their list, so readers need no lock.
std::array<std::atomic<std::uint32_t>, 1U << kBucketBits> buckets;
std::mutex adding;
Name::Entry no_text;

}  // namespace

constinit decltype(Name::blocks_) Name::blocks_{&no_text};

std::uint32_t Name::add(std::string_view text, std::uint32_t hash, std::uint32_t next) {
  static std::uint32_t block = 0;
  static std::size_t used = kBlock;
  const std::size_t length = 1 + ((text.size() + sizeof(Entry) - 1) / sizeof(Entry));
  if (used + length > kBlock) {
    blocks_.at(block + 1) = std::allocator<Entry>().allocate(std::max<std::size_t>(length, kBlock));
    ++block;
    used = 0;
  }
  auto* made =
      new (blocks_[block] + used) Entry{next, static_cast<std::uint32_t>(text.size()), hash};
  text.copy(reinterpret_cast<char*>(made + 1), text.size());
  return (block << kBitsInBlock) + std::exchange(used, used + length);
}

Name::Name(std::string_view text) {
  if (text.empty()) return;
  const auto hash = static_cast<std::uint32_t>(hash_of(text) >> 32U);
  std::atomic<std::uint32_t>& bucket = buckets[hash >> (32 - kBucketBits)];
  const auto is_there = [&] {
    id_ = bucket.load(std::memory_order_acquire);
    while (id_ != 0 && (entry().hash != hash || this->text() != text)) id_ = entry().next;
    return id_ != 0;
  };
  if (is_there()) return;
  const std::scoped_lock lock(adding);
  if (!is_there()) bucket = id_ = add(text, hash, bucket);
}

Name dotted(Name owner, Name member) {
  return remembered(std::pair(owner, member),
                    [&] { return Name(owner.str() + '.' + member.str()); });
}

}  // namespace npulint
