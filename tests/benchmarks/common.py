"""Made-up tables, and a Markdown report that records which targets were met."""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from scipy import stats

# How far a ratio varies from run to run: of whole processes, and of a few milliseconds' work.
NOISE_OF_RATIOS, NOISE_OF_FRAMES = 1.15, 1.5


class Report:
    def __init__(self):
        self.missed = []

    def table(self, title, *columns):
        print(f"\n## {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)

    def row(self, *cells, met=True):
        print(f"| {' | '.join(map(str, cells))} |{'' if met else ' MISSED'}", flush=True)
        if not met:
            self.missed.append(str(cells[0]))

    def timed(self, *cells, over, noise, met=True):
        """`over` is the time over its target. A healthy run can pass that by the `noise`."""
        if 1 < over <= noise:
            cells = *cells[:-1], f"{cells[-1]} (over the target, within noise)"
        self.row(*cells, met=met and over <= noise)

    def finish(self):
        sys.exit(f"\nMissed: {'; '.join(self.missed)}" if self.missed else 0)


def counts_and_truths(random, items, typical=20):
    """Counts with a long tail, as on real sites, and true means around 0.8."""
    counts = np.ceil(random.lognormal(np.log(typical), 1.5, items)).astype(np.int64)
    return counts, random.beta(8, 2, items)


def star_counts(random, counts, truths):
    return random.multinomial(counts, stats.binom.pmf(np.arange(5), 4, truths[:, None]))


def table_text(shape, size, separator=","):
    """`size` items as "yes_no" or "stars", or `size` single "reviews" of a twentieth as many."""
    random = np.random.default_rng(size)
    counts, truths = counts_and_truths(random, size, 150 if shape == "stars" else 20)
    if shape == "yes_no":
        header, columns = ["Item", "Positive", "Total"], [random.binomial(counts, truths), counts]
    elif shape == "stars":
        header, columns = ["Item", *"12345"], list(star_counts(random, counts, truths).T)
    if shape == "reviews":
        weights = counts[: size // 20]
        items = random.choice(len(weights), size, p=weights / weights.sum())
        header, columns = ["Item", "Rating"], [1 + random.binomial(4, truths[items])]
    else:
        items = np.arange(size)
    rows = zip(
        (f"Item {i}" for i in items.tolist()), *(map(str, c.tolist()) for c in columns), strict=True
    )
    return "\n".join([separator.join(header), *map(separator.join, rows), ""])


def in_other_process(make, *arguments, **options):
    """A command's peak memory starts from its parent's, so the parent must stay small."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(make, *arguments, **options).result()


def write_table(folder, shape, size):
    path = Path(folder, f"{shape}-{size}.csv")
    path.write_text(table_text(shape, size))
    return path


def write_groups(folder):
    header, *rows = table_text("yes_no", 50_000).splitlines()
    groups = np.random.default_rng(0).integers(4000, size=len(rows))
    lines = [f"{header},Category", *(f"{row},C{n}" for row, n in zip(rows, groups, strict=True))]
    (path := Path(folder, "groups.csv")).write_text("\n".join(lines))
    return path


def write_cases(folder, size=10**6):
    """Of 2,000 hospitals, each with its own mix of 40 kinds of case."""
    random = np.random.default_rng(0)
    hospital = random.integers(2000, size=size)
    kind = (random.integers(25, size=size) + hospital % 16).tolist()
    died = random.random(size) < 0.02 + 0.003 * np.array(kind)
    cells = zip(hospital.tolist(), kind, np.where(died, "Yes", "No").tolist(), strict=True)
    lines = ["Hospital,Kind,Died", *(f"H{name},K{n},{word}" for name, n, word in cells)]
    (path := Path(folder, "cases.csv")).write_text("\n".join(lines))
    return path
