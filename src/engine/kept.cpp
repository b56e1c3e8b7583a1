#include "engine/kept.h"

#include "engine/packing.h"

namespace npulint {
namespace {

struct Parts {
  std::span<const Key> footprint;
  std::span<const Place> places;
  std::string_view body;
};

Parts parts_of(const Packed& packed) {
  ByteReader reader(packed.bytes());
  return {reader.get_all<Key>(), reader.get_all<Place>(), reader.rest()};
}

Packed joined(const Parts& parts) {
  ByteWriter writer;
  writer.bytes.reserve((2 * sizeof(std::uint32_t)) + parts.footprint.size_bytes() +
                       parts.places.size_bytes() + parts.body.size());
  writer.put_all(parts.footprint);
  writer.put_all(parts.places);
  writer.bytes += parts.body;
  return Packed(std::move(writer.bytes));
}

}  // namespace

bool Packed::depends_on(Key key) const {
  if (bytes_.empty()) return false;
  const std::span<const Key> footprint = parts_of(*this).footprint;
  return std::binary_search(footprint.begin(), footprint.end(), key);
}

std::optional<Packed> Packed::after(const Change& change) const {
  const auto [footprint, places, body] = parts_of(*this);
  if (change.touches(footprint)) return std::nullopt;
  std::vector<Place> moved;
  for (std::size_t index = 0; index < places.size(); ++index) {
    const std::optional<Place> place = change.follow(places[index]);
    if (!place) return std::nullopt;
    if (*place == places[index]) continue;
    if (moved.empty()) moved.assign(places.begin(), places.end());
    moved[index] = *place;
  }
  return moved.empty() ? *this : joined({footprint, moved, body});
}

template <class T>
Packed pack(const T& value, const Footprint& footprint) {
  Packer packer;
  packer.put(value);
  ByteWriter body;
  body.put(static_cast<std::uint32_t>(packer.names.size()));
  for (const Name name : packer.names) body.put_all(name.text());
  return joined({footprint.keys(), packer.places, body.bytes + packer.body.bytes});
}

template <class T>
T unpack(const Packed& packed) {
  const Parts parts = parts_of(packed);
  ByteReader body(parts.body);
  std::vector<Name> names(body.get<std::uint32_t>());
  for (Name& name : names) name = Name(body.get_text());
  T value;
  Unpacker{body, parts.places.data(), std::move(names)}.get(value);
  return value;
}

template Packed pack(const FileRun&, const Footprint&);
template Packed pack(const Verdicts&, const Footprint&);
template FileRun unpack(const Packed&);
template Verdicts unpack(const Packed&);

}  // namespace npulint
