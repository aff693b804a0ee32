"""Brings a file of format 1 up to format 2.

That format left several guesses to be made on every reading. They are made here once more, by the
same rules, so that the file gives the result that it gave when it was saved.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.interpret import guessed_again
from bayesrank_gui.tables.guess.details import spelling
from bayesrank_gui.tables.guess.details.filling import (
    has_number_scale,
    is_in_words,
    level_details,
    rating_values,
)
from bayesrank_gui.tables.guess.details.orders import scale_of_answers
from bayesrank_gui.tables.guess.details.scales import guess_scale
from bayesrank_gui.tables.names import naming_rows
from bayesrank_gui.tables.roles import Role, Shape, what_is_missing
from bayesrank_gui.tables.shapes.answer_cells import answers_met
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.sheet import Column, Sheet

_DEFAULT_DISAGREEMENT = 0.4  # It was saved whether or not the user had chosen it.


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
    shape, whole = body.layout.shape, None
    if shape is Shape.PERCENT:
        whole = spelling.whole_of_percentages(body)
    elif shape is Shape.LEVELS and Role.COUNT in body.layout.roles:
        whole = spelling.whole_of_levels(body)
    packing = spelling.packing(body) if shape is Shape.SUMMARY else None
    return {"whole": whole, "packing": packing, "unsigned": spelling.signed_counts(body)}


def _scale(body: Body) -> dict[str, object]:
    layout = body.layout
    assert layout.shape
    if layout.answers:
        return {}
    if layout.shape is Shape.LEVELS:
        return level_details(body)
    if not has_number_scale(layout):
        return {}
    single = layout.shape.has_single_ratings
    plain = Body(body.sheet, layout.changed(no_answers=()))
    if single and is_in_words(plain):
        words = scale_of_answers(answers_met(body), layout.no_answers)
        return {"scale": None, "answers": words.levels if words else ()}
    values, out_of = rating_values(plain)
    guessed = guess_scale(values, out_of, body.titles[layout.rated_columns[0]], single=single)
    if guessed[1] not in (4, 5, 6, 7, 9, 10, 20, 100):  # It took no other top from a header.
        guessed = guess_scale(values, out_of, "", single=single)
    return {"scale": layout.scale or (guessed if len(values) else None), "no_answers": ()}


def _with_names(project: Project) -> Project:
    """A name carried down past any row that was left out. Where that differs now, it is written."""
    sheet, layout = project.sheet, project.layout
    body = Body(sheet, layout)
    if layout.shape is not Shape.REVIEWS or not spelling.names_carry_down(body):
        return project
    layout, index = layout.changed(names_carry_down=True), body.column(Role.ITEM)
    named = sheet.columns[index].filled[body.rows]
    then = np.maximum.accumulate(np.where(named, body.rows, 0))
    differs = then != naming_rows(sheet, layout, index)[body.rows]
    cells = sheet.columns[index].cells.copy()
    cells[body.rows[differs]] = cells[then[differs]]
    columns = (*sheet.columns[:index], Column(cells), *sheet.columns[index + 1 :])
    return replace(project, sheet=Sheet(columns, sheet.marks), layout=layout)
