#include <gtest/gtest.h>

#include "engine/runs.h"
#include "harness.h"

namespace npulint::testing {
namespace {

std::string repeated(std::string_view line, int times) {
  std::string all;
  for (int count = 0; count < times; ++count) all += line;
  return all;
}

// Running it takes about 4,000 steps for each block.
const std::string kModel = R"(from torch import nn
class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(8, 8)
    def forward(self, x):
)" + repeated("        x = self.fc(x)\n", 600) +
                           R"(        return x
class Net(nn.Module):
    def __init__(self, depth):
        super().__init__()
        self.blocks = nn.ModuleList([Block() for _ in range(depth)])
    def forward(self, x):
        for block in self.blocks:
            x = block(x)
        return x
)";

TEST(Budgets, ADeepModelLeavesStepsForTheCallsAfterIt) {
  const Files files = {{"model.py", kModel}, {"train.py", R"(import torch, torch_npu
from model import Net
def backward(loss, scaler):
    scaler.scale(loss).backward()
def main():
    model = Net(80).npu()
    optimizer = torch.optim.AdamW(model.parameters())
    scaler = torch.npu.amp.GradScaler()
    x = torch.ones(2, 8, device="npu")
    loss = model(x).sum() + model(x).sum() + model(x).sum()
    backward(loss, scaler)
    optimizer.step()
    scaler.update()
)"}};
  EXPECT_TRUE(lint(files).contains("train.py:12: warning: amp-step-bypasses-scaler"));
}

TEST(Budgets, AHelperThatIdlesForTooLongIsReportedWhereAScriptCallsIt) {
  const auto after = [](int statements) {
    return lint(
        {{"helpers.py", "def pick():\n    return 'cuda'\ndef set_up():\n" +
                            repeated("    print(1 + 2)\n", statements) + "    return pick()\n"},
         {"train.py", "import torch\nfrom helpers import set_up\ntorch.ones(1).to(set_up())\n"}});
  };
  EXPECT_EQ(after(100), Marks{"helpers.py:2: error: device-cuda-only"});
  EXPECT_EQ(after(1000), Marks{"train.py:3: note: lint-skipped"});
}

TEST(Budgets, AnOverriddenMoveThatIsNotFollowedMayHaveMovedTheModule) {
  const Files files = {{"helpers.py", "def place(model):\n" + repeated("    print(1 + 2)\n", 1000) +
                                          "    model.to('npu')\n"},
                       {"train.py", R"(import torch, torch_npu
from helpers import place
class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = torch.nn.Linear(2, 2)
    def to(self, *given):
        return super().to(*given)
    def forward(self, x):
        return self.fc(x)
net = Net()
place(net)
net(torch.ones(2, device="npu"))
)"}};
  EXPECT_EQ(lint(files), Marks{"train.py:12: note: lint-skipped"});
}

// The steps that each of two users of the model takes itself, one after the other.
std::pair<std::uint64_t, std::uint64_t> steps_of(const std::string& first,
                                                 const std::string& second) {
  const Files files = {{"a.py", first}, {"b.py", second}, {"model.py", kModel}};
  const Project project = project_of(files);
  const Runs runs(project, {.summarising = Summarising::Always});
  const Summaries::Counts& counts = runs.summaries().counts;
  runs[project.find("a.py")];
  const std::uint64_t taken = counts.steps - counts.steps_spared;
  runs[project.find("b.py")];
  return {taken, counts.steps - counts.steps_spared - taken};
}

TEST(Summaries, OneFilesCallsAnswerAnothers) {
  const std::string user = "import torch\nfrom model import Net\nNet(2)(torch.ones(2, 8))\n";
  const auto [first, second] = steps_of(user, "\n\n" + user);
  EXPECT_GT(first, 4'000U);
  EXPECT_LT(second, 100U);
}

TEST(Summaries, AnswerWhateverTheCallDoesNotAskAbout) {
  const std::string head = "import torch, sys\nfrom model import Net\nnet = Net(2)\n";
  const std::string call = "net(torch.ones(2, 8))\n";
  const auto steps_after_call = [&](const std::string& code) {
    return steps_of(head + call, head + code).second;
  };
  EXPECT_LT(steps_after_call("torch.cuda.is_available()\n" + call), 100U);
  EXPECT_LT(steps_after_call("(net if sys.argv else Net(2))(torch.ones(2, 8))\n"), 200U);
}

// Each of the users calls the helper with the same values, and only the second meets the fault.
void expect_told_apart(const std::string& helper, const std::string& first,
                       const std::string& second) {
  const Files files = {{"a.py", first}, {"b.py", second}, {"helper.py", helper}};
  const std::vector<std::string> followed =
      lint_in_full(files, {.summarising = Summarising::Never});
  EXPECT_NE(followed, lint_in_full({{"a.py", first}, {"b.py", first}, {"helper.py", helper}}, {}));
  EXPECT_EQ(followed, lint_in_full(files, {.summarising = Summarising::Always}));
}

TEST(Summaries, TellApartTheDoubtsOfCallersThatACallAsksAbout) {
  const std::string head = "import torch, helper\nfrom torch import nn\n";
  expect_told_apart("def apply(layer, x):\n    return layer(x, x)\n",
                    head + "def run(apply=helper.apply):\n    apply(nn.ReLU(), torch.ones(2))\n",
                    head + "def run():\n    helper.apply(nn.ReLU(), torch.ones(2))\n");
}

TEST(Summaries, TellApartWhereTheRunStarted) {
  const std::string head = "import helper\n";
  expect_told_apart("import torch\ndef require():\n    assert torch.cuda.is_available()\n",
                    head + "def run():\n    helper.require()\n", head + "helper.require()\n");
}

TEST(Summaries, TellApartAClassThatHasGainedAMember) {
  const std::string head = "import torch, torch_npu, helper\n";
  expect_told_apart(R"(import torch
class Settings:
    pass
def make():
    return torch.ones(2, device="npu", dtype=Settings().dtype)
)",
                    head + "helper.make()\n",
                    head + "helper.Settings.dtype = torch.float64\nhelper.make()\n");
}

TEST(Drafts, AFaultThatALoopMeetsAgainIsKeptOnce) {
  const auto drafts_with = [](const std::string& rounds) {
    const Files files = {
        {"a.py", "import torch\nfor _ in range(" + rounds + "):\n    torch.ones(2).cuda()\n"}};
    const Project project = project_of(files);
    return Runs(project, {})[0].drafts.size();
  };
  EXPECT_EQ(drafts_with("1"), 1U);
  EXPECT_EQ(drafts_with("50"), 1U);
}

}  // namespace
}  // namespace npulint::testing
