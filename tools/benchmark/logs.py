"""Times `npulint diagnose` on logs of 1 GB, beside `grep -c`."""

from __future__ import annotations

import random
import sys
import tempfile
from pathlib import Path

from tools.benchmark.timing import Command, compare

SIZE = 1 << 30
STEP = (
    "[2025-03-01 10:{0:02}:{0:02}] [rank{1}] epoch 3 step {2} loss {3:.5f} lr 1e-4 tokens/s {4}\n"
)
WARNING = (
    "[W] Warning: CAUTION: The operator 'aten::isin.Tensor_Tensor_out' is not currently supported "
    "on the NPU backend and will fall back to run on the CPU.\n"
)
KINDS = {
    "plain": STEP,
    "in colour": f"\x1b[32m{STEP[:40]}\x1b[0m{STEP[40:]}",
    "a warning on every other line": STEP + WARNING,
}


def write_log(path: Path, template: str) -> None:
    draw = random.Random(0)
    block = "".join(
        template.format(step % 60, step % 8, step, draw.random(), draw.randrange(99999))
        for step in range(50_000)
    ).encode()
    with path.open("wb") as log:
        for _ in range(SIZE // len(block) + 1):
            log.write(block)
        log.write(b"RuntimeError: NPU out of memory. Tried to allocate 2.00 GiB\n")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "run.log")
        for kind, template in KINDS.items():
            write_log(log, template)
            grep, ours = compare(
                3,
                Command(["grep", "-c", "out of memory", str(log)]),
                Command([sys.executable, "-m", "npulint", "diagnose", str(log)]),
            )
            print(
                f"{kind}: {ours.wall:.2f} s, {ours.wall / grep.wall:.1f} times grep's "
                f"{grep.wall:.2f} s, in {ours.megabytes:.0f} MB"
            )


if __name__ == "__main__":
    main()
