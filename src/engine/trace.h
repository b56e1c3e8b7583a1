#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "knowledge/dtype.h"
#include "project/project.h"

namespace npulint {

struct LayerOutput {
  std::string layer;  // as `named_modules` would call it
  std::string shape;
  DType dtype;
};

// What the analysis claims of each layer's output, as the file's top level calls its global
// `model`. This is for holding the analysis against real PyTorch.
std::vector<LayerOutput> trace_model(const Project& project, FileId file);

// Whether the analysis works out the shape that the function, method or layer gives.
bool is_followed(std::string_view api);

}  // namespace npulint
