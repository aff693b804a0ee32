"""Whole processes of `bayesrank rank`, each against a yardstick in the same run. POSIX only."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.common import (
    NOISE_OF_RATIOS,
    Report,
    in_other_process,
    write_cases,
    write_groups,
    write_table,
)
from tests.benchmarks.released import ROOT, released_tree

COMMAND = str(Path(sys.executable).with_name("bayesrank"))
YARDSTICK = [sys.executable, str(Path(__file__).with_name("yardstick.py"))]
WORK = [
    ("yes_no", 10**5, 1),
    ("yes_no", 10**6, 0.75),
    ("stars", 10**5, 1),
    ("stars", 10**6, 1),
    ("reviews", 10**6, 1),
]
NAMES = {"yes_no": "yes/no items", "stars": "items with star counts", "reviews": "single reviews"}
RUNS = 3


def run(command, folder, expected=0, tree=None):
    """Seconds, and gigabytes at the peak."""
    with Path(folder, "output").open("wb") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL, cwd=tree)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert os.waitstatus_to_exitcode(status) == expected, command
    return time.perf_counter() - start, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def best_of(folder, *commands):
    """They take turns, so that a busy moment falls on each alike."""
    runs = [[run(command, folder) for command in commands] for _ in range(RUNS)]
    return [min(each) for each in zip(*runs, strict=True)]


def main(folder):
    report, seconds = Report(), {}
    report.table(
        "bayesrank rank", "Table", "BayesRank", "Yardstick", "Ratio", "Target", "Peak memory"
    )
    for shape, size, target in WORK:
        path = in_other_process(write_table, folder, shape, size)
        commands = [COMMAND, "rank", path], [*YARDSTICK, shape, path]
        (ours, memory), (theirs, _) = best_of(folder, *commands)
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
    command = [COMMAND, "rank", path]
    (one, _), (many, _) = best_of(folder, command, [*command, "--column", "group=Category"])
    name, result = "50,000 items in 4,000 groups, against one list", f"{many / one:.1f} times"
    report.timed(name, result, "5 times", over=many / one / 5, noise=NOISE_OF_RATIOS)
    path = in_other_process(write_cases, folder)
    command = [COMMAND, "rank", path]
    (plain, _), (fair, _) = best_of(folder, command, [*command, "--allow-for", "Kind"])
    name = "A million cases, allowing for a column of 40 values, against not"
    result = f"{fair / plain:.2f} times"
    report.timed(name, result, "2 times", over=fair / plain / 2, noise=NOISE_OF_RATIOS)
    command = [COMMAND, "rank", write_table(folder, "stars", 10_000)]
    (plain, _), (pdf, _) = best_of(folder, command, [*command, "-o", Path(folder, "report.pdf")])
    name, result = "A PDF of 10,000 items, against CSV", f"{pdf / plain:.1f} times"
    report.timed(name, result, "3 times", over=pdf / plain / 3, noise=NOISE_OF_RATIOS)
    refusal(report, folder)
    report.finish()


def refusal(report, folder):
    with (path := Path(folder, "past.csv")).open("w") as table:
        table.write("Item," + ",".join(f"Judge {n}" for n in range(10)) + "\n")
        table.writelines(f"Item {n}{',4,5' * 5}\n" for n in range(1_830_000))
    command = [sys.executable, "-c", "from bayesrank_gui.cli.main import main; exit(main())"]
    runs = [
        [run([*command, "rank", path], folder, 2, tree) for tree in (ROOT, released_tree())]
        for _ in range(RUNS)
    ]
    (ours, memory), (theirs, _) = (min(each) for each in zip(*runs, strict=True))
    name = "Refusing a table just past the limit on cells, against 2.0.0"
    result, over = f"{ours / theirs:.2f} times, in {memory:.2f} GB", 3 * ours / theirs
    report.timed(name, result, "A third, in 1 GB", over=over, noise=NOISE_OF_RATIOS, met=memory < 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
