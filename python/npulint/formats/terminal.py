"""Colour, character widths, and keeping users' text from acting on the terminal."""

from __future__ import annotations

import unicodedata

from npulint.messages.wording import say
from npulint.workspace.paths import as_characters

_CODES = {
    "error": "1;31",
    "warning": "1;33",
    "note": "1;36",
    "frame": "1;34",
    "strong": "1",
    "faint": "2",
}
_TAB = "    "


class Style:
    def __init__(self, coloured: bool) -> None:
        self._coloured = coloured

    def __call__(self, role: str, text: str) -> str:
        return f"\x1b[{_CODES[role]}m{text}\x1b[0m" if self._coloured and text else text


def printable(text: str) -> str:
    """With tabs widened, and control and direction characters spelt out."""
    return text if text.isprintable() else "".join(map(_printable_character, as_characters(text)))


def _printable_character(character: str) -> str:
    if character == "\t":
        return _TAB
    is_harmless = character.isprintable() or unicodedata.category(character) == "Zs"
    return character if is_harmless else ascii(character)[1:-1]


def width(text: str) -> int:
    """The columns that printable text takes: two for a Chinese character, none for an accent."""
    return len(text) if text.isascii() else sum(map(_character_width, text))


def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def file_and_cell(path: str, cell: int | None, lang: str) -> str:
    return printable(path) + (f":{say(lang, 'cell', cell=cell)}" if cell else "")


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))
