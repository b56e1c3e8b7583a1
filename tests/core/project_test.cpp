#include <gtest/gtest.h>

#include "harness.h"
#include "syntax/import_scan.h"

namespace npulint::testing {
namespace {

std::vector<std::string> imports_in(std::string_view source) {
  std::vector<std::string> found;
  scan_imports(source, [&](std::string_view module, std::string_view member) {
    found.push_back(std::string(module) + ':' + std::string(member));
  });
  return found;
}

TEST(ImportScan, FindsEachForm) {
  using Names = std::vector<std::string>;
  EXPECT_EQ(imports_in("import a.b as c, d\n"), (Names{"a.b:", "d:"}));
  EXPECT_EQ(imports_in("from ..a import (\n  b as c,  # e\n  d,\n)\nf()\n"),
            (Names{"..a:b", "..a:d"}));
  EXPECT_EQ(imports_in("from a import (b,  # f()\n c)\n"), (Names{"a:b", "a:c"}));
  EXPECT_EQ(imports_in("from . import a; import b\n"), (Names{".:a", "b:"}));
  EXPECT_EQ(imports_in("try: from importlib \\\n import *\n"), (Names{"importlib:*"}));
  EXPECT_EQ(imports_in("\"\"\"\nimport a\n\"\"\"\n# import b\nx = ': import c'\n"), Names());
}

TEST(Project, ForgetsJustWhatAChangeTouches) {
  Files files{{"a.py", "import b\nb.f()\n"}, {"b.py", "def f(): pass\n"}, {"c.py", "x = 1\n"}};
  Project project = project_of(files);
  const auto importers = [&] {
    return std::vector(project.importers(1).begin(), project.importers(1).end());
  };
  const Footprint of_search = [&] {
    const Recorder recorder;
    EXPECT_EQ(importers(), std::vector<FileId>{0});
    return recorder.footprint();
  }();

  files["a.py"] += "b.f()\n";
  EXPECT_FALSE(of_search.is_touched_by(project.reread(0)));
  files["c.py"] = "import b\n";
  EXPECT_TRUE(of_search.is_touched_by(project.reread(2)));
  EXPECT_EQ(importers(), (std::vector<FileId>{0, 2}));
}

}  // namespace
}  // namespace npulint::testing
