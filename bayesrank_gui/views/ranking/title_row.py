"""The ranking's title row. What can be asked is a link, and what has been asked is a control."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from bayesrank_gui.analysis.results.filters import brief_filter
from bayesrank_gui.analysis.words import shortened
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.rereading import Rereader
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.project.narrowing.side_choices import spare_columns
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.views.asking.filtering import FilterLists
from bayesrank_gui.views.asking.lists import AskingLists
from bayesrank_gui.views.ranking.room import USUAL_ROWS
from bayesrank_gui.views.ranking.table import RankingTable
from bayesrank_gui.views.reading.entries import Entry
from bayesrank_gui.views.reading.part import Part
from bayesrank_gui.views.reading.picker import Picker
from bayesrank_gui.views.widgets.parts import button, heading, row

_LINKS = {
    "filter": ("Filter", "Rank only some of the rows"),
    "groups": ("Groups", "Rank within each category"),
    "columns": ("Columns", "Show other columns of your table beside the ranking"),
    "turn": ("Worst first", "Turn the list over"),
}
_PARTS = ("groups", "filter")
_SHORT_LIST, _LONGEST_GROUP = 5, 28


class AskingBar(QWidget):
    def __init__(
        self, document: Document, rereader: Rereader, table: RankingTable, search: QWidget
    ) -> None:
        super().__init__()
        self._document, self._rereader, self._table = document, rereader, table
        self.filters = FilterLists(document, partial(self._anchor, "filter"))
        lists = AskingLists(document, rereader)
        self._drop_downs: dict[str, Callable[[QWidget], None]] = {
            "filter": lambda _: self.filters.columns(),
            "groups": lists.groups,
            "columns": lists.columns,
            "turn": lambda _: table.turn_over(),
        }
        self.back = button("‹ All groups", partial(document.open_group, None), "link")
        self.title = heading("Ranking")
        self.parts = {name: Part(_LINKS[name][1], partial(self.ask, name)) for name in _PARTS}
        self.links = {
            name: button(text, partial(self.ask, name), "link")
            for name, (text, _) in _LINKS.items()
        }
        for name, link in self.links.items():
            link.setToolTip(plain_tip(_LINKS[name][1]))
        self.rest = button("…", self._list_rest, "link")
        self.rest.setAccessibleName("More choices")
        self._without_room: list[str] = []
        for link in (self.back, self.rest, *self.links.values()):
            link.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the table.
        self.title.setContentsMargins(0, 0, 6, 0)
        parts = (piece for part in self.parts.values() for piece in (part.word, part))
        links = row(*self.links.values(), self.rest, spacing=0)
        self._row = row(
            self.back, self.title, *parts, None, links, search, spacing=6, margins=(10, 0, 6, 0)
        )
        self._row.setSizeConstraint(self._row.SizeConstraint.SetNoConstraint)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for signal in (document.project_changed, document.analysed, table.sorted):
            signal.connect(self._refresh)
        self._refresh()

    def ask(self, name: str) -> None:
        self._rereader.catch_up()
        self._drop_downs[name](self._anchor(name))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_links()

    def _anchor(self, name: str) -> QWidget:
        shown = (self.parts.get(name), self.links[name], self.rest, self.title)
        return next((each for each in shown if each and each.isVisible()), self.window())

    def _refresh(self) -> None:
        project = self._document.project
        titles, group = column_titles(project.sheet, project.layout), project.group_column
        opened = None if group is None else project.scope.opened
        self.back.setVisible(opened is not None)
        self.title.setText(
            "Ranking" if opened is None else shortened(opened or "(blank)", _LONGEST_GROUP)
        )
        is_overview = group is not None and opened is None
        self.parts["groups"].name_columns(
            "within", titles, [group] if group is not None and is_overview else []
        )
        self.parts["filter"].quote("only", brief_filter(project.scope.filters, titles))
        self.links["turn"].setText(
            "Best first" if self._table.ranking.is_worst_first else "Worst first"
        )
        self.links["filter"].setText("+ Filter" if project.scope.filters else "Filter")
        self._show_links()

    def _list_rest(self) -> None:
        entries = [
            Entry(name, self.links[name].text(), _LINKS[name][1]) for name in self._without_room
        ]
        Picker(self.rest, entries, (), self.ask).drop_down()

    def _show_links(self) -> None:
        """Those that have a use. Any that there is no room for are under "…"."""
        asked = [name for name, part in self.parts.items() if not part.isHidden()]
        wanted = [n for n in self.links if self._has_use(n) and (n == "filter" or n not in asked)]
        for name, link in self.links.items():
            link.setVisible(name in wanted)
        self.rest.hide()
        self._without_room = []
        self._row.invalidate()
        while wanted and self._row.sizeHint().width() > self.width():
            self._without_room.insert(0, wanted.pop())
            self.links[self._without_room[0]].hide()
            self.rest.show()
            self._row.invalidate()

    def _has_use(self, name: str) -> bool:
        project, listing = self._document.project, self._document.analysis.listing
        if not listing:
            return False
        is_long, spare = len(listing.names) > _SHORT_LIST, spare_columns(project)
        return {
            "filter": (bool(spare) and project.sheet.height > _SHORT_LIST + 1)
            or len(listing.names) > USUAL_ROWS,
            "groups": Role.GROUP in project.layout.roles and project.group_column is None,
            "columns": is_long and bool(spare),
            "turn": len(listing.names) > USUAL_ROWS or self._table.ranking.is_worst_first,
        }[name]
