"""From a sheet and its layout to named ratings. Bad cells are part of the result, not errors."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from bayesrank_gui.core.adjust.criteria import combine_criteria
from bayesrank_gui.core.adjust.dispersion import Strata
from bayesrank_gui.core.arrays import NO_ITEMS, Ints, Texts
from bayesrank_gui.core.observations import Observations, ratings_of
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.tables.copies import copied_reviews, likely_duplicates
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.problems import Problems, Remark, quoted
from bayesrank_gui.tables.roles import Role, Shape, what_is_missing
from bayesrank_gui.tables.shapes import item_rows, level_rows, single_ratings
from bayesrank_gui.tables.shapes.body import Body, Found, NeedsOrder
from bayesrank_gui.tables.shapes.criteria import Criteria, with_criteria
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
}
WHY_MARKED = {
    Mark.LEFT_OUT: "Left out by choice",
    Mark.TOTAL: "Skipped as a total",
    Mark.NOTE: "Skipped as a note",
    Mark.HIDDEN: "Left out as hidden in the workbook",
    Mark.DUPLICATE: "Left out as a duplicate",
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
    remarks: tuple[Remark, ...] = ()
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


def read(sheet: Sheet, layout: Layout) -> Reading:
    body = Body(sheet, layout)
    item_of_row = np.full(sheet.height, -1)
    skipped = tuple(_skipped_rows(sheet, layout))
    if what_is_missing(layout.roles):
        return Reading(body.titles, item_of_row, remarks=skipped)
    try:
        found, criteria = with_criteria(body, _READERS[layout.shape](body), _READERS[layout.shape])
    except NeedsOrder:
        answers = tuple(body.answers)
        return Reading(body.titles, item_of_row, remarks=skipped, answers=answers, needs_order=True)
    item_of_row[found.rows] = found.items
    copies, seen = copied_reviews(body, found), found.observations
    repeated = likely_duplicates(body, len(found.names))
    repeated = repeated[~np.isin(repeated, copies)] if len(copies) else repeated
    if len(copies) and not layout.counts_copies:
        seen = seen[~np.isin(seen.row, copies)]
        if criteria and (beside := criteria.beside):
            criteria = replace(criteria, beside=beside[~np.isin(beside.row, copies)])
    doubts = *_doubtful_count(body), *_repeated(repeated), *_copies(layout, copies), *_nobody(body)
    name_column = layout.column(Role.ITEM)
    return Reading(
        body.titles,
        item_of_row,
        seen,
        ratings_of(combine_criteria(seen)),
        found.names,
        "item" if name_column is None else noun_for(body.titles[name_column]),
        Problems(body.faults),
        (*skipped, *_codes(body), *body.remarks, *doubts),
        tuple(body.answers),
        criteria=criteria,
        rater_noun=_rater_noun(body),
        likely_duplicates=len(repeated),
        copies=copies,
        placeholder=body.placeholder,
        strata=strata_of(body, found),
    )


def _rater_noun(body: Body) -> str:
    if (column := body.layout.column(Role.RATER)) is None:
        return "judge" if body.layout.shape is Shape.PANEL else "rater"
    said = (word.removesuffix("s") for word in tokens(body.titles[column]))
    return next((word for word in said if word in words("rater_nouns")), "rater")


def _skipped_rows(sheet: Sheet, layout: Layout) -> Iterator[Remark]:
    def gist(row: int) -> str:
        return next(filter(str.strip, sheet.row(row)), "")

    for row in range(min(layout.body_start - layout.header_rows, _MOST_LISTED)):
        if text := gist(row):
            yield Remark(f"Skipped as a title: {quoted(text)}.", row, "Skipped as a title.")
    marked = np.flatnonzero(sheet.marks[layout.body_start :]) + layout.body_start
    for row in marked[:_MOST_LISTED].tolist():
        why = WHY_MARKED[Mark(sheet.marks[row])]
        yield Remark(f"{why}: {quoted(gist(row))}.", row, f"{why}.")
    if (more := len(marked) - _MOST_LISTED) > 0:
        yield Remark(f"{more:,} more rows are left out.")


def _codes(body: Body) -> Iterator[Remark]:
    if codes := body.layout.no_answers:
        text = f"Taken to mean no answer: {', '.join(map(quoted, codes))}."
        has_words = any(letter.isalpha() for code in codes for letter in code)
        yield Remark(text, None, "Some words are taken to mean no answer." if has_words else "")


def copies_text(layout: Layout, count: int) -> str:
    found = (
        f"{count:,} rows are copies of earlier ones"
        if count > 1
        else "One row is a copy of another"
    )
    if layout.counts_copies:
        return f"{found}, and {'count' if count > 1 else 'counts'} again."
    return f"{found}, and {'are' if count > 1 else 'is'} not counted."


def placeholder_text(layout: Layout, name: str) -> str:
    return (
        f"{quoted(name)} is {'' if layout.placeholders_are_raters else 'not '}taken for one person."
    )


def _copies(layout: Layout, rows: Ints) -> Iterator[Remark]:
    if len(rows):
        yield Remark(copies_text(layout, len(rows)), int(rows[0]))


def _nobody(body: Body) -> Iterator[Remark]:
    if body.placeholder:
        taken = "taken" if body.layout.placeholders_are_raters else "not taken"
        unquoted = f"A name such as “Anonymous” is {taken} for one person."
        yield Remark(placeholder_text(body.layout, body.placeholder), unquoted=unquoted)


def _repeated(rows: Ints) -> Iterator[Remark]:
    if len(rows):
        more = f" So do {len(rows) - 1:,} more." if len(rows) > 2 else " So does one more."
        text = "This repeats an earlier row word for word." + more * (len(rows) > 1)
        yield Remark(f"{text} Each counts again, unless you leave out duplicates.", int(rows[0]))


def _doubtful_count(body: Body) -> Iterator[Remark]:
    column = body.layout.column(Role.COUNT)
    if column is not None and not meaning(title := body.titles[column]).concepts:
        yield Remark(f"{quoted(title)} is taken to be the number of ratings.")
