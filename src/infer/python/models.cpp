#include "infer/python/models.h"

#include "base/text.h"
#include "knowledge/api.h"

namespace npulint {
namespace {

FlatMap<Name, Model>& registry() {
  static FlatMap<Name, Model> models;
  return models;
}

}  // namespace

Models::Models(std::initializer_list<std::pair<std::string_view, Model>> models) {
  for (const auto& [names, model] : models) {
    for (const std::string_view name : words(names)) registry().insert(Name(name), model);
  }
}

Model find_model(Name api) {
  const Model* found = registry().find(api);
  return found ? *found : nullptr;
}

bool is_library_method(Name api) {
  return is_one_of(package_of(api).text(), {"Module", "Layer", "Dataclass", "Unknown"});
}

Object& make_library_object(Machine& m, std::string_view type, const Site& site) {
  Object& object = m.heap.make(Sort::Library, site);
  object.type = Name(type);
  return object;
}

}  // namespace npulint
