"""The value plot, under the choice of what to set the ratings against."""

from PySide6.QtWidgets import QWidget

from bayesrank_gui.analysis.asking.line import sample_text
from bayesrank_gui.analysis.results.value import numbers_to_set_against
from bayesrank_gui.models.document import Document
from bayesrank_gui.render.plots.value import ValuePlot
from bayesrank_gui.views.reading.entries import Entry
from bayesrank_gui.views.reading.part import Part
from bayesrank_gui.views.reading.picker import Picker
from bayesrank_gui.views.widgets.parts import column, row

_DIRECTIONS = {False: "less is better", True: "more is better"}


class ValuePage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self.plot = document, ValuePlot()
        self.against = Part("What to compare the ratings with", self._list_columns)
        self.direction = Part("Whether more or less of it is better", self._list_directions)
        self.tools = QWidget()
        """They stand beside the tabs, which leaves the plot its height."""
        parts = self.against.word, self.against, self.direction.word, self.direction
        self.tools.setLayout(row(*parts, spacing=6, margins=(0, 0, 8, 0)))
        self.setLayout(column(self.plot))
        self.setFocusProxy(self.against)
        document.analysed.connect(self._refresh)

    def _refresh(self) -> None:
        results = self._document.results
        if results and results.against:
            self.against.quote("against", results.against.carried.title)
            self.direction.say("", _DIRECTIONS[results.against.wants_more])

    def _list_columns(self) -> None:
        analysis, results = self._document.analysis, self._document.results
        if results and results.against and self._document.is_read:
            entries = [
                Entry(each.column, each.title, sample_text(analysis.project, each.column))
                for each in numbers_to_set_against(analysis.narrowed.carried)
            ]
            in_use = [results.against.carried.column]
            Picker(self.against, entries, in_use, lambda c: self._choose(c, False)).drop_down()

    def _list_directions(self) -> None:
        results = self._document.results
        if results and (against := results.against) and self._document.is_read:
            entries = [Entry(*each) for each in _DIRECTIONS.items()]
            Picker(
                self.direction,
                entries,
                [against.wants_more],
                lambda wants_more: self._choose(against.carried.column, wants_more),
            ).drop_down()

    def _choose(self, against: int, wants_more: bool) -> None:
        scope = self._document.project.scope.changed(against=against, wants_more=wants_more)
        self._document.change_scope("Change what value is judged by", scope)
