"""The files in the user's cache folder. One that is damaged or cannot be written is only a miss."""

from __future__ import annotations

import contextlib
import marshal
import mmap
import os
import time
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any, BinaryIO, TypeVar

_Value = TypeVar("_Value")

_KEPT_SECONDS = 30 * 24 * 3600
_SUFFIX = ".cache"


def cache_folder() -> str:
    home = os.environ.get("XDG_CACHE_HOME", "")
    return os.path.join(home if os.path.isabs(home) else os.path.expanduser("~/.cache"), "npulint")


def cache_path(subject: bytes, part: str = "") -> str:
    return os.path.join(cache_folder(), f"{zlib.crc32(subject):08x}{part}{_SUFFIX}")


@contextlib.contextmanager
def writing(path: str) -> Iterator[BinaryIO]:
    from npulint.workspace.writing import replacing

    os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
    with replacing(path, is_precious=False) as file:
        yield file


def mapped(path: str) -> mmap.mmap | bytes:
    """Only the pages that are used are read. `writing` replaces a file, and never changes it."""
    with contextlib.suppress(OSError, ValueError), open(path, "rb", buffering=0) as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return b""


def recall(path: str, question: bytes) -> Any:
    """What was kept for the very same question, or None."""
    with contextlib.suppress(OSError), open(path, "rb") as file:
        if question and file.read(len(question)) == question:
            return load(file)
    return None


def keep(path: str, question: bytes, answer: Any) -> None:
    with contextlib.suppress(OSError), writing(path) as file:
        file.write(question + dumped(answer))


def remembered(path: str, question: bytes, work_out: Callable[[], _Value]) -> _Value:
    """The value is made of Python's plain types alone."""
    answer: _Value | None = recall(path, question)
    if answer is None:
        keep(path, question, answer := work_out())
    return answer


def dumped(value: Any) -> bytes:
    body = marshal.dumps(value)
    return len(body).to_bytes(4, "big") + zlib.crc32(body).to_bytes(4, "big") + body


def load(file: IO[bytes]) -> Any:
    """None if it is damaged."""
    size, checksum = (int.from_bytes(file.read(4), "big") for _ in range(2))
    body = file.read(min(size, os.fstat(file.fileno()).st_size))
    return marshal.loads(body) if body and zlib.crc32(body) == checksum else None


def remove_stale() -> None:
    for entry in os.scandir(cache_folder()):
        if entry.name.endswith(_SUFFIX) and entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
            os.unlink(entry.path)
