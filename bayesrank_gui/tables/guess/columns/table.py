"""A sampled table with the features of its columns, and the scored ways to read it."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesrank_gui.core.arrays import Ints, group_equal
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.tables.cells.answers import AnswerScale, answer_key
from bayesrank_gui.tables.guess.columns.features import LONG_TABLE, features_of
from bayesrank_gui.tables.guess.columns.profiles import MANY_REPEATS, Profile, Sample
from bayesrank_gui.tables.guess.columns.relations import are_aliases, is_rounded_copy, rates_among
from bayesrank_gui.tables.guess.columns.weights import IMPOSSIBLE, Score, Weights, holding, weights
from bayesrank_gui.tables.guess.details.workings import find_workings
from bayesrank_gui.tables.headers import column_titles, header_parts
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import REPEATABLE, Role
from bayesrank_gui.tables.sheet import Mark, Sheet
from bayesrank_gui.tables.vocabulary import fold

Scored = tuple[Profile, Score]
# Enough to judge a column by, and few enough to judge a wide table in a moment.
_READ_ROWS, _READ_CELLS, _COMPARED_ROWS, _COMPARED_CELLS = 300, 30_000, 20_000, 200_000
_LEAST_ROWS, _WIDE, _MANY_ANSWERS = 40, 10, 5
_SHORTLIST, _PLAUSIBLE = 7, -5.0
NAMED = 2.0  # From this score on, a column's header speaks for its part.
PAST_CEILING = 0.1
_NOTHING = Score(0)
_OF_EXTENT = {"part_of_a_grid", "small_part", "largest_grid", "first_grid", "two_columns"}
_OF_EXTENT |= {"leaves_like_columns", "leaves_its_neighbour", "own_question", "has_a_stranger"}
_OF_EXTENT |= {"placings"}
GIVEN = 4.0  # What a column scores in the part that the user gave it: as much as a plain header.


@dataclass(frozen=True, eq=False)
class Candidate:
    shape: str
    """Its table of weights."""
    roles: dict[int, Role]
    total: Score
    features: frozenset[str]
    extent: Score = _NOTHING
    """For taking just the columns that belong together. No ceiling holds this down."""

    @cached_property
    def score(self) -> float:
        """Past its shape's ceiling, the order is kept but hardly any lead."""
        most, total = weights("shape", self.shape).most, self.total.fitted
        return min(total, most + (total - most) * PAST_CEILING) + self.extent.fitted


