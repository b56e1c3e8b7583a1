"""The files below a folder, less what was installed and what git ignores and does not track."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator

from npulint.manifests.kinds import NATIVE_SUFFIXES, SCRIPT_SUFFIXES, has_manifest_name
from npulint.workspace.paths import PROJECT_MARKERS, folders_upward, nearest_with
from npulint.workspace.patterns import Patterns
from npulint.workspace.repository import Repository
from npulint.workspace.sources import read_text

_SUFFIXES = (".py", ".ipynb", *NATIVE_SUFFIXES)
_NEVER_SOURCE = frozenset(
    {".git", ".hg", ".svn", ".eggs", ".ipynb_checkpoints", ".nox", ".tox", "__pycache__"}
    | {"__pypackages__", "dist-packages", "node_modules", "site-packages"}
)
_MARKS_OF_AN_ENVIRONMENT = frozenset({"pyvenv.cfg", "conda-meta"})
# What macOS and Emacs leave beside a file, under that file's name.
_COMPANIONS = ("._", ".#")


def source_files(
    top: str, recursive: bool = True, with_manifests: bool = False, with_scripts: bool = False
) -> Iterator[str]:
    """A folder that cannot be listed is yielded itself, to be reported as unreadable."""
    suffixes = _SUFFIXES + SCRIPT_SUFFIXES if with_scripts else _SUFFIXES

    def is_wanted(entry: os.DirEntry[str]) -> bool:
        return entry.name.endswith(suffixes) or (with_manifests and has_manifest_name(entry.path))

    return _walk(top, is_wanted, recursive)


def files_named(top: str, is_wanted: Callable[[str], bool]) -> Iterator[str]:
    """The paths of the files, of any kind, whose own names pass the test."""
    return filter(os.path.isfile, _walk(top, lambda entry: is_wanted(entry.name), True))


def _walk(
    top: str, is_wanted: Callable[[os.DirEntry[str]], bool], recursive: bool
) -> Iterator[str]:
    # In an ignored folder there are no patterns: none can take a file in again.
    pending: list[tuple[str, list[Patterns] | None, Repository]]
    pending = [(top, _inherited_ignores(top), Repository(top))]
    while pending:
        folder, ignores, repository = pending.pop()
        try:
            with os.scandir(folder) as listing:
                entries = list(listing)
        except OSError:
            yield folder
            continue
        names = {entry.name for entry in entries}
        if folder != top and names & _MARKS_OF_AN_ENVIRONMENT:
            continue
        if folder != top and ".git" in names:
            # A submodule is not subject to the patterns of the repository around it.
            ignores, repository = _inherited_ignores(folder), Repository(folder)
        if ".gitignore" in names and ignores is not None:
            ignores = ignores + _read_ignores(folder, ".gitignore")
        for entry in entries:
            # Links to folders are not followed, so there are no loops.
            is_folder = entry.is_dir(follow_symlinks=False)
            if is_folder:
                counts = recursive and entry.name not in _NEVER_SOURCE
            else:
                counts = is_wanted(entry) and not entry.name.startswith(_COMPANIONS)
            if not counts:
                continue
            is_ignored = ignores is None or _is_ignored(ignores, entry.path, is_folder)
            if is_ignored and not repository.may_track(entry.path):
                continue
            if is_folder:
                pending.append((entry.path, None if is_ignored else ignores, repository))
            else:
                yield entry.path


def _is_ignored(ignores: list[Patterns], path: str, is_folder: bool) -> bool:
    for patterns in reversed(ignores):
        if (verdict := patterns.verdict(path, is_folder)) is not None:
            return verdict
    return False


def _inherited_ignores(top: str) -> list[Patterns]:
    """What the repository or project above the folder ignores, unless that is the folder itself."""
    root = nearest_with((".git",), top) or nearest_with(PROJECT_MARKERS, top) or top
    ignores: list[Patterns] = []
    for folder in folders_upward(top):
        if folder != top:
            ignores = _read_ignores(folder, ".gitignore") + ignores
        if folder == root:
            break
    ignores = _read_ignores(root, ".git/info/exclude") + ignores
    return [] if root != top and _is_ignored(ignores, top, True) else ignores


def _read_ignores(folder: str, name: str) -> list[Patterns]:
    try:
        lines = read_text(os.path.join(folder, name)).decode().split("\n")
    except OSError:
        return []
    lines = [line for line in lines if line.strip() and not line.startswith("#")]
    return [Patterns(lines, folder)] if lines else []
