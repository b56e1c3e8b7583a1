#include "infer/event/arguments.h"

#include <cstdlib>

#include "base/text.h"

namespace npulint {
namespace {

Value parse_number(std::string_view text) {
  if (const auto plain = parse_integer(text)) return Value::integer(*plain);
  std::string digits(text);
  std::erase(digits, '_');
  const char marker = digits.size() > 2 && digits[0] == '0' ? digits[1] : '0';
  for (const auto& [letters, base] : {std::pair("xX", 16), {"oO", 8}, {"bB", 2}}) {
    if (!contains(letters, {&marker, 1})) continue;
    const auto number = parse_integer(std::string_view(digits).substr(2), base);
    return Value::integer(number ? Size(*number) : Size());
  }
  if (digits.find_first_of("jJ") != std::string::npos) return {};
  if (digits.find_first_of(".eE") != std::string::npos) {
    return Value::real(std::strtod(digits.c_str(), nullptr));
  }
  const auto number = parse_integer(digits);
  return Value::integer(number ? Size(*number) : Size());
}

// PyTorch also takes NumPy's names.
Name usual_name(Name keyword) {
  if (keyword == "axis") return "dim"_name;
  if (keyword == "tensor" || keyword == "elements") return "input"_name;
  return keyword == "keepdims" ? "keepdim"_name : keyword;
}

}  // namespace

Value parse_literal(std::string_view text) {
  if (text.size() == 1 && '0' <= text[0] && text[0] <= '9') return Value::integer(text[0] - '0');
  if (text == "None") return Value::none();
  if (text == "...") return Value::ellipsis();
  if (text == "True" || text == "False") return Value::boolean(text == "True");
  if (text.starts_with('\'')) return Value::string(text.substr(1, text.size() - 2));
  return parse_number(text);
}

bool carries_network(const Call& call) {
  return any_of(call.arguments.values(), [](const Value& given) {
    const Tensor* tensor = given.tensor();
    return (given.object() && given.object()->is_module()) ||
           (tensor && tensor->nature != Nature::Anything && tensor->device.on_npu());
  });
}

Arguments Arguments::after(const Value& first) const {
  Arguments all{{first}, keywords,         more_positional, more_keywords,
                hidden,  perhaps_keywords, partly_likely};
  append(all.positional, positional);
  return all;
}

Values Arguments::values() const {
  Values all = positional;
  append(all, hidden);
  for (const auto& [name, value] : keywords) all.push_back(value);
  return all;
}

ValueDoubts Arguments::doubts() const {
  ValueDoubts all = ValueDoubts().with(Doubt::Default, partly_likely);
  for (const Value& value : positional) all |= value.doubts;
  for (const auto& [name, value] : keywords) all |= value.doubts;
  return all;
}

Device device_of(const Call& call) {
  Values all = call.arguments.values();
  all.insert(all.begin(), call.receiver);
  for (const Value& given : all) {
    const Object* object = given.object();
    const Value held = object ? (*object)[object->is_module() ? kWeights : kItems] : given;
    const Value first =
        held.tuple() && !held.tuple()->items.empty() ? held.tuple()->items[0] : held;
    if (first.tensor()) return first.tensor()->device;
  }
  return {};
}

void Bound::set(Name name, const Value& value) {
  values.erase_if([&](const auto& entry) { return entry.first == name; });
  values.push_back({name, value});
}

Bound bind_arguments(Factory& make, const Signature& signature, const Arguments& arguments) {
  Bound bound;
  bound.incomplete = arguments.more_keywords;
  const std::span<const Value> given = arguments.positional;
  for (std::size_t index = 0; index < signature.size(); ++index) {
    const ApiParameter& parameter = signature[index];
    Value value = Value::unbound();
    if (parameter.variadic) {
      Items rest;
      append(rest.certain, given.subspan(std::min(index, given.size())));
      rest.extend({{}, arguments.hidden, arguments.more_positional});
      value = make.tuple(rest);
    } else if (index < given.size()) {
      value = given[index];
    } else if (arguments.more_positional || arguments.more_keywords) {
      value = Value();
    } else if (!parameter.fallback.empty()) {
      value = parse_literal(parameter.fallback);
    }
    bound.values.push_back({parameter.name, value});
  }
  for (const auto& [name, value] : arguments.keywords) bound.set(usual_name(name), value);
  return bound;
}

}  // namespace npulint
