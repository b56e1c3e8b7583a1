"""Choosing fixes that go together, and applying them to text."""

from __future__ import annotations

import os
import re
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from npulint.record import replace
from npulint.report import Edit, Finding, Fix

# One fix may uncover the next, as when a branch for CUDA comes alive.
MOST_ROUNDS = 30
LINE_END = re.compile(r"\r\n?|\n")

# A cell, a line and a column.
_Point = tuple[int, int, int]


def choose(findings: Iterable[Finding], is_allowed: Callable[[Fix], bool]) -> dict[str, list[Edit]]:
    """By real path. A fix that overlaps an earlier one waits for the next round."""
    chosen: dict[str, list[Edit]] = defaultdict(list)
    taken: set[Edit] = set()
    spans: dict[str, list[tuple[_Point, _Point]]] = defaultdict(list)
    real = cache(os.path.realpath)
    # Where a note's fix competes with that of a surer finding, the latter knows more.
    ordered = sorted(findings, key=lambda each: each.severity == "note")
    for fix in dict.fromkeys(each.fix for each in ordered):
        if not fix or not is_allowed(fix):
            continue
        edits = [replace(edit, path=real(edit.path)) for edit in fix.edits]
        new = [edit for edit in edits if edit not in taken]
        if not any(_overlaps(edit, spans[edit.path]) for edit in new):
            taken.update(new)
            for edit in new:
                chosen[edit.path].append(edit)
                insort(spans[edit.path], _span(edit))
    return chosen


def edited(text: str, edits: Sequence[Edit]) -> str:
    """Insertions at one place keep their order, and precede a replacement that starts there."""
    starts = [int(text.startswith("\ufeff")), *(end.end() for end in LINE_END.finditer(text))]
    first_end = LINE_END.search(text)
    pieces, done = [], 0
    for edit in in_order(edits):
        pieces.append(text[done : starts[edit.line - 1] + edit.column - 1])
        pieces.append(edit.text.replace("\n", first_end[0] if first_end else "\n"))
        done = starts[edit.end_line - 1] + edit.end_column - 1
    return "".join([*pieces, text[done:]])


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    return sorted(edits, key=_span)


def _overlaps(edit: Edit, spans: list[tuple[_Point, _Point]]) -> bool:
    """The spans are sorted and apart, so only the last that starts before its end can."""
    start, end = _span(edit)
    before = bisect_left(spans, (end,))
    return before > 0 and spans[before - 1][1] > start


def _span(edit: Edit) -> tuple[_Point, _Point]:
    cell = edit.cell or 0
    return (cell, edit.line, edit.column), (cell, edit.end_line, edit.end_column)
