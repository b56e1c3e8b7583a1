"""Whether Python itself would read a file's bytes. npulint is more forgiving."""

from __future__ import annotations

import codecs
from typing import TYPE_CHECKING, NamedTuple

from npulint.manifests.findings import Spot, finding
from npulint.report import Severity
from npulint.workspace.sources import declared_encoding, wide_encoding

if TYPE_CHECKING:
    from npulint._core import RawFinding


class Refusal(NamedTuple):
    key: str
    encoding: str
    line: int = 0
    is_certain: bool = True

    def as_finding(self, path: bytes) -> RawFinding:
        severity: Severity = "error" if self.is_certain else "warning"
        message = self.key, {"encoding": self.encoding}
        return finding(Spot(path, self.line, 0, 0), "lint-encoding", severity, message)


def refusal_of(data: bytes) -> Refusal | None:
    if wide := wide_encoding(data):
        return Refusal("encoding.wide", wide.rpartition("-")[0].upper())
    declared = declared_encoding(data.removeprefix(codecs.BOM_UTF8))
    if declared is None and data.isascii():
        return None
    name = _as_python_reads(declared or "utf-8")
    if data.startswith(codecs.BOM_UTF8) and name != "utf-8":
        return Refusal("encoding.two", name)
    try:
        text = data.decode(name)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start)
        return Refusal("encoding.other", name, line, name != "utf-8" or _spoils_code(data))
    except (LookupError, ValueError):
        return Refusal("encoding.unknown", name)
    return Refusal("encoding.other", name) if declared and "coding" not in text else None


def _as_python_reads(declared: str) -> str:
    """It allows a suffix on these, as in Emacs's `utf-8-unix`."""
    spelled = declared.lower().replace("_", "-") + "-"
    names = ("utf-8", "latin-1", "iso-8859-1", "iso-latin-1")
    name = next((each for each in names if spelled.startswith(each + "-")), declared)
    return "latin-1" if name in names[1:] else name


def _spoils_code(data: bytes) -> bool:
    """Whether a byte that is not UTF-8 stands before any `#` of its line."""
    code = b"\n".join(line.partition(b"#")[0] for line in data.splitlines())
    return code.decode(errors="ignore").encode() != code
