"""Answers the core's questions about what lies around a project, and remembers what it read."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from functools import cached_property
from typing import TYPE_CHECKING

from npulint.settings.pins import PYTHON_VERSION_FILE, newest_allowed, requirement_files
from npulint.workspace.paths import is_inside, relative
from npulint.workspace.sources import read_source, read_text, settled_time, stamp_of

if TYPE_CHECKING:
    from npulint._core import CoreOptions, Datum, Launch
    from npulint.surroundings.launches import LaunchScripts
    from npulint.surroundings.packages import Packages

# As in the core: it stands for all of them together.
LAUNCH_SCRIPTS = b"<launch scripts>"
# The same for the requirements. Like a path of what is installed, it starts with a slash.
_REQUIREMENTS = b"/<requirements>"

_CONFIGURATION_SUFFIXES = (".yaml", ".yml", ".json", ".toml")


class Surroundings:
    """Paths are as in the core: from the root, or absolute for what is installed."""

    def __init__(
        self,
        root: str,
        options: CoreOptions,
        sources: Collection[str],
        scripts: Collection[str],
        unsaved: Callable[[str], bytes | None],
    ) -> None:
        self._root, self._options = root, options
        self._sources, self._scripts, self._unsaved = sources, sorted(scripts), unsaved
        self._settled = settled_time()
        self._texts: dict[str, bytes] = {}
        # The stamp of each path that an answer rests on. An empty one matches nothing.
        self.consulted: dict[bytes, bytes] = {}

    def changed_among(self, consulted: dict[bytes, bytes]) -> list[bytes]:
        return [key for key, stamp in consulted.items() if not stamp or stamp != self._stamp(key)]

    def has_changed(self) -> bool:
        return bool(self.changed_among(self.consulted))

    def configurations(self) -> list[str]:
        """Those that the code loads."""
        paths = (os.path.join(self._root, os.fsdecode(key)) for key in self.consulted)
        return [path for path in paths if path.lower().endswith(_CONFIGURATION_SUFFIXES)]

    def installation(self, package: bytes) -> bytes | None:
        if not self._options["environment"]:
            return None
        stem = self._packages.locate(os.fsdecode(package))
        if stem is None or not self._packages.is_written_on_torch(stem):
            return None if stem is None else b""
        # An editable install of the project itself.
        is_own = os.path.join(stem, "__init__.py") in self._sources
        return os.fsencode(relative(stem, self._root) if is_own else stem)

    def version(self, package: bytes) -> str:
        name = os.fsdecode(package)
        if self._options["environment"] and (installed := self._packages.version(name)):
            return installed
        self._consult(os.fsdecode(_REQUIREMENTS))
        return newest_allowed(self._root, name) or ""

    def note_lists(self) -> None:
        """Findings in lists of requirements rest on these files too."""
        self._consult(os.fsdecode(_REQUIREMENTS))
        self._consult(PYTHON_VERSION_FILE)

    def listing(self, folder: bytes) -> list[bytes]:
        return sorted(map(os.fsencode, self._packages.listing(os.fsdecode(folder))))

    def configuration(self, key: bytes) -> Datum | None:
        path = os.path.join(self._root, os.fsdecode(key))
        if not path.lower().endswith(_CONFIGURATION_SUFFIXES) or path in self._sources:
            return None
        self._consult(os.fsdecode(key))
        # Its lines may be quoted, so a link must not lead out of the project.
        if not os.path.isfile(path) or not is_inside(os.path.realpath(path), self._root):
            return None
        from npulint.surroundings.configuration import read_configuration

        return read_configuration(path, self.text)

    def launches(self, key: bytes) -> list[Launch]:
        if self._options["entry_scripts"]:
            return [launch for script, launch in self._options["entries"] if script == key]
        self._consult(os.fsdecode(LAUNCH_SCRIPTS))
        if not self._scripts:
            return []
        return self._launch_scripts.launches_of(os.path.join(self._root, os.fsdecode(key)))

    def text(self, path: str) -> bytes:
        """Of a file that the project does not list. It stays as it was first read."""
        if path not in self._texts:
            is_installed = path.endswith(".py")
            if is_installed:
                self._consult(path)
            self._texts[path] = (read_source if is_installed else read_text)(path)
        return self._texts[path]

    @cached_property
    def _packages(self) -> Packages:
        from npulint.surroundings.packages import Packages

        return Packages(self._options["environment"], self._consult)

    @cached_property
    def _launch_scripts(self) -> LaunchScripts:
        from npulint.surroundings.launches import LaunchScripts

        texts = {}
        for path in self._scripts:
            try:
                texts[path] = (self._unsaved(path) or read_source(path)).decode()
            except (OSError, ValueError):
                continue  # That is reported where the script itself is checked.
        return LaunchScripts(self._root, texts)

    def _consult(self, path: str) -> None:
        key = os.fsencode(path)
        if key not in self.consulted:
            self.consulted[key] = self._stamp(key)

    def _stamp(self, key: bytes) -> bytes:
        if key in (LAUNCH_SCRIPTS, _REQUIREMENTS):
            paths = self._scripts if key == LAUNCH_SCRIPTS else requirement_files(self._root)
            stamps = [self._stamp(os.fsencode(path)) for path in paths]
            is_sure = all(stamps) and not any(map(self._unsaved, paths))
            return b"\0".join([key, *stamps, *map(os.fsencode, paths)]) if is_sure else b""
        path = os.path.join(self._root, os.fsdecode(key))
        return stamp_of(path, self._settled) or (b"" if os.path.exists(path) else b"absent")
