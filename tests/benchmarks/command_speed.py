"""Whole processes of `bayesrank rank`, each against a yardstick in the same run. POSIX only."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.common import (
    NOISE_OF_RATIOS,
    NOISE_OF_TIMES,
    Report,
    in_other_process,
    write_cases,
    write_groups,
    write_table,
)

COMMAND = str(Path(sys.executable).with_name("bayesrank"))
YARDSTICK = [sys.executable, str(Path(__file__).with_name("yardstick.py"))]
WORK = [
    ("yes_no", 10**5, 1),
    ("yes_no", 10**6, 1),
    ("stars", 10**5, 1),
    ("stars", 10**6, 1),
    ("reviews", 10**6, 1),
]
NAMES = {"yes_no": "yes/no items", "stars": "items with star counts", "reviews": "single reviews"}
RUNS = 3


def run(command, folder):
    """Seconds, and gigabytes at the peak."""
    with Path(folder, "output").open("wb") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def main(folder):
    report, seconds = Report(), {}
    report.table(
        "bayesrank rank", "Table", "BayesRank", "Yardstick", "Ratio", "Target", "Peak memory"
    )
    for shape, size, target in WORK:
        path = in_other_process(write_table, folder, shape, size)
        commands = [COMMAND, "rank", path], [*YARDSTICK, shape, path]
        runs = [[run(command, folder) for command in commands] for _ in range(RUNS)]
        (ours, memory), (theirs, _) = (min(each) for each in zip(*runs, strict=True))
        seconds[shape, size] = ours
        cells = (
            f"{ours:.2f} s",
            f"{theirs:.2f} s",
            f"{ours / theirs:.2f}",
            target,
            f"{memory:.2f} GB",
        )
        name, over = f"{size:,} {NAMES[shape]}", ours / theirs / target
        report.timed(name, *cells, over=over, noise=NOISE_OF_RATIOS, met=memory < 1.5)
    report.table("Growth and reports", "Work", "Result", "Target")
    for shape in ("yes_no", "stars"):
        growth = seconds[shape, 10**6] / seconds[shape, 10**5]
        report.row(
            f"Ten times the {NAMES[shape]}", f"{growth:.1f} times", "12 times", met=growth <= 12
        )
    path = in_other_process(write_groups, folder)
    one, many = (
        min(run([COMMAND, "rank", path, *within], folder)[0] for _ in range(RUNS))
        for within in ([], ["--column", "group=Category"])
    )
    name, result = "50,000 items in 4,000 groups, against one list", f"{many / one:.1f} times"
    report.timed(name, result, "14 times", over=many / one / 14, noise=NOISE_OF_RATIOS)
    path = in_other_process(write_cases, folder)
    plain, fair = (
        min(run([COMMAND, "rank", path, *allowing], folder)[0] for _ in range(RUNS))
        for allowing in ([], ["--allow-for", "Kind"])
    )
    name = "A million cases, allowing for a column of 40 values, against not"
    result = f"{fair / plain:.2f} times"
    report.timed(name, result, "2 times", over=fair / plain / 2, noise=NOISE_OF_RATIOS)
    pdf = [COMMAND, "rank", write_table(folder, "stars", 10_000), "-o", Path(folder, "report.pdf")]
    taken = min(run(pdf, folder)[0] for _ in range(RUNS))
    report.timed(
        "PDF of 10,000 items, whole process",
        f"{taken:.2f} s",
        "3 s",
        over=taken / 3,
        noise=NOISE_OF_TIMES,
    )
    report.finish()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
