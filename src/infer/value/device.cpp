#include "infer/value/device.h"

#include "base/algorithm.h"
#include "base/text.h"
#include "knowledge/api.h"

namespace npulint {

std::optional<Device> parse_device(std::string_view text) {
  constexpr std::size_t kLongestType = 4;
  static const std::vector<std::string_view>& others = members_of("other-device");
  const std::string_view type = before_first(text.substr(0, kLongestType + 1), ':');
  if (type.size() > kLongestType) return std::nullopt;
  if (type == "cpu") return Device::host();
  if (type != "npu" && type != "cuda" && !includes(others, type)) return std::nullopt;
  const auto card = static_cast<std::int8_t>(parse_integer(after_last(text, ':')).value_or(-1));
  if (type == "npu") return Device{"npu"_name, Location::Npu, card};
  if (type == "cuda") return Device{"cuda"_name, Location::Assumed, card};
  return Device{Name(type), Location::Other};
}

std::int8_t card_of(const Value& index) {
  if (index.size() == Size::symbolic(kGlobalRank)) return kGlobalRankCard;
  return static_cast<std::int8_t>(std::max<std::int64_t>(index.integer().value_or(-1), -1));
}

std::optional<Device> as_device(const Value& value) {
  if (value.is(Kind::Device)) return value.device();
  return value.is(Kind::String) ? parse_device(value.text().text()) : std::nullopt;
}

bool names_hardware(const Value& value) {
  if (const Sequence* choices = value.tuple())
    return any_of(choices->items,
                  [](const Value& each) { return !each.tuple() && names_hardware(each); });
  return as_device(value) ||
         is_one_of(value.text().text(), {"nccl", "hccl", "gpu", "GPU", "Ascend"});
}

}  // namespace npulint
