"""Times the proofs of who wins, on each position's rotations and reflections.

    python3 benches/winners.py UPSTAR [--only WORD] [--old OLD_UPSTAR]
        [--igsolve PROGRAM] [--obsequi PROGRAM] [--mcgs PROGRAM] [--limit SECONDS]

A search can be lucky in the order of its moves, so a single time says little. Each job is run on
several images of its board, and the report gives the median and the range. The other programs are
optional. They get the board as it is written, and run straight after Upstar.
"""

import argparse
import json
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
# A quick job is repeated until this many seconds have passed, and its median time counts.
SECONDS_A_RUN = 1.0


@dataclass(frozen=True)
class Job:
    """One question. `answer` is whether Left wins moving first, or else the value."""

    name: str
    ruleset: str
    board: str
    answer: bool | str
    threads: int = 1


def empty(rows: int, columns: int) -> str:
    return "|".join(["." * columns] * rows)


def checkerboard(rows: int, columns: int) -> str:
    return "|".join(("xo" * columns)[row % 2 :][:columns] for row in range(rows))


OPENING_6X4 = ".o..o.|o....o|x....x|.x..x."
JOBS = [
    Job("Cram 4x7", "cram", empty(4, 7), "*3"),
    Job("Cram 5x6", "cram", empty(5, 6), "*2"),
    Job("Cram 5x7", "cram", empty(5, 7), "*"),
    Job("Amazons 5x4", "amazons", ".o.o.|o...o|x...x|.x.x.", True),
    Job("Amazons 4x5", "amazons", ".oo.|o..o|....|x..x|.xx.", False),
    Job("Amazons 4x6", "amazons", ".oo.|o..o|....|....|x..x|.xx.", True),
    Job("Amazons 5x5", "amazons", ".o.o.|o...o|.....|x...x|.x.x.", True),
    Job("Amazons 4x7", "amazons", ".oo.|o..o|....|....|....|x..x|.xx.", True),
    Job("Amazons 6x4", "amazons", OPENING_6X4, False),
    Job("Amazons 6x4 on two threads", "amazons", OPENING_6X4, False, threads=2),
    Job("Clobber 2x12", "clobber", checkerboard(2, 12), False),
    Job("Clobber 3x8", "clobber", checkerboard(3, 8), False),
    Job("Clobber 4x6", "clobber", checkerboard(4, 6), False),
    Job("Clobber 4x6 on two threads", "clobber", checkerboard(4, 6), False, threads=2),
    Job("Domineering 8x8", "domineering", empty(8, 8), True),
    Job("Rule file: Cram 5x6", "games/cram.rules", empty(5, 6), "*2"),
    Job("Rule file: Clobber 2x12", "games/clobber.rules", checkerboard(2, 12), False),
]


def images(job: Job) -> list[tuple[str, str]]:
    """The board as written, upside down and transposed, each with the player who moves first."""
    rows = job.board.split("|")
    transposed = "|".join("".join(column) for column in zip(*rows, strict=True))
    # Transposing a Domineering board exchanges the players.
    mover = "right" if job.ruleset == "domineering" else "left"
    found = [(job.board, "left"), ("|".join(reversed(rows)), "left"), (transposed, mover)]
    return list(dict.fromkeys(found))


def timed(words: list[str], limit: float, given: str = "") -> tuple[float, str]:
    """The median time of a process, and its output. The time is infinite if it passes the limit."""
    times: list[float] = []
    output = ""
    while sum(times) < SECONDS_A_RUN:
        start = time.perf_counter()
        try:
            output = subprocess.run(
                words,
                cwd=ROOT,
                input=given,
                capture_output=True,
                text=True,
                timeout=limit,
                check=True,
            ).stdout
        except subprocess.TimeoutExpired:
            return float("inf"), ""
        times.append(time.perf_counter() - start)
    return statistics.median(times), output


def upstar_times(program: str, job: Job, limit: float) -> str:
    times = []
    for board, mover in images(job):
        command = ["value"] if isinstance(job.answer, str) else ["solve", "--player", mover]
        options = ["--ruleset", job.ruleset, "--threads", str(job.threads), "--json"]
        limits = ["--memory", "8G", "--time", "1h"]
        seconds, output = timed([program, *command, board, *options, *limits], limit)
        if output:
            report = json.loads(output)
            answer = report["value"] if isinstance(job.answer, str) else report[mover]["wins"]
            assert answer == job.answer, f"{job.name}: {board} gave {answer}"
        times.append(seconds)
    return f"{statistics.median(times):.3f} s ({min(times):.3f} to {max(times):.3f})"


def peer_time(arguments: argparse.Namespace, job: Job) -> str:
    rows = job.board.split("|")
    height = str(len(rows))
    width = str(len(rows[0]))
    given = ""
    if job.ruleset == "cram" and arguments.igsolve:
        words = [arguments.igsolve, "cram", "-r", height, "-c", width]
    elif job.ruleset == "domineering" and arguments.obsequi:
        words = [arguments.obsequi]
        given = f"solve rows {height} cols {width} bits 24 V\n"
    elif job.ruleset == "clobber" and job.threads == 1 and arguments.mcgs:
        words = [arguments.mcgs, f"[clobber] {job.board.upper()} {{B}}"]
    else:
        return ""
    return f"; {Path(words[0]).name} {timed(words, arguments.limit, given)[0]:.3f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("upstar")
    for name in ["old", "igsolve", "obsequi", "mcgs"]:
        parser.add_argument(f"--{name}")
    parser.add_argument("--only", default="")
    parser.add_argument("--limit", type=float, default=300)
    arguments = parser.parse_args()
    for job in JOBS:
        if arguments.only in job.name:
            line = f"{job.name}: {upstar_times(arguments.upstar, job, arguments.limit)}"
            line += peer_time(arguments, job)
            if arguments.old:
                line += f"; old {upstar_times(arguments.old, job, arguments.limit)}"
            print(line, flush=True)


if __name__ == "__main__":
    main()
