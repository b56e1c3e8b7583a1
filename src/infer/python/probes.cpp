#include "infer/python/probes.h"

#include "base/algorithm.h"

namespace npulint {

constexpr int kLongestProbe = 2;

bool handles_failure(const Node& handler) {
  bool catches = !handler[0];
  walk(handler[0], [&](const Node& type) {
    catches = catches || type.name == "Exception" || type.name == "RuntimeError" ||
              type.name == "TypeError" || type.name == "AttributeError" ||
              type.name == "NotImplementedError" || type.name == "BaseException" ||
              type.name == "ImportError" || type.name == "ModuleNotFoundError";
    return true;
  });
  return catches && !handler[2].back().is(Syntax::Raise);
}

bool is_probe(const Node& body) {
  const bool only_answers = body.back().is(Syntax::Return) && body.back()[0].is(Syntax::Constant);
  return body.count - only_answers <= kLongestProbe && !any_of(body, [](const Node& statement) {
           return statement.is(Syntax::For) || statement.is(Syntax::While);
         });
}

bool probes(const Node& statement) {
  return is_probe(statement[0]) && any_of(statement[1], handles_failure);
}

}  // namespace npulint
