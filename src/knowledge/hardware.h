#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/chips.h"
#include "base/finding.h"
#include "base/name.h"
#include "knowledge/build.h"

namespace npulint {

// What holds on which chip, from the reviewed facts of data/facts.

inline constexpr std::array<std::string_view, 8> kFactFiles = {
    "facts/kernels.txt",  "facts/pooling.txt", "facts/dtypes.txt",    "facts/operations.txt",
    "facts/training.txt", "facts/porting.txt", "facts/mindspore.txt", "facts/atc.txt"};

struct Question {
  std::string_view fact;
  std::string_view operation;  // empty for a fact that is about none
  Build build;
  std::optional<bool> jit_compile;  // as the program set it; otherwise each chip's default
  std::string_view api;             // the operation's dotted name, by which a fact may also know it
};

// The chips on which a fact holds, and who says so.
struct Claim {
  Chips chips = 0;
  std::vector<Evidence> evidence;

  explicit operator bool() const { return chips != 0; }
  void add(Chips more, const std::vector<Evidence>& cited);
  Claim only_on(Chips some) const { return {static_cast<Chips>(chips & some), evidence}; }
};

Claim consult_hardware(const Question& question);
// A fact can hold for an operation only if one of these does. They are quicker to ask.
bool is_named_by_facts(Name operation);
bool is_general(std::string_view fact);
// Each fact that names the question's operation and holds on some chip.
std::vector<std::pair<std::string_view, Claim>> facts_about(Question question);
// The chips that run the operation through aclop; the others use aclnn.
Chips chips_on_aclop(const Question& question);
// Whether anything is known about the operation's gradient, so that it is worth following.
bool has_backward_facts(Name operation);

// The chips of a list such as `910b a3`. Other words are passed over.
Chips parse_chips(std::string_view list);

}  // namespace npulint
