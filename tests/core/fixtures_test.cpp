#include <gtest/gtest.h>

#include "base/algorithm.h"
#include "base/text.h"
#include "engine/inspect.h"
#include "engine/parsed.h"
#include "harness.h"
#include "rule/rule.h"

namespace npulint::testing {
namespace {

class Fixture : public ::testing::TestWithParam<std::string> {};

TEST_P(Fixture, HasJustTheMarkedFindings) {
  const Files files = read_fixture(GetParam());
  ASSERT_FALSE(files.empty());
  EXPECT_EQ(lint(files), expected_in(files));
}

TEST_P(Fixture, IsWordedInFullAndAsItsCaretsSay) {
  const Files files = read_fixture(GetParam());
  const std::vector<Underline> found = underlines_of(files);
  std::string listed;
  for (const Underline& each : found) listed += "\n  " + each.place + ' ' + each.words;
  for (const Underline& expected : carets_in(files)) {
    const auto meets = [&](const Underline& each) {
      return each.place == expected.place && contains(each.words, expected.words);
    };
    EXPECT_TRUE(any_of(found, meets))
        << expected.place << ' ' << expected.words << "\nis not among" << listed;
  }
}

TEST_P(Fixture, DoesNotDependOnThreadsOrOnWhichFilesAreNamed) {
  const Files files = read_fixture(GetParam());
  const Marks whole = lint(files);
  EXPECT_EQ(lint(files, {.jobs = 4}), whole);
  for (const auto& file : files) {
    const auto is_elsewhere = [&](const std::string& mark) {
      return !mark.starts_with(file.first + ':');
    };
    Marks alone = lint(files, {.named = {file.first}});
    // Naming a file also shows what it causes in its importers, but nothing new.
    EXPECT_TRUE(all_of(alone, [&](const std::string& mark) { return whole.contains(mark); }))
        << file.first;
    Marks among = whole;
    std::erase_if(alone, is_elsewhere);
    std::erase_if(among, is_elsewhere);
    EXPECT_EQ(alone, among) << file.first;
  }
}

TEST_P(Fixture, IsTheSameWithAndWithoutSummaries) {
  const Files files = read_fixture(GetParam());
  EXPECT_EQ(lint_in_full(files, {.summarising = Summarising::Always}),
            lint_in_full(files, {.summarising = Summarising::Never}));
}

bool are_same(const Node& left, const Node& right) {
  return left.kind == right.kind && left.passing() == right.passing() && left.span == right.span &&
         left.name == right.name &&
         std::equal(left.begin(), left.end(), right.begin(), right.end(), are_same);
}

TEST_P(Fixture, HasTheSameTreesFromTheCache) {
  const Files files = read_fixture(GetParam());
  const Project project = project_of(files);
  const auto beside_nodes = [](const Tree& tree) {
    std::vector<std::pair<Span, std::string_view>> errors;
    for (const auto& [span, message] : tree.errors) errors.emplace_back(span, message);
    return std::tuple(tree.comments, errors, tree.unchecked, tree.misindented, tree.skipped);
  };
  for (FileId file = 0; file < project.size(); ++file) {
    const Tree kept = unpack_tree(pack_parsed(project, file));
    EXPECT_TRUE(are_same(kept.root, project.tree(file).root)) << project.path(file);
    EXPECT_TRUE(beside_nodes(kept) == beside_nodes(project.tree(file))) << project.path(file);
  }
}

TEST_P(Fixture, ShowsAnEditorOnlyItsOwnNames) {
  const Files files = read_fixture(GetParam());
  const Project project = project_of(files);
  const Runs runs(project, {});
  for (FileId file = 0; file < project.size(); ++file) {
    if (project.is_native(file)) continue;
    for (const Insight& insight : inspect(runs, file)) EXPECT_EQ(insight.place.file, file);
  }
}

INSTANTIATE_TEST_SUITE_P(All, Fixture, ::testing::ValuesIn(fixture_names()),
                         [](const auto& each) { return test_name(each.param); });

TEST(Carets, StandInTheFixturesOfEachFamily) {
  for (const std::string_view family : Rule::kFamilies) {
    const auto has_carets = [&](const std::string& name) {
      return before_first(name, '/') == family && !carets_in(read_fixture(name)).empty();
    };
    EXPECT_TRUE(any_of(fixture_names(), has_carets)) << family;
  }
}

TEST(Carets, AreAboutTheCodeAboveThem) {
  const Files files = {{"a.py",
                        "if x:\n"
                        "    f(y, g(\n"
                        "    # ^ one\n"
                        "    # <^^^^^ two words\n"
                        "    #    ^^>\n"
                        "    ^ z))\n"}};
  std::vector<std::string> read;
  for (const Underline& each : carets_in(files)) read.push_back(each.place + ' ' + each.words);
  EXPECT_EQ(read,
            (std::vector<std::string>{"a.py:2:7-7 one", "a.py:2:5-12 two words", "a.py:2:10- "}));
}

}  // namespace
}  // namespace npulint::testing
