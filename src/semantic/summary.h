#pragma once

// What one file declares and mentions: all that other files need to know without interpreting it.

#include <string>
#include <vector>

#include "syntax/tree.h"

namespace npulint {

struct Import {
  Name module;  // with the leading dots of a relative import
  Name member;  // of `from module import member`; `*` for all
  Name bound;   // the name that it gets here
};

// The uses of `self` in the methods of one class.
struct ClassSummary {
  const Node* node = nullptr;
  NameSet members;      // bound in the class body
  NameSet reads;        // self.name
  NameSet stores;       // self.name = ...
  NameSet late_stores;  // the same, outside `__init__`
  NameSet reflecting;   // the methods that reach attributes without naming them

  bool stores_unnamed = false;  // sets attributes whose names are computed
  bool hands_out_self = false;  // passes or returns `self`
  bool damaged = false;         // part of it could not be parsed
};

struct Summary {
  std::vector<Import> imports;                              // at any depth
  std::vector<ClassSummary> classes;                        // in the order of the text
  FlatMap<Name, std::vector<std::uint32_t>> classes_named;  // by index
  NameSet own_reads;                                        // what any of them reads on `self`

  // For each global, the top-level statements that bind or change it, by index.
  FlatMap<Name, std::vector<std::uint32_t>> binders;
  bool has_star_import = false;
  NameSet rebound;  // declared `global` in a function
  NameSet mutated;  // the receiver of `name[key] = ...`, `name.append(...)` or the like there

  NameSet loaded;               // identifiers that are read
  NameSet foreign_reads;        // attributes read on anything but `self` or an imported name
  NameSet foreign_stores;       // attributes stored on anything but `self`
  NameSet imported_reads;       // attributes read on an imported name
  NameSet quoted;               // words in short strings
  bool looks_up_names = false;  // such a word may be the name of an attribute that is fetched

  FlatMap<Name, Name> renamed;  // what each `import ... as` stands for
  FlatSet<const Node*> generators;

  // The node's name, with an import's `as` undone.
  Name original_name(const Node& node) const {
    const Name* original = node.is(Syntax::Identifier) ? renamed.find(node.name) : nullptr;
    return original ? *original : node.name;
  }
  const ClassSummary* find_class(const Node& node) const;
  // Whether any code here may refer to a function, class or method of that name.
  bool refers_to(Name name) const;
};

Summary summarise(const Tree& tree);
// For a file that could not be parsed: each of its words may be anything.
Summary summarise_words(std::string_view text);

// `a.b.c` for a chain of attributes on a name, or nothing.
std::string dotted_text(const Node& node);

// The name at the root of attributes, subscripts and calls; Empty if there is none.
const Node& root_name(const Node& node);

// The name that `import a.b` or `from a import b as c` binds.
Name bound_name(const Node& import, const Node& alias);

}  // namespace npulint
