#pragma once

#include <vector>

#include "infer/value/cells.h"
#include "infer/value/value.h"
#include "knowledge/api.h"
#include "syntax/tree.h"

namespace npulint {

struct Entry;

// The calls that led somewhere, innermost first.
struct Caller {
  Place place;
  const Caller* outer = nullptr;
};

// A place, as reached in one run.
struct Site {
  Place place;
  const Caller* callers = nullptr;
  const Entry* entry = nullptr;

  bool operator==(const Site&) const = default;
};

enum class Sort : std::uint8_t {
  Scope,  // the variables of a module, function or class body
  Function,
  Class,
  Instance,  // of a project class, or a layer of torch.nn
  List,
  Dict,
  Super,
  Library,  // an instance of a modelled library class, named by `type`
};

struct ClassInfo {
  Values order;  // method resolution order: project classes, library ones and unknowns
  std::vector<Object*> methods;     // as written in its body, before any decorator
  const LayerApi* layer = nullptr;  // the first base from torch.nn
  std::uint64_t member_names = 0;   // a hash of those of its own cells
  bool is_module = false;
  bool is_cell = false;          // a module of MindSpore
  bool has_module_base = false;  // one that is known to derive from nn.Module

  bool is_dataset = false;
  bool is_dataclass = false;
  bool writes_init = false;  // this very class is declared a dataclass

  bool has_unknown_base = false;
};

// What has happened to an object on any path.
struct History {
  bool escaped = false;     // handed to unknown code
  bool registered = false;  // a module that another one holds
  bool applied = false;     // a module that was called
  bool frozen = false;      // some of its parameters were
  bool tampered = false;    // its weights were read or replaced
  bool walked = false;      // reached by `modules()` or `apply`, which are not followed
  bool hooked = false;
  bool in_float16 = false;    // a cell that casts its inputs
  bool partly_built = false;  // some of its construction was not followed
  bool stored = false;        // a module or a library's object that was assigned to an attribute
  bool idled = false;  // a function that took all its idle steps, and neither built nor ran a layer

  bool operator==(const History&) const = default;
};

struct Object {
  Sort sort = Sort::Scope;
  History history;
  bool is_lasting = false;  // a top level made it, so an import may come by it
  bool in_dead_code = false;
  bool is_finished = false;  // the run need not come back to this module or definition
  bool is_jitted = false;    // a Function that MindSpore compiles in any mode
  Cells cells;
  Site site;               // where it was made
  std::uint32_t born = 0;  // by the heap's clock
  std::uint32_t serial = 0;
  Symbol identity = 0;  // of an Instance or a Library object

  const Node* node = nullptr;       // of a Function or Class
  Object* parent = nullptr;         // the enclosing scope; the class of an Instance
  Object* owner = nullptr;          // the class in whose body a Function stands
  Name type;                        // of a Library object; the stem of a module's Scope
  ClassInfo* info = nullptr;        // of a Class or Instance
  const LayerApi* layer = nullptr;  // of an Instance that is or derives from a library layer
  Site made_in_forward;             // the call in a running `forward` that built this module

  // Unbound if there is no such cell.
  Value operator[](Name name) const {
    const Cell* cell = cells.find(name);
    return cell ? cell->value : Value::unbound();
  }
  Value operator[](std::string_view name) const { return (*this)[Name(name)]; }

  bool is(Sort other) const { return sort == other; }
  bool is_library(std::string_view name) const { return sort == Sort::Library && type == name; }
  bool is_module() const { return sort == Sort::Instance && (layer || (info && info->is_module)); }
  bool is_cell() const { return info ? info->is_cell : layer && layer->is_cell; }
  bool is_definition() const { return sort == Sort::Class || sort == Sort::Function; }
  // A model of a library that is known by the facts of data/networks alone, or a part of one.
  bool is_network() const { return layer && layer->traits->has("network"); }
  bool is_file() const { return sort == Sort::Scope && !site.entry && !parent; }
  // The method that a call of this module, or of this class's instances, runs.
  Name forward() const { return is_cell() ? "construct"_name : "forward"_name; }
  // The place of its name, by which files speak of a Function or Class.
  Place definition() const { return {site.place.file, node->name_span()}; }
};

// The `type` of an Instance that is a member of an Enum.
inline const Name kEnumMember{"<enum member>"};

// The `type` of a Dict that comes from a configuration file.
inline const Name kConfiguration{"<configuration>"};

// Cells that the program cannot name.
inline const Name kItems{"<items>"};  // of a container: a Tuple, of key and value pairs in a dict
inline const Name kWeights{"<weights>"};  // of a module: a Tensor that stands for its parameters
inline const Name kBuffers{"<buffers>"};  // of a module: a Tuple of the names registered as such
inline const Name kUnnamed{"<unnamed children>"};  // of a module: a Tuple
inline const Name kTrainable{"<trainable>"};  // of a layer: whether it has parameters of its own
// Of the process: an unknown that is new whenever a module changes that unknown code has had
// before. Of a module: what that was when it last escaped, with all that it holds.
inline const Name kEscapedState{"<escaped state>"};
inline const Name kDecorated{"<decorated>"};      // of a function: itself under a mode's decorator
inline const Name kInitialised{"<initialised>"};  // of a module: nn.Module.__init__ has run

}  // namespace npulint
