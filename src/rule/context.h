#pragma once

// All that a rule can ask and say.

#include <deque>
#include <map>

#include "base/algorithm.h"
#include "base/text.h"
#include "fix/workbench.h"
#include "infer/event/events.h"
#include "knowledge/support.h"
#include "project/footprint.h"
#include "project/passages.h"
#include "project/references.h"
#include "rule/report.h"

namespace npulint {

struct Preferences {
  FixStyle fix_style = FixStyle::Shim;
  bool uses_ruff = false;  // which deletes imports that nothing reads
};

class Context {
 public:
  Context(Scene& scene, const Project& project, const Build& build, const Preferences& preferences)
      : scene_(scene),
        now_(scene.situation()),
        project_(project),
        build_(build),
        preferences_(preferences) {}

  // Around each check. The second hands on what it has observed.
  void begin(std::string_view rule) { rule_ = rule; }
  void end() {
    if (!observed_.empty()) hand_on();
  }

  // The finding stands at the innermost place of the checked file on the way to `site`. It has that
  // severity when nothing is in doubt.
  Report report(const Site& site, Severity severity, std::string_view message);
  // Withdraws this rule's tentative findings about the place, in every file.
  void refute(Place origin) { scene_.refute(rule_, origin); }
  // The place, as reached by way of `site`.
  Site beyond(const Site& site, Place place) const;

  // What data/facts says for the chosen build and the kernels that the program selected.
  Claim hardware(std::string_view fact, std::string_view operation = {}, Name api = {}) const;
  Claim hardware(std::string_view fact, Name api) const {
    return is_named_by_facts(api) || is_general(fact) ? hardware(fact, api.text()) : Claim();
  }
  Claim hardware(std::string_view fact, const Operation& operation) const {
    const bool may_hold = is_named_by_facts(operation.api.name) ||
                          is_named_by_facts(operation.path) || is_general(fact);
    return may_hold ? hardware(fact, operation.api.name.text(), operation.path) : Claim();
  }
  // The chips that certainly run the operation through aclop, or through aclnn.
  Chips on_aclop(const Operation& operation) const {
    return hardware("runs-on-aclop", operation).chips;
  }
  Chips on_aclnn(const Operation& operation) const {
    return hardware("runs-on-aclnn", operation).chips;
  }
  const Support& support(Name api) const;
  const Build& build() const { return build_; }

  const Situation& now() const { return now_; }
  bool is_doubted(Doubt doubt) const { return scene_.is_doubted(doubt); }
  bool started(Start how) const { return scene_.started(how); }
  Modes modes() const { return scene_.modes(); }
  bool under_shim() const { return scene_.under_shim(); }
  const MindSporeSettings& mindspore_settings() const { return scene_.mindspore_settings(); }
  FileId checked_file() const { return scene_.checked_file(); }
  const Entry& entry() const { return scene_.current_entry(); }
  // For looking at the callers. `now().callers` is only to be handed on.
  const Caller* whole_way() const { return scene_.whole_way(); }
  Factory& factory() const { return scene_.factory(); }

  const Project& project() const { return project_; }
  const References& references_in(Place place) const;
  // Of the function around the place, or else of its file.
  const References& references_around(Place place) const {
    return references_in(scope_around(project_, place));
  }
  const References& references_in_file(FileId file) const {
    return references_in(whole_file(project_, file));
  }

  const Preferences& preferences() const { return preferences_; }
  Workbench workbench() const { return {project_, build_, preferences_.fix_style}; }

 private:
  void hand_on();

  Scene& scene_;
  const Situation& now_;
  const Project& project_;
  Build build_;
  Preferences preferences_;
  std::string_view rule_;
  std::deque<Observation> observed_;
  mutable std::map<Place, Tracked<References>> references_;
  mutable FlatMap<Name, const Support*> supports_;  // spares the lock on the shared cache
};

}  // namespace npulint
