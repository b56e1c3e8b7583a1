"""Patterns as git reads them. pathspec differs on `data/**` with `!keep.py`, and loses files."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from itertools import count

from npulint.errors import UsageError
from npulint.workspace.paths import as_characters, as_file_name, relative

# These stay text, since many runs need none of them.
_MEMBER = r"\[:\w*:\]|\\.|(?!\[:\w*:\])[^\]\\]"
_BRACKETS = rf"\[(?:[!^]|(?![!^]))(?:\]|{_MEMBER})(?:{_MEMBER})*\]"
_TOKEN = rf"(?s)(?<![^/])(?:(?:\*\*+/)+|\*\*+(?=\\/|\Z))|\*|{_BRACKETS}|(\[.*|\\\Z)|\\.|."
_CLASS_OR_RANGE = r"(?s)\[:(\w*):\]|\\?(.)(?:-\\?(.))?"
_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t\n\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}
_SPECIAL = frozenset("*?[\\")
_LONGEST_PATH = 4096
# With more, it is quicker to look up each piece of a name than to search it for each clue.
_MOST_CLUES_SEARCHED = 1000


class Patterns:
    """Lines as in a .gitignore that lies in `folder`. Those that are malformed match nothing."""

    def __init__(self, lines: list[str], folder: str) -> None:
        self._folder = folder
        self._lines = lines
        # The number of the last line that spells out a name, or a `/path`: for files, for folders.
        self._plain: tuple[dict[str, int], dict[str, int]] = {}, {}
        # Each is filed under a clue: text that is in all that it matches.
        self._globs: dict[str, list[_Glob]] = {}
        # The last that matches decides, so a line's earlier copies do not count.
        for line, number in {line: number for number, line in enumerate(lines)}.items():
            self._add(number, _trimmed(as_characters(line).removeprefix("!")))
        self._clue_lengths = set(map(len, self._globs))

    @property
    def malformed(self) -> list[str]:
        globs = (glob for filed in self._globs.values() for glob in filed)
        return [self._lines[glob.number] for glob in globs if glob.is_malformed()]

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """True if a pattern takes it in, False if a `!` pattern lets it out, else None."""
        return self._match(relative(path, self._folder), is_folder)

    def covers(self, path: str) -> bool:
        """By the verdict on the path, else by that on the innermost folder that has one."""
        name = relative(path, self._folder)
        verdict = self._match(name, not name.endswith(".py") and os.path.isdir(path))
        while verdict is None and os.path.basename(name := os.path.dirname(name)) not in ("", ".."):
            verdict = self._match(name, True)
        return verdict is True

    def _add(self, number: int, pattern: str) -> None:
        body = pattern.removesuffix("/")
        if _SPECIAL.isdisjoint(body):
            key = "/" + body.removeprefix("/") if "/" in body else body
            for plain in self._plain[body != pattern :]:
                plain[key] = max(number, plain.get(key, 0))
        else:
            rarest = min(
                _clues(body), key=lambda clue: (len(self._globs.get(clue, ())), -len(clue))
            )
            self._globs.setdefault(rarest, []).append(_Glob(number, body, body != pattern))

    def _match(self, path: str, is_folder: bool) -> bool | None:
        path = as_characters(path)
        name, plain = path.rpartition("/")[2], self._plain[is_folder]
        last = max(plain.get(name, -1), plain.get("/" + path, -1))
        for clue in self._clues_in(path):
            for glob in self._globs[clue]:
                if glob.number > last and glob.matches(path, name, is_folder):
                    last = glob.number
        return None if last < 0 else not self._lines[last].startswith("!")

    def _clues_in(self, path: str) -> Iterable[str]:
        if len(self._globs) <= _MOST_CLUES_SEARCHED:
            return [clue for clue in self._globs if clue in path]
        pieces = {path[at : at + n] for n in self._clue_lengths for at in range(len(path) - n + 1)}
        return self._globs.keys() & pieces


class _Glob:
    """It is compiled when first tried, which most never are."""

    __slots__ = ("_body", "_needs_folder", "_regex", "number")

    def __init__(self, number: int, body: str, needs_folder: bool) -> None:
        self.number, self._body, self._needs_folder = number, body, needs_folder
        self._regex: re.Pattern[str] | None = None

    def is_malformed(self) -> bool:
        return ("[" in self._body or "\\" in self._body) and _translate(self._body) is None

    def matches(self, path: str, name: str, is_folder: bool) -> bool:
        if self._needs_folder and not is_folder:
            return False
        self._regex = self._regex or re.compile(_translate(self._body) or "(?!)", re.DOTALL)
        return self._regex.fullmatch(path if "/" in self._body else name) is not None


def typed_patterns(texts: list[str], folder: str) -> Patterns:
    """Unlike git, this also takes a path as a shell completes it: `./gen`, or in full."""
    lines = []
    for text in texts:
        lines.append(text[1:] if text.startswith("./") else text)
        if os.path.isabs(text):
            lines.append("/" + relative(os.path.realpath(as_file_name(text)), folder))
    patterns = Patterns(lines, folder)
    if malformed := patterns.malformed:
        raise UsageError(f"'{malformed[0]}' is not a valid pattern")
    return patterns


def _trimmed(pattern: str) -> str:
    """Of the spaces at its end, only one after a backslash counts."""
    bare = pattern.rstrip(" ")
    return pattern[: len(bare) + (len(bare) - len(bare.rstrip("\\"))) % 2]


def _clues(body: str) -> list[str]:
    """Runs of plain text outside the brackets, or the empty one. A `**/` may match no slash."""
    before, _, rest = body.partition("[")
    runs = f"{before}*{rest.rpartition(']')[2]}".replace("?", "*").replace("\\", "*").split("*")
    return [clue for run in runs if (clue := run.lstrip("/"))] or [""]


def _translate(body: str) -> str | None:
    """A regular expression, or None if it is malformed."""
    body = body.removeprefix("/")
    # As git 2.39 does, take off the plain start first: `x**/y` is then `x` and `**/y`.
    plain = next((at for at, each in enumerate(body) if each in _SPECIAL), len(body))
    # Stretches between `**`, of names between `/`, of pieces between `*`.
    stretches = [[[re.escape(body[:plain])]]]
    length = plain
    for match in re.finditer(_TOKEN, body[plain:]):
        token, names = match[0], stretches[-1]
        if token.startswith("**"):
            # At the end, or before an escaped slash, it is `**/*`.
            stretches.append([[""] if token.endswith("/") else ["", ""]])
        elif token == "*":
            if names[-1][-1] or len(names[-1]) == 1:
                names[-1].append("")
        elif token in ("/", "\\/"):
            names.append([""])
        else:
            character = None if match[1] else _translate_character(token)
            if character is None:
                return None
            names[-1][-1] += character
        length += not token.startswith("*")
        if length > _LONGEST_PATH:
            return "(?!)"
    groups = count()
    return _joined(
        ["/".join(_joined(each, "[^/]*", groups) for each in names) for names in stretches],
        "(?:[^/]*/)*",
        groups,
    )


def _joined(parts: list[str], gap: str, groups: Iterator[int]) -> str:
    """Each inner part keeps the first place that it fits: trying others takes exponential time."""
    if len(parts) == 1:
        return parts[0]
    # Atomic groups need Python 3.11.
    inner = (f"(?=(?P<g{n}>{gap}?{part}))(?P=g{n})" for part, n in zip(parts[1:-1], groups))
    return "".join([parts[0], *inner, gap, parts[-1]])


def _translate_character(token: str) -> str | None:
    if token == "?":
        return "[^/]"
    if not token.startswith("["):
        return re.escape(token[-1])
    is_negated = token[1] in "!^"
    members = []
    for member in re.finditer(_CLASS_OR_RANGE, token[1 + is_negated : -1]):
        name, first, last = member.groups()
        if name is None:
            members.append(f"{re.escape(first)}-{re.escape(max(first, last or first))}")
        elif name in _CLASSES:
            members.append(_CLASSES[name])
        else:
            return None
    return f"(?!/)[{'^' * is_negated}{''.join(members)}]"
