"""The plot over time, under the choices of two periods and of how recent ratings count."""

from PySide6.QtWidgets import QWidget

from bayesrank_gui.analysis.adjustments.age import span_text
from bayesrank_gui.models.document import Document
from bayesrank_gui.project.narrowing import dating
from bayesrank_gui.render.plots.timeline import TimelinePlot
from bayesrank_gui.views.fairness.switches import ask_half_life, ask_split
from bayesrank_gui.views.reading.part import Part
from bayesrank_gui.views.widgets.parts import column, row


class TimePage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self.plot = document, TimelinePlot()
        self.split = Part("Compare two periods", self.ask_split)
        self.age = Part("How recent ratings count", self.ask_half_life)
        self.tools = QWidget()
        parts = self.split.word, self.split, self.age.word, self.age
        self.tools.setLayout(row(*parts, spacing=6, margins=(0, 0, 8, 0)))
        self.setLayout(column(self.plot))
        self.setFocusProxy(self.split)
        document.project_changed.connect(self._refresh)
        self._refresh()

    def ask_split(self) -> None:
        ask_split(self._document, self.split)

    def ask_half_life(self) -> None:
        ask_half_life(self._document, self.age)

    def _refresh(self) -> None:
        project = self._document.project
        if (split := dating.split_in_use(project)) is None:
            self.split.say("", "Compare periods")
        else:
            self.split.say("", f"Compare from {dating.split_name(project, split)}")
        half_life = project.settings.half_life
        text = "Recent ones count more" if half_life else "Old and new count the same"
        if isinstance(half_life, float):
            text = f"Count half after {span_text(half_life)}"
        self.age.say("", "" if dating.has_periods(project) else text)
