#pragma once

#include <string>
#include <string_view>

#include "base/text.h"

namespace npulint {

// The code without what a formatter may change: spaces, wrapping, and the kind of quotes.
inline std::string squeezed(std::string_view code) {
  std::string kept;
  for (const char byte : code) {
    if (byte == ')' && kept.ends_with(',')) kept.pop_back();
    if (static_cast<unsigned char>(byte) > ' ' && byte != '\\') kept += byte == '\'' ? '"' : byte;
  }
  return kept;
}

// Whether the code holds the piece, however either is formatted.
inline bool spells(std::string_view code, std::string_view piece) {
  return contains(squeezed(code), squeezed(piece));
}

}  // namespace npulint
