"""The only way for source into a format: the lines of a place, without their credentials."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from npulint.analysis import Analysis
from npulint.engine import MOST_SPLIT_FILES
from npulint.manifests.kinds import is_model
from npulint.masking import masked
from npulint.report import Finding, Related
from npulint.workspace.sources import is_native

_MOST_LINES = 4
# The name of a credential may stand this far above it.
_LINES_ABOVE = 6
_PYTHON = (".py", ".pyi", ".ipynb", "<stdin>")


class Row(NamedTuple):
    number: int
    line: str
    column: int
    # None if the place goes on below.
    end_column: int | None


class Quoter:
    def __init__(self, analysis: Analysis) -> None:
        self._source_of = lru_cache(MOST_SPLIT_FILES)(partial(_Source, analysis))

    def rows(self, place: Finding | Related, last: int) -> Iterator[Row]:
        """Those that are not blank, up to the line `last`."""
        if is_model(place.path):
            return
        source = self._source_of(place.path, place.cell)
        for number in range(place.line, min(last, len(source.lines)) + 1):
            line = source.masked_line(number - 1)
            if not line or line.isspace():
                continue
            column = place.column if number == place.line else len(line) - len(line.lstrip()) + 1
            end_column = place.end_column if number == place.end_line else None
            yield Row(number, line, column, end_column)


def last_line_shown(finding: Finding) -> int:
    """A call that wraps is shown whole. Of something longer, the first line says enough."""
    last = finding.end_line - (finding.end_column == 1)
    return last if 0 < last - finding.line < _MOST_LINES else finding.line


class _Source:
    """Only the lines that are asked for are masked, each once."""

    def __init__(self, analysis: Analysis, path: str, cell: int | None) -> None:
        self.lines = analysis.lines(path, cell)
        self._is_code = path.endswith(_PYTHON) or is_native(path)
        self._masked: dict[int, str] = {}
        # The lines on which a string of several lines starts or ends.
        self._quotes = [
            index
            for index, line in enumerate(self.lines)
            if ('"""' in line or "'''" in line) and (line.count('"""') + line.count("'''")) % 2
        ]

    def masked_line(self, index: int) -> str:
        if index not in self._masked:
            is_code = self._is_code and bisect_left(self._quotes, index) % 2 == 0
            # Code without a string holds nothing that a line above could announce.
            is_plain = is_code and not any(quote in self.lines[index] for quote in "\"'")
            first = index if is_plain else max(index - _LINES_ABOVE, 0)
            text = masked("\n".join(self.lines[first : index + 1]), is_code)
            self._masked[index] = text.rpartition("\n")[2]
        return self._masked[index]
