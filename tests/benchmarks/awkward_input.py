"""Whole runs of `bayesrank rank` on input that invites a reader to start again and again."""

import io
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from bayesrank_gui.cli.main import run
from tests.benchmarks.common import Report

TARGET = 20  # Linear work takes at most 10 times as long, and quadratic work 100 times.
CELL_SIZE, MARKUP_SIZE = 5_000, 200_000
ROWS = [
    ["Shop", "Rating", "Reviews"],
    ["Alder", "4.5", "120"],
    ["Birch", "4.1", "80"],
    ["Cedar", "3.6", "300"],
]
PLACES = {"a header": (0, 1), "a name": (1, 0), "a rating": (2, 1)}
CELLS = {
    "Spaces": lambda n: "1" + " " * n + "x",
    "Line breaks": lambda n: "a" + " \n" * (n // 2) + "x",
    "Digits": lambda n: "1" * n + "x",
    "Words": lambda n: "a - " * (n // 4),
    "Open brackets": lambda n: "a [(" * (n // 4),
    "Quotes": lambda n: "\"' " * (n // 3),
}
MARKUP = {
    "An inline image": lambda n: f'<img src="data:image/png;base64,{"A" * 10 * n}">',
    "Many attributes": lambda n: f"</td><td {'a=b ' * (n // 4)}>",
    "A comment": lambda n: f"<!--{'<td> ' * (n // 5)}-->",
    "A script": lambda n: f"<script>{'a<b ' * (n // 4)}</script>",
    "Unclosed comments": lambda n: "<!-- " * (n // 5),
    "Unclosed tags": lambda n: "<a " * (n // 3),
    "Unclosed quotes": lambda n: "<a b='" * (n // 6),
    "Unfinished entities": lambda n: "&#1&a" * (n // 5),
    "Tables within tables": lambda n: "<table><td>a" * (n // 20) + "</table>" * (n // 20),
}


def as_csv(rows):
    return "\n".join(",".join('"' + c.replace('"', '""') + '"' for c in row) for row in rows)


def as_html(rows):
    return "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows) + "</table>"


def seconds(path, write, place, cell):
    rows = [row[:] for row in ROWS]
    rows[place[0]][place[1]] = cell
    path.write_text(write(rows))
    times = []
    while len(times) < 3 and sum(times) < 2:
        with redirect_stdout(io.TextIOWrapper(io.BytesIO())), redirect_stderr(io.StringIO()):
            start = time.process_time()
            run(["rank", str(path)])
            times.append(time.process_time() - start)
    return min(times)


def measure(report, path, name, make, size, writers):
    """Reports the place and the format in which the time grows most."""
    results = []
    for kind, write in writers.items():
        for where, place in PLACES.items():
            small, large = (seconds(path, write, place, make(n)) for n in (size, 10 * size))
            results.append((large / small, large, f"{where}, {kind}"))
    growth, large, worst = max(results)
    length = f"{len(make(10 * size)):,}"
    report.row(name, length, worst, f"{large:.2f} s", f"{growth:.1f}", met=growth <= TARGET)


def main():
    report = Report()
    report.table("Awkward input", "Cell", "Characters", "Worst in", "Time", "Times a tenth of it")
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.txt")
        for name, make in CELLS.items():
            measure(report, path, name, make, CELL_SIZE, {"CSV": as_csv, "HTML": as_html})
        for name, make in MARKUP.items():
            measure(report, path, name, make, MARKUP_SIZE, {"HTML": as_html})
    report.finish()


if __name__ == "__main__":
    main()
