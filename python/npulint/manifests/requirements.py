"""Requirements that are for CUDA, and pins of torch and torch_npu that do not go together."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, NamedTuple

from npulint import _core
from npulint.manifests.findings import Spot, finding
from npulint.settings.releases import find_release

if TYPE_CHECKING:
    from npulint._core import RawFinding

_MATRIX = "Ascend/pytorch@9e73e708a:COMPATIBILITY.en.md"
_LINE = re.compile(r"^\s*(?P<name>[A-Za-z][\w.-]*)(?P<rest>.*)")
_QUOTED = re.compile(r"""(["'])(?P<name>[A-Za-z][\w.-]*)(?![\w.-])(?P<rest>.*?)\1""")
_PIN = re.compile(
    r"""(?:\[.*?\])?\s*(?:===?|=\s*["'](?:==)?)\s*(\d{1,4}\.\d{1,4})((?:\.\d{1,4})?)"""
)


class Requirement(NamedTuple):
    name: str
    rest: str
    spot: Spot


def check_requirements(path: bytes, lines: list[str]) -> Iterator[RawFinding]:
    # One with a marker is for some other platform, as far as can be told.
    listed = [each for each in _requirements(path, lines) if ";" not in each.rest]
    table = [row for row in _core.table("packages", 6) if row[2] != "works"]
    # A name that matches a pattern starts as it does, which rules out most names at once.
    starts = tuple(re.split(r"[*?[]", each)[0] for row in table for each in row[1].split())
    for requirement in listed:
        if requirement.name.startswith(starts):
            yield from _check_package(requirement, table)
    named = {each.name: each for each in listed}
    if "torch" in named:
        yield from _check_torch(named["torch"], named.get("torch-npu"))


def _requirements(path: bytes, lines: list[str]) -> Iterator[Requirement]:
    """Of pyproject.toml, only what is always installed."""
    is_toml = path.lower().endswith(b".toml")
    table, in_list = "", False
    for number, whole in enumerate(lines):
        line = re.split(r"(?:^|\s)#", whole)[0]
        if is_toml and (header := re.fullmatch(r"\s*\[+([\w.-]+)\]+\s*", line)):
            table = header[1]
        in_list |= table == "project" and bool(re.match(r"\s*dependencies\s*=", line))
        is_plain = not is_toml or (table == "tool.poetry.dependencies" and "optional" not in line)
        for match in (_QUOTED if in_list else _LINE).finditer(line) if in_list or is_plain else ():
            name = re.sub(r"[-_.]+", "-", match["name"]).lower()
            yield Requirement(name, match["rest"], Spot(path, number, *match.span("name")))
        in_list &= "]" not in _QUOTED.sub("", line)


def _check_package(requirement: Requirement, table: list[list[str]]) -> Iterator[RawFinding]:
    for _, distributions, status, _, replacement, cited in table:
        if not any(fnmatchcase(requirement.name, each) for each in distributions.split()):
            continue
        for_cuda = "dep.cuda-only" if replacement == "-" else "dep.cuda-only-replaced"
        key = {"partial": "dep.partial", "replaced": "dep.needs-ascend-build"}.get(status, for_cuda)
        message = key, {"name": requirement.name, "replacement": replacement}
        yield finding(requirement.spot, "dep-cuda-package", "warning", message, cited)


def _check_torch(torch: Requirement, npu: Requirement | None) -> Iterator[RawFinding]:
    rule = "dep-version-mismatch"
    if re.search(r"\+cu\d", torch.rest):
        yield finding(torch.spot, rule, "warning", ("dep.cuda-wheel", {}), _MATRIX)
    if not (pin := _PIN.match(torch.rest)):
        return
    version = pin[1] + pin[2]
    if npu and (npu_pin := _PIN.match(npu.rest)):
        # torch_npu is numbered like the torch that it is built for.
        needed = npu_pin[1] + npu_pin[2]
        if npu_pin[1] != pin[1] or (pin[2] and npu_pin[2] and needed != version):
            message = "dep.versions-differ", {"needed": needed, "torch": version}
            yield finding(torch.spot, rule, "error", message, _MATRIX)
        return
    nearest = find_release(pin[1])
    is_newer_than_known = nearest.torch == _core.table("releases", 4)[-1][1] and nearest.instead_of
    if not f"{nearest.torch}.".startswith(f"{version}.") and not is_newer_than_known:
        message = "dep.no-torch-npu", {"torch": version, "nearest": nearest.torch}
        yield finding(torch.spot, rule, "warning", message, _MATRIX)
