"""Brings a file of format 1 up to format 2.

That format left several guesses to be made on every reading. They are made here once more, by that
release's rules and not by today's guesser, so that the file gives the result that it gave then.
"""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.interpret import guessed_again
from bayesrank_gui.tables.cells.answers import answer_key, format_1_scale
from bayesrank_gui.tables.cells.cell import State, Unit
from bayesrank_gui.tables.cells.numbers import Numbers
from bayesrank_gui.tables.cells.packed import summaries_of
from bayesrank_gui.tables.names import naming_rows
from bayesrank_gui.tables.roles import Role, Shape, what_is_missing
from bayesrank_gui.tables.shapes.answer_cells import answers_met
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.level_rows import level_key, level_numbers, level_titles
from bayesrank_gui.tables.sheet import Column, Sheet
from bayesrank_gui.tables.vocabulary import fold

_DEFAULT_DISAGREEMENT = 0.4  # It was saved whether or not the user had chosen it.
_RANGE_IN_HEADER = re.compile(r"(?<![\d-])(0|1) ?(?:-|–|to|bis|a|\.\.) ?(4|5|6|7|9|10|20|100)\b")
_TOP_IN_HEADER = re.compile(r"(?:/|out of|von|sur) ?(4|5|6|7|10|20|100)\b")
_PERCENT_AS_UNIT = re.compile(r"[(\[]%[)\]]|\bin %")


def renamed_keys(saved: dict[str, Any]) -> dict[str, Any]:
    """What format 2 holds in another form."""
    layout = saved.get("layout")
    if isinstance(layout, dict) and isinstance(order := layout.pop("answer_order", []), list):
        layout["answers"] = [[answer] for answer in order]
    settings = saved.get("settings")
    if isinstance(settings, dict):
        settings["raters"] = False  # So that a survey gives the ranking that it gave.
        if settings.get("disagreement") == _DEFAULT_DISAGREEMENT:
            settings["disagreement"] = None
    return saved


def with_guesses_stored(project: Project) -> Project:
    layout = project.layout
    if what_is_missing(layout.roles):
        return project if layout.settled else guessed_again(project)
    assert layout.shape
    # These were the user's, and only answers in words heeded them.
    takes_words = layout.shape.has_single_ratings or layout.shape is Shape.LEVELS
    layout = layout.changed(
        settled=layout.settled or bool(layout.scale or layout.answers),
        answers=layout.answers if takes_words else (),
        no_answers=layout.no_answers if takes_words else (),
    )
    for step in (_spelling, _scale):
        layout = layout.changed(**step(Body(project.sheet, layout)))
    return _with_names(replace(project, layout=layout))


def _spelling(body: Body) -> dict[str, object]:
    layout, signed = body.layout, []
    for column, role in enumerate(layout.roles):
        if role in (Role.COUNT, Role.POSITIVE, Role.NEGATIVE, Role.LEVEL):
            counts = body.numbers(column).counts()
            signed += [role] if (counts < 0).sum() >= 2 and not (counts > 0).any() else []
    return {
        "whole": _whole(body) if Role.COUNT in layout.roles else None,
        "packing": _packing(body) if layout.shape is Shape.SUMMARY else None,
        "unsigned": tuple(dict.fromkeys(signed)),
    }


def _whole(body: Body) -> int | None:
    layout, column = body.layout, body.layout.rated_columns[0]
    shares = [body.numbers(each).ratings(layout.decimal) for each in layout.rated_columns]
    if layout.shape is Shape.LEVELS and (totals := np.nansum(shares, axis=0)).any():
        return 100 if np.median(totals[totals > 0]) > 10 else 1
    numbers, counted = body.numbers(column), body.numbers(body.column(Role.COUNT)).counts() > 0
    values = shares[0][counted & ~numbers.have(Unit.PERCENT) & ~np.isnan(shares[0])]
    if layout.shape is not Shape.PERCENT or numbers.mostly_have(Unit.PERCENT) or not len(values):
        return None
    is_small = np.median(values) < 0.7 and (values.round(2) == values).all()
    says_percent = is_small and _PERCENT_AS_UNIT.search(body.titles[column])
    return 100 if says_percent or 3 * (values > 1).sum() > len(values) else 1


def _packing(body: Body) -> str:
    rating, count = _summaries(body)
    has_count = count.are(State.NUMBER)
    is_part = (rating.field("out_of") >= 0) & ~has_count & ~rating.have(Unit.PERCENT)
    if is_part.sum() > has_count.sum():
        return "part"
    return "percent" if rating.mostly_have(Unit.PERCENT) else "average"


def _summaries(body: Body) -> tuple[Numbers, Numbers]:
    rating, count = summaries_of(body.sheet.columns[body.column(Role.SUMMARY)])
    return rating[body.rows], count[body.rows]


