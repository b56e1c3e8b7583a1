"""The C++ core (src/bindings). Private: its data may change with any release."""

from collections.abc import Callable
from mmap import mmap
from typing import Literal, TypedDict

from typing_extensions import TypeAlias

from npulint.knowledge import Verdict
from npulint.surroundings.answers import Surroundings

__version__: str

# A catalogue id and the text for its placeholders.
Message: TypeAlias = tuple[str, dict[str, str]]
# A path from the project's root, then line, column, end line and end column.
Place: TypeAlias = tuple[bytes, int, int, int, int]

# A value of a configuration file: its kind, text, start and end in bytes, and its items.
Datum: TypeAlias = tuple[int, str, int, int, list[Datum]]
# A launch script, each argument with its place there, and whether it is an entry.
Launch: TypeAlias = tuple[bytes, list[tuple[str | None, int, int]], bool]

class RawFinding(TypedDict):
    rule: str
    severity: Literal["error", "warning", "note"]
    message: Message
    place: Place
    chips: list[str]
    related: list[tuple[Place, Message]]
    evidence: list[tuple[Literal["source", "docs", "report"], str]]
    # Its title, whether it is safe, and the new text for each place.
    fix: tuple[Message, bool, list[tuple[Place, str]]] | None
    cured_by_shim: bool
    guessed: bool

class Description(TypedDict):
    forward: Verdict
    backward: Verdict | Literal[""]
    dtypes: list[str]
    limits: list[Message]
    replacement: str
    evidence: list[tuple[Literal["source", "docs", "report"], str]]

class Insight(TypedDict):
    place: Place
    is_assigned: bool
    # Each is empty where it is not known.
    api: str
    device: str
    dtype: str
    shape: str
    is_assumed: bool

class CoreOptions(TypedDict):
    release: str
    torch: str
    mindspore: str
    shim: bool | None
    jobs: int
    fix_style: str
    uses_ruff: bool
    # A Python or its environment; empty if no installed package is to be read.
    environment: str
    # The script that each command of `--entry` starts, and those scripts alone.
    entries: list[tuple[bytes, Launch]]
    entry_scripts: list[bytes]

# A line of a rehearsal's journal with all its keys, whose places are a path and a span of bytes.
Record: TypeAlias = dict[str, object]

class Workspace:
    def __init__(
        self,
        paths: list[bytes],
        read: Callable[[bytes], bytes],
        scan: Callable[[bytes], bytes],
        surroundings: Surroundings,
        root_name: bytes,
        options: CoreOptions,
        /,
    ) -> None: ...
    # The findings, and in the same form what was not seen: each message is a kind, with a name.
    def findings(
        self, named: list[bytes], with_importers: bool, progress: Callable[[int, int], None], /
    ) -> tuple[list[RawFinding], list[RawFinding]]: ...
    def rehearsed(self, records: list[Record], /) -> list[RawFinding]: ...
    def insights(self, path: bytes, /) -> list[Insight]: ...
    # Each layer's name, and its output's shape and dtype, as `script` calls its global `model`.
    def trace(self, script: bytes, /) -> list[tuple[str, str, str]]: ...
    def occurrences(self, apis: list[str], /) -> list[tuple[Place, str]]: ...
    def imports(self, package: str, /) -> bool: ...
    # The files that may run in one process with any of these.
    def beside(self, paths: list[bytes], /) -> list[bytes]: ...
    # The statements in the order in which the script meets them, and the packages that it imports.
    def course(self, script: bytes, /) -> tuple[list[tuple[Place, Message]], list[str]]: ...
    def exports(self) -> list[tuple[Place, str]]: ...
    # Each call of an export, whose name stands as the message's id.
    def ties(self, path: bytes, /) -> list[tuple[Place, Message]]: ...
    def counts(self) -> dict[str, int]: ...
    def text(self, path: bytes, /) -> bytes: ...
    def restore(
        self, body: bytes, archive: mmap | bytes, stamps: list[bytes], changed: list[bytes], /
    ) -> None: ...
    def is_worth_saving(self, stamps: list[bytes], /) -> bool: ...
    def is_worth_archiving(self) -> bool: ...
    def archive(self, write: Callable[[memoryview], object], /) -> None: ...
    def save(self, stamps: list[bytes], write: Callable[[memoryview], object], /) -> None: ...
    def reread(self, path: bytes, /) -> None: ...

class Sieve:
    def __init__(self, anchors: list[bytes], /) -> None: ...
    # A stretch of the log, and the number, start and end of each line in it that holds an anchor.
    def feed(self, piece: bytes, /) -> tuple[bytes, list[tuple[int, int, int]]]: ...
    def lines(self) -> int: ...
    # How many bytes the stretch has on either side of those lines.
    CONTEXT: int

def describe(api: str, chip: str, release: str, torch: str, /) -> Description: ...
def apis() -> list[str]: ...
def npu_names() -> list[str]: ...
def surface(release: str, torch: str, /) -> tuple[list[str], list[list[str]]]: ...
def is_followed(name: str, /) -> bool: ...
def rules() -> list[str]: ...

# A compiled-in file such as `op/compile.md`; empty if there is none.
def embedded(name: str, /) -> str: ...

# The sections of the rules' .ini files whose names start with the prefix, by the rest of the name.
def sections(prefix: str, /) -> dict[str, dict[str, str]]: ...

# The text and remedy of a message that has these arguments, with their placeholders.
def wording(key: str, arguments: list[str], lang: str, /) -> tuple[str, str]: ...
def table(name: str, columns: int, /) -> list[list[str]]: ...
