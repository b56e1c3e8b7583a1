#include "infer/python/recognition.h"

#include "base/text.h"
#include "infer/python/interpreter.h"
#include "infer/value/device.h"

namespace npulint {
namespace {

bool is_unknown_variable(const Machine& m, const Node& node) {
  return node.is(Syntax::Identifier) && (*m.frame->scope)[node.name].is(Kind::Unknown);
}

// `v` in `v`, `v.type` or `str(v)`.
const Node* subject_of(const Node& node) {
  if (node.is(Syntax::Attribute) && node.name == "type") return &node[0];
  return node.is(Syntax::Call) && node[0].name == "str" ? &node[1] : &node;
}

// Whoever asks whether `x.device.type` is "mps" or "npu" expects `x` on whatever card there is.
void recognise_tensor_on_card(Machine& m, const Node& test) {
  const auto names_card = [](const Node& each) {
    return each.is(Syntax::String) && is_one_of(each.name.text(), {"mps", "npu"});
  };
  const Node& tensor = test[0][0][0];
  if (test.is(Syntax::Compare) && test[0].name == "type" && test[0][0].name == "device" &&
      (names_card(test[1]) || any_of(test[1], names_card)) && is_unknown_variable(m, tensor) &&
      !m.started(Start::WithoutInputs))
    store_name(m, tensor.name,
               m.make.tensor(
                   {.device = Device::assumed(), .nature = Nature::Data, .scaled = Tri::Unknown}));
}

}  // namespace

void recognise_loader(Machine& m, const Node& source) {
  if (is_unknown_variable(m, source) && m.roles().of(source).has(Role::Loader))
    store_name(m, source.name, guessed_loader(m));
}

void recognise_device(Machine& m, const Node& test) {
  recognise_tensor_on_card(m, test);
  const bool is_affix = test.is(Syntax::Call) && test[0].name == "startswith";
  if ((!is_affix && !test.is(Syntax::Compare)) || !test[1].is(Syntax::String)) return;
  const Node& compared = is_affix ? test[0][0] : test[0];
  const Node& subject = *subject_of(compared);
  if (!is_unknown_variable(m, subject) || !parse_device(test[1].name.text())) return;
  const bool is_destination = m.roles().of(subject).has_any({Role::Device, Role::Destination});
  if (is_destination || &subject != &compared)
    store_name(m, subject.name, Value::of(is_destination ? Device::assumed() : Device::guessed()));
}

bool tests_device_variable(Machine& m, const Node& test) {
  bool found = false;
  walk(test, [&](const Node& part) {
    found = found || m.roles().of(part).has(Role::Device);
    // Whether one was chosen says nothing of which.
    return !found &&
           !(part.is(Syntax::Compare) && is_one_of(part[1].name.text(), {"None", "auto"}));
  });
  return found;
}

}  // namespace npulint
