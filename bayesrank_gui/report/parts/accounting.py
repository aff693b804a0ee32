"""What was read, what became of every row, and the notes on the table."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.analysis.asking.line import TURNED
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results.terms import Terms
from bayesrank_gui.analysis.words import counted, listed
from bayesrank_gui.answers import answers_to
from bayesrank_gui.core.arrays import Bools
from bayesrank_gui.core.measures import nps
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.report.parts.obstacles import problem_text, row_name
from bayesrank_gui.tables.cells.answers import answer_key, known_scale
from bayesrank_gui.tables.notes import Note, NoteKind
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role, Shape

_SHAPES = {
    Shape.YES_NO: "yes/no counts",
    Shape.PERCENT: "a percentage and a count",
    Shape.AVERAGE: "an average and a count",
    Shape.LEVELS: "counts for each level",
    Shape.SUMMARY: "a rating and a count in one cell",
    Shape.REVIEWS: "one row for each review",
    Shape.SURVEY: "a survey with a column for each item",
    Shape.PANEL: "a column for each judge",
    Shape.RATE: "events and their exposure",
}
_MOST_ROWS_NAMED, _MOST_ALIKE, _MOST_KINDS = 5, 2, 30


def rows_text(analysis: Analysis) -> str:
    """ "Of 50 rows, 44 are used; 4 are blank and 2 cannot be used." Each row counts once."""
    sheet, layout, narrowed = analysis.project.sheet, analysis.project.layout, analysis.narrowed
    left = np.any([column.filled for column in sheet.columns], axis=0)
    left[: layout.body_start] = False
    total, seen = int(left.sum()), narrowed.reading.observations
    is_used, is_bad = np.zeros((2, sheet.height), np.bool_)
    is_used[seen.row[seen.count > 0] if seen else []] = True
    is_bad[narrowed.reading.problems.costly_rows] = True
    fates: dict[tuple[str, str], Bools | bool] = {
        ("is used", "are used"): is_used,
        ("is left out", "are left out"): sheet.marks > 0,
        ("cannot be used", "cannot be used"): is_bad,
    }
    fates["is a copy", "are copies"] = np.isin(np.arange(sheet.height), narrowed.whole.copies) & (
        not layout.counts_copies
    )
    for column, rows in narrowed.unjudged.items():
        lacking = f"no usable {quoted(narrowed.whole.titles[column])} to filter by"
        fates[f"has {lacking}", f"have {lacking}"] = np.isin(np.arange(sheet.height), rows)
    if narrowed.passes is not None:
        fates["is outside the filter", "are outside the filter"] = ~narrowed.passes
    lacking = "no result to count" if layout.is_contest else "no rating"
    fates[f"has {lacking}", f"have {lacking}"] = True
    said = []
    for verbs, has_fate in fates.items():
        count, left = int((left & has_fate).sum()), left & ~np.asarray(has_fate)
        said += [f"{count:,} {verbs[count > 1]}"] if count else []
    if len(said) == 1:
        return f"All {total:,} rows are used." if total > 1 else "The one row is used."
    return f"Of {counted(total, 'row')}, {listed(said)}."


def notes_by_kind(analysis: Analysis) -> Iterator[str]:
    yield from _problems(analysis)
    alike: dict[NoteKind, list[int]] = {}
    for index, note in enumerate(analysis.reading.notes):
        if _is_about_rows_in_use(analysis, note):
            alike.setdefault(note.kind, []).append(index)
    for indices in alike.values():
        shown = indices if len(indices) <= _MOST_ALIKE + 1 else indices[:_MOST_ALIKE]
        texts = [note_text(analysis, index) for index in shown]
        more = len(indices) - len(shown)
        yield " ".join([*texts, f"{more:,} more notes are like these."] if more else texts)
    yield from unranked(analysis)


def _is_about_rows_in_use(analysis: Analysis, note: Note) -> bool:
    passes = analysis.narrowed.passes
    if passes is None:
        return True
    if note.row is None:
        return not note.kind.counts_whole_table
    return note.row < analysis.project.layout.body_start or bool(passes[note.row])


def _problems(analysis: Analysis) -> Iterator[str]:
    problems = analysis.reading.problems
    kinds = sorted(problems.by_kind(), key=len, reverse=True)
    for indices in kinds[:_MOST_KINDS]:
        text, more = problem_text(analysis, int(indices[0])), len(indices) - 1
        rows = [f"{row + 1:,}" for row in problems.rows[indices[1:][:_MOST_ROWS_NAMED]]]
        if more > len(rows):
            text += f" The same goes for {more:,} more cells, starting with rows {listed(rows)}."
        elif more:
            text += f" The same goes for {'rows' if more > 1 else 'row'} {listed(rows)}."
        yield text
    if rest := sum(map(len, kinds[_MOST_KINDS:])):
        yield f"{counted(rest, 'more cell')} cannot be used."


def what_was_read(analysis: Analysis) -> str:
    return _contents(analysis) + (f" {TURNED}" if analysis.project.source.is_turned else "")


def _contents(analysis: Analysis) -> str:
    reading, layout, sheet = (
        analysis.narrowed.whole,
        analysis.project.layout,
        analysis.project.sheet,
    )
    if reading.ratings is None or layout.shape is None or not analysis.listing:
        rows = counted(sheet.height - layout.body_start, "row")
        return f"Read {rows} and {counted(sheet.width, 'column')}."
    if layout.is_contest:
        return _of_contest(analysis, reading.ratings, analysis.listing.first.terms)
    assert reading.given
    measure, terms = reading.given.measure, analysis.listing.first.terms
    shape = _SHAPES[layout.shape]
    if layout.shape is Shape.LEVELS and Role.COUNT in layout.roles:
        shape = "shares for each level and a count"
    if layout.holds_amounts:
        shape = "average amounts with their counts" if layout.shape is Shape.AVERAGE else "amounts"
    if Role.EXPECTED in layout.roles:
        shape = f"{terms.events} against those expected"
    elif terms.bad and layout.shape is Shape.YES_NO:
        shape = f"counts of {quoted(terms.outcomes[1])}"
    elif not terms.are_ratings and layout.shape is Shape.REVIEWS and not layout.holds_amounts:
        shape = f"one row for each {terms.unit}"
    if layout.packing == "list":
        shape = "lists of ratings"
    if reading.criteria and not reading.criteria.beside:
        shape += f", with {len(reading.criteria.names)} criteria combined"
    is_recoded_words = measure.words and terms.wording.definition
    has_no_ends = measure.yes_no or is_recoded_words or not measure.is_bounded
    ends = "" if has_no_ends else f", on a scale of {measure.low:g} to {measure.high:g}"
    if measure.words and not (
        layout.measure == nps.CHOICE.id
        or known_scale(dict.fromkeys(map(answer_key, measure.words), 1))
    ):
        ends += f", from {quoted(measure.words[0])} up to {quoted(measure.words[-1])}"
    direction = ", where lower is better" if analysis.listing.first.settings.lower_is_better else ""
    items = counted(len(reading.names), reading.noun)
    ratings = terms.count(reading.ratings.total_count)
    text = f"Read {items} and {ratings}, as {shape}{ends}{direction}."
    if terms.wording.definition and not terms.per:
        text += f" Each is ranked by {terms.wording.definition}."
    if layout.holds_amounts:
        text += " Each is ranked by its average, not its total."
    return text + _in_use(analysis, terms)


def _of_contest(analysis: Analysis, ratings: Ratings, terms: Terms) -> str:
    whole = analysis.narrowed.whole
    given = terms.count(ratings.total_count)
    if analysis.project.layout.shape is Shape.BALLOTS and (seen := whole.observations):
        given = counted(seen.count[np.unique(seen.row, return_index=True)[1]].sum(), "ballot")
    read = f"Read {counted(len(whole.names), whole.noun)} and {given}."
    by = terms.wording.estimate or f"their {terms.average}"
    return f"{read} They are ranked by {by}.{_in_use(analysis, terms)}"


def _in_use(analysis: Analysis, terms: Terms) -> str:
    used = analysis.narrowed.passes is not None and analysis.reading.ratings
    return f" In use: {terms.count(used.total_count)}." if used else ""


def notes_summary(analysis: Analysis) -> str:
    problems = analysis.reading.problems
    if not len(problems):
        return "No cell needs correcting."
    cells = f"{counted(len(problems), 'cell')} cannot be used"
    lost = len(problems.costly_rows)
    if analysis.project.layout.shape in (Shape.SURVEY, Shape.PANEL) or not lost:
        return f"{cells}. The other answers in each row still count."
    return f"{cells}, which leaves out {counted(lost, 'row')}. Click one to correct it."


def note_text(analysis: Analysis, index: int) -> str:
    note = analysis.reading.notes[index]
    text = note.text(is_private=analysis.project.is_anonymous)
    return text if note.row is None else f"{row_name(analysis, note.row)}: {text}"


def omissions(analysis: Analysis, most_problems: int) -> Iterator[str]:
    """Everything that was left out or is worth a second look."""
    reading = analysis.reading
    yield from (problem_text(analysis, i) for i in range(min(len(reading.problems), most_problems)))
    if (more := len(reading.problems) - most_problems) > 0:
        yield f"{counted(more, 'more cell')} cannot be used."
    yield from (note_text(analysis, index) for index in range(len(reading.notes)))
    yield from unranked(analysis)


def unranked(analysis: Analysis) -> Iterator[str]:
    if listing := analysis.listing:
        results, rated = listing.first, sum(len(group.results.rated) for group in listing.groups)
        if few := rated - listing.ranked_count:
            least = results.terms.count(results.settings.min_ratings)
            yield f"Not ranked, with fewer than {least}: {counted(few, results.noun)}."
        if unrated := len(listing.names) - rated:
            yield f"Not ranked, with no {results.terms.units}: {counted(unrated, results.noun)}."
        yield from (note for answer in answers_to(results) for note in answer.notes(listing))
