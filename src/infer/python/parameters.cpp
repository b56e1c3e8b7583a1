#include "infer/python/parameters.h"

#include "infer/python/containers.h"
#include "infer/python/interpreter.h"
#include "infer/python/libraries.h"
#include "infer/value/device.h"

namespace npulint {
namespace {

using Problem = CallMismatch::Problem;

class Binder {
 public:
  Binder(Machine& m, const Object& function, const Call& made)
      : m_(m), function_(function), made_(made), keywords_(made.arguments.keywords) {}

  std::optional<Misfit> run(Object& scope) && {
    const Arguments& given = made_.arguments;
    for (const Node& parameter : function_.node->parameters()) {
      m_.store(scope, parameter.name, with_guess(m_, parameter.name, value_of(parameter)));
    }
    if (next_ < given.positional.size()) fail(Problem::TooMany, {});
    if (!keywords_.empty()) fail(Problem::UnknownKeyword, keywords_[0].first);
    if (misfit_) misfit_->accepted = accepted_;
    return misfit_;
  }

 private:
  void fail(Problem problem, Name parameter) {
    // A misspelt keyword also leaves a parameter missing, and says more.
    if (!misfit_ || misfit_->problem == Problem::Missing) {
      if (!misfit_ || problem != Problem::Missing) misfit_ = {problem, parameter};
    }
  }

  std::optional<Value> take_keyword(const Node& parameter) {
    if (parameter.passing() == Passing::ByPosition) return std::nullopt;
    auto* const found = std::find_if(keywords_.begin(), keywords_.end(), [&](const auto& each) {
      return each.first == parameter.name;
    });
    if (found == keywords_.end()) return std::nullopt;
    const Value value = found->second;
    keywords_.erase(found);
    return value;
  }

  Value rest_by_position() {
    const Arguments& given = made_.arguments;
    Items rest;
    for (; next_ < given.positional.size(); ++next_) rest.add(given.positional[next_]);
    rest.extend({{}, given.hidden, given.more_positional});
    if (rest.open && rest.possible.empty()) rest.add_possible({});
    Value tuple = m_.make.tuple(rest);
    tuple.set_likely(given.partly_likely);
    return tuple;
  }

  Value rest_by_keyword() {
    Items entries;
    for (const auto& [name, value] : std::exchange(keywords_, {})) {
      entries.add(m_.make.tuple({Value::string(name), value}));
    }
    for (const Name name : made_.arguments.perhaps_keywords) {
      if (!name.empty()) entries.add_possible(m_.make.tuple({Value::string(name), Value()}));
    }
    if (made_.arguments.more_keywords) entries.add_possible({});
    return make_dict(m_, entries, made_.site);
  }

  Value value_of(const Node& parameter) {
    if (parameter.passing() == Passing::RestByPosition) return rest_by_position();
    if (parameter.passing() == Passing::RestByKeyword) return rest_by_keyword();
    const Arguments& given = made_.arguments;
    const bool by_position = parameter.passing() != Passing::ByKeyword;
    const auto keyword = take_keyword(parameter);
    if (by_position) ++accepted_;
    if (by_position && next_ < given.positional.size()) {
      if (keyword) fail(Problem::Repeated, parameter.name);
      return given.positional[next_++];
    }
    if (keyword) return *keyword;

    Value fallback = default_of(function_, parameter);
    if (by_position && given.more_positional) {
      for (const Value& hidden : given.hidden) escape(m_, hidden);
      return {};
    }
    if (given.more_keywords) {
      fallback.set_likely(true);
      const bool is_open =
          fallback.is(Kind::Unbound) || includes(given.perhaps_keywords, parameter.name) ||
          m_.now.world != World::Usual ||
          (fallback.is(Kind::None) && guess_value(meanings_of(parameter.name)).is(Kind::Device));
      return is_open ? Value() : fallback;
    }
    if (!fallback.is(Kind::Unbound)) return fallback;
    fail(Problem::Missing, parameter.name);
    return {};
  }

  Machine& m_;
  const Object& function_;
  const Call& made_;
  NamedValues keywords_;
  std::size_t next_ = 0;
  std::size_t accepted_ = 0;
  std::optional<Misfit> misfit_;
};

}  // namespace

std::optional<Misfit> bind_parameters(Machine& m, const Object& function, const Call& made,
                                      Object& scope) {
  return Binder(m, function, made).run(scope);
}

}  // namespace npulint
