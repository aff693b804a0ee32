"""What a sample of each column looks like."""

from collections import Counter
from functools import cached_property

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints
from bayesrank_gui.tables.cells.answers import AnswerScale, answer_key, known_scale
from bayesrank_gui.tables.cells.cell import State, Unit
from bayesrank_gui.tables.cells.numbers import numbers_of, summaries_of
from bayesrank_gui.tables.shapes.answer_cells import is_named_once_per_group
from bayesrank_gui.tables.sheet import Column
from bayesrank_gui.tables.vocabulary import meaning

_REPEAT_SAMPLE = 20_000
_NO_ANSWER_CODES = (-99, 99, -999, 999)


class Profile:
    """Shares are of the sampled cells that hold something other than "N/A" or an error."""

    def __init__(self, index: int, title: str, question: str, column: Column, rows: Ints) -> None:
        self.index, self.title, self.question = index, title, question
        self.meaning = meaning(title)
        self._whole, self._first_row = column, int(rows[0]) if len(rows) else 0
        self.sample = Column(column.cells[rows])
        self.numbers = numbers_of(self.sample)
        self.present = self.numbers.are(State.NUMBER, State.TEXT)
        self.size = int(self.present.sum())
        self.ratings: Floats = self.numbers.ratings()
        self.counts: Floats = self.numbers.counts()
        self.values: Floats = self.ratings[~np.isnan(self.ratings)]

    def share(self, chosen: Bools) -> float:
        return float(chosen.sum() / self.size) if self.size else 0.0

    def says(self, *concepts: str) -> bool:
        return not self.meaning.concepts.isdisjoint(concepts)

    def mostly_within(self, low: float, high: float) -> bool:
        outside = ((self.values < low) | (self.values > high)).sum()
        return self.is_numeric and bool(outside <= (len(self.values) + 1) // 4)

    @cached_property
    def is_numeric(self) -> bool:
        return self.share(~np.isnan(self.ratings)) >= 0.5

    @cached_property
    def has_percent_signs(self) -> bool:
        return self.share(self.numbers.have(Unit.PERCENT)) >= 0.25 and self.is_numeric

    @cached_property
    def has_stars(self) -> bool:
        return self.share(self.numbers.have(Unit.STARS) | (self.numbers.field("out_of") > 0)) >= 0.5

    @cached_property
    def has_fractions(self) -> bool:
        """Written with decimals, which "1,234" among whole numbers is not."""
        two_ways = ~np.isnan(self.numbers.field("thousands"))
        fractional = self.ratings % 1 > 0
        return self.share(fractional & ~two_ways) > 0.15 or (
            self.share(fractional) > 0.5 and self.values.max() <= 10
        )

    @cached_property
    def is_counts(self) -> bool:
        whole = (self.counts >= 0) & (self.counts % 1 == 0)
        return self.share(whole) > 0.6 and not self.has_percent_signs and not self.has_stars

    @cached_property
    def is_label_number(self) -> bool:
        """Whole numbers that count nothing: row numbers, years, timestamps or codes."""
        counts = self.counts[~np.isnan(self.counts)]
        if not self.is_counts or len(counts) < 3:
            return False
        head = counts[:20]
        serial = (np.diff(head) == 1).all() and (len(head) > 3 or head[0] == 1)
        years = ((counts >= 1900) & (counts <= 2100)).mean() > 0.9
        codes = counts.min() >= 10_000 and counts.max() < 1.5 * counts.min() and len(counts) > 4
        padded = any(len(text) > 1 and text[0] == "0" and text.isdigit() for text in self.texts)
        return bool(serial or years or codes or padded)

    @cached_property
    def is_discrete(self) -> bool:
        """Single ratings: whole or half points on a short scale."""
        fits = (np.abs(self.ratings) <= 10) & (self.ratings * 2 % 1 == 0)
        misfits = (
            self.size - fits.sum() - (fits.any() and np.isin(self.ratings, _NO_ANSWER_CODES).sum())
        )
        allowed = max(0.1 * self.size, self.size >= 4)
        return bool(self.size and misfits <= allowed and not self.has_percent_signs)

    @cached_property
    def is_dates(self) -> bool:
        def looks_like_date(text: str) -> bool:
            return sum(map(str.isdigit, text)) >= 4 and sum(map(text.count, "-/.: ")) >= 2

        dated = sum(looks_like_date(t) and sum(map(str.isalpha, t)) <= 5 for t in self.texts)
        return not self.is_numeric and dated > 0.7 * self.size

    @cached_property
    def texts(self) -> list[str]:
        cells: list[str] = self.sample.cells[self.present].tolist()
        return cells

    @cached_property
    def answer_uses(self) -> Counter[str]:
        uses: Counter[str] = Counter()
        for text, count in Counter(self.texts).items():
            uses[answer_key(text)] += count
        return uses

    @cached_property
    def answer_scale(self) -> AnswerScale | None:
        return None if self.is_numeric else known_scale(self.answer_uses)

    @cached_property
    def holds_both_numbers(self) -> bool:
        if self.share(summaries_of(self.sample)[1].are(State.NUMBER)) >= 0.5:
            return True
        out_of = self.numbers.field("out_of")
        return self.share(self.ratings <= out_of) >= 0.7 and len(set(out_of[out_of > 0])) > 1

    @cached_property
    def uniqueness(self) -> float:
        return len(self.answer_uses) / len(self.sample.cells) if self.size else 0.0

    @cached_property
    def repeats(self) -> float:
        """The share of cells that repeat an earlier one. A small sample would miss most."""
        cells, named = self._whole.cells[self._first_row :], self.sample.filled
        if self.says("name") and is_named_once_per_group(self.sample.distinct[0], named):
            return float(1 - named.mean())
        if len(cells) <= _REPEAT_SAMPLE:
            names = [name for cell in cells if (name := cell.strip().casefold())]
            return 1 - len(set(names)) / len(names) if names else 0.0
        filled = self._whole.filled.sum()
        return float(1 - len(self._whole.distinct[1]) / filled) if filled else 0.0
