"""The controls for the columns that stand beside the ranking."""

from functools import partial

from PySide6.QtWidgets import QWidget

from bayesrank_gui.models.document import Document
from bayesrank_gui.models.rereading import Rereader
from bayesrank_gui.project.reading.details import side_roles, with_side_columns
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.roles import BESIDE, REPEATABLE, Role
from bayesrank_gui.views.reading.entries import Entry, column_entries, grouped
from bayesrank_gui.views.reading.part import Part
from bayesrank_gui.views.reading.picker import Picker
from bayesrank_gui.views.reading.ticks_picker import TicksPicker
from bayesrank_gui.views.widgets.parts import row

_WORDS = {
    Role.DATE: ("Date", "When each rating was given"),
    Role.RATER: ("Rater", "Who gave each rating"),
    Role.CRITERION_NAME: ("Criterion", "Which criterion each rating is for"),
    Role.GROUP: ("Group", "The category of each item"),
    Role.SHOWN: ("Extra", "Other facts about each item"),
    Role.VENUE: ("Ground", "Whether a game was at home, away or on a neutral ground"),
    Role.DRAWS: ("Draws", "How often the two sides drew"),
    Role.SD: ("Deviation", "The standard deviation of the ratings"),
}


class SideColumns(QWidget):
    def __init__(self, document: Document, rereader: Rereader) -> None:
        super().__init__()
        self._document, self._rereader = document, rereader
        self.parts = {
            role: Part(name, partial(self._drop_down, role)) for role, (_, name) in _WORDS.items()
        }
        pairs = (row(part.word, part, spacing=6) for part in self.parts.values())
        self.setLayout(row(*pairs, None, spacing=18))

    def refresh(self) -> bool:
        """Says whether any of its controls has a use."""
        project = self._document.project
        titles, offered = column_titles(project.sheet, project.layout), side_roles(project.layout)
        for role, part in self.parts.items():
            if role in offered and (columns := project.layout.columns(role)):
                part.name_columns(_WORDS[role][0], titles, columns)
            else:
                part.say(_WORDS[role][0], "none" if role in offered else "")
        return bool(offered)

    def _drop_down(self, role: Role) -> None:
        self._rereader.catch_up()
        project, part = self._document.project, self.parts[role]
        taken = [i for i, given in enumerate(project.layout.roles) if given not in {role, *BESIDE}]
        entries, in_use = column_entries(project, without=taken), project.layout.columns(role)
        chosen = partial(self._choose, role)
        if entries and role in REPEATABLE:
            TicksPicker(part, entries, in_use, chosen, ticks_only=True, least=0).drop_down()
        elif entries:
            entries = grouped([Entry(None, "none")], entries)
            Picker(part, entries, in_use or [None], lambda one: chosen([one])).drop_down()

    def _choose(self, role: Role, columns: list[int]) -> None:
        change = partial(with_side_columns, role=role, columns=columns)
        self._rereader.change(f"Change {_WORDS[role][0].lower()} column", change)
