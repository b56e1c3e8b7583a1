"""Keeps what the core worked out of a project in the user's cache folder, for the next run."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from npulint import _core
from npulint.manifests.kinds import is_manifest
from npulint.scanner import DATABASES, PROGRAM
from npulint.surroundings.answers import Surroundings
from npulint.workspace import cache_files
from npulint.workspace.sources import settled_time, stamp_of

if TYPE_CHECKING:
    # The findings, what was not seen, the notebooks' layouts, and whether MindSpore is used.
    Answer = tuple[list[_core.RawFinding], list[_core.RawFinding], dict[str, tuple[Any, ...]], bool]


class Cache:
    """Whatever goes wrong with it only makes the run slower."""

    def __init__(
        self,
        root: str,
        keys: list[bytes],
        options: _core.CoreOptions,
        unsaved: Collection[bytes],
        surroundings: Surroundings,
    ) -> None:
        """`keys` are the files' paths from the root, in the core's order."""
        self._surroundings = surroundings

        subject = repr((root, sorted({**options, "jobs": 0}.items()))).encode()
        self._path = cache_files.cache_path(subject)
        self._answer_path = cache_files.cache_path(subject, "-last")
        self._archive_path = cache_files.cache_path(subject, "-trees")
        tools = (_core.__file__, PROGRAM, *(os.path.join(root, name) for name in DATABASES))
        self._header = b"\0".join([subject, *map(stamp_of, tools), b"\0"])
        prefix = os.fsencode(os.path.join(root, ""))
        self._settled = settled_time()
        self._stamps = {
            key: b"" if key in unsaved else stamp_of(prefix + key, self._settled) for key in keys
        }

    def question(self, named: list[str], unsaved: Collection[str]) -> bytes:
        """All that the findings depend on. Empty if a file is too new to tell by its stamp."""
        manifests = (stamp_of(path, self._settled) for path in named if is_manifest(path))
        stamps = [*self._stamps.values(), *manifests]
        if unsaved or not all(stamps):
            return b""
        paths = [*self._stamps, os.fsencode("\0".join(named))]
        return b"\0".join([self._header, *stamps, *paths, b"\0"])

    def answer_to(self, question: bytes) -> Answer | None:
        """The last run's, if it was asked the very same."""
        kept = cache_files.recall(self._answer_path, question)
        if not kept or self._surroundings.changed_among(kept[0]):
            return None
        self._surroundings.consulted.update(kept[0])
        answer: Answer = kept[1]
        return answer

    def keep_answer(self, question: bytes, answer: Answer) -> None:
        cache_files.keep(self._answer_path, question, (self._surroundings.consulted, answer))

    def restore(self, core: _core.Workspace) -> None:
        with contextlib.suppress(OSError), open(self._path, "rb", buffering=0) as file:
            is_ours = file.read(len(self._header)) == self._header
            if not is_ours or (consulted := cache_files.load(file)) is None:
                return
            changed = self._surroundings.changed_among(consulted)
            # Any result may rest on what is installed.
            if any(key.startswith(b"/") for key in changed):
                return
            self._surroundings.consulted.update(
                each for each in consulted.items() if each[0] not in changed
            )
            archive = cache_files.mapped(self._archive_path)
            core.restore(file.read(), archive, list(self._stamps.values()), changed)

    def save(self, core: _core.Workspace, troubled: Collection[bytes]) -> None:
        """The `troubled` files are to be read again each time, so that their trouble shows."""
        stamps = [b"" if key in troubled else stamp for key, stamp in self._stamps.items()]
        if not core.is_worth_saving(stamps):
            return
        with contextlib.suppress(OSError):
            if core.is_worth_archiving():
                with cache_files.writing(self._archive_path) as file:
                    core.archive(file.write)
            with cache_files.writing(self._path) as file:
                file.write(self._header + cache_files.dumped(self._surroundings.consulted))
                core.save(stamps, file.write)
            cache_files.remove_stale()
