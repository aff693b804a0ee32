"""The list under each part of the line, and what a choice from it does."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from bayesrank_gui.analysis.asking.line import KINDS, directions, measure_text, partner_words
from bayesrank_gui.analysis.words import capitalised, counted
from bayesrank_gui.core.measures import AVERAGE, amount, top_boxes
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.rereading import Change, Rereader
from bayesrank_gui.project.editing.copies import toggle_duplicates
from bayesrank_gui.project.reading import choices
from bayesrank_gui.project.reading.contests import contest_kinds
from bayesrank_gui.project.reading.details import with_measure, with_side_columns
from bayesrank_gui.project.reading.interpret import decide, toggle_reversal
from bayesrank_gui.project.reading.parts import OPPOSITE, TAKE_A_COUNT, Parts, kinds_for, parts_of
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.measuring import measures_on_offer, read_threshold
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.questions import Choice, Topic
from bayesrank_gui.tables.roles import BESIDE, Role, Shape
from bayesrank_gui.views.reading.entries import Entry, column_entries, grouped
from bayesrank_gui.views.reading.part import Part
from bayesrank_gui.views.reading.picker import MOST_ROWS, Picker
from bayesrank_gui.views.reading.ticks_picker import TicksPicker
from bayesrank_gui.views.widgets.form import Blank, Form

_ROWS = Entry("rows", "Each row", "No column names the rows")
_COLUMNS = Entry("columns", "Several columns…", "Each column is a thing to rank, as in a survey")
_JOINTS = (
    Entry(False, "out of", "a column with the total"),
    Entry(True, "against", "a column with the other outcomes"),
)
_SHORT_SCALE = 10
_OTHER_SHARE = Entry("other", "Another share…", "type where good ratings start")
_DUPLICATES = "duplicates"


class LineLists(QObject):
    turned = Signal()
    """The same reading is now said in another way."""

    def __init__(self, document: Document, rereader: Rereader) -> None:
        super().__init__(document)
        self._document, self._rereader = document, rereader
        self._lead: Sequence[int] = ()
        self._wants_against = False
        document.replaced.connect(lambda: self._turn((), against=False))

    @property
    def shown(self) -> Parts:
        return parts_of(self._document.project.layout.roles, self._lead)

    @property
    def is_against(self) -> bool:
        """It can be chosen before there is a column for it."""
        shown = self.shown
        is_undecided = shown.holds in OPPOSITE and shown.partner is None
        return self._wants_against if is_undecided else shown.is_against

    def names(self, part: Part) -> None:
        shown = self.shown
        others = [_ROWS, _COLUMNS] if shown.rated and not shown.is_contest else [_COLUMNS]
        in_use = "rows" if shown.ranks_rows else "columns" if shown.holds is Role.ANSWERS else None

        def chosen(values: list[Any]) -> None:
            if values == [_COLUMNS.value]:
                self._tick_columns(part)
            elif values == [_ROWS.value]:
                self._change("what is ranked", partial(choices.rank_rows, shown=shown))
            else:
                change = partial(choices.rank_names, shown=shown, columns=values)
                self._change("what is ranked", change)

        columns = column_entries(self._document.project)
        fits = len(columns) + len(others) <= MOST_ROWS  # Else the foot would be out of sight.
        entries = grouped(columns, others) if fits else grouped(others, columns)
        boxless = [each.value for each in others]
        picker = TicksPicker(part, entries, [*shown.names, in_use], chosen, boxless=boxless)
        if self._document.project.layout.shape is Shape.GAMES and shown.holds is not Role.BEAT:
            picker.offer_a_second("Tick the two columns that name the sides.")
        else:
            picker.offer_a_second("Click one column, or tick those that make up a name.")
        picker.drop_down()

    def rated(self, part: Part) -> None:
        if (shown := self.shown).holds is Role.ANSWERS:
            self._tick_columns(part)
            return

        def chosen(columns: list[int]) -> None:
            if tuple(columns) != shown.rated:
                change = partial(choices.rank_by, shown=shown, columns=columns)
                self._change("what to rank by", change, lead=columns)

        TicksPicker(part, column_entries(self._document.project), shown.rated, chosen).drop_down()

    def holds(self, part: Part) -> None:
        shown = self.shown

        def chosen(kind: Role) -> None:
            if kind is not shown.holds:
                self._change("what a column holds", partial(choices.hold, shown=shown, kind=kind))

        # The names of winners are no ratings.
        of_ratings = () if shown.holds in (Role.WINNER, Role.CHOICE) else kinds_for(shown.rated)
        groups = [
            [Entry(kind, *KINDS[kind]) for kind in kinds]
            for kinds in (of_ratings, contest_kinds(shown))
        ]
        entries = grouped(*groups[:: -1 if shown.is_contest else 1])
        _drop(part, entries, [shown.holds], chosen)

    def joint(self, part: Part) -> None:
        def chosen(against: bool) -> None:
            self._turn(self._lead, against=against)
            self._pair_with(self.shown.partner, against=against)

        _drop(part, _JOINTS, [self.is_against], chosen)

    def partner(self, part: Part) -> None:
        shown = self.shown
        entries = column_entries(self._document.project, without=[*shown.names, *shown.rated])
        if shown.holds in TAKE_A_COUNT or shown.is_contest:
            alone = Entry(None, partner_words(shown)[1], "No other column counts them")
            entries = grouped([alone], entries)
        if entries:
            _drop(part, entries, [shown.partner], partial(self._pair_with, against=self.is_against))
        else:
            self._document.refused.emit("There is no other column. Add one from the Data menu.")

    @property
    def measure_in_use(self) -> str:
        """Empty where the table leaves no choice."""
        given, layout = self._document.analysis.reading.given, self._document.project.layout
        is_usual = layout.measure in (None, AVERAGE.id)
        others = [each for each, _ in measures_on_offer(given)] if given else []
        # Any plain numbers could be amounts, but nobody takes a shop's stars for such.
        is_stars = given and given.measure.is_bounded and given.measure.high <= _SHORT_SCALE
        has_choice = not is_usual or len(others) > 1 + (bool(is_stars) and amount.CHOICE in others)
        return measure_text(layout, given) if given and has_choice else ""

    def measure(self, part: Part) -> None:
        if not (given := self._document.analysis.reading.given):
            return
        layout, offered = self._document.project.layout, list(measures_on_offer(given))
        entries = [
            Entry((each.id, own.threshold), capitalised(each.label(own)), each.example)
            for each, own in offered
        ]
        entries += [_OTHER_SHARE] if any(own.threshold is not None for _, own in offered) else []

        def take(value: tuple[str, float | None]) -> None:
            self._change("measure", partial(with_measure, measure=value[0], good_from=value[1]))

        def typed(texts: list[str]) -> None:
            start = read_threshold(given, texts[0])
            if isinstance(why := top_boxes.CHOICE.measure(replace(given, threshold=start)), str):
                raise TableError(why)
            take((top_boxes.CHOICE.id, start))

        def chosen(value: Any) -> None:
            if value == _OTHER_SHARE.value:
                hint = "Each is ranked by its share of good ratings."
                Form(part, "Good ratings", [Blank("Start at")], hint, typed).drop_down()
            else:
                take(value)

        _drop(part, entries, [(layout.measure or AVERAGE.id, layout.good_from)], chosen)

    def direction(self, part: Part) -> None:
        project = self._document.project
        is_asked = project.asks(Topic.DIRECTION)

        turned = project.layout.reversed_criteria

        def chosen(value: bool | str) -> None:
            if isinstance(value, bool):
                self._change("direction", partial(decide, choice=Choice(lower_is_better=value)))
            else:
                self._change("direction", partial(toggle_reversal, name=value))

        entries = [Entry(bool(place), text) for place, text in enumerate(directions(self.shown))]
        in_use = [] if is_asked else [project.settings.lower_is_better]
        _drop(part, grouped(entries, self._reversals()), [*in_use, *turned], chosen)

    def _reversals(self) -> list[Entry]:
        criteria = self._document.analysis.reading.criteria
        if not criteria or criteria.beside:
            return []
        side = "High" if self._document.project.settings.lower_is_better else "Low"
        names = zip(criteria.names, criteria.labels, strict=True)
        return [Entry(name, f"Reverse {quoted(each)}", f"{side} is better") for name, each in names]

    def repeats(self, part: Part) -> None:
        quirks = self._document.quirks
        entries = [
            Entry(False, "Rank them separately", "Each row has a rank of its own"),
            Entry(True, "Add them up", "Rows with the same name share one rank"),
        ]
        if count := quirks.duplicates or quirks.dropped:
            text = f"{'Leave out' if quirks.duplicates else 'Bring back'} "
            text += counted(count, "exact duplicate")
            entries.append(Entry(_DUPLICATES, text, "Rows that repeat another in every cell", True))

        def chosen(value: Any) -> None:
            if value == _DUPLICATES:
                self._change("duplicate rows", toggle_duplicates)
            else:
                self._change("repeated names", partial(decide, choice=Choice(pooled=value)))

        in_use = [self._document.project.layout.pooled] if quirks.repeats else []
        _drop(part, entries if quirks.repeats else entries[2:], in_use, chosen)

    def expected(self, part: Part) -> None:
        none = Entry(None, "No expected count", "Rank by the plain rate")
        self._pick_beside(part, Role.EXPECTED, none, "what was expected")

    def allowed_for(self, part: Part) -> None:
        none = Entry(None, "Nothing", "Take every case as it comes")
        self._pick_beside(part, Role.ALLOWED_FOR, none, "what is allowed for")

    def _pick_beside(self, part: Part, role: Role, none: Entry, what: str) -> None:
        project = self._document.project
        taken = [c for c, given in enumerate(project.layout.roles) if given not in BESIDE]

        def chosen(column: int | None) -> None:
            columns = [] if column is None else [column]
            self._change(what, partial(with_side_columns, role=role, columns=columns))

        entries = grouped([none], column_entries(project, without=taken))
        _drop(part, entries, [project.layout.column(role)], chosen)

    def _tick_columns(self, part: Part) -> None:
        def chosen(columns: list[int]) -> None:
            self._change("what is ranked", partial(choices.rank_columns, columns=columns))

        entries = column_entries(self._document.project)
        TicksPicker(part, entries, self.shown.rated, chosen, ticks_only=True).drop_down()

    def _pair_with(self, column: int | None, *, against: bool) -> None:
        shown = self.shown
        if column is not None or shown.partner is not None:
            change = partial(choices.pair_with, shown=shown, column=column, against=against)
            self._change("what counts them", change)

    def _change(self, what: str, change: Change, lead: Sequence[int] = ()) -> None:
        self._lead = lead or self.shown.rated
        self._rereader.change(f"Change {what}", change)
        self.turned.emit()

    def _turn(self, lead: Sequence[int], *, against: bool) -> None:
        self._lead, self._wants_against = lead, against
        self.turned.emit()


def _drop(
    part: Part, entries: Sequence[Entry], in_use: Collection[Any], chosen: Callable[[Any], None]
) -> None:
    Picker(part, entries, in_use, chosen).drop_down()
