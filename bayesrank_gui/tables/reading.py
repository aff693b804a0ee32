"""From a sheet and its layout to named ratings. Bad cells are part of the result, not errors."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from bayesrank_gui.core.adjust.criteria import combine_criteria
from bayesrank_gui.core.adjust.dispersion import Strata
from bayesrank_gui.core.arrays import NO_ITEMS, Ints, Texts
from bayesrank_gui.core.measures.choice import Given
from bayesrank_gui.core.observations import Observations, ratings_of
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.tables.copies import copied_reviews, likely_duplicates
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.measuring import given_in, measured, measured_criteria
from bayesrank_gui.tables.notes import Note, NoteKind
from bayesrank_gui.tables.problems import Problems
from bayesrank_gui.tables.roles import Role, Shape, what_is_missing
from bayesrank_gui.tables.shapes import item_rows, level_rows, places, rates, single_ratings
from bayesrank_gui.tables.shapes.amounts import with_spread
from bayesrank_gui.tables.shapes.body import Body, Found, NeedsOrder, Unmeasurable
from bayesrank_gui.tables.shapes.criteria import Criteria, with_criteria
from bayesrank_gui.tables.shapes.games.reader import read_games
from bayesrank_gui.tables.shapes.games.sides import side_columns, side_noun
from bayesrank_gui.tables.sheet import Mark, Sheet, texts
from bayesrank_gui.tables.strata import strata_of
from bayesrank_gui.tables.vocabulary import meaning, noun_for, tokens, words

_READERS: dict[Shape | None, Callable[[Body], Found]] = {
    Shape.YES_NO: item_rows.read_yes_no,
    Shape.PERCENT: item_rows.read_percent,
    Shape.AVERAGE: item_rows.read_average,
    Shape.SUMMARY: item_rows.read_summary,
    Shape.LEVELS: level_rows.read_levels,
    Shape.REVIEWS: single_ratings.read_reviews,
    Shape.SURVEY: single_ratings.read_survey,
    Shape.PANEL: single_ratings.read_panel,
    Shape.RATE: rates.read_rates,
    Shape.GAMES: read_games,
    Shape.PLACES: places.read_places,
    Shape.BALLOTS: places.read_ballots,
}
_MOST_LISTED = 200


@dataclass(frozen=True, eq=False)
class Reading:
    titles: list[str]
    item_of_row: Ints
    """For each row of the sheet, or -1."""
    observations: Observations | None = None
    """None while a role is missing or the answers need an order."""
    ratings: Ratings | None = None
    """The observations, plainly counted and averaged, with any criteria weighed equally."""
    names: Texts = field(default_factory=lambda: texts(()))
    noun: str = "item"
    problems: Problems = field(default_factory=Problems)
    notes: tuple[Note, ...] = ()
    answers: tuple[str, ...] = ()
    needs_order: bool = False
    criteria: Criteria | None = None
    rater_noun: str = "rater"
    likely_duplicates: int = 0
    """Rows that repeat an earlier one word for word, and count again."""
    copies: Ints = field(default_factory=lambda: NO_ITEMS)
    """Rows that are copies of earlier reviews. They count only if the layout says so."""
    placeholder: str = ""
    """A rater's name that stands for nobody, if several rows have one."""
    strata: Strata | None = None
    """Only where rows that each sum up ratings are added up."""
    given: Given | None = None
    """Before they were recoded."""
    obstacle: tuple[str, str] | None = None
    """Why the measure cannot be had, and the cure."""
    mirror_of: "Reading | None" = None
    """Where yes and no have changed places since it was read."""


