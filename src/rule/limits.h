#pragma once

// What the rules that report a vendor's limits share.

#include "base/function_ref.h"
#include "knowledge/limits.h"
#include "rule/context.h"

namespace npulint {

// A limit that a call breaks.
struct Breach {
  const VendorLimit& limit;
  std::string operation;
  Site site;
  Device device;
  Claim claim;
};

// A row whose message is one of `dtype.` belongs to the rules of dtypes, and one that is slow to
// those of speed.
enum class LimitSubject : std::uint8_t { Call, DType, Speed };

using BreachUse = FunctionRef<void(const Breach&)>;
void for_each_breach(const LibraryCall& event, const Context& cx, BreachUse use,
                     LimitSubject subject = LimitSubject::Call);
// Of a layer, or of an operator such as `@`.
void for_each_breach(const Operation& operation, const Context& cx, BreachUse use,
                     LimitSubject subject = LimitSubject::Call);

// `message` serves unless the limit has its own.
void report_breach(const Breach& breach, Severity severity, std::string_view message, Context& cx);

}  // namespace npulint