def _scale(body: Body) -> dict[str, object]:
    layout, title = body.layout, body.titles[body.layout.rated_columns[0]]
    single = layout.shape in (Shape.REVIEWS, Shape.SURVEY)
    if layout.answers:
        return {}
    if layout.shape is Shape.LEVELS:
        return _levels(body)
    if not (single or layout.shape is Shape.AVERAGE or layout.packing == "average"):
        return {}
    cells = [body.numbers(column) for column in layout.rated_columns]
    numeric, worded = (sum(c.are(s).sum() for c in cells) for s in (State.NUMBER, State.TEXT))
    if single and worded > numeric:
        skipped = set(map(answer_key, layout.no_answers))
        met = {answer_key(answer): n for answer, n in answers_met(body).items()}
        uses = {key: n for key, n in met.items() if key not in {"none", *skipped}}
        words = format_1_scale(uses, complete=sum(uses.values()) >= 40)
        return {"scale": None, "answers": words.levels if words and words.size > 1 else ()}
    if layout.shape is Shape.SUMMARY:
        rating, count = _summaries(body)
        cells = [rating[count.counts() > 0]]
    elif not single:
        is_usual = ~cells[0].have(Unit.PERCENT) | cells[0].mostly_have(Unit.PERCENT)
        cells = [cells[0][is_usual & (body.numbers(body.column(Role.COUNT)).counts() > 0)]]
    values = np.concatenate([numbers.ratings(layout.decimal) for numbers in cells])
    out_of, values = np.concatenate([c.field("out_of") for c in cells]), values[~np.isnan(values)]
    guessed = _ends(values, out_of[out_of > 1], fold(title), single) if len(values) else None
    return {"scale": layout.scale or guessed, "no_answers": ()}


def _levels(body: Body) -> dict[str, object]:
    if numbers := level_numbers(body):
        return {"scale": body.layout.scale or (min(numbers), max(numbers))}
    unused = set(map(level_key, body.layout.no_answers))
    keys = [key for key in map(level_key, level_titles(body).values()) if key not in unused]
    tried = dict.fromkeys(keys, 1), {key: 1 for key in keys if format_1_scale({key: 1})}
    if not (words := next(filter(None, (format_1_scale(u, complete=True) for u in tried)), None)):
        return {}
    known = [words.level_of[key] for key in keys if key in words.level_of]
    if len(set(known)) in (0, 1, len(keys)) or sorted(known) not in (known, known[::-1]):
        return {"answers": words.levels if len(known) == len(keys) else ()}
    return {"answers": [[key] for key in (keys if known[0] < known[-1] else keys[::-1])]}


def _ends(values: Floats, out_of: Floats, header: str, single: bool) -> tuple[float, float]:
    slips = 0 if len(values) < 6 else max(1, len(values) // 100)
    if stated := _RANGE_IN_HEADER.search(header):
        return float(stated[1]), float(stated[2])
    if len(out_of):
        top = min(float(np.quantile(out_of, 0.5, method="lower")), 1e6)
    elif stated := _TOP_IN_HEADER.search(header):
        top = float(stated[1])
    elif single and np.isin(values, (0, 1)).mean() > 0.98:
        return 0.0, 1.0
    elif (values < 0).sum() > slips and (reach := float(np.ceil(np.abs(values).max()))) <= 100:
        return -reach, reach
    else:
        top = _top(values, single, slips)
    fractions = values[(values > 0) & (values < 1)]
    if top > 10 or (values == 0).sum() > (slips if top <= 5 else 0):
        return 0.0, top
    return 1.0 if not len(fractions) else 0.5 if top == 5 and fractions.min() >= 0.5 else 0.0, top


def _top(values: Floats, single: bool, slips: int) -> float:
    sees_top = single and len(values) >= 30 and not (values % 1).any()
    far_slips = max(1, len(values) // 5) if len(values) >= 3 else 0
    for top in (5, 6, 7, 10, 20, 100) if sees_top else (5, 10, 20, 100):
        near, far = ((values > top) & (values <= 2 * top)).sum(), (values > 2 * top).sum()
        if near <= slips and far <= far_slips:
            return top
    return float(min(10 ** np.ceil(np.log10(np.quantile(values, 0.9).clip(100))), 1e6))


def _with_names(project: Project) -> Project:
    """A name carried down past any row that was left out. Where that differs now, it is written."""
    sheet, layout = project.sheet, project.layout
    body = Body(sheet, layout)
    if layout.shape is not Shape.REVIEWS:
        return project
    layout, index = layout.changed(names_carry_down=True), body.column(Role.ITEM)
    named = sheet.columns[index].filled[body.rows]
    names = sheet.columns[index].distinct[0][body.rows[named]]
    if not (len(named) and named[0] and named.mean() <= 0.6 and len({*names}) == len(names)):
        return project
    then = np.maximum.accumulate(np.where(named, body.rows, 0))
    differs = then != naming_rows(sheet, layout, index)[body.rows]
    cells = sheet.columns[index].cells.copy()
    cells[body.rows[differs]] = cells[then[differs]]
    columns = (*sheet.columns[:index], Column(cells), *sheet.columns[index + 1 :])
    return replace(project, sheet=Sheet(columns, sheet.marks), layout=layout)
