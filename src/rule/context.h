#pragma once

// All that a rule can ask and say.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/finding.h"
#include "infer/machine.h"
#include "knowledge/hardware.h"

namespace npulint {

// A function or class that a run started from, with nothing known about its callers.
struct Root {
  Place place;
  Name name;
};

// A finding of one file's run, before the engine has decided which file owns it.
struct Draft {
  Finding finding;
  Place origin;             // the fault itself, which may lie in another file
  std::vector<FileId> way;  // the other files on the way to it
  Root function;
  Root type;
  bool assumes_npu = false;
  bool in_dataset = false;  // whose samples are made on the host
  bool tentative = false;
};

struct Drafts {
  std::vector<Draft> all;
  std::set<std::pair<std::string_view, Place>> settled;  // by rule and origin
};

// Fills in a finding. One that holds on no chip, or is about a host tensor, is dropped.
class Report {
 public:
  explicit Report(Draft& draft) : draft_(draft) {}

  Report& with(std::string_view placeholder, std::string_view text);
  Report& with(std::string_view placeholder, std::int64_t number) {
    return with(placeholder, std::to_string(number));
  }

  // It holds on the claim's chips, on the claim's evidence.
  Report& where(const Claim& claim);
  // It is about a tensor on this device: at most a warning if that is assumed, a note if unknown.
  Report& on(Device device);
  Report& at_most(Severity severity);
  // A place that explains it. Does nothing for no place, or for one inside the finding.
  Report& related(Place place, std::string_view message, std::string_view detail = {});
  Report& fix(Fix fix);
  Report& cured_by_shim();
  // It stands only if no run settles its origin.
  Report& tentative();

 private:
  Draft& draft_;
};

struct Preferences {
  FixStyle fix_style = FixStyle::Shim;
  bool uses_ruff = false;  // which deletes imports that nothing reads
};

class Context {
 public:
  Context(Machine& machine, const Preferences& preferences, Drafts& drafts)
      : m_(machine), preferences_(preferences), drafts_(drafts) {}

  void begin(std::string_view rule) { rule_ = rule; }

  // The finding stands at the innermost place of the checked file on the way to `site`. It is no
  // error if it rests on a default setting, and only a note where the program expects the failure.
  Report report(const Site& site, Severity severity, std::string_view message);
  // Withdraws this rule's tentative findings about the place, in every file.
  void settle(Place origin) { drafts_.settled.emplace(rule_, origin); }
  // Turns this rule's findings so far about the place into notes.
  void soften(Place origin, std::string_view message);

  // What data/facts says for the chosen build and the kernels that the program selected.
  Claim hardware(std::string_view fact, std::string_view operation = {}, Name api = {}) const;
  Claim hardware(std::string_view fact, const Operation& operation) const {
    return hardware(fact, operation.api.name.text(), operation.path);
  }
  // The chips that certainly run the operation through aclop, or through aclnn.
  Chips on_aclop(const Operation& operation) const {
    return hardware("runs-on-aclop", operation).chips;
  }
  Chips on_aclnn(const Operation& operation) const {
    return hardware("runs-on-aclnn", operation).chips;
  }

  // What this rule last noted about the place; empty at first.
  std::string& memory(Place place) { return memory_[{rule_, place}]; }
  // Whether this rule meets the place for the first time in this run of a function or class.
  bool is_first(Place place);

  // Whether the function around the place, or else its file, holds the piece in any formatting.
  bool scope_spells(Place place, std::string_view piece) const;

  const Preferences& preferences() const { return preferences_; }
  Machine& machine() const { return m_; }
  const Project& project() const { return m_.project; }
  const Situation& now() const { return m_.now; }
  // The innermost running method's module, if it is one's.
  const Object* running_module() const;
  bool in_forward() const;
  // Whether the run started from a function or class that other files may call, under tests unseen.
  bool in_library() const;
  // Whether the values at hand may never meet in a real run, so that a misfit among them is ours.
  bool may_be_mismatched_by_us() const;

  Lazy<Fix> shim_fix;  // which is the same for all findings of a file

 private:
  Machine& m_;
  Preferences preferences_;
  Drafts& drafts_;
  std::map<std::pair<std::string_view, Place>, std::string> memory_;
  std::string_view rule_;
  mutable FlatMap<std::pair<Place, Name>, bool> spellings_;
};

}  // namespace npulint
