"""The commands that start a project's Python, in its launch scripts or in `--entry`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from npulint.errors import UsageError
from npulint.manifests.kinds import is_launch_script
from npulint.manifests.shell import PRINTERS, SEARCHERS, Script
from npulint.surroundings.expansion import COMPUTED, Argument, Expander
from npulint.workspace.paths import absolute, folders_upward, is_inside, relative
from npulint.workspace.sources import read_source

if TYPE_CHECKING:
    from npulint._core import Launch

_LAUNCHER = re.compile(r"python[\d.]*|torchrun|accelerate|deepspeed|colossalai|horovodrun|uv|\$\?")
_LAUNCHING_MODULES = ("torch.distributed.", "accelerate.", "deepspeed", "debugpy", "cProfile")
# Each is a run of the script's top level.
_MOST_LAUNCHES = 16
_MOST_CHARACTERS = 256 << 10
_DEEPEST_SCRIPT = 3
_FOR_NPU = re.compile(r"(?i)(?<![a-z])(?:npu|hccl|ascend)")
_FOR_CUDA = re.compile(r"(?i)(?<![a-z])(?:cuda|nccl)")


class Start(NamedTuple):
    script: str
    arguments: list[Argument]
    # The launch script and its text; empty for a command that the user gave.
    source: str
    text: str

    def as_launch(self, root: str, is_entry: bool) -> Launch:
        def offset(characters: int) -> int:
            return len(self.text[:characters].encode())

        arguments = [
            (_known_part(text), offset(word.start), offset(word.end))
            for text, word in self.arguments
        ]
        is_placed = self.source and is_inside(self.source, root)
        return os.fsencode(relative(self.source, root) if is_placed else ""), arguments, is_entry


class LaunchScripts:
    """Each is followed once, when a Python file that it names first asks."""

    def __init__(self, root: str, texts: Mapping[str, str]) -> None:
        self._root, self._texts = root, texts
        self._starts: dict[str, list[Start]] = {}

    def launches_of(self, script: str) -> list[Launch]:
        """The first few that differ. Where some are for an NPU, the others are not."""
        root = self._root
        stem = os.path.basename(script.removesuffix(".py").removesuffix(f"{os.sep}__main__"))
        starts = {
            tuple(each.text for each in start.arguments): start
            for path, text in self._texts.items()
            if stem in text and len(text) <= _MOST_CHARACTERS
            for start in self._starts_of(path)
            if start.script == script and start.arguments
        }.values()
        ported = [s for s in starts if _FOR_NPU.search(relative(s.source, root) + s.text)]
        chosen = _without_cuda_twins(ported or list(starts))
        return [each.as_launch(root, False) for each in chosen[:_MOST_LAUNCHES]]

    def _starts_of(self, path: str) -> list[Start]:
        if path not in self._starts:
            self._starts[path] = list(_starts_in(path, self._texts[path], self._root, None))
        return self._starts[path]


def read_entry(command: str, folder: str) -> list[Start]:
    """`command` starts a script, a module or a launch script, from the folder."""
    script = Script(f"python {command}")
    words = Expander(script).expand(script.commands[0].words) if script.commands else []
    starts = list(_start_of(words, [folder], "", "")) or _through_script(words[1:], [folder], 0)
    if not starts:
        raise UsageError(f"entry: found no Python file that '{command}' starts")
    return _without_cuda_twins(starts)


def _without_cuda_twins(starts: list[Start]) -> list[Start]:
    """Beside a command for the NPU, one for CUDA is the other arm of some test."""

    def names(start: Start, hardware: re.Pattern[str]) -> bool:
        return any(hardware.search(each.text) for each in start.arguments)

    served = {each.script for each in starts if names(each, _FOR_NPU)}
    return [
        s for s in starts if s.script not in served or names(s, _FOR_NPU) or not names(s, _FOR_CUDA)
    ]


def _through_script(words: list[Argument], folders: list[str], depth: int) -> list[Start]:
    """Of a command such as `bash run.sh ARGUMENT`. The last folder is the outermost."""
    skipped = 1 if words and words[0].text in ("bash", "sh", "sbatch", "source") else 0
    for text, _ in words[skipped : skipped + 1] if depth < _DEEPEST_SCRIPT else ():
        for path in (os.path.join(each, text.rpartition(f"{COMPUTED}/")[2]) for each in folders):
            if not os.path.isfile(path) or not is_launch_script(path):
                continue
            try:
                content = read_source(path).decode()
            except OSError as error:
                raise UsageError(f"entry: cannot read '{text}': {error.strerror}") from None
            given = [each.text for each in words[skipped + 1 :]]
            return list(_starts_in(absolute(path), content, folders[-1], given, depth))
    return []


def _starts_in(
    path: str, text: str, root: str, given: list[str] | None, depth: int = _DEEPEST_SCRIPT
) -> Iterator[Start]:
    script = Script(text)
    expander = Expander(script, given)
    # It may be run from its own folder, or from any above.
    above = [each for each in folders_upward(os.path.dirname(path)) if is_inside(each, root)]
    folders = [*above, root]
    for command in script.commands:
        words = [] if command.program in PRINTERS | SEARCHERS else expander.expand(command.words)
        if command.program in ("cd", "pushd") and len(words) > 1:
            name = words[1].text.rpartition(f"{COMPUTED}/")[2]
            entered = (os.path.normpath(os.path.join(each, name)) for each in folders)
            folders = [*filter(os.path.isdir, entered), *above, root]
        yield from _start_of(words, folders, path, text)
        yield from _through_script(words, folders, depth + 1)


def _start_of(words: list[Argument], folders: list[str], source: str, text: str) -> Iterator[Start]:
    texts = [each.text for each in words]
    for index, word in enumerate(texts):
        before = texts[:index]
        if before[-1:] in (["-m"], ["--module"]) and not word.startswith(_LAUNCHING_MODULES):
            stem = word.replace(".", "/")
            ends = (".py", "/__main__.py")
            names = [f"{top}{stem}{end}" for top in ("", "src/") for end in ends]
        elif word.endswith(".py"):
            # What the shell computes is taken for one of the folders.
            names = [word.rpartition(f"{COMPUTED}/")[2]]
        else:
            continue
        if before and not any(_LAUNCHER.fullmatch(os.path.basename(each)) for each in before):
            return
        paths = (os.path.join(folder, name) for folder in folders for name in names)
        if script := next(filter(os.path.isfile, paths), None):
            arguments = [*_added_by_launcher(words[:index]), *words[index + 1 :]]
            yield Start(absolute(os.path.normpath(script)), arguments, source, text)
        return


def _added_by_launcher(before: list[Argument]) -> Iterator[Argument]:
    texts = [each.text for each in before]
    # Unless it is an option's value, an unknown word may be any option.
    if any(b == COMPUTED and (not a.startswith("-") or "=" in a) for a, b in zip(texts, texts[1:])):
        return
    for text, word in before:
        if text == "torch.distributed.launch" and not {"--use_env", "--use-env"} & set(texts):
            yield Argument(f"--local-rank={COMPUTED}", word)
        if text == "deepspeed" and "--no_local_rank" not in texts:
            yield Argument(f"--local_rank={COMPUTED}", word)


def _known_part(text: str) -> str | None:
    """Of `name=value`, the name may be known where the value is not."""
    name, equals, value = text.encode(errors="replace").decode().partition("=")
    if "$" in name:
        return None
    return name + equals + (COMPUTED if "$" in value else value)
