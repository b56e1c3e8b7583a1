"""A line of source with a part underlined."""

from __future__ import annotations

from typing import NamedTuple

from npulint.formats.terminal import printable, width

# Characters kept before and within the marked part, and after it, of an overlong line.
_LONGEST_PART = 120
_LONGEST_TAIL = 60


class Excerpt(NamedTuple):
    text: str
    indent: int
    length: int


def excerpt(line: str, column: int, end_column: int | None) -> Excerpt:
    """Without `end_column`, the marked part goes on below, and is underlined to the line's end."""
    before, marked, after = parts(line, column, end_column)
    return Excerpt(before + marked + after, width(before), max(width(marked), 1))


def parts(line: str, column: int, end_column: int | None) -> tuple[str, str, str]:
    """The text before, under and after the mark, each shortened and printable."""
    line = line.rstrip()
    end = len(line) if end_column is None else end_column - 1
    # Only as much as shows that a part is too long, since one line may have thousands of findings.
    start, most = min(column - 1, len(line)), _LONGEST_PART + 1
    before, marked = line[max(start - most, 0) : start], line[start : min(end, start + most)]
    after = line[end : end + most]
    if len(before) > _LONGEST_PART:
        before = "..." + before[-_LONGEST_TAIL:]
    if len(marked) > _LONGEST_PART:
        marked, after = marked[:_LONGEST_PART], "..."
    if len(after) > _LONGEST_PART:
        after = after[:_LONGEST_TAIL] + "..."
    return printable(before), printable(marked), printable(after)
