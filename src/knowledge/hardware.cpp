#include "knowledge/hardware.h"

#include <stdexcept>
#include <string>

#include "base/algorithm.h"
#include "base/text.h"
#include "knowledge/api.h"
#include "knowledge/table.h"

namespace npulint {
namespace {

struct FactEntry {
  FlatSet<std::string_view> operations;
  Chips chips = 0;
  std::string_view kernels;  // aclop, aclnn, or empty for both
  Build since;
  std::optional<Version> before;
  std::optional<Version> torch_before;
  std::string_view mindspore = "..";
  std::vector<Evidence> evidence;

  void set(std::string_view key, std::string_view value) {
    if (key == "operations") {
      for (const std::string_view name : words(value)) operations.insert(name);
    } else if (key == "chips") {
      chips = parse_chips(value);
    } else if (key == "mindspore") {
      mindspore = value;
    } else if (key == "kernels") {
      kernels = value;
    } else if (key == "since" || key == "torch_since") {
      (key == "since" ? since.release : since.torch) = Version(value);
    } else if (key == "before" || key == "torch_before") {
      (key == "before" ? before : torch_before) = Version(value);
    } else if (is_one_of(key, {"source", "docs", "report"})) {
      evidence.push_back({key, value});
    } else {
      throw std::logic_error("a fact has an unknown key: " + std::string(key));
    }
  }

  bool names(const Question& question) const {
    return operations.contains(question.operation) || operations.contains(question.api);
  }

  bool covers(const Question& question) const {
    const Build& build = question.build;
    return (operations.empty() || names(question)) && since.release <= build.release &&
           since.torch <= build.torch && (!before || build.release < *before) &&
           (!torch_before || build.torch < *torch_before) &&
           (mindspore.size() == 2 || build.mindspore.is_within(mindspore));
  }
};

const FlatMap<std::string_view, std::vector<FactEntry>>& all_facts() {
  static const auto facts = [] {
    FlatMap<std::string_view, std::vector<FactEntry>> all;
    FactEntry* entry = nullptr;
    std::vector<std::string_view> lines;
    for (const std::string_view file : kFactFiles) append(lines, read_lines(file));
    for (const std::string_view line : lines) {
      if (line.starts_with('[')) {
        entry = &all[line.substr(1, line.size() - 2)].emplace_back();
      } else if (entry) {
        const std::string_view key = before_first(line, '=');
        entry->set(trim(key), trim(line.substr(key.size() + 1)));
      }
    }
    return all;
  }();
  return facts;
}

Chips chips_where(std::string_view fact, const Question& question) {
  Chips chips = 0;
  for (const FactEntry& entry : all_facts().at(fact)) {
    if (entry.covers(question)) chips |= entry.chips;
  }
  return chips;
}

}  // namespace

Chips chips_on_aclop(const Question& question) {
  Chips chips = chips_where("jit-by-default", question);
  if (question.jit_compile) chips = *question.jit_compile ? kAllChips : 0;
  return (chips | chips_where("aclop-only", question)) & ~chips_where("aclnn-only", question);
}

Chips parse_chips(std::string_view list) {
  Chips chips = 0;
  for (const std::string_view chip : words(list)) chips |= chips_named(chip);
  return chips;
}

void Claim::add(Chips more, const std::vector<Evidence>& cited) {
  if (more == 0) return;
  chips |= more;
  for (const Evidence& each : cited) add_once(evidence, each);
}

std::vector<std::pair<std::string_view, Claim>> facts_about(Question question) {
  std::vector<std::pair<std::string_view, Claim>> found;
  for (const auto& [fact, entries] : all_facts()) {
    if (!any_of(entries, [&](const FactEntry& entry) { return entry.names(question); })) continue;
    question.fact = fact;
    if (const Claim claim = consult_hardware(question)) found.emplace_back(fact, claim);
  }
  std::sort(found.begin(), found.end(),
            [](const auto& one, const auto& other) { return one.first < other.first; });
  return found;
}

bool has_backward_facts(Name operation) {
  static const NameSet operations = [] {
    NameSet all;
    for (const auto& [fact, entries] : all_facts()) {
      for (const FactEntry& entry : entries) {
        for (const std::string_view name : entry.operations) {
          if (name.ends_with(".backward")) all.insert(Name(before_last(name, '.')));
        }
      }
    }
    return all;
  }();
  return operations.contains(operation);
}

bool is_named_by_facts(Name operation) {
  return is_listed(operation, Listing::Facts, [&] {
    static const auto named = [] {
      FlatSet<std::string_view> all;
      for (const auto& [fact, entries] : all_facts()) {
        for (const FactEntry& entry : entries)
          for (const std::string_view name : entry.operations) all.insert(name);
      }
      return all;
    }();
    return named.contains(operation.text());
  });
}

bool is_general(std::string_view fact) {
  static const auto general = [] {
    FlatSet<std::string_view> all;
    for (const auto& [name, entries] : all_facts()) {
      if (any_of(entries, [](const FactEntry& entry) { return entry.operations.empty(); }))
        all.insert(name);
    }
    return all;
  }();
  return general.contains(fact);
}

Claim consult_hardware(const Question& question) {
  Claim claim;
  if (question.fact.starts_with("lacks-") || question.fact.starts_with("refuses-")) {
    if (!all_facts().contains(question.fact))
      return claim;  // one fact for each dtype, where there is any
  }
  for (const FactEntry& entry : all_facts().at(question.fact)) {
    if (!entry.covers(question)) continue;
    Chips chips = entry.chips;
    if (entry.kernels == "aclop") chips &= chips_on_aclop(question);
    if (entry.kernels == "aclnn") chips &= ~chips_on_aclop(question);
    claim.add(chips, entry.evidence);
  }
  return claim;
}

}  // namespace npulint
