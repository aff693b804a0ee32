"""The parts of the line that only a table of games has."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bayesrank_gui.analysis.asking import contests as words
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.rereading import Change, Rereader
from bayesrank_gui.project.reading import choices
from bayesrank_gui.project.reading.games import with_rules
from bayesrank_gui.project.reading.interpret import decide
from bayesrank_gui.project.reading.parts import parts_of
from bayesrank_gui.tables.questions import Choice, Topic
from bayesrank_gui.tables.roles import Role, Shape, what_is_missing
from bayesrank_gui.views.reading.entries import Entry, grouped
from bayesrank_gui.views.reading.part import Part
from bayesrank_gui.views.reading.picker import Picker

_OTHER_LAYOUT = "other"


class GameParts:
    def __init__(self, document: Document, rereader: Rereader) -> None:
        self._document, self._rereader = document, rereader

    def _has(self, role: Role) -> bool:
        layout = self._document.project.layout
        is_games = layout.shape is Shape.GAMES and not what_is_missing(layout.roles)
        return is_games and role in layout.roles

    def show_result(self, part: Part) -> None:
        project = self._document.project
        if not self._has(Role.SIDE) and not self._has(Role.ITEM):
            part.say("", "")
        elif project.asks(Topic.RESULT):
            part.say("", "who won?", is_open=True)
        else:
            rules = project.layout.games
            show = part.quote if rules.code and rules.code.left else part.say
            show("", words.ways(project)[bool(rules.lower_wins)])

    def result(self, part: Part) -> None:
        project = self._document.project
        if asked := [q for q in project.questions if q.topic is Topic.RESULT]:
            entries = [Entry(c, *words.result_choice(project, c)) for c in asked[0].choices]
        else:
            ways = enumerate(words.ways(project))
            entries = [Entry(Choice(lower_is_better=bool(turned)), text) for turned, text in ways]

        def chosen(choice: Choice) -> None:
            self._change("who won", partial(decide, choice=choice))

        in_use = Choice(lower_is_better=bool(project.layout.games.lower_wins))
        Picker(part, entries, [in_use], chosen).drop_down()

    def show_pairing(self, part: Part, *, is_tucked: bool) -> None:
        """Scores in the order of their sides need no word."""
        project = self._document.project
        crossed = bool(project.layout.games.crossed)
        has_use = (self._has(Role.SIDE) or self._has(Role.OPPONENT)) and (crossed or not is_tucked)
        has_use = has_use and words.has_two_scores(project.layout)
        part.quote("taking", words.pairing(project, crossed=crossed) if has_use else "")

    def pairing(self, part: Part) -> None:
        project = self._document.project
        entries = [Entry(way, words.pairing(project, crossed=way)) for way in (False, True)]

        def chosen(crossed: bool) -> None:
            self._change("whose score is whose", partial(decide, choice=Choice(crossed=crossed)))

        Picker(part, entries, [bool(project.layout.games.crossed)], chosen).drop_down()

    def show_rows(self, part: Part, *, is_tucked: bool) -> None:
        project = self._document.project
        rules, text = project.layout.games, ""
        if self._has(Role.OPPONENT):
            text = words.listing_text(listed_twice=bool(rules.listed_twice))
        elif self._has(Role.BEAT) and rules.holds_records is not None:
            text = words.cells_text(holds_records=rules.holds_records)
        elif self._has(Role.SIDE) and (rules.right_is_home or not is_tucked):
            text = words.home_text(project, right_is_home=bool(rules.right_is_home))
        show = part.quote if self._has(Role.SIDE) else part.say
        show("with", text)

    def rows(self, part: Part) -> None:
        project, both = self._document.project, (False, True)
        shown, entries = parts_of(project.layout.roles), list[Entry]()
        others = list[Entry]()
        if self._has(Role.BEAT):
            rule = "holds_records"
            entries += [Entry(way, words.cells_text(holds_records=way)) for way in both]
        elif self._has(Role.OPPONENT):
            rule = "listed_twice"
            details = "Every row counts", "Two rows that mirror each other count once"
            entries += [Entry(w, words.listing_text(listed_twice=w), details[w]) for w in both]
            others = [Entry(_OTHER_LAYOUT, "a home side and an away side", "Each row is a game")]
        else:
            rule = "right_is_home"
            entries += [Entry(way, words.home_text(project, right_is_home=way)) for way in both]
            others = [Entry(_OTHER_LAYOUT, "a row for each side", "A game may be listed twice")]

        def chosen(value: Any) -> None:
            if value == _OTHER_LAYOUT:
                self._change("what a row is", partial(choices.toggle_own_rows, shown=shown))
            else:
                self._change("how games are listed", partial(with_rules, **{rule: value}))

        in_use: Sequence[bool] = [bool(getattr(project.layout.games, rule))]
        Picker(part, grouped(entries, others), in_use, chosen).drop_down()

    def _change(self, what: str, change: Change) -> None:
        self._rereader.change(f"Change {what}", change)
