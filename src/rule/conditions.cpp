#include "rule/conditions.h"

#include <cmath>

#include "base/algorithm.h"
#include "base/cards.h"
#include "base/text.h"
#include "project/attributes.h"
#include "project/references.h"
#include "rule/vocabulary.h"

namespace npulint {
namespace {

Tri truth(const Value& value) { return value.number() ? tri(value.number() != 0) : Tri::Unknown; }

Tri opposite(Tri answer) { return answer == Tri::Unknown ? answer : tri(answer == Tri::No); }

Tri equal(const Value& left, const Value& right) {
  if (left.number() && right.number()) return tri(left.number() == right.number());
  if (left.is_constant() && right.is_constant()) return tri(left.same_as(right));
  if (left.dtype() != DType::Unknown && right.dtype() != DType::Unknown)
    return tri(left.dtype() == right.dtype());
  if (left.is(Kind::Library) && right.is(Kind::String))
    return contains(left.api().text(), "ReduceOp.")
               ? tri(right.text() == after_last(left.api().text(), '.'))
               : Tri::Unknown;
  return left.is(Kind::Int) && left.size().equals(right.size()) ? Tri::Yes : Tri::Unknown;
}

Value arithmetic(Name op, double left, double right) {
  if (op == "+") return Value::real(left + right);
  if (op == "-") return Value::real(left - right);
  if (op == "*") return Value::real(left * right);
  if (op == "**") return Value::real(std::pow(left, right));
  if (right == 0) return {};
  if (op == "/") return Value::real(left / right);
  return Value::real(op == "//" ? std::floor(left / right)
                                : left - (right * std::floor(left / right)));
}

// The dtype that arithmetic computes in. A number or a lone element does not widen a tensor.
Value promoted(const Value& left, const Value& right) {
  if (left.is_number() && right.tensor()) return promoted(right, left);
  const Tensor* one = left.tensor();
  const Tensor* other = right.tensor();
  if (!one || !one->is_certain() || category(one->dtype) < Category::Floating) return {};
  if (right.is_number()) return Value::of(one->dtype);
  if (!other || !other->is_certain() || other->dtype == DType::Unknown) return {};
  const DType wider = promote(one->dtype, other->dtype);
  const auto decides = [&](const Tensor* each) {
    return each->dtype == wider && each->shape.known() > 0;
  };
  return one->dtype == other->dtype || decides(one) || decides(other) ? Value::of(wider) : Value();
}

class Evaluator {
 public:
  Evaluator(const Bound& arguments, const Context& cx) : arguments_(arguments), cx_(cx) {}

  Value of(const Node& node) const {
    switch (node.kind) {
      case Syntax::Identifier: return named(node.name);
      case Syntax::Number:
      case Syntax::Constant: return parse_literal(node.name.text());
      case Syntax::String: return Value::string(node.name);
      case Syntax::Attribute:
        return node.name == "type" ? type_of(of(node[0]))
                                   : property(of(node[0]).tensor(), node.name);
      case Syntax::Subscript: return item(of(node[0]), of(node[1]).number());
      case Syntax::Call: return applied(node[0].name, of(node[1]));
      case Syntax::Not: return Value::boolean(opposite(truth(of(node[0]))));
      case Syntax::Logical:
        return Value::boolean(node.name == "or" ? either(truth(of(node[0])), truth(of(node[1])))
                                                : opposite(either(opposite(truth(of(node[0]))),
                                                                  opposite(truth(of(node[1]))))));
      case Syntax::Compare: return Value::boolean(compared(node));
      case Syntax::Unary: return computed("-"_name, Value::integer(0), of(node[0]));
      case Syntax::Binary: return computed(node.name, of(node[0]), of(node[1]));
      default: return {};
    }
  }

 private:
  Value named(Name name) const {
    if (name == "shim") return Value::boolean(cx_.under_shim());
    if (name == "autocast") return Value::boolean(cx_.now().autocast.enabled);
    if (name == "capturing") return Value::boolean(cx_.now().is_capturing);
    if (name == "promoted") return promoted(named("input"_name), named("other"_name));
    for (const auto& [parameter, value] : arguments_.values)
      if (parameter == name) return value.optional ? Value() : value;
    const DType dtype = dtype_named(name.text());
    return dtype == DType::Unknown ? Value() : Value::of(dtype);
  }

  static Value type_of(const Value& device) {
    const Name type = device.is(Kind::Device) ? device.device().type
                                              : Name(before_first(device.text().text(), ':'));
    return type.empty() ? Value() : Value::string(type);
  }

