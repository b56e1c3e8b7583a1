"""One open buffer at one moment, and how the protocol names places around it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import NamedTuple

from lsprotocol import types
from pygls.uris import from_fs_path

from npulint.fixing.edits import LINE_END
from npulint.report import Edit, Finding, Related
from npulint.server.session import Session
from npulint.workspace.paths import as_characters

# The codec whose units a position counts, and their size.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Buffer(NamedTuple):
    uri: str
    version: int
    text: str


class View:
    def __init__(
        self, session: Session, buffers: Mapping[str, Buffer], path: str, encoding: str
    ) -> None:
        self.session = session
        self.path = path
        self.buffer = buffers[path]
        self._buffers = buffers
        self._codec, self._unit = _UNITS[encoding]
        self._lines: dict[str, list[str]] = {}

    @property
    def lang(self) -> str:
        return self.session.language(self.path)

    def uri(self, path: str) -> str:
        path = os.path.abspath(path)
        if path in self._buffers:
            return self._buffers[path].uri
        return from_fs_path(as_characters(path)) or path

    def version(self, path: str) -> int | None:
        buffer = self._buffers.get(os.path.abspath(path))
        return buffer.version if buffer else None

    def lines(self, path: str) -> list[str]:
        path = os.path.abspath(path)
        if path not in self._lines:
            buffer = self._buffers.get(path)
            text = buffer.text if buffer else self.session.text(path, self.path)
            self._lines[path] = LINE_END.split(text)
        return self._lines[path]

    def position(self, path: str, line: int, column: int) -> types.Position:
        text = self.lines(path)[line - 1]
        # Columns do not count a byte order mark, which some editors leave in the buffer.
        before = text[: column - 1 + (line == 1 and text.startswith("\ufeff"))]
        size = len(before.encode(self._codec, "surrogatepass"))
        return types.Position(line - 1, size // self._unit)

    def range(self, place: Finding | Related | Edit) -> types.Range:
        return self.between(place.path, place.line, place.column, place.end_line, place.end_column)

    def between(self, path: str, line: int, column: int, end_line: int, end: int) -> types.Range:
        return types.Range(self.position(path, line, column), self.position(path, end_line, end))
