"""The leaders' chances of each of the first ranks."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import a_chance, capitalised, ordinal, percent_chance
from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.decide.chances import LEADERS
from bayesrank_gui.render.marks import CENTRE, label
from bayesrank_gui.render.plots.axes import NamedAxis
from bayesrank_gui.render.plots.geometry import Frame
from bayesrank_gui.render.plots.rows import RowPlot
from bayesrank_gui.render.theme import colour, scaled

_SHOWN_FROM = 0.005


class RankChancesPlot(RowPlot):
    name = "Rank chances"
    caption = "For each of the leaders, the chance of truly being first, second and so on."

    def __init__(self) -> None:
        super().__init__(NamedAxis("bottom"))
        self.table: Floats = np.empty((0, 0))
        self._ranks: list[str] = []

    def prepare(self, results: Results) -> None:
        leaders = results.contenders[:LEADERS]
        self._ranks = [ordinal(rank + 1) for rank in range(len(leaders))]
        self.table = results.leader_ranks
        if len(results.contenders) > len(leaders):
            self._ranks.append("Lower")
            self.table = np.column_stack([self.table, 1 - self.table.sum(axis=1)])
        self.show_axes(bool(len(leaders)))
        if len(leaders):
            self.arrange_rows(results, leaders)
            self.axes["bottom"].named = list(enumerate(self._ranks))
            self.view.setXRange(-0.5, len(self._ranks) - 0.5, padding=0)

    def paint_marks(self, painter: QPainter, frame: Frame, results: Results) -> None:
        if not self._ranks:
            return
        self.axis_title(painter, frame, "True rank", self.rows_shown(results))
        self.paint_rows(painter, frame, results)
        painter.setClipRect(frame.box)
        painter.setFont(scaled(self.text_font, 0.92))
        darkest = float(self.table[:, :LEADERS].max(initial=0.25))
        for row, column in np.ndindex(self.table.shape):
            chance = float(self.table[row, column])
            corner = QPointF(frame.x(column - 0.5) + 1, frame.y(row - 0.5) + 1)
            box = QRectF(corner, QPointF(frame.x(column + 0.5) - 1, frame.y(row + 0.5) - 1))
            depth = 0.04 + 0.5 * (chance if column == LEADERS else chance / darkest)
            ink = self.theme.faint if column == LEADERS else self.theme.accent
            painter.fillRect(box, colour(ink, round(max(depth, 0), 2)))
            if chance >= _SHOWN_FROM:
                label(painter, box, percent_chance(chance), self.theme.text, CENTRE)

    def band_end(self, frame: Frame) -> float:
        return frame.box.left() - 4

    def readout(self, point: QPointF, frame: Frame, results: Results) -> list[str]:
        column, row = map(round, frame.value_at(point))
        if not (0 <= row < len(self.table) and 0 <= column < len(self._ranks)):
            return []
        name = results.label(self.items_in_rows[row])
        rank = self._ranks[column].lower()
        return [name, f"{capitalised(a_chance(self.table[row, column]))} of truly being {rank}"]