def read(sheet: Sheet, layout: Layout) -> Reading:
    body = Body(sheet, layout)
    item_of_row = np.full(sheet.height, -1)
    skipped = tuple(_skipped_rows(sheet, layout))
    if what_is_missing(layout.roles):
        return Reading(body.titles, item_of_row, notes=skipped)
    given = None
    try:
        if layout.is_contest:
            return _of_contest(body, item_of_row, skipped)
        found, criteria = with_criteria(body, _READERS[layout.shape](body), _READERS[layout.shape])
        given = given_in(layout, found.observations)
        seen = with_spread(body, found.observations) if layout.holds_amounts else found.observations
        found = replace(found, observations=measured(layout, seen))
        criteria = criteria and measured_criteria(layout, criteria, found.observations.measure)
        seen = rates.against_expected(body, found.observations)
    except Unmeasurable as error:
        return Reading(body.titles, item_of_row, notes=skipped, given=given, obstacle=error.args)
    except NeedsOrder:
        answers = tuple(body.answers)
        return Reading(body.titles, item_of_row, notes=skipped, answers=answers, needs_order=True)
    item_of_row[found.rows] = found.items
    copies = copied_reviews(body, found)
    criteria = None if Role.EXPECTED in layout.roles else criteria
    repeated = likely_duplicates(body, len(found.names))
    repeated = repeated[~np.isin(repeated, copies)] if len(copies) else repeated
    if len(copies) and not layout.counts_copies:
        seen = seen[~np.isin(seen.row, copies)]
        if criteria and (beside := criteria.beside):
            criteria = replace(criteria, beside=beside[~np.isin(beside.row, copies)])
    return Reading(
        body.titles,
        item_of_row,
        seen,
        ratings_of(combine_criteria(seen)),
        found.names,
        _noun(body),
        Problems(body.faults),
        (*skipped, *_codes(body), *body.notes, *_doubts(body, repeated, copies)),
        tuple(body.answers),
        criteria=criteria,
        rater_noun=_rater_noun(body),
        likely_duplicates=len(repeated),
        copies=copies,
        placeholder=body.placeholder,
        strata=strata_of(body, found),
        given=given,
    )


def _of_contest(body: Body, item_of_row: Ints, skipped: tuple[Note, ...]) -> Reading:
    """Equal rows are no copies here: two sides may well meet again, with the same result."""
    found = _READERS[body.layout.shape](body)
    item_of_row[found.rows] = found.items
    seen, problems, notes = found.observations, Problems(body.faults), (*skipped, *body.notes)
    return Reading(
        body.titles, item_of_row, seen, ratings_of(seen), found.names, _noun(body), problems, notes
    )


def _noun(body: Body) -> str:
    if body.layout.shape is Shape.GAMES:
        return side_noun([body.titles[column] for column in side_columns(body.layout)])
    columns = body.layout.columns(Role.ITEM)
    return noun_for(body.titles[columns[0]]) if len(columns) == 1 else "item"


def _rater_noun(body: Body) -> str:
    if (column := body.layout.column(Role.RATER)) is None:
        return "judge" if body.layout.shape is Shape.PANEL else "rater"
    said = (word.removesuffix("s") for word in tokens(body.titles[column]))
    return next((word for word in said if word in words("rater_nouns")), "rater")


def why_marked(mark: Mark) -> str:
    return Note(NoteKind[mark.name]).text(is_private=True)


def _skipped_rows(sheet: Sheet, layout: Layout) -> Iterator[Note]:
    def gist(row: int) -> str:
        return next(filter(str.strip, sheet.row(row)), "")

    for row in range(min(layout.body_start - layout.header_rows, _MOST_LISTED)):
        if text := gist(row):
            yield Note(NoteKind.TITLE, (text,), row)
    marked = np.flatnonzero(sheet.marks[layout.body_start :]) + layout.body_start
    for row in marked[:_MOST_LISTED].tolist():
        yield Note(NoteKind[Mark(sheet.marks[row]).name], (gist(row),), row)
    if (more := len(marked) - _MOST_LISTED) > 0:
        yield Note(NoteKind.MORE_LEFT_OUT, (more,))


def _codes(body: Body) -> Iterator[Note]:
    if codes := body.layout.no_answers:
        has_words = any(letter.isalpha() for code in codes for letter in code)
        yield Note(NoteKind.CODES_IN_WORDS if has_words else NoteKind.CODES, (codes,))


def copies_note(layout: Layout, rows: Ints) -> Note:
    kinds = (NoteKind.COUNTED_COPY, NoteKind.COUNTED_COPIES)
    kinds = kinds if layout.counts_copies else (NoteKind.COPY, NoteKind.COPIES)
    return Note(kinds[len(rows) > 1], (len(rows),), int(rows[0]))


def placeholder_note(layout: Layout, name: str) -> Note:
    return Note(NoteKind.SOMEBODY if layout.placeholders_are_raters else NoteKind.NOBODY, (name,))


def _doubts(body: Body, repeated: Ints, copies: Ints) -> Iterator[Note]:
    column = body.layout.column(Role.COUNT)
    if column is not None and not meaning(title := body.titles[column]).concepts:
        yield Note(NoteKind.DOUBTFUL_COUNT, (title,))
    if len(repeated):
        kind = {1: NoteKind.REPEAT, 2: NoteKind.TWO_REPEATS}.get(len(repeated), NoteKind.REPEATS)
        yield Note(kind, (len(repeated) - 1,), int(repeated[0]))
    if len(copies):
        yield copies_note(body.layout, copies)
    if body.placeholder:
        yield placeholder_note(body.layout, body.placeholder)
