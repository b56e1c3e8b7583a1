#include "knowledge/support.h"

#include <map>
#include <mutex>
#include <string>

#include "base/algorithm.h"
#include "base/remembered.h"
#include "base/text.h"
#include "knowledge/table.h"

namespace npulint {
namespace {

// The columns of the three tables.
enum ApiColumn : std::uint8_t { kForward = 1, kBackward, kMarks, kPage };
enum OperatorColumn : std::uint8_t { kReleases = 1, kTorch, kImplementation, kCalls, kSource };
enum KernelColumn : std::uint8_t { kChips = 1, kListed, kDTypes, kKernelPage, kCheck };

constexpr std::string_view kDirect = "torch.ops.";

const VendorTable& apis() {
  static const VendorTable table("apis");
  return table;
}

// An operator that the API reaches, once composites are taken apart.
struct Reached {
  std::string_view name;
  Row row;  // empty if the build has none
  bool is_certain;
  bool keeps_dtype;
};

Row operator_row(std::string_view name, const Build& build) {
  static const VendorTable operators("operators");
  for (const std::string_view key : {name, before_first(name, '.')}) {
    for (const Row& row : operators.find(key)) {
      if (build.is_within(row[kReleases], row[kTorch])) return row;
    }
  }
  return {};
}

std::string_view without_marks(std::string_view word) {
  return word.substr(0, word.find_first_of("=?"));
}

void expand(std::string_view list, const Build& build, const Reached& outer,
            std::vector<Reached>& all) {
  for (const std::string_view word : words(list)) {
    const std::string_view name = without_marks(word);
    const Reached next{name, operator_row(name, build), outer.is_certain && !contains(word, "?"),
                       outer.keeps_dtype && contains(word, "=")};
    if (!next.row.empty() && next.row[kImplementation] == "composite") {
      expand(next.row[kCalls], build, next, all);
    } else {
      all.push_back(next);
    }
  }
}

// The row of each of the operator's kernels for the chip, empty where there is none.
std::vector<Row> kernel_rows(const Row& implemented, Chips chip) {
  static const VendorTable kernels("kernels");
  std::vector<Row> rows;
  for (const std::string_view kernel : words(implemented[kCalls])) {
    Row& found = rows.emplace_back();
    for (const Row& row : kernels.find(without_marks(kernel))) {
      if ((parse_chips(row[kChips]) & chip) != 0) found = row;
    }
  }
  return rows;
}

bool is_listed(const Row& kernel) { return !kernel.empty() && kernel[kListed] == "supported"; }

// The operator may choose any of its kernels, so it takes whatever one of them does.
void add_dtype_limit(Passage& passage, const Reached& reached, Chips chip,
                     const std::vector<Row>& kernels) {
  if (!reached.is_certain || !reached.keeps_dtype || !reached.row[kCalls].ends_with('=')) return;
  DTypeLimit limit{
      .chip = chip, .has_aclop_twin = reached.row[kImplementation] != "aclnn", .is_checked = true};
  for (const Row& kernel : kernels) {
    if (kernel.empty() || (is_listed(kernel) && kernel[kDTypes].empty())) return;
    if (!is_listed(kernel)) continue;
    for (const std::string_view dtype : words(kernel[kDTypes])) add_once(limit.taken, dtype);
    limit.is_checked = limit.is_checked && !kernel[kCheck].empty();
    add_once(limit.evidence, kernel[kCheck].empty() ? Evidence{"docs", kernel[kKernelPage]}
                                                    : Evidence{"source", kernel[kCheck]});
  }
  if (!limit.taken.empty()) passage.dtypes.push_back(limit);
}

// Returns the chips on which the operator is known to have a kernel.
Chips judge_kernels(Passage& passage, const Reached& reached) {
  // The vendor tests every registered operator on these, so there a kernel needs no page.
  static const Chips tested = chips_that_are("tested");
  Chips served = 0;
  for (const std::string_view name : kChipNames) {
    const Chips chip = chips_named(name);
    const std::vector<Row> kernels = kernel_rows(reached.row, chip);
    const bool is_excluded = !kernels.empty() && all_of(kernels, [](const Row& kernel) {
      return !kernel.empty() && !is_listed(kernel);
    });
    if (any_of(kernels, is_listed) || ((chip & tested) != 0 && !is_excluded)) served |= chip;
    // On a chip without its kernel, an operator over a list takes one tensor after another.
    const bool is_needed = reached.is_certain && !reached.name.starts_with("_foreach_");
    if (is_excluded && is_needed && reached.row[kImplementation] == "aclnn")
      passage.unlisted.add(chip, {{"docs", kernels[0][kKernelPage]}});
    add_dtype_limit(passage, reached, chip, kernels);
  }
  return served;
}

Chips judge_operator(Passage& passage, const Reached& reached) {
  if (reached.row.empty() || reached.row[kImplementation] == "unknown") return 0;
  const std::string_view how = reached.row[kImplementation];
  const std::vector<Evidence> cited{{"source", reached.row[kSource]}};
  if (how == "refused" || how == "fallback") {
    if (passage.culprit.empty() || reached.is_certain) passage.culprit = reached.name;
    Claim& certain = how == "refused" ? passage.refused : passage.fallback;
    (reached.is_certain ? certain : passage.sometimes).add(kAllChips, cited);
    return kAllChips;
  }
  if (how == "aclnn-or-cpu" && reached.is_certain) passage.fallback_on_aclop.add(kAllChips, cited);
  passage.supported.add(kAllChips, cited);
  return how == "native" ? kAllChips : judge_kernels(passage, reached);
}

Passage judge(std::string_view operators, const Build& build) {
  std::vector<Reached> all;
  expand(operators, build, {.is_certain = true, .keeps_dtype = true}, all);
  Passage passage{.exists = !operators.empty()};
  Chips served = kAllChips;
  for (const Reached& reached : all) served &= judge_operator(passage, reached);
  passage.supported.chips = served;
  return passage;
}

// A tick in the vendor's tables means that it was tested. A cross means only that it was not.
void add_ticks(Passage& forward, const Row& api, const Build& build) {
  static const Chips first = chips_that_are("first");
  const bool is_old = build.torch < Version("2.0");
  const std::string_view series = build.torch < Version("1.11") ? "1.8" : "1.11";
  const Chips on_first_chip = includes(words(api[kMarks]), series) ? first : 0;
  const Chips ticked = is_old ? on_first_chip : parse_chips(api[kMarks]);
  constexpr std::string_view kIntro = "Pages are under ";
  const std::string_view root = before_last(
      before_first(apis().header().substr(apis().header().find(kIntro) + kIntro.size()), '\n'),
      '.');
  forward.supported.chips |= ticked;
  if (!api[kPage].empty())
    forward.supported.add(
        ticked, {{"docs", Name(std::string(root) + '/' + std::string(api[kPage])).text()}});
}

// `torch.ops.aten.mode.default` is `mode.default`, and another library's keeps its name.
std::string_view direct_operator(Name api) {
  const std::string_view name = api.text().substr(kDirect.size());
  if (name.starts_with("aten.")) return name.substr(name.find('.') + 1);
  return name.ends_with(".default") ? before_last(name, '.') : name;
}

Support work_out(Name api, const Build& build) {
  if (api.text().starts_with(kDirect)) {
    // `x[indices]` comes here too, and its first tensor is `x`.
    const Name word(std::string(direct_operator(api)) + (api == "torch.ops.aten.index" ? "=" : ""));
    return {judge(word.text(), build), judge("*", build)};
  }
  std::vector<Row> rows = apis().find(api.text());
  // The tables list torch.npu under the names of torch.cuda.
  if (rows.empty() && api.text().starts_with("torch.npu."))
    rows = apis().find("torch.cuda" + api.str().substr(std::string_view("torch.npu").size()));
  if (rows.empty()) {
    // An untraced function probably reaches the operator of its own name.
    const bool is_plain = is_one_of(before_last(api.text(), '.'), {"torch", "torch.Tensor"});
    const Name guess(is_plain ? std::string(after_last(api.text(), '.')) + '?' : "*");
    return {judge(guess.text(), build), judge("*", build)};
  }
  Support support{judge(rows[0][kForward], build), judge(rows[0][kBackward], build)};
  add_ticks(support.forward, rows[0], build);
  return support;
}

}  // namespace

Chips chips_that_are(std::string_view trait) {
  Chips chips = 0;
  for (const Row& row : read_table("data/chips.txt", 2)) {
    if (includes(words(row[1]), trait)) chips |= chips_named(row[0]);
  }
  return chips;
}

bool DTypeLimit::lacks(DType dtype) const {
  // Pages often leave out integers that the kernel takes.
  const bool can_tell = is_checked || category(dtype) >= Category::Floating;
  return can_tell && dtype != DType::Unknown && !includes(taken, dtype_name(dtype));
}

const Support& support_of(Name api, const Build& build) {
  static std::mutex mutex;
  static std::map<std::pair<std::string_view, Build>, Support> known;
  const std::scoped_lock lock(mutex);
  const auto [entry, is_new] = known.try_emplace({api.text(), build});
  if (is_new) entry->second = work_out(api, build);
  return entry->second;
}

bool is_traced(Name api) {
  if (api.text().starts_with(kDirect)) return true;
  return remembered(api, [&] {
    const std::vector<Row> rows = apis().find(api.text());
    return !rows.empty() && !is_one_of(rows[0][kForward], {"", "*"});
  });
}

std::vector<std::string_view> listed_apis() {
  std::vector<std::string_view> names;
  for (const Row& row : apis().starting_with("")) names.push_back(row[0]);
  return names;
}

}  // namespace npulint
