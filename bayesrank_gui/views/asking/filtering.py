"""The filter's drop-downs: first the column, then its values or a range."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from bayesrank_gui.analysis.results.filters import column_text
from bayesrank_gui.analysis.words import counted, shortened
from bayesrank_gui.models.document import Document
from bayesrank_gui.project.narrowing import filter_choices as choices
from bayesrank_gui.project.narrowing.filtering import DayOrderUnknown
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.views.reading.entries import Entry, column_entries, grouped
from bayesrank_gui.views.reading.picker import Picker
from bayesrank_gui.views.reading.ticks_picker import TicksPicker
from bayesrank_gui.views.widgets.form import Blank, Form

_STEP, _LONGEST_TITLE = "Change filter", 40
_HINTS = {
    "numbers": "Both ends are included. Leave one empty for no limit.",
    "dates": "Both ends are included. A month or a quarter will do, such as 2026-Q3.",
}


def ask_day_order(document: Document, under: QWidget, then: Callable[[], None]) -> None:
    def choose(day_first: bool) -> None:
        project = document.project
        layout = project.layout.changed(day_first=day_first)
        document.apply("Change order of day and month", replace(project, layout=layout))
        then()

    entries = [
        Entry(True, "03/04/2026 is 3 April", "The day comes first"),
        Entry(False, "03/04/2026 is 4 March", "The month comes first"),
    ]
    Picker(under, entries, [document.project.layout.day_first], choose).drop_down()


class FilterLists:
    def __init__(self, document: Document, anchor: Callable[[], QWidget]) -> None:
        self._document, self._anchor = document, anchor

    def columns(self) -> None:
        project = self._document.project
        filtered = list(dict.fromkeys(each.column for each in project.scope.filters))
        every = column_entries(project)
        own = [
            replace(every[column], detail=column_text(project.scope.filters_on(column)))
            for column in filtered
        ]
        rest = [entry for entry in every if entry.value not in filtered]
        entries = grouped([*own, Entry(None, "Show all rows")], rest) if own else rest
        Picker(self._anchor(), entries, filtered, self.edit).drop_down()

    def edit(self, column: int | None) -> None:
        document = self._document
        if column is None:
            document.change_scope("Remove filter", document.project.scope.changed(filters=()))
        elif choices.starts_as_range(document.project, column):
            self._range(column)
        else:
            self._values(column)

    def _values(self, column: int) -> None:
        document = self._document
        values = choices.values_of(document.project, column)

        def choose(ticked: list[int]) -> None:
            document.apply(_STEP, choices.with_values(document.project, column, values, ticked))

        entries = [
            Entry(place, name or "(blank)", counted(rows, "row"))
            for place, (name, rows) in enumerate(zip(values.names, values.rows, strict=True))
        ]
        if entries:
            picker = TicksPicker(self._anchor(), entries, values.passing, choose, "value", least=0)
            if choices.kind_of(document.project, column) != "text":
                picker.add_link("A range…", partial(self._range, column))
            picker.drop_down()

    def _range(self, column: int) -> None:
        document, project = self._document, self._document.project
        try:
            examples = choices.whole_range(project, column)
        except DayOrderUnknown:
            ask_day_order(document, self._anchor(), partial(self._range, column))
            return

        def submit(ends: list[str]) -> None:
            document.apply(_STEP, choices.with_range(document.project, column, ends))

        ends = zip(("From", "to"), choices.range_in_use(project, column), examples, strict=True)
        Form(
            self._anchor(),
            shortened(column_titles(project.sheet, project.layout)[column], _LONGEST_TITLE),
            [Blank(*end) for end in ends],
            _HINTS.get(choices.kind_of(project, column), ""),
            submit,
            {"Tick values…": partial(self._values, column)},
        ).drop_down()
