"""Which way round a table is: whether its items run across, and whether lower is better."""

import numpy as np

from bayesrank_gui.tables.cells.answers import answer_key, known_scale
from bayesrank_gui.tables.cells.cell import State, read_cell
from bayesrank_gui.tables.headers import (
    column_titles,
    header_parts,
    level_in_header,
    words_of_level,
)
from bayesrank_gui.tables.layout import Layout, Role
from bayesrank_gui.tables.limits import MOST_COLUMNS
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.vocabulary import meaning

_MEASURES = {"rating", "ratings", "average", "quantity", "percent", "positive", "negative", "total"}
_MOST_MEASURE_ROWS = 13


def may_run_across(sheet: Sheet) -> bool:
    """Whether the first column names measures, or the first row names raters, as headers would."""
    if not 2 <= sheet.height <= MOST_COLUMNS or sheet.width < 2:
        return False
    corner, *across = sheet.row(0)
    raters = sum(
        "rater" in meaning(title).concepts and bool(level_in_header(title)) for title in across
    )
    if raters >= max(2, len(across)):
        return True
    down = sheet.columns[0].cells[1:].tolist() if sheet.height <= _MOST_MEASURE_ROWS else []
    if any(meaning(title).concepts & _MEASURES for title in across):
        return False
    numbered = "rating" in meaning(corner).concepts and all(map(level_in_header, down))
    measures = sum(
        bool(meaning(c).concepts & _MEASURES or known_scale({answer_key(c): 1})) for c in down
    )
    return len(down) >= 2 and (numbered or measures == len(down)) and _is_mostly_numbers(sheet)


def _is_mostly_numbers(sheet: Sheet) -> bool:
    """ "Yes" heads a row of counts, but beside other words it is one person's answer."""
    states = [read_cell(cell).state for column in sheet.columns[1:] for cell in column.cells[1:]]
    return states.count(State.NUMBER) >= states.count(State.TEXT)


def lower_seems_better(sheet: Sheet, layout: Layout) -> bool:
    """For "% defective", a yes/no column "Late", "Rank these", or levels where 1 is "Excellent"."""
    titles = column_titles(sheet, layout)
    for column in [*layout.columns(Role.PERCENT), *layout.columns(Role.RATING)]:
        concepts = meaning(titles[column]).concepts
        return "negative" in concepts and "positive" not in concepts
    if answers := layout.columns(Role.ANSWERS):
        questions = [" ".join(parts) for parts in header_parts(sheet, layout)]
        return all("rank" in questions[column].casefold().split() for column in answers)
    levels = [titles[column] for column in layout.columns(Role.LEVEL)]
    numbers = {
        answer_key(words_of_level(t)): level[0] for t in levels if (level := level_in_header(t))
    }
    for key in numbers:
        if scale := known_scale({key: 1}):
            pairs = [
                (number, scale.level_of[each])
                for each, number in numbers.items()
                if each in scale.level_of
            ]
            if len(pairs) >= 2:
                return bool(np.cov(np.transpose(pairs))[0, 1] < 0)
    return False
