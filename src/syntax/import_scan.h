#pragma once

#include <optional>
#include <string_view>

#include "base/function_ref.h"

namespace npulint {

// `module` has the leading dots of a relative import. `member` is empty for a plain `import`.
using ImportUse = FunctionRef<void(std::string_view module, std::string_view member)>;

// Finds a file's imports, at any depth, for a small part of the cost of parsing it.
void scan_imports(std::string_view source, ImportUse use);

// The statement that sets `__all__`, if that is one plain list.
std::optional<std::string_view> plain_export_list(std::string_view source);

}  // namespace npulint
