"""The drop-downs for groups and the carried columns."""

from functools import partial

from PySide6.QtWidgets import QWidget

from bayesrank_gui.models.document import Document
from bayesrank_gui.models.rereading import Rereader
from bayesrank_gui.project.narrowing.side_choices import SOURCE_ROW, carrying, spare_columns, within
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.views.reading.entries import Entry, column_entries, grouped
from bayesrank_gui.views.reading.picker import Picker
from bayesrank_gui.views.reading.ticks_picker import TicksPicker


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

    def _spare_entries(self) -> list[Entry]:
        entries = column_entries(self._document.project)
        return [entries[column] for column in spare_columns(self._document.project)]
