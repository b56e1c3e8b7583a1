#include "rule/rule.h"

#include <array>
#include <map>

#include "base/embedded.h"
#include "base/text.h"

namespace npulint {
namespace {

bool is_about_pytorch(std::string_view rule) {
  return is_one_of(before_first(rule, '-'), {"op", "dtype", "amp", "device", "dist", "perf"});
}

std::vector<std::string_view>& declared() {
  static std::vector<std::string_view> all;
  return all;
}

}  // namespace

const std::vector<std::string_view>& Rule::names() { return declared(); }

std::string_view Rule::page(std::string_view name) {
  std::string file(name.substr(name.find('-') + 1));
  std::replace(file.begin(), file.end(), '-', '_');
  return embedded(std::string(name.substr(0, name.find('-'))) + '/' + file + ".md");
}

void Rule::dispatch(Event event, Context& cx) {
  const bool is_of_mindspore = cx.now().mindspore;
  const auto send = [&]<class E>(const E* happened) {
    for (const auto& [name, check] : subscriptions<E>()) {
      if (is_of_mindspore && is_about_pytorch(name)) continue;
      cx.begin(name);
      check(*happened, cx);
      cx.end();
    }
  };
  std::visit(send, event);
}

void Rule::declare(std::string_view name) {
  std::vector<std::string_view>& names = declared();
  names.insert(std::lower_bound(names.begin(), names.end(), name), name);
}

}  // namespace npulint