class ProfiledTable:
    def __init__(self, sheet: Sheet, layout: Layout, given: Mapping[int, Role]) -> None:
        self.layout, self.given = layout, given
        self.wanted: tuple[int, ...] = ()
        """Columns that are tried as the names, however unlikely."""
        self._sheet, self._aliases = sheet, dict[int, int]()
        self._scores: dict[tuple[frozenset[str], str], Score] = {}
        self._leaders: dict[Weights, list[float]] = {}
        self.sample = _sample(sheet, layout)
        self.columns: list[Profile] = []
        self.features: list[frozenset[str]] = []
        parts = zip(column_titles(sheet, layout), header_parts(sheet, layout), strict=True)
        for index, (title, (question, label)) in enumerate(parts):
            checkpoint()
            title = title if label else ""
            column = Profile(index, title, question, sheet.columns[index], self.sample)
            self._apply_own_order(column)
            is_first_text = not any("text" in before for before in self.features)
            found = features_of(column)
            self.columns.append(column)
            self.features.append(found | holding(first_text=is_first_text and "text" in found))
        last_number = next((c for c in reversed(self.columns) if c.is_numeric), None)
        finest = max(
            (c.distinct for c in self.having("text") if self.score(c, "names") > 0), default=0
        )
        rated = [c for c in self.having("numbers") if c.says("rating", "score")][:_WIDE]
        overall = [c for c in rated if self.has(c, "says_overall")]
        if not overall and sum(column.says("aspect") for column in rated) > 1:
            overall = [column for column in rated[:1] if not column.says("aspect")]
        for column in self.columns:
            self.features[column.index] |= holding(
                coarser=column.distinct < 0.75 * finest,
                last_number=column is last_number,
                last_column=column is self.columns[-1],
                early_column=column.index < 3,
                rounds_another=any(is_rounded_copy(column, other) for other in rated),
                beside_the_overall=column in rated
                and column not in overall
                and overall
                and self.features[column.index] & {"qualified", "says_aspect", "says_group"},
            )

    def has(self, column: Profile, *features: str) -> bool:
        """Whether it has them all."""
        return self.features[column.index].issuperset(features)

    def having(self, *features: str) -> list[Profile]:
        return [column for column in self.columns if self.has(column, *features)]

    def score(self, column: Profile, part: str) -> Score:
        key = features, _ = self.features[column.index], part
        if key not in self._scores:
            table = weights("part", part)
            self._scores[key] = (
                table.score(features) if table.allows(features) else Score(IMPOSSIBLE)
            )
        return self._scores[key]

    def score_as(self, column: Profile, part: str, role: Role) -> Score:
        """No less than a plain header's, if the user gave it this role."""
        score = self.score(column, part)
        return max(score, Score(GIVEN)) if self.given.get(column.index) is role else score

    @cached_property
    def rates(self) -> dict[tuple[Profile, Profile], Profile]:
        """For a part and its whole, the column that holds their ratio."""
        return rates_among(
            self.having("could_count", "numbers"), self.having("could_percent", "numbers")
        )

    @cached_property
    def share_of_copies(self) -> float:
        kinds = group_equal(*(column.codes.astype(np.float64) for column in self.columns))[1]
        return float(1 - (kinds.max() + 1) / len(kinds))

    @cached_property
    def sampled(self) -> Sheet:
        """The header, and the rows that are read."""
        return self._sheet.take(
            np.concatenate([np.arange(self.layout.body_start), self.sample.rows])
        )

    def first_alias(self, index: int) -> int:
        """The first column that parts the rows as this one does, as an id does beside a title."""
        if index not in self._aliases:
            column = self.columns[index]
            alike = (c for c in self.columns[:index] if are_aliases(c, column))
            self._aliases[index] = next(alike, column).index
        return self._aliases[index]

    def shortlist(self, part: str, role: Role) -> list[Scored]:
        """The likeliest columns for a part, or the one to which the user gave its role."""
        chosen = [self.columns[index] for index, given in self.given.items() if given is role]
        if chosen and (role is Role.ITEM or role not in REPEATABLE):
            return [(chosen[0], self.score_as(chosen[0], part, role))]
        free = (column for column in self.columns if column.index not in self.given)
        scored = sorted(((c, self.score(c, part)) for c in free), key=lambda pair: -pair[1])
        listed = [pair for pair in scored[:_SHORTLIST] if pair[1] >= _PLAUSIBLE]
        wanted = (self.columns[index] for index in self.wanted if part == "rated")
        return listed + [(c, Score(_PLAUSIBLE)) for c in wanted if c not in dict(listed)]

    def names(self, beside: Iterable[int]) -> Profile | None:
        """The column that names the rows, of those not otherwise used."""
        used = set(beside)
        return next((c for c, score in self._names if score > 0 and c.index not in used), None)

    def candidate(
        self, shape: str, roles: Mapping[int, Role], parts: float, features: Set[str] = frozenset()
    ) -> Candidate:
        """`parts` is what its columns score, and `features` are of how they fit together."""
        found = (
            self._of_table | features | self._of_reading(roles, features) | self._of_parts(parts)
        )
        total = weights("shape", shape).score(found) + weights("shape", "any").score(found) + parts
        extent = weights("shape", "extent").score(found & _OF_EXTENT)
        return Candidate(shape, dict(roles), total, found, extent)

    def _of_parts(self, parts: float) -> frozenset[str]:
        """How each of its columns compares with the others that could play that part."""
        leads = []
        for part, features in getattr(parts, "terms", ()):
            if part not in self._leaders:
                name = part.name.removeprefix("part.")
                self._leaders[part] = sorted(
                    [IMPOSSIBLE, *(self.score(c, name) for c in self.columns)]
                )
            *_, second, first = self._leaders[part]
            own = self._scores.get((features, part.name.removeprefix("part.")), IMPOSSIBLE)
            leads.append(own - (second if own == first else first))
        return holding(
            likeliest_columns=leads and min(leads) >= 0,
            unrivalled_columns=leads and min(leads) >= NAMED,
        )

    def _of_reading(self, roles: Mapping[int, Role], features: Set[str]) -> frozenset[str]:
        """How much of the table it accounts for, and what its items are called."""
        name = next((self.columns[i] for i, role in roles.items() if role is Role.ITEM), None)
        name = name or self.names(roles)
        named_by = [name.index] if name else []
        used = {*roles, *(self._respondents if Role.ANSWERS in roles.values() else named_by)}
        left = {column.index for column in self.columns if column.size} - used
        has_overall = Role.RATING in roles.values()
        rated = {i for i, role in roles.items() if role is not Role.CRITERION or not has_overall}
        is_confirmed = features & {"confirmed", "average_confirmed", "total_confirmed"}
        return holding(
            uses_every_column=not left,
            leaves_only_side_columns=left.issubset(self._beside),
            leaves_a_rating=not is_confirmed and not rated.issuperset(self._plain_ratings),
            leaves_many_answers=len(left & self._answers) >= _MANY_ANSWERS,
            uses_every_number=not any(self.columns[index].is_numeric for index in left),
            one_rating_column=len(self._plain_ratings) == 1,
            has_text_names=name and not name.is_numeric and name.repeats <= MANY_REPEATS,
            names_repeat=name and name.repeats > MANY_REPEATS,
        )

    @cached_property
    def _names(self) -> list[Scored]:
        return self.shortlist("names", Role.ITEM)

    @cached_property
    def _respondents(self) -> list[int]:
        """The columns that say who answered and when, or hold what else they wrote."""
        about = {"says_rater", "says_id", "says_timestamp", "dates", "says_comment", "constant"}
        return [c.index for c in self.columns if self.features[c.index] & about]

    @cached_property
    def _answers(self) -> set[int]:
        """The columns that look like one person's answers on a short scale."""
        found = self.having("points", "many_repeats") + self.having("known_answers")
        return {
            c.index for c in found if self.features[c.index].isdisjoint({"has_zeros", "yes_no"})
        }

    @cached_property
    def _beside(self) -> list[int]:
        """The columns that have a place beside any ranking."""
        parts = ("date", "rater", "group", "shown")
        return [c.index for c in self.columns if any(self.score(c, part) > 0 for part in parts)]

    @cached_property
    def _plain_ratings(self) -> list[int]:
        """Columns such as "Rating", which a reading had better account for."""
        rated = self.having("says_rating", "plain") + self.having(
            "says_positive", "percent_signs", "plain"
        )
        unlike = (
            "says_quantity",
            "says_total",
            "says_unrelated",
            "says_comment",
            "says_aspect",
            "constant",
        )
        return [
            column.index
            for column in rated
            if self.features[column.index]
            & {"could_average", "percent_signs", "pairs", "known_answers"}
            and self.features[column.index].isdisjoint(unlike)
            and self.given.get(column.index) is not Role.IGNORED
        ]

    @cached_property
    def _of_table(self) -> frozenset[str]:
        things = [c for c in self.having("could_name") if self._names_things(c)]
        # Beside a title, an author wrote the thing and not its review.
        has_titles = any(fold(column.title) == "title" for column in things)
        raters = [c for c in self.columns if not (has_titles and "author" in fold(c.title))]
        return holding(
            headerless=not self.layout.header_rows,
            four_rows=len(self.sample.rows) >= 4,
            lists_raters=any(self.score(column, "rater") > 0 for column in raters)
            or Role.RATER in self.given.values(),
            has_timestamps=self.having("says_timestamp") or self.having("dates", "first_column"),
            has_ids=self.having("says_id", "unique") or self.having("says_answer", "says_id"),
            names_things=any(column.repeats <= MANY_REPEATS for column in things),
            repeats_things=any(
                c.repeats > MANY_REPEATS and self.score(c, "rated") > 1 for c in things
            ),
            has_a_count=any(self.score(column, "count") >= NAMED for column in self.columns),
            long_table=len(self.sample.rows) >= LONG_TABLE,
            has_bare_names=any(
                self.has(c, "says_name", "plain", "unique") and not c.says("thing", "rater")
                for c in self.columns
            ),
            has_demographics=self.having("says_demographic"),
            wide_table=len(self.columns) > _WIDE,
            has_comments=self.having("says_comment", "text") or self.having("long_text"),
        )

    def _names_things(self, column: Profile) -> bool:
        if not (column.says("thing") or fold(column.title) == "title"):
            return False
        if self.has(column, "says_id") and self.having("says_timestamp"):
            return False  # "Submission ID" numbers the answers to a form.
        unlike = {"says_rater", "says_rating", "says_score", "known_answers", "long_text", "vague"}
        is_answers = column.is_points and not self.features[column.index] & {"designed", "serial"}
        return self.features[column.index].isdisjoint(unlike) and not is_answers

    def _apply_own_order(self, column: Profile) -> None:
        """Words that the user has put in order are known answers."""
        own = AnswerScale.of(self.layout.answers)
        known = own.level_of.keys() | set(map(answer_key, self.layout.no_answers))
        if own.size and 2 * sum(column.answer_uses[key] for key in known) > column.size:
            column.answer_scale = own


