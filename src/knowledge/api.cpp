#include "knowledge/api.h"

#include <deque>
#include <map>
#include <memory>

#include "base/text.h"
#include "knowledge/table.h"

namespace npulint {
namespace {

std::string prefix_of(std::string_view owner) {
  if (owner == "F") return "torch.nn.functional.";
  if (owner == "Tensor" || owner == "torch") return std::string(owner) + '.';
  return "torch." + std::string(owner) + '.';
}

struct Apis {
  Apis() {
    for (const Row& row : read_table("data/operations.txt", 6)) add_operations(row);
    for (const Row& row : read_table("data/layers.txt", 4)) add_layers(row, false);
    for (const Row& row : read_table("data/cells.txt", 4)) add_layers(row, true);
  }

  void add_operations(const Row& row) {
    const Signature& signature = signatures.emplace_back(parse_signature(row[2]));
    const Traits& row_traits = traits.emplace_back(Traits{words(row[5])});
    for (const std::string_view name : words(row[0])) {
      OperationApi api{Name(name), &signature, row[3], row[4], &row_traits};
      by_operation.insert(name, api);
      for (const std::string_view owner : words(row[1])) {
        const std::string path = prefix_of(owner).append(name);
        api.in_place = false;
        api.path = public_name(Name(path));
        operations.insert(Name(path), api);
        api.in_place = true;
        api.path = public_name(Name(path + '_'));
        if (row_traits.has("in-place")) operations.insert(Name(path + '_'), api);
      }
    }
  }

  void add_layers(const Row& row, bool are_cells) {
    const Signature& signature = signatures.emplace_back(parse_signature(row[1]));
    const Traits& row_traits = traits.emplace_back(Traits{words(row[3])});
    const std::vector<std::string_view> names = words(row[0]);
    const std::vector<std::string_view> applied = words(row[2]);
    for (std::size_t index = 0; index < names.size(); ++index) {
      const OperationApi* operation =
          applied.empty() ? nullptr : &by_operation.at(applied[applied.size() == 1 ? 0 : index]);
      const Name path(std::string(are_cells ? "mindspore.nn." : "torch.nn.").append(names[index]));
      layers.insert(
          path, LayerApi{Name(names[index]), &signature, operation, &row_traits, path, are_cells});
    }
  }

  std::deque<Signature> signatures;
  std::deque<Traits> traits;
  FlatMap<std::string_view, OperationApi> by_operation;
  FlatMap<Name, OperationApi> operations;
  FlatMap<Name, LayerApi> layers;
};

struct Groups {
  Groups() {
    for (const Row& row : read_table("data/groups.txt", 2)) {
      for (const std::string_view name : words(row[1])) {
        members[row[0]].push_back(name);
        const bool is_package = name.ends_with(".*");
        if (is_package) packages.emplace_back(name.substr(0, name.size() - 1), row[0]);
        by_member[is_package ? before_last(name, '.') : name].push_back(row[0]);
      }
    }
  }

  std::vector<std::string_view> of(std::string_view name) const {
    std::vector<std::string_view> found;
    if (const auto* listing = by_member.find(name)) found = *listing;
    for (const auto& [package, group] : packages)
      if (name.starts_with(package)) found.push_back(group);
    return found;
  }

  FlatMap<std::string_view, std::vector<std::string_view>> members;
  FlatMap<std::string_view, std::vector<std::string_view>> by_member;
  std::vector<std::pair<std::string_view, std::string_view>> packages;
};

const Groups& groups() {
  static const Groups all;
  return all;
}

Name without_alias(Name api) {
  static const auto aliases = [] {
    FlatMap<Name, Name> all;
    for (const Row& row : read_table("data/aliases.txt", 2)) {
      for (const std::string_view alias : words(row[1])) all.insert(Name(alias), Name(row[0]));
    }
    return all;
  }();
  const Name* known = aliases.find(api);
  return known ? *known : api;
}

const Apis& apis() {
  static const Apis all;
  return all;
}

}  // namespace

Signature parse_signature(std::string_view text) {
  Signature signature;
  for (std::string_view piece : split(text, ',')) {
    if (piece.empty()) continue;
    const bool variadic = piece.starts_with('*');
    if (variadic) piece.remove_prefix(1);
    const std::string_view fallback = contains(piece, "=") ? after_last(piece, '=') : "";
    signature.push_back({Name(before_first(piece, '=')), fallback, variadic});
  }
  return signature;
}

std::string_view Traits::value(std::string_view key) const {
  for (const std::string_view trait : all) {
    if (trait.size() > key.size() && trait[key.size()] == '=' && trait.starts_with(key))
      return trait.substr(key.size() + 1);
  }
  return {};
}

const Described& describe_name(Name api) {
  std::unique_ptr<const Described> made(
      new Described{apis().operations.find(api), apis().layers.find(api), without_alias(api),
                    Name(before_first(api.text(), '.')), groups().of(api.text())});
  const Described* first = nullptr;
  return api.described().compare_exchange_strong(first, made.get()) ? *made.release() : *first;
}

OperationApi unmodelled_operation(Name api, bool is_factory) {
  OperationApi operation = apis().by_operation.at(is_factory ? "any_factory" : "any_operation");
  operation.path = public_name(api);
  operation.name = operation.path;
  return operation;
}

Name public_name(Name api) {
  if (api.text().starts_with("Tensor.")) return dotted("torch"_name, api);
  return api.text().starts_with("Module.") ? dotted("torch.nn"_name, api) : api;
}

const std::vector<std::string_view>& members_of(std::string_view group) {
  return groups().members.at(group);
}

}  // namespace npulint
