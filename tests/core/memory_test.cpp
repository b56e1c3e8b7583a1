// What a run frees and shares as it goes.

#include <gtest/gtest.h>

#include "harness.h"
#include "infer/run.h"

namespace npulint::testing {
namespace {

// The `#` stands for a number.
std::string numbered(std::string_view text, int times) {
  std::string all;
  for (int number = 0; number < times; ++number) {
    for (const char letter : text)
      all += letter == '#' ? std::to_string(number) : std::string{letter};
  }
  return all;
}

std::size_t layers_left_by(const Files& files) {
  const Project project = project_of(files);
  Machine m(project, project.find("main.py"), [](Event) {});
  EXPECT_TRUE(run_file(m));
  return std::count_if(m.heap.objects().begin(), m.heap.objects().end(),
                       [](const Object* each) { return each->is_module(); });
}

TEST(Memory, AFunctionsLayersAreFreedThoughItRanAnImport) {
  const Files files = {
      {"sizes.py", "from torch import nn\nSHARED = nn.ReLU()\n" + numbered("WIDTH_# = 8\n", 20)},
      {"main.py",
       "import sizes\nfrom torch import nn\n" +
           numbered("def build_#():\n    nn.Linear(sizes.WIDTH_#, 2)\n    sizes.SHARED\n", 20)}};
  EXPECT_EQ(layers_left_by(files), 1);
}

TEST(Memory, LayersStayWhereAnImportMayHaveTakenThem) {
  const Files files = {{"table.py", "LAYERS = []\n"},
                       {"copy_of.py", "from table import LAYERS\nALL = [*LAYERS]\n"},
                       {"main.py", R"(import copy_of, table
from torch import nn
def fill():
    table.LAYERS = [nn.Linear(8, 2)]
    return copy_of.ALL
)"}};
  EXPECT_EQ(layers_left_by(files), 1);
}

TEST(Memory, OnlyTheFirstClosureOfADefinitionIsKeptToBeRun) {
  const Files files = {{"main.py", R"(import unknown
from torch import nn
def build():
    layer = nn.Linear(8, 2)
    unknown.later(lambda: layer)
)" + numbered("def use_#():\n    build()\n", 20)}};
  EXPECT_EQ(layers_left_by(files), 1);
}

// Whether the entry can be freed must not decide which closure is run, or how many optimizers
// count.
TEST(Memory, WhatCannotBeFreedChangesNoFinding) {
  const auto findings = [](const std::string& stored) {
    return lint({{"table.py", "LAST = None\nRATE = 0.1\n"}, {"main.py", R"(
import torch, torch_npu, table, unknown
def first(model):
    table.LAST = )" + stored + R"(
    torch.optim.SGD(model.parameters(), lr=table.RATE)
    make(torch.float64, False)
def make(dtype, hands_on):
    def inner():
        return torch.ones(4).npu().to(dtype)
    if hands_on:
        unknown.later(inner)
def train(model, loader):
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    scaler = torch.npu.amp.GradScaler()
    for x in loader:
        scaler.scale(model(x).sum()).backward()
        scaler.unscale_(optimizer)
        scaler.scale(model(x).sum()).backward()
        scaler.step(optimizer)
        scaler.update()
)"}});
  };
  EXPECT_EQ(findings("1"), Marks{"main.py:17: warning: amp-misplaced-unscale"});
  EXPECT_EQ(findings("[1]"), findings("1"));
}

Value with_one_more(Factory& make, const Value& list, std::int64_t item) {
  Items items = Items::of(*list.tuple());
  items.add(Value::integer(item));
  return make.tuple_after(*list.tuple(), items);
}

Value counted_to(Factory& make, int count) {
  Value list = make.tuple(Items());
  for (int item = 0; item < count; ++item) list = with_one_more(make, list, item);
  return list;
}

TEST(Memory, ALongListIsNotCopiedForEachItem) {
  Factory make;
  EXPECT_EQ(counted_to(make, 250).tuple()->items[249].integer(), 249);
  EXPECT_LT(make.arena.bytes(), sizeof(Value) * 250 * 10);
}

TEST(Memory, TwoPathsAddToOneListApart) {
  Factory make;
  const Value list = counted_to(make, 40);
  const Value one = with_one_more(make, list, -1);
  const Value other = with_one_more(make, list, -2);
  EXPECT_EQ(list.tuple()->items.size(), 40);
  EXPECT_EQ(one.tuple()->items.back().integer(), -1);
  EXPECT_EQ(other.tuple()->items.back().integer(), -2);
}

}  // namespace
}  // namespace npulint::testing