  static Value property(const Tensor* tensor, Name name) {
    if (!tensor || !tensor->is_certain()) return {};
    if (name == "dtype") return Value::of(tensor->dtype);
    if (name == "shape") return Value::of(Kind::Shape, tensor);
    if (name == "numel") return Value::integer(tensor->shape.elements());
    if (name == "dim")
      return tensor->shape.rank() ? Value::integer(tensor->shape.known()) : Value();
    if (name == "requires_grad") return Value::boolean(tensor->requires_grad);
    return name == "is_contiguous" && tensor->is_permuted ? Value::boolean(false) : Value();
  }

  // A lone number stands for one on each axis.
  Value item(const Value& owner, std::optional<double> position) const {
    if (!position || owner.is_number()) return position ? owner : Value();
    const auto index = static_cast<std::int64_t>(*position);
    if (const Tensor* tensor = owner.shape_of()) return Value::integer(tensor->shape[index]);
    const Items items = items_in(cx_, owner);
    const std::int64_t from_start = index < 0 ? index + std::ssize(items.certain) : index;
    return !items.open && 0 <= from_start && from_start < std::ssize(items.certain)
               ? items.certain[from_start]
               : Value();
  }

  // Whether an index picks elements by a tensor or a list, and so is no view.
  Value picks(const Value& index, bool by_mask) const {
    const auto is_advanced = [&](const Value& part) {
      const Tensor* tensor = part.tensor();
      if (!tensor) return !by_mask && part.object() && part.object()->is(Sort::List);
      return tensor->is_certain() &&
             (tensor->dtype == DType::Bool || (!by_mask && tensor->shape.known() > 0));
    };
    const bool does =
        index.tuple() ? any_of(items_in(cx_, index).certain, is_advanced) : is_advanced(index);
    return does ? Value::boolean(true) : Value();
  }

  Value applied(Name function, const Value& argument) const {
    const std::string_view text = argument.text().text();
    if (function == "uses")
      return Value::boolean(is_used_anywhere(cx_.project(), argument.text()) ||
                            is_stored_anywhere(cx_.project(), argument.text()));
    if (function == "ascending")
      return argument.is(Kind::String) ? Value::boolean(is_ascending(text)) : Value();
    if (function == "gathers" || function == "masks") return picks(argument, function == "masks");
    if (function == "is_tensor" || function == "is_device") {
      const bool is_one = function == "is_tensor"
                              ? argument.tensor() != nullptr
                              : argument.is_torch_device || argument.is(Kind::String);
      return argument.is_opaque() || (argument.is(Kind::Device) && !is_one)
                 ? Value()
                 : Value::boolean(is_one);
    }
    if (function == "upper") {
      std::string capitals(text);
      for (char& letter : capitals)
        letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
      return argument.is(Kind::String) ? Value::string(capitals) : Value();
    }
    const Items items = items_in(cx_, argument);
    if (function == "len") return items.open ? Value() : Value::integer(std::ssize(items.certain));
    std::optional<double> best;
    for (const Value& each : each_of(cx_, argument)) {
      const auto number = each.number();
      if (!number) return {};
      if (!best || (function == "max" ? *number > *best : *number < *best)) best = number;
    }
    return best ? Value::real(best) : Value();
  }

  static Value computed(Name op, const Value& left, const Value& right) {
    const auto one = left.number();
    const auto other = right.number();
    return one && other ? arithmetic(op, *one, *other) : Value();
  }

  Tri compared(const Node& node) const {
    const std::string_view op = node.name.text();
    const Value left = of(node[0]);
    Tri answer = Tri::No;
    if (op.starts_with("is")) {
      const bool is_unsure = left.is_opaque() || left.is(Kind::Library);
      answer = is_unsure && !left.is_absent() ? Tri::Unknown : tri(left.is_absent());
    } else if (op.ends_with("in")) {
      for (const Node& choice : node[1]) answer = either(answer, equal(left, of(choice)));
    } else if (op == "==" || op == "!=") {
      answer = equal(left, of(node[1]));
    } else {
      const auto one = left.number();
      const auto other = of(node[1]).number();
      if (!one || !other) return Tri::Unknown;
      return tri(*one == *other ? op.ends_with('=') : (*one < *other) == op.starts_with('<'));
    }
    return contains(op, "not") || op == "!=" ? opposite(answer) : answer;
  }

  const Bound& arguments_;
  const Context& cx_;
};

}  // namespace

Tri holds_for(const Node& condition, const Bound& arguments, const Context& cx) {
  return truth(Evaluator(arguments, cx).of(condition));
}

}  // namespace npulint
