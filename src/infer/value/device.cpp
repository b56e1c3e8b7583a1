#include "infer/value/device.h"

#include "base/algorithm.h"
#include "base/text.h"
#include "knowledge/api.h"

namespace npulint {

std::optional<Device> parse_device(std::string_view text) {
  constexpr std::size_t kLongestType = 4;
  const std::string_view type = before_first(text.substr(0, kLongestType + 1), ':');
  if (type.size() > kLongestType) return std::nullopt;
  if (type == "cpu") return Device::host();
  const auto card = static_cast<std::int8_t>(parse_integer(after_last(text, ':')).value_or(-1));
  if (type == "npu") return Device{Name(type), Location::Npu, card};
  if (type == "cuda") return Device{Name(type), Location::Assumed, card};
  if (in_group("other-device", Name(type))) return Device{Name(type), Location::Other};
  return std::nullopt;
}

std::int8_t card_of(const Value& index) {
  if (index.size() == Size::symbolic(kGlobalRank)) return kGlobalRankCard;
  return static_cast<std::int8_t>(std::max<std::int64_t>(index.integer().value_or(-1), -1));
}

std::optional<Device> as_device(const Value& value) {
  if (value.is(Kind::Device)) return value.device();
  return value.is(Kind::String) ? parse_device(value.text().text()) : std::nullopt;
}

bool has_device_word(std::string_view text) {
  static const auto device_words = [] {
    FlatSet<std::string_view> all;
    for (const std::string_view word : members_of("device-word")) all.insert(word);
    return all;
  }();
  std::string word;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const char lower = at < text.size() ? static_cast<char>(text[at] | 0x20) : ' ';
    if (lower >= 'a' && lower <= 'z') {
      word += lower;
    } else if (word.size() > 2 && device_words.contains(word)) {
      return true;
    } else {
      word.clear();
    }
  }
  return false;
}

Value guess_from_name(Name name) {
  if (!name.text().ends_with('e') && name != "dev") return {};
  const std::string_view last = after_last(name.text(), '_');
  if (last == "dtype") return Value::of(DType::Unknown);
  if (last != "device" && name != "dev") return {};
  const std::string_view first = before_first(name.text(), '_');
  if (is_one_of(first, {"is", "on", "has", "use", "to", "set", "get", "per", "num", "n"}))
    return {};
  const bool is_elsewhere = is_one_of(first, {"cpu", "host", "offload", "storage"});
  return Value::of(is_elsewhere ? Device() : Device::assumed());
}

}  // namespace npulint
