#include "base/scoped.h"
#include "base/text.h"
#include "infer/python/installed.h"
#include "infer/python/interpreter.h"
#include "infer/python/libraries.h"
#include "infer/python/models.h"
#include "infer/python/testing.h"
#include "semantic/frameworks.h"

namespace npulint {
namespace {

constexpr std::size_t kLongestOrder = 64;

// Depth first, keeping a shared base's last place: Python's order for all but contrived cases.
void add_base(ClassInfo& info, const Value& base) {
  const Object* type = base.object();
  if (type && type->is(Sort::Class)) {
    for (const Value& ancestor : type->info->order) {
      info.order.erase_if([&](const Value& seen) { return seen.same_as(ancestor); });
      if (info.order.size() < kLongestOrder) info.order.push_back(ancestor);
    }
  } else if (!in_group("inert-base", base.api())) {
    const Value entry =
        base.is(Kind::Library) && info.order.size() < kLongestOrder ? base : Value();
    info.order.erase_if([&](const Value& seen) { return seen.same_as(entry); });
    info.order.push_back(entry);
  }
}

bool is_module_base(Name api) {
  return in_group("module-base", api) ||
         (api.text().starts_with("transformers.") && api.text().ends_with("PreTrainedModel"));
}

// Its name stays among the bases too, as an unknown one: no search of the project sees its code.
Value installed_module_class(Machine& m, Name api) {
  const Value found = api.empty() || is_module_base(api) ? Value() : installed_definition(m, api);
  const Object* type = found.object();
  return type && type->is(Sort::Class) && type->info->is_module ? found : Value();
}

void classify(Machine& m, ClassInfo& info) {
  for (const Value& entry : info.order) {
    if (const Object* type = entry.object()) {
      info.is_dataclass = info.is_dataclass || (type->info != &info && type->info->is_dataclass);
      continue;
    }
    const LayerApi* layer = find_layer(entry.api());
    if (!info.layer) info.layer = layer;
    const bool is_record = entry.api() == "typing.NamedTuple";
    info.is_dataclass = info.is_dataclass || is_record;
    info.writes_init = info.writes_init || is_record;
    info.has_module_base = info.has_module_base || layer || is_module_base(entry.api());
    info.is_cell = info.is_cell || (layer && layer->is_cell);
    info.is_module = info.has_module_base;
    info.is_dataset = info.is_dataset || in_group("dataset-base", entry.api());
    info.has_unknown_base = info.has_unknown_base || !layer;
  }
  const bool constructs = find_member(m, info, "construct"_name).object() != nullptr;
  if (info.has_unknown_base && constructs && is_written_for_mindspore(m.summary()))
    info.is_module = info.is_cell = true;
  // In a file that uses torch, an unknown base under a `forward` method is a module.
  const Object* forward = find_member(m, info, "forward"_name).object();
  if (info.has_unknown_base && forward && forward->is(Sort::Function)) {
    info.is_module = info.is_module || imports_package(m.summary(), "torch");
  }
}

// Each member of an Enum is an object of its own, so that tests on it can be decided.
void make_members(Machine& m, Object& type) {
  constexpr std::size_t kMostMembers = 1000;
  if (type.cells.size() > kMostMembers || !any_of(type.info->order, [](const Value& base) {
        return in_group("enum-base", base.api());
      }))
    return;
  std::vector<Cell> constants;
  for (const Cell& cell : type.cells.copy()) {
    if (cell.value.object() || cell.name.text().starts_with('_')) continue;
    const auto twin = std::find_if(constants.begin(), constants.end(), [&](const Cell& earlier) {
      return cell.value.is_constant() && earlier.value.same_as(cell.value);
    });
    if (twin != constants.end()) {
      m.store(type, cell.name, type[twin->name]);
      continue;
    }
    Object& member = m.heap.make(Sort::Instance, type.site);
    member.type = kEnumMember;
    m.store(member, "name"_name, Value::string(cell.name));
    m.store(member, "value"_name, cell.value);
    m.store(type, cell.name, Value::of(&member));
    constants.push_back(cell);
  }
}

// The `__init__` that @dataclass writes.
Value assign_fields(Machine& m, const Call& made) {
  if (!made.receiver.object()) return call_unknown(m, made);
  Object& instance = *made.receiver.object();
  NameSet fields;
  const std::span<const Value> order = instance.info->order;
  for (auto entry = order.rbegin(); entry != order.rend(); ++entry) {
    if (!entry->object()) continue;
    for (const Node& statement : entry->object()->node->body()) {
      const bool is_shared = statement[1].name == "ClassVar" || statement[1][0].name == "ClassVar";
      if (statement.is(Syntax::Annotated) && !is_shared) fields.insert(statement[0].name);
    }
  }
  // An unknown base may have fields of its own, which come first.
  const bool by_position = !instance.info->has_unknown_base || made.arguments.positional.empty() ||
                           instance.info->order.back().api() == "typing.NamedTuple";
  m.other_work += fields.size();
  for (std::size_t index = 0; const Name field : fields) {
    Value value = by_position ? made.arguments.get(index++, field.text()) : Value();
    if (value.is(Kind::Unbound)) value = find_member(m, *instance.info, field);
    m.store(instance, field, value.is(Kind::Unbound) ? Value() : value);
  }
  // The fields of a library's dataclass are that library's to judge.
  for (const Value& base : order)
    if (base.is(Kind::Library))
      m.emit(LibraryCall{{base.api(), {}, made.arguments, made.site}, false});
  call_special(m, Value::of(&instance), "__post_init__", {.site = made.site});
  return Value::none();
}

const Models kModels{{"Dataclass.__init__", assign_fields}};

}  // namespace

Value define_class(Machine& m, const Node& node) {
  m.forgo_summaries();
  Object& type = m.heap.make(Sort::Class, m.site(node));
  ClassInfo& info = m.classes.emplace_back();
  type.node = &node;
  type.info = &info;
  type.parent = m.frame->scope;
  type.in_dead_code = m.now.world == World::CudaOnly || is_skipped_without_cuda(m, node);
  info.order.push_back(Value::of(&type));
  for (const Node& base : node.bases()) {
    if (!base.is(Syntax::Keyword)) {
      const Value value = evaluate(m, base);
      if (const Value source = installed_module_class(m, value.api()); source.object())
        add_base(info, source);
      // A test is skipped along with its base.
      if (value.object() && value.object()->in_dead_code) type.in_dead_code = true;
      add_base(info, value);
    } else if (m.summary().original_name(base[0]) != "ABCMeta") {
      add_base(info, {});  // a metaclass may do anything
    }
  }
  {
    const Scoped inside(m.frame->scope, &type);
    execute(m, node.body());
  }
  m.alive = true;
  classify(m, info);
  make_members(m, type);

  // A class decorator nearly always registers or annotates the class, and returns it.
  for (const Node& decorator : node.decorators()) {
    const Name api = evaluate(m, decorator.is(Syntax::Call) ? decorator[0] : decorator).api();
    if (api == "dataclasses.dataclass") {
      info.is_dataclass = info.writes_init = true;
    } else if (!in_group("transparent", api)) {
      if (!api.empty() && m.is_reporting()) evaluate(m, decorator);
      m.mark({Mark::Kind::Lost, type.definition()});
    }
  }
  return Value::of(&type);
}

Value find_member(Machine& m, const ClassInfo& info, Name name, const Object* after) {
  const Lookup lookup{info.order[0].object(), name, after};
  for (const Value& entry : info.order) {
    if (after) {
      if (entry.object() == after) after = nullptr;
      continue;
    }
    Value member = Value::unbound();
    if (entry.object()) {
      if (entry.object()->cells.find(name)) {
        m.note(lookup);
        member = m.load(*entry.object(), name);
      }
      if (member.is(Kind::Unbound) && name == "__init__" && entry.object()->info->writes_init)
        member = Value::library("Dataclass.__init__"_name);
    } else if (const LayerApi* layer = find_layer(entry.api())) {
      member = layer_member(*layer, name);
    } else if (name == "__init__") {
      member = Value::library("Unknown.__init__"_name);
    }
    if (!member.is(Kind::Unbound)) return member;
  }
  return Value::unbound();
}

std::optional<Value> call_special(Machine& m, const Value& self, std::string_view name, Call made) {
  const Object* instance = self.object();
  if (!instance || !instance->is(Sort::Instance) || !instance->info) return std::nullopt;
  const Value member = find_member(m, *instance->info, Name(name));
  if (member.is(Kind::Unbound) || member.is(Kind::Library)) return std::nullopt;
  made.arguments = made.arguments.after(self);
  return call(m, member, made);
}

Value construct(Machine& m, Object& type, const Call& made) {
  ClassInfo& info = *type.info;
  if (!find_member(m, info, "__new__"_name).is(Kind::Unbound) && m.current_entry().type != &type) {
    m.mark({Mark::Kind::Lost, type.definition()});
    return call_unknown(m, made);
  }
  if (m.now.world == World::CudaOnly) {
    m.mark({Mark::Kind::Dead, {}, type.node->name});
  } else {
    m.mark({Mark::Kind::Entered, type.definition()});
  }
  Object& instance = m.heap.make(Sort::Instance, made.site);
  instance.parent = &type;
  instance.info = &info;
  const Value self = Value::of(&instance);
  const Scoped framework(m.now.mindspore, info.is_module ? info.is_cell : m.now.mindspore);
  const Scoped in_python(m.now.compiled, false);
  if (info.is_module) begin_module(m, instance);

  const Value init = find_member(m, info, "__init__"_name);
  if (!init.is(Kind::Unbound)) {
    const std::size_t lost = m.unfollowed;
    call(m, m.make.method(self, init), made);
    instance.history.partly_built = m.unfollowed != lost || init.is(Kind::Unknown);
  }
  return self;
}

}  // namespace npulint
