"""One project, as the core holds it. It can be asked again after a file has changed."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from npulint import _core
from npulint.manifests.findings import Spot, finding
from npulint.manifests.kinds import is_launch_script, is_manifest, is_model
from npulint.notebooks.layout import Layout
from npulint.scanner import Scanner
from npulint.settings.loader import Configuration
from npulint.settings.mindspore import find_mindspore
from npulint.settings.releases import Release, parse_version
from npulint.settings.ruff import ruff_removes_imports
from npulint.surroundings.answers import Surroundings
from npulint.surroundings.environment import find_environment
from npulint.workspace.decoding import Refusal, Refused
from npulint.workspace.paths import is_inside, relative
from npulint.workspace.sources import is_native, read_source, require_known_kind

if TYPE_CHECKING:
    from npulint._core import CoreOptions, Insight, RawFinding, Record
    from npulint.notebooks.notebook import Notebook

# Told how many files of how many are done. It may raise to stop the check.
Progress = Callable[[int, int], None]
# Findings come file by file, and a text takes several times the memory as lines.
MOST_SPLIT_FILES = 64


class Engine:
    def __init__(
        self, root: str, files: Iterable[str], options: CoreOptions, unsaved: Mapping[str, bytes]
    ) -> None:
        """`unsaved` has the text to take for some files, in place of what is on disk."""
        self.root = root
        entries = (os.path.join(root, os.fsdecode(key)) for key in options["entry_scripts"])
        self.files = frozenset(files) | {
            path for path in entries if is_inside(os.path.normpath(path), root)
        }
        self.options = options
        # What the last check could not see.
        self.unseen: list[RawFinding] = []
        self._lines: dict[tuple[str, int | None], list[str]] = {}
        self._layouts: dict[str, Layout] = {}
        self._unsaved = unsaved
        # What stands for the text of each model that was checked.
        self.outlines: dict[str, bytes] = {}
        # With the models. The core has all the others.
        self.manifests = {
            path for path in self.files if is_manifest(path, unsaved.get(path)) or is_model(path)
        }
        sources = self.files - self.manifests
        self._keys = sorted(map(self._key, sources))
        self._scripts = {
            path for path in self.manifests if is_launch_script(path, unsaved.get(path))
        }
        self.surroundings = Surroundings(root, options, sources, self._scripts, unsaved.get)
        self._reader = _Reader(root, self.files, unsaved, self.surroundings)
        name = os.fsencode(os.path.basename(root))
        self._scanner = Scanner(root, self.files, self._reader)
        self._core = _core.Workspace(
            self._keys, self._reader, self._scanner, self.surroundings, name, options
        )

    def under(self, options: CoreOptions) -> Engine:
        """A new engine for the same files."""
        return Engine(self.root, self.files, options, self._unsaved)

    def findings_by_cache(self, named: list[str], progress: Progress | None) -> list[RawFinding]:
        """For a new engine: takes over what still holds of the last run, and keeps this one."""
        from npulint.cache import Cache

        unsaved = set(map(self._key, self._unsaved))
        cache = Cache(self.root, self._keys, self.options, unsaved, self.surroundings)
        question = cache.question(named, self._unsaved)
        if answer := cache.answer_to(question):
            found, self.unseen, layouts, self.uses_mindspore = answer
            self._layouts = {path: Layout(*each) for path, each in layouts.items()}
            return found
        cache.restore(self._core)
        if not (self.manifests - self._scripts).isdisjoint(named):
            self.surroundings.note_lists()
        found = self.findings(named, True, progress)
        # The scanner may do better another time.
        if self._scanner.failures:
            return found
        troubled = {*self._reader.failures, *self._reader.refusals}
        cache.save(self._core, set(map(self._key, troubled)))
        if question and not self._reader.failures:
            layouts = {path: tuple(each.layout) for path, each in self._reader.notebooks.items()}
            cache.keep_answer(question, (found, self.unseen, layouts, self.uses_mindspore))
        return found

    def findings(
        self, named: list[str], with_importers: bool, progress: Progress | None = None
    ) -> list[RawFinding]:
        sources = [self._key(path) for path in named if path not in self.manifests]
        found, self.unseen = self._core.findings(
            sources, with_importers, progress or (lambda *_: None)
        )
        if self.options["entry_scripts"]:
            named = list(filter(self._bears_on_entries, named))
        for path in (each for each in named if each in self.manifests and not is_model(each)):
            from npulint.manifests.check import check_manifest

            found += check_manifest(self.root, self._key(path), self.text(path))
        for path in filter(self._reader.failures.__contains__, named):
            message = "skipped.unreadable", {"reason": self._reader.failures[path]}
            found.append(
                finding(Spot(self._key(path), 0, 0, 0), "lint-skipped", "warning", message)
            )
        for path in filter(self._reader.refusals.__contains__, named):
            cause, line = self._reader.refusals[path]
            spot = Spot(self._key(path), line, 0, 0)
            found.append(finding(spot, "lint-encoding", "error", cause))
        for path in filter(self._scanner.failures.__contains__, named):
            start = Spot(self._key(path), 0, 0, 0)
            found.append(finding(start, "lint-skipped", "note", self._scanner.failures[path]))
        return found

    def rehearsed(self, records: list[Record]) -> list[RawFinding]:
        """What the rules find in a rehearsal's records."""
        return self._core.rehearsed(records)

    def counts(self) -> dict[str, int]:
        """Of the calls and steps so far, and of those that summaries stood in for."""
        return self._core.counts()

    def insights(self, path: str) -> list[Insight]:
        is_python = path not in self.manifests and not is_native(path)
        return self._core.insights(self._key(path)) if is_python else []

    def trace(self, script: str) -> list[tuple[str, str, str]]:
        return self._core.trace(self._key(script))

    def occurrences(self, apis: Iterable[str]) -> list[tuple[str, int, str]]:
        """The path, line and API of each use of one of them; with none, of any tensor operation."""
        return [
            (os.path.join(self.root, os.fsdecode(place[0])), place[1], api)
            for place, api in self._core.occurrences(list(apis))
        ]

    def lines(self, path: str, cell: int | None) -> list[str]:
        """Those that a place in the file, or in that cell of it, is counted in."""
        if (path, cell) not in self._lines:
            if len(self._lines) == MOST_SPLIT_FILES:
                self._lines.clear()
            notebook = self.notebook(path)
            text = notebook.cells[cell] if notebook and cell else self.text(path).decode()
            self._lines[path, cell] = text.split("\n")
        return self._lines[path, cell]

    def notebook(self, path: str) -> Notebook | None:
        if path.endswith(".ipynb"):
            self.text(path)
        return self._reader.notebooks.get(path)

    def layout(self, path: str) -> Layout | None:
        if path in self._layouts:
            return self._layouts[path]
        notebook = self.notebook(path)
        return notebook.layout if notebook else None

    @cached_property
    def uses_mindspore(self) -> bool:
        return self.imports("mindspore")

    def imports(self, package: str) -> bool:
        return self._core.imports(package)

    def beside(self, keys: Iterable[bytes]) -> list[bytes]:
        """The files that may run in one process with one of these."""
        return self._core.beside(list(keys))

    def run_with(self, paths: Iterable[str]) -> list[str]:
        """As `beside`, for paths."""
        keys = self.beside(self._key(path) for path in paths if path not in self.manifests)
        return [os.path.join(self.root, os.fsdecode(key)) for key in keys]

    def course(self, script: str) -> tuple[list[_core.Place], list[str]]:
        """The statements in the order in which it meets them, and the packages that it imports."""
        statements, packages = self._core.course(self._key(script))
        return [place for place, _ in statements], packages

    def exports(self) -> list[str]:
        return [name for _, name in self._core.exports()]

    def tied_lines(self, path: str) -> list[int]:
        """Those on which a call of an export starts."""
        return [place[1] for place, _ in self._core.ties(self._key(path))]

    def text(self, path: str) -> bytes:
        if is_model(path):
            return self.outlines.get(path, b"")
        is_source = path in self.files and path not in self.manifests
        return (self._core.text if is_source else self._reader)(self._key(path))

    def reread(self, path: str) -> None:
        self._lines.clear()
        if path not in self.manifests:
            self._core.reread(self._key(path))

    def _bears_on_entries(self, path: str) -> bool:
        """No launch script does, but for those that are entries."""
        own = (launch[0] for _, launch in self.options["entries"])
        return path not in self._scripts or self._key(path) in own

    def _key(self, path: str) -> bytes:
        return os.fsencode(relative(path, self.root))


