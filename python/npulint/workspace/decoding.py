"""Bytes to text. Python decides for Python source, and charset-normalizer for all else."""

from __future__ import annotations

import codecs
import errno
import math
from typing import NamedTuple

# The first that fits is taken. UTF-16 and UTF-32 fit only with a byte order mark, and Latin-1
# fits any bytes. The library's own ranking would take some short UTF-8 for GB18030.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "gb18030", "latin_1"]
# The coding line is the first or the second.
_HEAD = 4096


class Decoded(NamedTuple):
    """`text.encode(encoding)` gives the bytes again, so the text may begin with their mark."""

    text: str
    encoding: str


class Refusal(NamedTuple):
    """Why Python would not read a file. The line is counted from 0."""

    message: tuple[str, dict[str, str]]
    line: int


class Refused(OSError):
    def __init__(self, key: str, line: int = 0, encoding: str = "") -> None:
        super().__init__(errno.EILSEQ, "Python cannot decode it")
        self.refusal = Refusal((key, {"encoding": encoding}), line)


def decode_python(data: bytes) -> Decoded:
    """By its byte order mark or coding line, else as UTF-8, or Refused."""
    # A run that the cache answers reads no source.
    from tokenize import detect_encoding

    if (zero := data.find(b"\0")) >= 0:
        raise Refused("encoding.zero", data.count(b"\n", 0, zero))
    # Unlike the interpreter, tokenize decodes the lines that it searches, so it gets ASCII.
    mark = codecs.BOM_UTF8 * data.startswith(codecs.BOM_UTF8)
    head = mark + data[len(mark) : _HEAD].decode("ascii", "replace").encode("ascii", "replace")
    try:
        encoding = detect_encoding(iter(head.splitlines(keepends=True)).__next__)[0]
    except (SyntaxError, LookupError) as error:
        if isinstance(error.__context__, UnicodeDecodeError):
            raise Refused("encoding.other", 0, error.__context__.encoding) from None
        raise Refused("encoding.two" if mark else "encoding.unknown") from None
    try:
        # Such as UTF-16, in which the coding line itself could not be read.
        if b"coding".decode(encoding) != "coding":
            raise Refused("encoding.other", 0, encoding)
        return Decoded(data.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start)
        raise Refused("encoding.other", line, encoding.removesuffix("-sig")) from None
    except (LookupError, ValueError):
        raise Refused("encoding.unknown") from None


def decode_utf8(data: bytes) -> Decoded:
    """For a format that allows nothing else, or OSError."""
    try:
        return Decoded(data.decode(), "utf_8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise OSError(errno.EILSEQ, f"line {line} is not UTF-8; save it as UTF-8") from None


def decode_text(data: bytes) -> Decoded:
    """A script, requirements, settings or the like, or OSError."""
    decoded = decode(data)
    # Such a file would seem to hold nothing. Further down, zeros may be a script's payload.
    if "\0" in decoded.text.lstrip("\n").partition("\n")[0]:
        cause = "it has zero bytes, like UTF-16 without a byte order mark; save it as UTF-8"
        raise OSError(errno.EILSEQ, cause)
    return decoded


def decode(data: bytes) -> Decoded:
    # There is nothing to decide, and the library takes longer to load than Python to start.
    if data.isascii():
        return Decoded(data.decode(), "utf_8")
    from charset_normalizer import from_bytes

    # Only what fits matters, so the library need rate no more than a little of the text.
    fitting = from_bytes(
        data,
        steps=1,
        chunk_size=64,
        cp_isolation=_ENCODINGS,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    encoding = min((each.encoding for each in fitting), key=_ENCODINGS.index)
    if encoding in ("utf_16", "utf_32"):
        # These codecs would write the machine's byte order, and not the file's.
        encoding += "_le" if data.startswith(codecs.BOM_LE) else "_be"
    return Decoded(data.decode(encoding), encoding)


def marked_encoding(head: bytes) -> str | None:
    """That which a stream's byte order mark names."""
    from charset_normalizer.utils import identify_sig_or_bom

    return identify_sig_or_bom(head)[0]
