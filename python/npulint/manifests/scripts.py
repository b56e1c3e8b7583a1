"""Variables of CUDA and NCCL that a launch script sets."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, Literal

from npulint import _core
from npulint.manifests.findings import Spot, finding

if TYPE_CHECKING:
    from npulint._core import RawFinding

_ASSIGNMENT = re.compile(r"(?<![\w$-])([A-Z_]+)=(\S*)")


def check_script(path: bytes, lines: list[str], fix_style: str) -> Iterator[RawFinding]:
    variables = {row[0]: row for row in _core.table("variables", 5)}
    code = [re.split(r"(?:^|\s)#", line)[0] for line in lines]
    names = {match[1] for line in code for match in _ASSIGNMENT.finditer(line)}
    respelling = cache(partial(_respelling, "\n".join(code), fix_style))
    for number, line in enumerate(code):
        for match in _unquoted_assignments(line):
            if match[1] not in variables:
                continue
            name, counterpart, carries, _, cited = variables[match[1]]
            if counterpart in names:
                continue
            spot = Spot(path, number, *match.span(1))
            message = "device.cuda-variable", {"name": name, "counterpart": counterpart}
            found = finding(
                spot,
                "dep-cuda-variable",
                "warning" if carries == "same" else "note",
                message,
                cited,
            )
            if carries == "same" and (way := respelling(name)):
                text = counterpart if way == "rename" else f"{counterpart}={match[2]} {name}"
                found["fix"] = ("fix.rename-variable", {}), True, [(spot.place, text)]
            yield found


def _unquoted_assignments(line: str) -> Iterator[re.Match[str]]:
    single = double = done = 0
    for match in _ASSIGNMENT.finditer(line):
        single += line.count("'", done, match.start())
        double += line.count('"', done, match.start())
        done = match.start()
        if not single % 2 and not double % 2:
            yield match


def _respelling(script: str, fix_style: str, name: str) -> Literal["rename", "repeat"] | None:
    """All of a variable's assignments are fixed or none, as one counterpart silences the rest."""
    # `export NAME` or `unset NAME` would not follow.
    if re.search(rf"(?<![\w${{]){name}(?![\w=])", script):
        return None
    is_read = re.search(rf"\$\{{?{name}\b", script)
    if fix_style != "portable" and not is_read:
        return "rename"
    # An option, as in `docker run -e NAME=0`, takes one assignment only.
    if re.search(rf"(?:\s--?\w[\w-]*[ \t]+|[=,]){name}=", script):
        return None
    # A value such as `$(pick card)` goes on past the space, and cannot simply be repeated.
    values = [each[2] for each in _ASSIGNMENT.finditer(script) if each[1] == name]
    if not all(re.fullmatch(r"""(["']?)[\w,.${}]+\1""", value) for value in values):
        return None
    return "repeat"
