"""A spreadsheet that begins with the columns of the vendor's analyser."""

from __future__ import annotations

import csv
import io
from functools import cache

from npulint.analysis import Analysis
from npulint.baseline.identity import underlined
from npulint.formats.terminal import Style, printable

_COLUMNS = ("File", "Start Line", "End Line", "OP", "Tips")
_OWN_COLUMNS = ("Help", "Severity", "Rule", "Targets", "Cell")
_LONGEST_CODE = 200


def render(analysis: Analysis, style: Style) -> str:
    # Without the byte order mark, Excel reads UTF-8 as the system's code page.
    sheet = io.StringIO("\ufeff", newline="")
    sheet.seek(0, io.SEEK_END)
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS + _OWN_COLUMNS)
    lines_of = cache(analysis.lines)
    for each in analysis.report.findings:
        code = " ".join(underlined(each, lines_of(each.path, each.cell)).split())
        texts = map(_as_text, (each.path, code[:_LONGEST_CODE], each.message, each.help))
        path, *told = texts
        own = [each.severity, each.rule, " ".join(each.targets), each.cell]
        writer.writerow([path, each.line, each.end_line, *told, *own])
    return sheet.getvalue()


def _as_text(text: str) -> str:
    """A cell that starts like a formula would be run."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
