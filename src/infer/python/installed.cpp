#include "infer/python/installed.h"

#include "base/text.h"
#include "infer/python/interpreter.h"
#include "knowledge/api.h"
#include "project/modules.h"

namespace npulint {

Value installed_definition(Machine& m, Name api) {
  const Name package = package_of(api);
  if (package == api || in_group("modelled", package) || in_group("without-networks", package) ||
      in_group("not-followed", package))
    return Value::unbound();
  const auto module = find_installed(m.project, package);
  if (!module) return Value::unbound();
  Value found = Value::of(&m.file_scope(Name(module->stem), module->file));
  for (const std::string_view part : split(api.text().substr(package.text().size() + 1), '.'))
    found = get_attribute(m, found, Name(part), kEmptyNode);
  const Object* object = (found.method() ? found.method()->function : found).object();
  return object && !object->is(Sort::Scope) ? found : Value::unbound();
}

}  // namespace npulint
