#include "infer/replay.h"

#include "base/scoped.h"
#include "base/text.h"
#include "infer/python/interpreter.h"
#include "infer/python/probes.h"
#include "infer/state/settings.h"
#include "infer/value/device.h"
#include "knowledge/support.h"
#include "project/passages.h"

namespace npulint {
namespace {

constexpr std::string_view kMethods = "torch.Tensor.";

// Python starts a method call of several lines at the method's name.
Place whole_call(const Project& project, Place place) {
  const std::vector<const Node*> around = path_to(project, place);
  return !around.empty() && around.back()->is(Syntax::Call) ? Place{place.file, around.back()->span}
                                                            : place;
}

Site site_of(Machine& m, std::span<const Place> way) {
  const Caller* callers = nullptr;
  for (std::size_t index = way.size() - 1; index > 0; --index)
    callers = m.make.arena.keep(Caller{whole_call(m.project, way[index]), callers});
  return {whole_call(m.project, way[0]), callers, m.entry};
}

bool is_probed(const Project& project, Place place) {
  return any_of(path_to(project, place), [&](const Node* node) {
    return node->is(Syntax::Try) && (*node)[0].span.contains(place.span) && probes(*node);
  });
}

// In `x.to(device).float()`, the move.
Place move_before(const Project& project, Place call) {
  const Node& receiver = node_at(project, call)[0][0];
  const bool is_move =
      receiver.is(Syntax::Call) && is_one_of(receiver[0].name.text(), {"to", "npu", "cuda"});
  return is_move ? Place{call.file, receiver.span} : Place();
}

DType dtype_of(std::string_view name) { return dtype_named(after_last(name, '.')); }

Value tensor_of(Machine& m, const Witnessed& seen, Place call) {
  std::vector<Size> sizes;
  sizes.reserve(seen.items.size());
  for (const Witnessed& size : seen.items) sizes.emplace_back(size.integer);
  const Device device = parse_device(seen.text).value_or(Device());
  return m.make.tensor({.device = device,
                        .dtype = dtype_of(seen.dtype),
                        .shape = sizes.size() <= Shape::kLongest ? Shape(sizes) : Shape(),
                        .device_origin = device.on_npu() ? move_before(m.project, call) : call,
                        .requires_grad = tri(seen.requires_grad),
                        .is_permuted = seen.is_permuted},
                       seen.sort == Witnessed::Sort::Array ? Kind::Array : Kind::Tensor);
}

Value value_of(Machine& m, const Witnessed& seen, Place call) {
  using enum Witnessed::Sort;
  switch (seen.sort) {
    case Unknown: return {};
    case None: return Value::none();
    case Ellipsis: return Value::ellipsis();
    case Bool: return Value::boolean(seen.integer != 0);
    case Int: return Value::integer(seen.integer);
    case Float: return Value::real(seen.real);
    case Text: return Value::string(seen.text);
    case Name:
      return dtype_of(seen.text) == DType::Unknown ? Value::library(npulint::Name(seen.text))
                                                   : Value::of(dtype_of(seen.text));
    case Device: {
      Value device = Value::of(parse_device(seen.text).value_or(npulint::Device()));
      device.is_torch_device = true;
      return device;
    }
    case Tensor:
    case Array: return tensor_of(m, seen, call);
    case Tuple:
    case More:
    case Slice: break;
  }
  Items items;
  for (const Witnessed& item : seen.items) items.add(value_of(m, item, call));
  if (seen.sort == More) items.add_possible({});
  return m.make.tuple(items, seen.sort == Slice ? Kind::Slice : Kind::Tuple);
}

Value call_again(Machine& m, const Record& record, const Site& site) {
  const bool is_method = record.api.starts_with(kMethods) && !record.arguments.empty();
  const std::string_view api = record.api;
  Call made{.api = canonical_name(Name(is_method ? api.substr(api.find('.') + 1) : api)),
            .receiver = is_method ? value_of(m, record.arguments[0], site.place) : Value::unbound(),
            .site = site};
  for (const Witnessed& each : std::span(record.arguments).subspan(is_method ? 1 : 0))
    made.arguments.positional.push_back(value_of(m, each, site.place));
  for (const auto& [name, each] : record.keywords)
    made.arguments.keywords.push_back({Name(name), value_of(m, each, site.place)});
  if (made.api == "Tensor.__getitem__")
    return apply_named(m, "Tensor.index", made.arguments.after(made.receiver), site);
  return call_library(m, made);
}

// What the tables say of a call beats what the pretend device made of it, which torch_npu may
// take apart otherwise. They leave open only whether it reaches an operator that it sometimes does.
bool tells_more_than_its_call(Machine& m, const Record& record) {
  const std::string_view inside = record.inside;
  if (inside.empty()) return true;
  if (!inside.starts_with("torch.") || inside.starts_with("torch.npu.") || inside.ends_with("__"))
    return false;
  const Name api = canonical_name(Name(inside));
  const Passage& forward = m.support(api).forward;
  if (!is_traced(api)) return !forward.refused && !forward.fallback;
  return forward.sometimes && !forward.refused && !forward.fallback &&
         before_first(forward.culprit, '.') == split(record.api, '.')[3];
}

void enter_modes(Machine& m, const Record& record, const Site& site) {
  const bool is_tried =
      any_of(record.way, [&](Place place) { return is_probed(m.project, place); });
  m.now = {.callers = site.callers,
           .doubts = Doubts().with(Doubt::Probed, is_tried),
           .starts = Start::AtTopLevel,
           .grad = tri(record.grad),
           .autocast = {tri(!record.autocast.empty()), dtype_of(record.autocast)}};
  m.alive = true;
  m.shim = record.shim;
  if (record.jit_compile) m.store(m.process, kJitCompile, Value::boolean(*record.jit_compile));
  m.store(m.process, kCompatibleKernels, Value::boolean(record.compatible));
}

void differentiate(Machine& m, const Record& record, const Site& site) {
  m.now.quiet = true;
  Value result = call_again(m, record, site);
  m.now.quiet = false;
  if (result.tuple() && !result.tuple()->items.empty()) result = result.tuple()->items[0];
  const Site backward = site_of(m, record.backward);
  m.now.callers = backward.callers;
  if (result.tensor())
    call_library(m, {.api = "Tensor.backward"_name, .receiver = result, .site = backward});
}

}  // namespace

void replay(Machine& m, const Record& record) {
  Frame top{.scope = &module_scope(m, m.checked), .file = m.checked};
  const Scoped in_file(m.frame, &top);
  if (m.is_importing()) m.entry = &m.entries.emplace_back(Entry{.number = 1});
  const Site site = site_of(m, record.way);
  enter_modes(m, record, site);
  if (record.sort == Record::Sort::Name) {
    m.emit(LibraryName{site, canonical_name(Name(record.api))});
  } else if (record.sort == Record::Sort::Operator) {
    const Value input = m.make.tensor({.device = Device::npu(), .requires_grad = Tri::No});
    if (tells_more_than_its_call(m, record))
      call_library(m, {Name(record.api), Value::unbound(), {{input}}, site});
  } else if (record.backward.empty()) {
    call_again(m, record, site);
  } else {
    differentiate(m, record, site);
  }
}

}  // namespace npulint
