"""Runs the Clang scanner, where it was built, on one C++ or CUDA file at a time."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from npulint.workspace.paths import is_inside
from npulint.workspace.sources import MOST_BYTES_OF_DATA, is_native, read_bytes

if TYPE_CHECKING:
    from npulint._core import Message

PROGRAM = os.path.join(os.path.dirname(__file__), "npulint-scan")
SECONDS_PER_FILE = 5.0
DATABASES = ("compile_commands.json", "build/compile_commands.json")
_MOST_INCLUDE_FOLDERS = 40


def has_scanner() -> bool:
    return os.access(PROGRAM, os.X_OK)


class Scanner:
    def __init__(self, root: str, files: Iterable[str], read: Callable[[bytes], bytes]) -> None:
        self._root = root
        self._files = files
        self._read = read
        self.failures: dict[str, Message] = {}

    def __call__(self, key: bytes) -> bytes:
        """Empty without the scanner, and where it fails."""
        if not has_scanner():
            return b""
        import subprocess

        path = os.path.join(self._root, os.fsdecode(key))
        command = [PROGRAM, path, *self._flags.get(path, ()), *self._header_folders]
        self.failures.pop(path, None)
        try:
            return subprocess.run(
                command,
                input=self._includable + self._read(key),
                capture_output=True,
                timeout=SECONDS_PER_FILE,
                check=True,
            ).stdout
        except subprocess.TimeoutExpired:
            self.failures[path] = "skipped.scanner-too-slow", {}
        except (subprocess.CalledProcessError, OSError, ValueError):
            self.failures[path] = "skipped.scanner-failed", {}
        return b""

    @cached_property
    def _includable(self) -> bytes:
        return (
            b"".join(os.fsencode(path) + b"\0" for path in self._files if is_native(path)) + b"\0"
        )

    @cached_property
    def _header_folders(self) -> list[str]:
        folders = {
            os.path.dirname(path) for path in self._files if path.endswith((".h", ".hpp", ".cuh"))
        }
        return [f"-I{folder}" for folder in sorted(folders)[:_MOST_INCLUDE_FOLDERS]]

    @cached_property
    def _flags(self) -> dict[str, list[str]]:
        """A database that cannot be read is as good as none."""
        import json
        import shlex

        for name in DATABASES:
            try:
                entries = json.loads(read_bytes(os.path.join(self._root, name), MOST_BYTES_OF_DATA))
                return {
                    os.path.realpath(os.path.join(each["directory"], each["file"])): self._usable(
                        each.get("arguments") or shlex.split(each["command"]), each["directory"]
                    )
                    for each in entries
                }
            except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
                continue
        return {}

    def _usable(self, arguments: list[str], folder: str) -> list[str]:
        """Macros, and the project's own headers. Other flags could load a plug-in."""
        flags = []
        for argument, following in zip(arguments, [*arguments[1:], ""]):
            flag, value = argument[:2], argument[2:] or following
            if flag == "-I":
                value = os.path.realpath(os.path.join(folder, value))
            is_own = flag == "-I" and is_inside(os.path.join(value, ""), self._root)
            if value and (flag in ("-D", "-U") or is_own):
                flags.append(flag + value)
        return flags
