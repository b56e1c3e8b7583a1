"""Times npulint beside ruff, TorchFix and a bare parse: python -m tools.benchmark.speed

It needs `pip install ruff torchfix tree-sitter tree-sitter-python`, and an idle machine.
"""

from __future__ import annotations

import argparse
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

from tools.benchmark.timing import Command, compare
from tools.measure.corpus import unpacked

_NPULINT = [sys.executable, "-m", "npulint", "--format=concise"]
_RUFF = ["ruff", "check", "--isolated", "--no-cache", "--select=F", "--output-format=concise"]
_PARSE = """
import pathlib, tree_sitter, tree_sitter_python
parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_python.language()))
for path in pathlib.Path().rglob("*.py"):
    parser.parse(path.read_bytes())
"""
_MODELS = {
    "diffusers": "diffusers/models/unets/unet_2d.py",
    "transformers": "transformers/models/llama/modeling_llama.py",
}
_EXAMPLE = Path(__file__).parents[2] / "examples/lenet/faulty/model.py"
_PYTHON = Command([sys.executable, "-c", "pass"])
_QUICK_RUNS = 21
# The cache does not go by the stamps of files that are newer than this.
_SETTLING_SECONDS = 2.1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="of each slow measure")
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        os.environ["XDG_CACHE_HOME"] = str(work / "cache")
        lone = work / "lone"
        lone.mkdir()
        shutil.copy(_EXAMPLE, lone)
        _against_python("one model file", Command([*_NPULINT, "--no-cache", "model.py"], lone))
        for package, model in _MODELS.items():
            _large_project(_copy(package, work), model, runs)
        _small_project(_copy("torchvision", work))
        _growth(work, runs)


def _copy(package: str, work: Path) -> Path:
    folder = Path(shutil.copytree(unpacked(package), work / package))
    (folder / "npulint.toml").write_text("")
    time.sleep(_SETTLING_SECONDS)
    return folder


def _large_project(folder: Path, model: str, runs: int) -> None:
    print(folder.name)

    def clear() -> None:
        shutil.rmtree(folder.parent / "cache", ignore_errors=True)

    def edit() -> None:
        with (folder / model).open("a") as file:
            file.write("\n")

    ruff, parse, alone, cold, warm = compare(
        runs,
        Command(_RUFF, folder),
        Command([sys.executable, "-c", _PARSE], folder),
        Command([*_NPULINT, "--jobs=1"], folder, clear),
        Command([*_NPULINT, "--jobs=2"], folder, clear),
        Command(_NPULINT, folder),
    )
    _show("bare parse, CPU", parse.cpu, ruff.cpu, "ruff")
    _show("cold, CPU", cold.cpu, ruff.cpu, "ruff")
    print(f"  peak memory: {cold.megabytes:.0f} MB")
    _show("one core", alone.wall, cold.wall, "two")
    _show("unchanged", warm.wall, ruff.wall, "ruff")
    _against_python("one unchanged file", Command([*_NPULINT, model], folder))
    _against_python("one edited file", Command([*_NPULINT, model], folder, edit))


def _against_python(what: str, command: Command) -> None:
    cost, python = compare(_QUICK_RUNS, command, _PYTHON)
    _show(what, cost.wall, python.wall, "python -c pass")


def _small_project(folder: Path) -> None:
    print(folder.name)
    cold, torchfix = compare(
        1, Command([*_NPULINT, "--no-cache"], folder), Command(["torchfix", "."], folder)
    )
    _show("cold, CPU", cold.cpu, torchfix.cpu, "TorchFix")


def _growth(work: Path, runs: int) -> None:
    print("ten times the input, CPU")
    text = _EXAMPLE.read_text()

    def on_copies(files: int, copies: int) -> Command:
        folder = Path(tempfile.mkdtemp(dir=work))
        for file in range(files):
            parts = (text.replace("LeNet", f"Net{copy}") for copy in range(copies))
            (folder / f"model{file}.py").write_text("".join(parts))
        return Command([*_NPULINT, "--no-cache"], folder)

    large, small = compare(runs, on_copies(10_000, 1), on_copies(1000, 1))
    _show("10,000 files", large.cpu, small.cpu, "1,000")
    large, small = compare(runs, on_copies(1, 3000), on_copies(1, 300))
    _show("3,000 classes in a file", large.cpu, small.cpu, "300")


def _show(what: str, seconds: float, base: float, against: str) -> None:
    print(f"  {what}: {seconds:.3f} s, {seconds / base:.2f} times {against} ({base:.3f} s)")


if __name__ == "__main__":
    main()
