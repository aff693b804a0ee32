"""What became of every row, and the notes on the table summed up by kind."""

import re
from collections.abc import Iterator

import numpy as np

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.text.table import problem_text, remark_text, unranked
from bayesrank_gui.analysis.text.words import counted, listed
from bayesrank_gui.core.arrays import Bools
from bayesrank_gui.tables.problems import Remark, quoted

_MOST_ROWS_NAMED, _MOST_ALIKE, _MOST_KINDS = 5, 2, 30
_PARTICULARS = re.compile(r"“[^”]*”|[\d,]+")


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
    fates["has no rating", "have no rating"] = True
    said = []
    for verbs, has_fate in fates.items():
        count, left = int((left & has_fate).sum()), left & ~np.asarray(has_fate)
        said += [f"{count:,} {verbs[count > 1]}"] if count else []
    if len(said) == 1:
        return f"All {total:,} rows are used." if total > 1 else "The one row is used."
    return f"Of {counted(total, 'row')}, {listed(said)}."


def notes_by_kind(analysis: Analysis) -> Iterator[str]:
    yield from _problems(analysis)
    alike: dict[str, list[int]] = {}
    for index, remark in enumerate(analysis.reading.remarks):
        if _is_about_rows_in_use(analysis, remark):
            alike.setdefault(_PARTICULARS.sub("", remark.text), []).append(index)
    for indices in alike.values():
        shown = indices if len(indices) <= _MOST_ALIKE + 1 else indices[:_MOST_ALIKE]
        texts = [remark_text(analysis, index) for index in shown]
        more = len(indices) - len(shown)
        yield " ".join([*texts, f"{more:,} more notes are like these."] if more else texts)
    yield from unranked(analysis)


def _is_about_rows_in_use(analysis: Analysis, remark: Remark) -> bool:
    passes = analysis.narrowed.passes
    if passes is None:
        return True
    if remark.row is None:
        return not remark.text[0].isdigit()  # "485 more names…" counts the whole table's.
    return remark.row < analysis.project.layout.body_start or bool(passes[remark.row])


def _problems(analysis: Analysis) -> Iterator[str]:
    problems, layout = analysis.reading.problems, analysis.project.layout
    kinds = sorted(problems.by_kind(), key=len, reverse=True)
    for indices in kinds[:_MOST_KINDS]:
        text, more = problem_text(analysis, int(indices[0])), len(indices) - 1
        rows = [
            f"{layout.row_number(row):,}" for row in problems.rows[indices[1:][:_MOST_ROWS_NAMED]]
        ]
        if more > len(rows):
            text += f" The same goes for {more:,} more cells, starting with rows {listed(rows)}."
        elif more:
            text += f" The same goes for {'rows' if more > 1 else 'row'} {listed(rows)}."
        yield text
    if rest := sum(map(len, kinds[_MOST_KINDS:])):
        yield f"{counted(rest, 'more cell')} cannot be used."
