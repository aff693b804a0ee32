"""Measures a sample of one column."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, Texts
from bayesrank_gui.tables.cells.answers import AnswerScale, answer_key, known_scale
from bayesrank_gui.tables.cells.cell import State, Unit
from bayesrank_gui.tables.cells.dates import has_written_dates
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.cells.places import read_place
from bayesrank_gui.tables.cells.results import result_words
from bayesrank_gui.tables.guess.columns.header_model import sound_of
from bayesrank_gui.tables.guess.details.codes import far_codes
from bayesrank_gui.tables.guess.details.spelling import is_named_once_per_group, rate_base
from bayesrank_gui.tables.names import name_key, name_keys
from bayesrank_gui.tables.sheet import Column, texts
from bayesrank_gui.tables.vocabulary import Meaning, fold, meaning, words

_DATE = re.compile(
    r"(?:\w{3,9},? )?(?:\d{4}[-/.]\d\d?[-/.]\d|[0-3]?\d[-/.][0-3]?\d[-/.]\d\d"
    r"|(?:19|20)\d\d(?:(?:[-/ ]q?|q)\d\d?$|[^\W\d] ?\d\d?[^\W\d])"
    r"|(?:\d\d?[-. ]{1,2})?(?P<month>[a-z]{3,9})\.?[- ](?:\d\d?,? )?\d{2,4})"
)
_WITHHELD = re.compile(r"\*+|[<≤] ?\d+")  # As health statistics hide a small count.
MANY_REPEATS = 0.3  # A listing has a few namesakes. With more than this share, rows are not items.
_SHORT_HEADER, _CLEAR_SOUND = 4, 0.8
_OF_NUMBERS = {kind: [kind] for kind in ("rating", "aspect", "ratings", "trials", "confidence")}
_OF_NUMBERS |= {"positive": ["positive"], "good_rate": ["positive", "rate"]}
_OF_NUMBERS |= {"negative": ["negative"], "bad_rate": ["negative", "rate"]}
_OF_WORDS = {kind: [kind] for kind in ("thing", "name", "rater", "group", "comment", "demographic")}
_PLACES_TRIED = 12
_FOLDED_UP_TO = 2000  # Among more names than this, spellings change no judgement.


@dataclass(frozen=True, eq=False)
class Sample:
    rows: Ints
    """A few hundred, whose cells are read."""
    many_rows: Ints
    """Some thousands, whose cells are only compared."""
    share: float
    """Of all rows, that `many_rows` holds."""


class Profile:
    """Shares are of the sampled cells that hold something other than "N/A" or an error."""

    def __init__(
        self, index: int, title: str, question: str, column: Column, sample: Sample
    ) -> None:
        self.index, self.title, self.question = index, title, question
        self.rate_base = rate_base(title)
        self._whole, self._sample = column, sample
        self.cells = Column(column.at(sample.rows))
        self.numbers = numbers_of(self.cells)
        self.present = self.numbers.are(State.NUMBER, State.TEXT)
        worded = np.flatnonzero(self.numbers.are(State.TEXT))
        self.present[[row for row in worded if _WITHHELD.fullmatch(self.cells.cells[row])]] = False
        self.size = int(self.present.sum())
        self.texts: list[str] = self.cells.cells[self.present].tolist()
        self.ratings: Floats = self.numbers.ratings()
        counts = self.numbers.counts()
        self.counts: Floats = counts if (counts > 0).any() else np.abs(counts)
        values = self.ratings[~np.isnan(self.ratings)]
        self.values: Floats = values[~np.isin(values, far_codes(values))]
        """The numbers, without any that plainly stand for no answer."""

    @cached_property
    def meaning(self) -> Meaning:
        """Where no word is known, what the header clearly sounds like."""
        said, (kind, chance) = meaning(self.title), sound_of(self.title)
        if said.concepts or said.length > _SHORT_HEADER or chance < _CLEAR_SOUND:
            return said
        # A wrong guess must never take a column of answers out of its grid.
        is_answers = self.is_numeric or self.answer_scale
        concepts = (_OF_NUMBERS if is_answers else _OF_WORDS).get(kind)
        return Meaning(frozenset(concepts), said.unknown, said.length) if concepts else said

    @property
    def table_rows(self) -> float:
        return len(self._sample.many_rows) / self._sample.share

    def share(self, chosen: Bools) -> float:
        return float(chosen.sum() / self.size) if self.size else 0.0

    def says(self, *concepts: str) -> bool:
        return not self.meaning.concepts.isdisjoint(concepts)

    def mostly_within(self, low: float, high: float) -> bool:
        """All but a few slips: a quarter of a short column, or a twentieth of a long one."""
        outside, size = ((self.values < low) | (self.values > high)).sum(), len(self.values)
        return self.is_numeric and bool(outside <= max(min((size + 1) // 4, 2), size // 20))

    @cached_property
    def is_numeric(self) -> bool:
        numbers = int((~np.isnan(self.ratings)).sum())
        if not numbers or 2 * numbers >= self.size:
            return bool(numbers)
        return 2 * numbers >= self.size - sum(fold(t) in words("abstention") for t in self.texts)

    @cached_property
    def is_bare_numbers(self) -> bool:
        """Which "Film 2" and "Team 7" are not, though they can be read as numbers."""
        return (
            self.is_numeric
            and 2 * sum(text.lstrip()[0].isalpha() for text in self.texts) <= self.size
        )

    @cached_property
    def has_percent_signs(self) -> bool:
        return self.share(self.numbers.have(Unit.PERCENT)) >= 0.25 and self.is_numeric

    @cached_property
    def has_stars(self) -> bool:
        return self.share(self.numbers.have(Unit.STARS) | (self.numbers.field("out_of") > 0)) >= 0.5

    @cached_property
    def has_decimals(self) -> bool:
        """Which "1,234" among whole numbers has not."""
        two_ways = ~np.isnan(self.numbers.field("thousands"))
        fractional = self.ratings % 1 > 0
        return self.share(fractional & ~two_ways) > 0.15 or (
            self.share(fractional) > 0.5 and self.values.max() <= 10
        )

    @cached_property
    def is_counts(self) -> bool:
        whole = self.counts % 1 == 0
        is_signed = self.share(self.counts < 0) > 0.25
        is_measured = self.share(self.counts % 1 > 0) > max(0.05, 1.5 / max(self.size, 1))
        return self.share(whole) > 0.6 and not (
            is_signed or is_measured or self.has_percent_signs or self.has_stars
        )

    @cached_property
    def is_points(self) -> bool:
        """Single ratings: whole or half points on a short scale."""
        fits = int(((np.abs(self.values) <= 10) & (self.values * 2 % 1 == 0)).sum())
        misfits = len(self.values) - fits
        allowed = max(0.05 * self.size, self.size >= 4)
        return self.is_numeric and misfits <= allowed and not self.has_percent_signs

    @cached_property
    def is_dates(self) -> bool:
        def is_date(text: str) -> bool:
            found = _DATE.match(fold(text[:40]))
            return found is not None and (not found["month"] or found["month"] in words("months"))

        first = self.texts[:30]
        if not first:
            return bool(self.numbers.are(State.DATE).any())
        if self.is_numeric:
            return False
        return sum(map(is_date, first)) > 0.7 * len(first) or has_written_dates(
            Column(texts(first))
        )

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
    def _many(self) -> Column:
        return Column(self._whole.at(self._sample.many_rows))

    @cached_property
    def codes(self) -> Ints:
        """Over many rows: equal where the cells are, and -1 where they are empty."""
        many = self._many
        codes, distinct = many.distinct
        if len(distinct) <= _FOLDED_UP_TO:
            codes = name_keys(many)[0][codes]
        named = many.filled
        heads_groups = self.says("name", "thing") or not (self.index or self.is_numeric)
        if heads_groups and is_named_once_per_group(codes, named):
            return codes[np.maximum.accumulate(np.where(named, np.arange(len(named)), 0))]
        return np.where(named, codes, -1)

    @cached_property
    def names(self) -> Texts:
        """Over many rows, in a spelling that compares with another column's."""
        codes, distinct = self._many.distinct
        spelled = name_key if len(distinct) <= _FOLDED_UP_TO else str.strip
        keys, nobody = (spelled(text).casefold() for text in distinct), result_words("no_choice")
        return texts("" if key in nobody else key for key in keys)[codes]

    @cached_property
    def places(self) -> Floats:
        """Over many rows. NaN where a cell is no place, and all through if few are."""
        first = [read_place(text) for text in self.texts[:_PLACES_TRIED]]
        if 2 * np.isnan(first).sum() >= len(first) or self.values.min(initial=1) < 1:
            return np.full(len(self._sample.many_rows), np.nan)
        codes, distinct = self._many.distinct
        return np.fromiter(map(read_place, distinct), np.float64, len(distinct))[codes]

    @cached_property
    def name_set(self) -> frozenset[str]:
        return frozenset(self.names.tolist()) - {""}

    @cached_property
    def distinct(self) -> int:
        return int(np.count_nonzero(np.bincount(self.codes + 1)[1:]))

    @cached_property
    def repeats(self) -> float:
        """The share of cells that repeat an earlier one. A sample meets fewer, in proportion."""
        filled = int((self.codes >= 0).sum())
        in_sample = 1 - self.distinct / filled if filled else 0.0
        return max(in_sample, min(in_sample / self._sample.share, 0.9))
