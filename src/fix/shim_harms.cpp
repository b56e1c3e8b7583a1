#include "fix/shim_harms.h"

#include "base/algorithm.h"
#include "base/text.h"
#include "fix/port/awareness.h"
#include "fix/port/readers.h"
#include "fix/port/uses.h"
#include "flow/names.h"
#include "flow/origin.h"
#include "knowledge/api.h"
#include "knowledge/porting.h"
#include "project/programs.h"

namespace npulint {
namespace {

// It makes `torch.jit.script` give back the plain module, which has no `save`.
At saving_of_script(Codebase& code, FileId file) {
  for (const At at : code.named(file, "save"_name)) {
    const At saved = library_name(code, at) == "torch.jit.save" ? code.parent(at)[1] : at[0];
    if (origin_of(code, saved).library == "torch.jit.script") return at;
  }
  return {};
}

// It takes any text with "cuda" in it for a device, also the path of a checkpoint.
At path_taken_for_device(Codebase& code, FileId file) {
  for (const At at : code.named(file, "load"_name)) {
    const At given = code.parent(at)[1];
    const std::vector<At> bindings = resolve(code, given).bindings;
    const At path = bindings.size() == 1 ? value_of(code, bindings[0]) : given;
    const auto has_cuda = [](const Node& text) {
      return text.is(Syntax::String) && contains(text.name.text(), "cuda");
    };
    if ((has_cuda(*path.node) || (path.is(Syntax::Format) && any_of(*path.node, has_cuda))) &&
        library_name(code, at) == "torch.load")
      return given;
  }
  return {};
}

}  // namespace

Place ShimHarms::first_in(FileId script) {
  const FlatSet<FileId> program = files_run_by(code_.project(), script);
  // Only the files that have one of the words are parsed.
  const auto having = [&](const std::vector<std::string_view>& words) {
    std::set<FileId> files;
    for (const std::string_view word : words)
      for (const FileId file : code_.files_with(word))
        if (program.contains(file)) files.insert(file);
    return files;
  };

  std::vector<std::string_view> words{"jit", "CUDA_VISIBLE_DEVICES", "cuda"};
  append(words, members_of("npu-test-word"));
  for (const FileId file : having(words)) {
    const Place harm = plain_.get(file, [&] {
      for (const auto find :
           {test_for_npu, hiding_of_cards, saving_of_script, path_taken_for_device})
        if (const At at = find(code_, file)) return at.place();
      return Place();
    });
    if (harm) return harm;
  }
  for (const FileId file : having({"cuda", "is_cuda"})) {
    if (const Place harm = guarded_.get(file, [&] { return guard_that_opens(file).place(); }))
      return harm;
  }
  return {};
}

// The shim makes such a test true.
At ShimHarms::guard_that_opens(FileId file) {
  NvidiaCode nvidia(code_, {}, NvidiaCode::Proof::Certainty);
  std::vector<Branch> opened;
  const std::vector<CudaUse> uses = cuda_uses_in(code_, file);
  for (const CudaUse& use : uses) {
    const At question = question_of(code_, use);
    const Decisions decisions = question ? decisions_of(code_, question) : Decisions();
    if (decisions.cuda_switch && use.kind != CudaUse::Kind::Probe) return decisions.cuda_switch;
    for (const Branch& branch : decisions.branches) {
      if (use.kind == CudaUse::Kind::Probe) nvidia.set_aside(branch);
      if (use.kind != CudaUse::Kind::Probe && !branch.is_all_there_is) opened.push_back(branch);
    }
  }
  for (const Branch& branch : opened) {
    if (const At failing = nvidia.first_in(branch)) return failing;
    for (const CudaUse& use : uses) {
      const auto holds_it = [&](At part) { return part.place().contains(use.place()); };
      if (use.kind != CudaUse::Kind::Device || !any_of(branch.code, holds_it)) continue;
      if (const At failing = reader_that_fails(use.at, nvidia)) return failing;
    }
  }
  return {};
}

// The program now chooses this "cuda", and whoever reads it believes it.
At ShimHarms::reader_that_fails(At text, NvidiaCode& nvidia) {
  // The default style must stay quick, and what is near tells most.
  constexpr std::size_t kNearest = 500;
  const Readers readers = readers_of(code_, text, kNearest);
  if (is_given_to_own_cuda(code_, readers.stranger)) return readers.stranger;
  for (const Meeting& meeting : readers.meetings) {
    const At test = meeting.test;
    const bool asks = test.is(Syntax::Compare) || test[0]->name == "startswith";
    const At other = asks ? opposite(meeting) : At();
    if (!other.is(Syntax::String) || !is_one_of(other->name.text(), {"cuda", "cpu"})) continue;
    const bool is_negated = is_one_of(test->name.text(), {"!=", "not in"});
    for (const Branch& branch :
         decisions_of(code_, test, is_negated == (other->name == "cpu")).branches)
      if (const At failing = branch.is_all_there_is ? At() : nvidia.first_in(branch))
        return failing;
  }
  return {};
}

}  // namespace npulint