def _vendor_release(release: Release) -> str:
    """The core takes a release that it does not list for one that may have filled any gap."""
    is_later = parse_version(release.instead_of or release.torch_npu) > parse_version(
        release.torch_npu
    )
    return f"{release.vendor}.99" if is_later else release.vendor


def core_options(root: str, configuration: Configuration) -> CoreOptions:
    options = configuration.options
    entries = [
        (os.fsencode(relative(each.script, root)), each.as_launch(root, is_entry=True))
        for each in configuration.entries
    ]
    return {
        "release": _vendor_release(configuration.release),
        "torch": configuration.release.torch,
        "mindspore": find_mindspore(configuration.mindspore),
        "shim": {"auto": None, "on": True, "off": False}[options.shim],
        "jobs": options.jobs or _usable_cores(),
        "fix_style": options.fix_style,
        "uses_ruff": ruff_removes_imports(root),
        "environment": "" if options.no_site_packages else find_environment(root, options.python),
        "entries": entries,
        "entry_scripts": sorted({script for script, _ in entries}),
    }


def _usable_cores() -> int:
    """A container may have a few of a server's hundreds."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _Reader:
    """Apart from the engine, since Python cannot free a cycle that leads through the core."""

    def __init__(
        self,
        root: str,
        files: Collection[str],
        unsaved: Mapping[str, bytes],
        surroundings: Surroundings,
    ) -> None:
        self._root, self._files, self._surroundings = root, files, surroundings
        self._unsaved = unsaved
        self.failures: dict[str, str] = {}
        self.refusals: dict[str, Refusal] = {}
        self.notebooks: dict[str, Notebook] = {}

    def __call__(self, key: bytes) -> bytes:
        path = os.path.normpath(os.path.join(self._root, os.fsdecode(key)))
        self.failures.pop(path, None)
        self.refusals.pop(path, None)
        try:
            if path not in self._files:
                return self._surroundings.text(path)
            if path in self._unsaved:
                require_known_kind(path, self._unsaved[path])
            text = self._unsaved[path] if path in self._unsaved else read_source(path)
            if not path.endswith(".ipynb"):
                return text
            from npulint.notebooks.notebook import Notebook

            self.notebooks[path] = Notebook(text.decode())
            return self.notebooks[path].script
        except Refused as error:
            self.refusals[path] = error.refusal
            # No code, but the line on which the finding stands.
            return b"\n" * error.refusal.line
        except (OSError, ValueError) as error:
            self.failures[path] = getattr(error, "strerror", None) or str(error)
            return b""
