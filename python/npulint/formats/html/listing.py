"""The findings as data for the page's script, which shows a few at a time."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from npulint.analysis import Analysis
from npulint.formats.excerpt import parts
from npulint.formats.html.triage import effort_of
from npulint.formats.terminal import file_and_cell, printable
from npulint.report import Finding, Related

_LINES_AROUND = 2


def listing(analysis: Analysis, findings: list[Finding]) -> list[dict[str, object]]:
    order = {"error": 0, "warning": 1, "note": 2}
    lines_of, lang = cache(analysis.lines), analysis.lang
    return [
        {
            "rule": each.rule,
            "severity": each.severity,
            "effort": effort_of(each),
            "chips": each.targets,
            "help": printable(each.help),
            "fix": each.fix.title if each.fix else None,
            "evidence": [evidence.reference for evidence in each.evidence[:4]],
            "related": [_place(related, 0, lines_of, lang) for related in each.related],
            **_place(each, _LINES_AROUND, lines_of, lang),
        }
        for each in sorted(findings, key=lambda each: order[each.severity])
    ]


def _place(
    place: Finding | Related,
    around: int,
    lines_of: Callable[[str, int | None], list[str]],
    lang: str,
) -> dict[str, object]:
    """Each line of code is its number, then the text before, under and after the mark."""
    lines = lines_of(place.path, place.cell)
    code = []
    for number in range(max(place.line - around, 1), min(place.line + around, len(lines)) + 1):
        line = lines[number - 1]
        if place.line <= number <= place.end_line:
            column = place.column if number == place.line else len(line) - len(line.lstrip()) + 1
            end_column = place.end_column if number == place.end_line else None
            code.append([number, *parts(line, column, end_column)])
        else:
            code.append([number, "".join(parts(line, 1, None))])
    return {
        "place": f"{file_and_cell(place.path, place.cell, lang)}:{place.line}",
        "message": printable(place.message),
        "code": code,
    }
