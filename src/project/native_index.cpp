#include "project/native_index.h"

#include "base/algorithm.h"
#include "base/text.h"
#include "project/project.h"
#include "syntax/parse.h"

namespace npulint {
namespace {

Span whole(std::string_view source) {
  return {0, static_cast<std::uint32_t>(source.size() > kLargestFile ? 0 : source.size())};
}

}  // namespace

NativeIndex index_native_files(const Project& project) {
  NativeIndex index;
  for (const FileId file : project.native_files()) {
    const std::string_view source = project.text(file);
    const Inventory inventory = take_inventory(source, whole(source));
    for (const NativeFunction& function : inventory.functions)
      add_once(index.defining[function.name], file);
    for (const Registration& each : inventory.registrations)
      index.registrations[each.stub].emplace_back(file, each);
    if (!inventory.exports.empty() || contains(source, "PYBIND11_MODULE"))
      index.exporting.push_back(file);
  }
  return index;
}

Tree native_tree(std::string_view source) {
  constexpr std::size_t kMostFunctions = 20'000;
  constexpr std::size_t kMostExports = 3000;
  if (source.size() > kLargestFile) return {.skipped = "skipped.too-large"};
  const Inventory inventory = take_inventory(source, whole(source));
  if (inventory.functions.size() > kMostFunctions || inventory.exports.size() > kMostExports)
    return {.skipped = "skipped.too-many-definitions"};
  return {.comments = tokenise(source, whole(source)).comments};
}

bool is_worth_scanning(const Inventory& inventory) {
  const auto is_of_torch = [](std::string_view header) {
    return contains(header, "torch") || contains(header, "ATen") || contains(header, "cuda") ||
           header.ends_with(".cuh");
  };
  return !inventory.exports.empty() || any_of(inventory.includes, is_of_torch) ||
         any_of(inventory.functions, [](const NativeFunction& function) {
           return function.is_kernel || !function.libraries.empty() ||
                  includes(function.references, "__global__"_name);
         });
}

void note_included_files(const Project& project, FileId file) {
  std::vector<FileId> reached{file};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const std::string_view source = project.text(reached[next]);
    for (const std::string_view header : tokenise(source, whole(source)).includes) {
      for (const FileId other : project.native_files()) {
        if (after_last(project.path(other), '/') == after_last(header, '/'))
          add_once(reached, other);
      }
    }
  }
}

}  // namespace npulint
