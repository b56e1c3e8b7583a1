"""A file's text as the core wants it: UTF-8, with `\\n` line ends."""

from __future__ import annotations

import codecs
import errno
import os
import re
import stat

# More than the core parses, since text shrinks on its way from UTF-16 or UTF-32.
MOST_BYTES = 16 << 20
# For notebooks, with their pictures, and baselines.
MOST_BYTES_OF_DATA = 256 << 20
_CODING_LINE = re.compile(
    rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)"
)
# UTF-32's little-endian mark begins with that of UTF-16.
_WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_SAMPLE = 1 << 16


def is_native(path: str) -> bool:
    return path.endswith((".cu", ".cuh", ".cpp", ".cc", ".cxx", ".h", ".hpp", ".hh"))


def read_source(path: str) -> bytes:
    return as_source(read_bytes(path))


def read_bytes(path: str, most: int | None = None) -> bytes:
    """All of a regular file, or OSError."""
    most = most or (MOST_BYTES_OF_DATA if path.endswith(".ipynb") else MOST_BYTES)
    # Without O_NONBLOCK, opening a pipe would wait for a writer.
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK)) as file:
        status = os.fstat(file.fileno())
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "Not a regular file")
        if status.st_size > most:
            raise OSError(errno.EFBIG, f"it is larger than {most >> 20} MiB")
        return file.read()


def as_source(data: bytes) -> bytes:
    is_plain = data.isascii() and b"\r" not in data and b"\0" not in data
    return data if is_plain else normalise(decode(data))


def stamp_of(path: str | bytes, before_ns: int | None = None) -> bytes:
    """It differs once the file has been written to or replaced.

    It is empty if there is no such file, or if it changed after `before_ns`.
    """
    try:
        status = os.stat(path)
    except OSError:
        return b""
    if before_ns is not None and status.st_ctime_ns > before_ns:
        return b""
    return b"%d %d %d %d" % (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace")


def encoding_of(data: bytes) -> str:
    """By its byte order mark or its zero bytes, else its coding line, else UTF-8, else Chinese."""
    if wide := wide_encoding(data):
        return wide
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8"
    declared = declared_encoding(data)
    for encoding in [*filter(None, [declared]), "utf-8", "gb18030"]:
        try:
            text = data.decode(encoding)
        except (ValueError, LookupError):
            continue
        # A line that could be read as ASCII is wrong to name UTF-16.
        if encoding != declared or "coding" in text:
            return encoding
    return "utf-8"


def wide_encoding(data: bytes) -> str | None:
    """The form of UTF-16 or UTF-32 that it is in, if any."""
    for mark, encoding in _WIDE_MARKS.items():
        if data.startswith(mark):
            return encoding
    # These put zero bytes beside each ASCII character. A stray one does not make a file wide.
    first_line = data.find(b"\n", 0, _SAMPLE)
    if data.find(b"\0", 0, first_line + 2 if first_line >= 0 else _SAMPLE) < 0:
        return None
    sample = data[:_SAMPLE]
    zeros = sample.count(b"\0")
    if zeros <= sample.count(b"\n"):
        return None
    for encoding in _WIDE_MARKS.values():
        # The last character may be cut short.
        text = sample.decode(encoding, "replace")[:-1]
        if "\0" in text or "\ufffd" in text:
            continue
        # Nearly any bytes decode as UTF-16, so most of the zeros must belong to ASCII.
        in_ascii = len(text.encode("ascii", "ignore"))
        if in_ascii and ("32" in encoding or 2 * in_ascii >= zeros):
            return encoding
    return None


def declared_encoding(data: bytes) -> str | None:
    declared = _CODING_LINE.match(data[:1024])
    return declared[1].decode() if declared else None


def normalise(text: str) -> bytes:
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return lines.encode(errors="replace")
