"""The drop-downs for groups, a target, a cut and the carried columns."""

from functools import partial

from PySide6.QtWidgets import QWidget

from bayesrank_gui.analysis.words import plural
from bayesrank_gui.answers.target.typed import as_typed, read_target, target_prompt
from bayesrank_gui.core.settings import MOST_TOP
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.rereading import Rereader
from bayesrank_gui.project.narrowing.side_choices import SOURCE_ROW, carrying, spare_columns, within
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.views.reading.entries import Entry, column_entries, grouped
from bayesrank_gui.views.reading.picker import Picker
from bayesrank_gui.views.reading.ticks_picker import TicksPicker
from bayesrank_gui.views.widgets.form import Blank, Form


class AskingLists:
    def __init__(self, document: Document, rereader: Rereader) -> None:
        self._document, self._rereader = document, rereader

    def groups(self, under: QWidget) -> None:
        project = self._document.project

        def choose(column: int | None) -> None:
            self._rereader.change("Change groups", partial(within, column=column))

        entries = self._spare_entries()
        entries.sort(key=lambda entry: project.layout.roles[entry.value] is not Role.GROUP)
        if project.group_column is not None:
            entries = grouped([Entry(None, "No groups", "One ranking of all")], entries)
        if entries:
            Picker(under, entries, [project.group_column], choose).drop_down()

    def columns(self, under: QWidget) -> None:
        project, listing = self._document.project, self._document.analysis.listing
        if not listing:
            return
        before = [each.column for each in listing.carried]
        before += [] if listing.source_rows is None else [SOURCE_ROW]

        def choose(columns: list[int]) -> None:
            if set(columns) != set(before):
                change = partial(carrying, columns=columns, before=before)
                self._rereader.change("Change carried columns", change)

        spare = [entry for entry in self._spare_entries() if entry.value != project.group_column]
        entries = grouped(spare, [Entry(SOURCE_ROW, "Source row", "Its number in your data")])
        TicksPicker(under, entries, before, choose, ticks_only=True, least=0).drop_down()

    def target(self, under: QWidget) -> None:
        document, results = self._document, self._document.results
        if not results:
            return

        def submit(texts: list[str]) -> None:
            target = read_target(results, texts[0]) if texts[0] else None
            settings = document.project.settings.changed(target=target)
            document.change_settings("Change target", settings)

        target = document.project.settings.target
        shown = "" if target is None else as_typed(results, target)
        hint = f"Shows which {plural(results.noun)} clearly meet it, and which clearly miss it. "
        hint += f"The overall figure is {as_typed(results, results.overall_average, 3)}."
        Form(under, "Target", [Blank(target_prompt(results), shown)], hint, submit).drop_down()

    def cut(self, under: QWidget) -> None:
        document, top = self._document, self._document.project.settings.top

        def submit(texts: list[str]) -> None:
            if texts[0] and not (texts[0].isdecimal() and 1 <= int(texts[0][:9]) <= MOST_TOP):
                raise TableError(f"Type a whole number from 1 to {MOST_TOP:,}.")
            settings = document.project.settings.changed(top=int(texts[0]) if texts[0] else None)
            document.change_settings("Change the cut", settings)

        each = "" if document.project.group_column is None else " in each group"
        blank = Blank(f"How many make it{each}?", str(top or ""))
        hint = "Shows who is safely in, and who is borderline."
        Form(under, "The cut", [blank], hint, submit).drop_down()

    def _spare_entries(self) -> list[Entry]:
        entries = column_entries(self._document.project)
        return [entries[column] for column in spare_columns(self._document.project)]
