from __future__ import annotations

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


class Command(NamedTuple):
    words: list[str]
    folder: Path | None = None
    prepare: Callable[[], object] = lambda: None


def compare(runs: int, *commands: Command) -> list[Cost]:
    """The medians. The commands take turns, since a shared machine's speed drifts."""
    rounds = [[_cost_of(command) for command in commands] for _ in range(runs)]
    return [Cost(*map(statistics.median, zip(*costs))) for costs in zip(*rounds)]


def _cost_of(command: Command) -> Cost:
    command.prepare()
    # Output goes to a file, since grep stops early when it sees /dev/null.
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        with subprocess.Popen(
            command.words, cwd=command.folder, stdout=output, stderr=output
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        wall = time.perf_counter() - start
    if process.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(command.words)} ended with status {process.returncode}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
