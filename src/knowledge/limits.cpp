#include "knowledge/limits.h"

#include <deque>
#include <stdexcept>
#include <string>

#include "base/algorithm.h"
#include "base/embedded.h"
#include "base/lazy_map.h"
#include "base/remembered.h"
#include "base/text.h"
#include "knowledge/api.h"
#include "syntax/parse.h"

namespace npulint {
namespace {

Name key_of(Name api) {
  constexpr std::string_view kMethod = "torch.Tensor.";
  return api.text().starts_with(kMethod) ? Name("torch." + api.str().substr(kMethod.size())) : api;
}

// The text of the sections that name each API. They are read only when it is called.
const FlatMap<Name, std::vector<std::string_view>>& sections() {
  static const auto by_api = [] {
    FlatMap<Name, std::vector<std::string_view>> all;
    for (const auto& [file, text] : embedded_files()) {
      if (!file.starts_with("limits/")) continue;
      for (std::size_t start = text.find("\n["); start != std::string_view::npos;) {
        const std::size_t body = text.find(']', start);
        const std::size_t end = text.find("\n[", body);
        for (const std::string_view line : split(text.substr(start + 2, body - start - 2), '\n'))
          for (const std::string_view api : words(line))
            add_once(all[key_of(Name(api))], text.substr(body + 1, end - body - 1));
        start = end;
      }
    }
    return all;
  }();
  return by_api;
}

struct Parsed {
  std::vector<VendorLimit> limits;
  std::deque<Tree> trees;

  void set(VendorLimit& limit, std::string_view key, std::string_view value) {
    const std::pair<std::string_view, std::string_view*> plain[] = {
        {"effect", &limit.effect},        {"kernels", &limit.kernels},
        {"releases", &limit.releases},    {"torch", &limit.torches},
        {"mindspore", &limit.mindspores}, {"instead", &limit.instead},
        {"message", &limit.message},      {"when", &limit.spelling}};
    const auto* const field = std::find_if(std::begin(plain), std::end(plain),
                                           [&](const auto& each) { return each.first == key; });
    if (field != std::end(plain)) {
      *field->second = value;
    } else if (key == "parameters") {
      limit.parameters = parse_signature(value);
    } else if (key == "chips") {
      limit.claim.chips = parse_chips(value);
    } else if (is_one_of(key, {"source", "docs", "report"})) {
      limit.claim.evidence.push_back({key, value});
    } else {
      throw std::logic_error("a limit has an unknown key: " + std::string(key));
    }
    if (key == "when") limit.condition = &trees.emplace_back(parse(value)).root[0][0];
  }
};

}  // namespace

bool VendorLimit::is_in_source() const {
  return any_of(claim.evidence, [](const Evidence& each) { return each.kind == "source"; });
}

std::span<const VendorLimit> limits_of(Name api) {
  static const LazyMap<Name, Parsed> all;
  const Name key = key_of(api);
  const auto* texts = sections().find(key);
  if (!texts) return {};
  const auto read = [&] {
    Parsed parsed;
    for (const std::string_view text : *texts) {
      VendorLimit& limit = parsed.limits.emplace_back();
      for (const std::string_view line : split(text, '\n')) {
        const std::string_view name = before_first(line, '=');
        if (!line.empty() && line[0] != '#')
          parsed.set(limit, trim(name), trim(line.substr(std::min(name.size() + 1, line.size()))));
      }
    }
    return parsed;
  };
  return all.get(key, read).limits;
}

std::span<const VendorLimit* const> limits_of(Name api, const Build& build) {
  static const LazyMap<std::pair<Name, Build>, std::vector<const VendorLimit*>> all;
  if (!is_listed(api, Listing::Limits, [&] { return !limits_of(api).empty(); })) return {};
  const auto select = [&] {
    std::vector<const VendorLimit*> holding;
    for (const VendorLimit& limit : limits_of(api))
      if (limit.claim && limit.holds_in(build)) holding.push_back(&limit);
    return holding;
  };
  const std::pair key(api, build);
  return remembered(key, [&] { return std::span(all.get(key, select)); });
}

std::vector<std::string_view> limited_apis() {
  std::vector<std::string_view> names;
  for (const auto& [api, texts] : sections()) names.push_back(api.text());
  return names;
}

}  // namespace npulint
