"""Turns the adjustments on and off, from wherever that is offered."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QWidget

from bayesrank_gui.analysis.results.ranking import in_own_words
from bayesrank_gui.analysis.stages.narrowing import can_use_dates
from bayesrank_gui.core.dated.splits import default_split
from bayesrank_gui.core.settings import LEAST_HALF_LIFE
from bayesrank_gui.models.document import Document
from bayesrank_gui.project.narrowing import dating
from bayesrank_gui.project.narrowing.filtering import DayOrderUnknown
from bayesrank_gui.project.reading.details import with_side_columns
from bayesrank_gui.tables.cells.amounts import read_amount
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.views.asking.filtering import ask_day_order
from bayesrank_gui.views.reading.entries import Entry, grouped
from bayesrank_gui.views.reading.picker import Picker
from bayesrank_gui.views.widgets.form import Blank, Form

_HALF_LIVES = {"a month": 30.0, "three months": 91.0, "a year": 365.0}
_OTHER, _LONGEST_HALF_LIFE = "other", 100_000


def has_raters(document: Document) -> bool:
    seen = document.analysis.narrowed.whole.observations
    return bool(document.analysis.listing and seen and seen.rater is not None)


def has_dates(document: Document) -> bool:
    analysis = document.analysis
    return can_use_dates(analysis.project, analysis.narrowed.whole) or dating.uses_dates(
        analysis.project
    )


def are_ratings_apart(document: Document) -> bool:
    """Not so for games, which give no formula, no funnel and no line over time."""
    return document.analysis.project.layout.shape is not Shape.GAMES


def can_compare_periods(document: Document) -> bool:
    return has_dates(document) and are_ratings_apart(document)


def has_first_side(document: Document) -> bool:
    results = document.results
    return bool(results and results.rivalry and results.rivalry.has_first_side)


def turn_home(document: Document) -> None:
    results = document.results
    is_on = bool(results and results.rivalry and results.rivalry.edge)
    settings = document.project.settings.changed(home=not is_on)
    document.change_settings("Change the first side’s edge", settings)


def has_real_dates(document: Document) -> bool:
    return has_dates(document) and not dating.has_periods(document.analysis.project)


def turn_raters(document: Document) -> None:
    results, settings = document.results, document.project.settings
    is_on = (settings.suited_to(results.measure) if results else settings).allows_for_raters
    label = "Stop allowing for raters" if is_on else "Allow for raters"
    document.change_settings(label, settings.changed(raters=not is_on))


def allow_for(document: Document, column: int | None) -> None:
    columns = [] if column is None else [column]
    changed = with_side_columns(document.project, Role.ALLOWED_FOR, columns)
    document.apply("Allow for a column" if columns else "Stop allowing for a column", changed)


def turn_repeats(document: Document, *, is_on: bool) -> None:
    """Back on, the table decides how, unless the method would then count them all."""
    settings = document.project.settings.changed(repeats=None)
    if is_on or settings.repeat_counting:
        settings = settings.changed(repeats="all" if is_on else "together")
    document.change_settings("Change how repeats count", settings)


def turn_row_spread(document: Document, *, is_on: bool) -> None:
    settings = document.project.settings.changed(row_spread=not is_on)
    document.change_settings("Change how added rows count", settings)


def turn_wild_values(document: Document, *, is_on: bool) -> None:
    settings = document.project.settings.changed(wild_values=not is_on)
    document.change_settings("Change how wild values count", settings)


def read_with(document: Document, step: str, **details: bool) -> None:
    project = document.project
    document.apply(step, replace(project, layout=project.layout.changed(**details)))


def set_half_life(document: Document, half_life: object) -> None:
    settings = document.project.settings.changed(half_life=half_life)
    document.change_settings("Change how recent ratings count", settings)


def set_split(document: Document, day: float | None) -> None:
    project = document.project
    stored = None if day is None else dating.split_as_stored(project, day)
    document.change_settings("Compare periods", project.settings.asking("change", stored))


def ask_half_life(document: Document, under: QWidget) -> None:
    def choose(value: object) -> None:
        if value == _OTHER:
            _type_half_life(document, under)
        else:
            set_half_life(document, value)

    usual = [
        Entry(None, "Old and new count the same"),
        Entry(
            "auto",
            in_own_words("Recent {units} count more", document.results),
            "by as much as suits your table",
        ),
    ]
    fixed = [Entry(days, f"Count half after {span}") for span, days in _HALF_LIVES.items()]
    entries = grouped(usual, [*fixed, Entry(_OTHER, "Count half after…")])
    in_use = [document.project.settings.half_life]
    _with_day_order(document, under, lambda: Picker(under, entries, in_use, choose).drop_down())


def ask_split(document: Document, under: QWidget) -> None:
    def submit(texts: list[str]) -> None:
        text = texts[0] or ("" if document.project.settings.change_at else _likely_split(document))
        set_split(document, dating.read_split(document.project, text) if text else None)

    def show() -> None:
        is_numbered = dating.has_periods(document.project)
        label = "Compare from period" if is_numbered else "Compare before and after"
        blank = Blank(label, document.project.settings.change_at or "", _likely_split(document))
        hint = "Marks only the rises and falls that are too big to be luck."
        Form(under, "Compare two periods", [blank], hint, submit).drop_down()

    _with_day_order(document, under, show)


def _likely_split(document: Document) -> str:
    analysis, project = document.analysis, document.project
    if analysis.findings and analysis.findings.change:
        return dating.split_as_stored(project, analysis.findings.change.split)
    if not (seen := document.reading().observations):
        return ""
    days = dating.row_days(project)[seen.row]
    split = default_split(seen[~np.isnan(days)], days[~np.isnan(days)])
    return "" if split is None else dating.split_as_stored(project, split)


def _with_day_order(document: Document, under: QWidget, then: Callable[[], None]) -> None:
    if Role.DATE not in document.project.layout.roles:
        return
    try:
        dating.row_days(document.project)
    except DayOrderUnknown:
        ask_day_order(document, under, then)
    else:
        then()


def _type_half_life(document: Document, under: QWidget) -> None:
    def submit(texts: list[str]) -> None:
        days = read_amount(texts[0], None) if texts[0] else None
        if days is not None and not LEAST_HALF_LIFE <= days <= _LONGEST_HALF_LIFE:
            raise TableError("Type a number of days, such as 180.")
        set_half_life(document, days)

    now = document.project.settings.half_life
    blank = Blank("Days until a rating counts half", f"{now:g}" if isinstance(now, float) else "")
    hint = "Counted back from your table's last date. This is called the half-life."
    Form(under, "Recent ratings count more", [blank], hint, submit).drop_down()