def _sample(sheet: Sheet, layout: Layout) -> Sample:
    rows = np.flatnonzero(sheet.marks[layout.body_start :] == Mark.NONE) + layout.body_start
    workings, width = find_workings(sheet, layout.body_start), max(sheet.width, 1)
    rows = np.setdiff1d(rows, [*workings.statistics, *workings.scraps], assume_unique=True)
    read = _spread(rows, max(_LEAST_ROWS, min(_READ_ROWS, _READ_CELLS // width)))
    read = read[np.array([any(map(str.strip, sheet.row(row))) for row in read.tolist()], np.bool_)]
    size = max(_LEAST_ROWS, min(_COMPARED_ROWS, _COMPARED_CELLS // width))
    if len(rows) <= size:
        return Sample(read, rows, 1.0)
    # At random, since evenly spaced rows of a sorted table would never meet a name twice.
    drawn = np.sort(np.random.default_rng(0).choice(len(rows) - 1, size - 1, replace=False))
    return Sample(read, rows[np.r_[0, drawn + 1]], size / len(rows))


def _spread(rows: Ints, size: int) -> Ints:
    """The first rows, and others from all the way down."""
    half = size // 2
    if len(rows) <= size:
        return rows
    return rows[np.r_[:half, np.linspace(half, len(rows) - 1, half).astype(np.intp)]]
