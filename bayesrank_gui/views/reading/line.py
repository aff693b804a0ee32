"""The reading as a sentence at the top of the window, with a control for each of its parts."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from bayesrank_gui.analysis.asking.line import TURNED, directions, kind_text, partner_words
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.rereading import Rereader
from bayesrank_gui.project.reading.case_columns import has_cases
from bayesrank_gui.project.reading.details import side_roles
from bayesrank_gui.project.reading.interpret import swap_rows_and_columns
from bayesrank_gui.project.reading.parts import NEED_A_PARTNER, OPPOSITE, TAKE_A_COUNT, Parts
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.questions import Topic
from bayesrank_gui.tables.roles import UNREAD, Role, Shape, what_is_missing
from bayesrank_gui.views.reading.game_parts import GameParts
from bayesrank_gui.views.reading.line_lists import LineLists
from bayesrank_gui.views.reading.part import Part
from bayesrank_gui.views.widgets.parts import button, row, text_label

# Headers that say what their column holds, so that the line need not say it again.
_SELF_EVIDENT = {
    Role.PERCENT: re.compile(r"%|\bpercent", re.I),
    Role.AVERAGE: re.compile(r"\b(average|avg|mean)\b", re.I),
}


class ReadingLine(QWidget):
    def __init__(self, document: Document, rereader: Rereader) -> None:
        super().__init__()
        self._document, self._rereader = document, rereader
        self._lists = lists = LineLists(document, rereader)
        self._games = games = GameParts(document, rereader)
        self.parts: list[Part] = []
        self._opened: set[Part] = set()
        self.names = self._part("What to rank", lists.names)
        self.rated = self._part("What to rank by", lists.rated)
        self.holds = self._part("What that holds", lists.holds)
        self.joint = self._part("Out of a total, or against the other outcomes", lists.joint)
        self.partner = self._part("The column that counts them", lists.partner)
        self.expected = self._part("What was expected", lists.expected)
        self.measure = self._part("What is made of the ratings", lists.measure)
        self.direction = self._part("Which comes first", lists.direction)
        self.result = self._part("Which side won", games.result)
        self.pairing = self._part("Whose score is whose", games.pairing)
        self.game_rows = self._part("How the games are listed", games.rows)
        self.repeats = self._part("Rows with the same name", lists.repeats)
        self.allowed_for = self._part("The column to allow for", lists.allowed_for)
        self.more = button("More…", lambda: None, "link")
        self.more.setCheckable(True)
        self.more.setAccessibleName("More about how the table is read")
        self.turned = text_label("Table turned round", muted=True, wraps=False)
        turn_back = partial(rereader.change, "Turn the table back", swap_rows_and_columns)
        self.turn_back = button("Turn back", turn_back, "link")
        self.turn_back.setAccessibleDescription(TURNED)
        self.turned.setToolTip(TURNED)
        pieces = (piece for part in self.parts for piece in (part.word, part))
        ends = self.more, None, self.turned, self.turn_back
        self.setLayout(row(*pieces, *ends, spacing=6, margins=(11, 0, 0, 0)))
        document.replaced.connect(self._opened.clear)
        changes = (document.project_changed, document.quirks_found, document.analysed)
        for signal in (*changes, lists.turned, self.more.toggled):
            signal.connect(self._refresh)
        self._refresh()

    @property
    def sentence(self) -> str:
        shown = (part for part in self.parts if not part.isHidden())
        return " ".join(filter(None, (t for p in shown for t in (p.word.text(), p.value))))

    @property
    def next_part(self) -> Part:
        """The first that waits for the user, or else the first of all."""
        return next((p for p in self.parts if p.is_open and not p.isHidden()), self.names)

    def _part(self, name: str, open_list: Callable[[Part], None]) -> Part:
        self.parts.append(Part(name, partial(self._drop_down, len(self.parts), open_list)))
        return self.parts[-1]

    def _drop_down(self, place: int, open_list: Callable[[Part], None]) -> None:
        self._rereader.catch_up()
        if not self.parts[place].isHidden():
            self._opened.add(self.parts[place])
            open_list(self.parts[place])

    def _is_tucked(self, part: Part) -> bool:
        """For a part that adds nothing. It shows with "More…", and stays once it has been used."""
        return not (self.more.isChecked() or part in self._opened)

    def _refresh(self) -> None:
        project, parts = self._document.project, self._lists.shown
        titles = column_titles(project.sheet, project.layout)
        for widget in (self.turned, self.turn_back):
            widget.setVisible(project.source.is_turned)
        self._show_columns(parts, titles)
        is_survey = parts.holds is Role.ANSWERS
        self._show_kind(parts, titles)
        self._show_partner(parts, titles)
        is_whole = not what_is_missing(project.layout.roles)
        is_asked = project.asks(Topic.DIRECTION)
        order = "which first?" if is_asked else directions(parts)[project.settings.lower_is_better]
        measure = self._lists.measure_in_use if is_whole else ""
        word = "by their answers," if is_survey else ""
        self.measure.say(f"{word} taking".strip(), measure)
        has_order = is_whole and project.layout.shape is not Shape.GAMES
        if parts.holds is Role.CHOICE and project.settings.lower_is_better:
            has_order = has_order and not self._is_tucked(self.direction)
        self.direction.say("" if measure else word, order if has_order else "", is_open=is_asked)
        self._games.show_result(self.result)
        self._games.show_pairing(self.pairing, is_tucked=self._is_tucked(self.pairing))
        self._games.show_rows(self.game_rows, is_tucked=self._is_tucked(self.game_rows))
        self.repeats.say("with repeated names", self._repeats_text() if is_whole else "")
        self._show_fair_comparison(titles)

    def _show_fair_comparison(self, titles: list[str]) -> None:
        layout = self._document.project.layout
        expected, allowed = layout.columns(Role.EXPECTED), layout.columns(Role.ALLOWED_FOR)
        expected, allowed = ([], []) if layout.is_contest else (expected, allowed)
        if expected:
            self.expected.name_columns("compared with", titles, expected)
        else:
            has_use = Role.EXPECTED in side_roles(layout) and not self._is_tucked(self.expected)
            self.expected.say("compared with", "no expected count" if has_use else "")
        if allowed:
            self.allowed_for.name_columns("allowing for", titles, allowed)
        else:
            is_apt = self._document.quirks.case_columns and not expected
            is_possible = has_cases(layout) and not UNREAD.isdisjoint(layout.roles)
            has_use = is_possible and bool(is_apt or not self._is_tucked(self.allowed_for))
            self.allowed_for.say("allowing for", "nothing" if has_use else "")

    def _show_columns(self, parts: Parts, titles: list[str]) -> None:
        are_places = parts.holds is Role.PLACE and not parts.names and len(parts.rated) > 1
        are_items = parts.holds is Role.ANSWERS or are_places
        if parts.names:
            self.names.name_columns("Rank", titles, parts.names)
        elif parts.holds is Role.CHOICE:
            self.names.say("Rank", "what is named")
        elif are_items or parts.ranks_rows:
            self.names.say("Rank", "each row" if parts.ranks_rows else "the columns")
        else:
            self.names.say("Rank", "what?", is_open=True)
        if parts.holds is Role.CHOICE and len(parts.rated) > 1:  # Shortened, they are bare numbers.
            self.rated.quote("in", f"{titles[parts.rated[0]]} and {len(parts.rated) - 1:,} more")
        elif parts.rated:
            self.rated.name_columns("" if are_items else "by", titles, parts.rated)
        else:
            self.rated.say("by", "which column?", is_open=True)

    def _show_kind(self, parts: Parts, titles: list[str]) -> None:
        if parts.holds is None or parts.holds is Role.ANSWERS:
            self.holds.say("as", "")
            return
        kind = kind_text(parts, self._document.project.layout)
        header = _SELF_EVIDENT.get(parts.holds)
        is_evident = header and parts.partner is not None and header.search(titles[parts.rated[0]])
        self.holds.say("as", "" if is_evident and self._is_tucked(self.holds) else kind)

    def _show_partner(self, parts: Parts, titles: list[str]) -> None:
        word, stand_in = partner_words(parts)
        joint = ""
        if parts.holds in OPPOSITE:
            word, joint = "", "against" if self._lists.is_against else "out of"
        self.joint.say("", joint)
        if parts.holds and parts.partner is not None:
            self.partner.name_columns(word, titles, [parts.partner])
        elif parts.holds is Role.EVENTS and Role.EXPECTED in self._document.project.layout.roles:
            self.partner.say(word, "")
        elif parts.holds in NEED_A_PARTNER:
            self.partner.say(word, "how many?" if word == "of" else "which column?", is_open=True)
        else:
            has_use = parts.holds in TAKE_A_COUNT and self._document.quirks.has_spare_counts
            self.partner.say(word, stand_in if has_use else "")

    def _repeats_text(self) -> str:
        layout, quirks = self._document.project.layout, self._document.quirks
        if not (layout.shape and layout.shape.has_row_per_item and Role.ITEM in layout.roles):
            return ""
        if quirks.repeats:
            return "added up" if layout.pooled else "ranked separately"
        return "left out" if quirks.dropped else ""
