#pragma once

// Results as bytes. This is the one place that knows their fields.
//
// A file's id is renumbered only in a Place or in a std::vector<FileId>.

#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "engine/bytes.h"
#include "engine/runs.h"

namespace npulint {

template <class T, class... Plain>
concept Like = (std::is_same_v<std::remove_const_t<T>, Plain> || ...);

// A structured binding stops compiling when its type gains a field.
template <class T>
auto fields(T& value) {
  if constexpr (Like<T, Finding>) {
    auto& [rule, severity, message, place, chips, related, evidence, fix, is_cured, is_guess] =
        value;
    return std::tie(rule, severity, message, place, chips, related, evidence, fix, is_cured,
                    is_guess);
  } else if constexpr (Like<T, Draft>) {
    auto& [finding, origin, way, function, type, assumes_npu, tentative, home] = value;
    return std::tie(finding, origin, way, function, type, assumes_npu, tentative, home);
  } else if constexpr (Like<T, Verdict>) {
    auto& [finding, way, home, is_echo] = value;
    return std::tie(finding, way, home, is_echo);
  } else if constexpr (Like<T, Coverage>) {
    auto& [entered, lost, dead, refuted, unseen] = value;
    return std::tie(entered, lost, dead, refuted, unseen);
  } else if constexpr (Like<T, Fix>) {
    auto& [first, second, third] = value;
    return std::tie(first, second, third);
  } else {
    auto& [first, second] = value;
    return std::tie(first, second);
  }
}

// Copied as it lies in memory.
template <class T>
concept Flat = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
concept Collection = requires(const T& value) { value.begin(); };

struct Packer {
  ByteWriter body;
  std::vector<Place> places;
  NameSet names;  // ids of rules and messages, and citations, which many findings share

  template <class T>
  void put(const T& value) {
    if constexpr (Flat<T>) {
      body.put(value);
    } else if constexpr (Like<T, Place>) {
      places.push_back(value);
    } else if constexpr (Like<T, Name>) {
      body.put(static_cast<std::uint32_t>(names.number(value).first));
    } else if constexpr (Like<T, std::string_view>) {
      put(Name(value));
    } else if constexpr (Like<T, std::string>) {
      body.put_all(value);
    } else if constexpr (Like<T, std::vector<FileId>>) {
      body.put(static_cast<std::uint32_t>(value.size()));
      for (const FileId file : value) places.push_back({file, {}});
    } else if constexpr (Collection<T>) {
      body.put(static_cast<std::uint32_t>(value.size()));
      for (const auto& item : value) put(item);
    } else {
      std::apply([&](const auto&... field) { (put(field), ...); }, fields(value));
    }
  }
};

struct Unpacker {
  ByteReader body;
  const Place* places;
  std::vector<Name> names;

  template <class T>
  void get(T& value) {
    if constexpr (Flat<T>) {
      value = body.get<T>();
    } else if constexpr (Like<T, Place>) {
      value = *places++;
    } else if constexpr (Like<T, Name>) {
      value = names.at(body.get<std::uint32_t>());
    } else if constexpr (Like<T, std::string>) {
      value = body.get_text();
    } else if constexpr (Like<T, std::string_view>) {
      value = names.at(body.get<std::uint32_t>()).text();
    } else if constexpr (Like<T, std::vector<FileId>>) {
      value.resize(body.get<std::uint32_t>());
      for (FileId& file : value) file = (places++)->file;
    } else if constexpr (requires { value.resize(0); }) {
      value.resize(body.get<std::uint32_t>());
      for (auto& item : value) get(item);
    } else if constexpr (Collection<T>) {
      for (auto left = body.get<std::uint32_t>(); left > 0; --left) {
        std::remove_cvref_t<decltype(*value.begin())> item{};
        get(item);
        value.insert(item);
      }
    } else {
      std::apply([&](auto&... field) { (get(field), ...); }, fields(value));
    }
  }
};

}  // namespace npulint
