"""What is under "More…": how the cells are read, and what the other columns are."""

from PySide6.QtWidgets import QFrame, QGridLayout

from bayesrank_gui.models.document import Document
from bayesrank_gui.models.rereading import Rereader
from bayesrank_gui.views.reading.rating_details import RatingDetails
from bayesrank_gui.views.reading.side_columns import SideColumns
from bayesrank_gui.views.reading.table_details import TableDetails
from bayesrank_gui.views.widgets.parts import heading


class ReadingDetails(QFrame):
    def __init__(self, document: Document, rereader: Rereader) -> None:
        super().__init__()
        self.setObjectName("card")
        self.table = TableDetails(document, rereader)
        self.ratings = RatingDetails(document, rereader)
        self.sides = SideColumns(document, rereader)
        rows = {self.table: "Table", self.ratings: "Ratings", self.sides: "Other columns"}
        self._captions = {controls: heading(name) for controls, name in rows.items()}
        grid = QGridLayout(self)
        grid.setContentsMargins(11, 7, 11, 7)
        grid.setHorizontalSpacing(18)
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(1, 1)
        for place, (controls, caption) in enumerate(self._captions.items()):
            grid.addWidget(caption, place, 0)
            grid.addWidget(controls, place, 1)
        for signal in (document.project_changed, document.analysed, document.quirks_found):
            signal.connect(self._refresh)
        self.hide()

    def unfold(self, is_wanted: bool) -> None:
        self.setVisible(is_wanted)
        self._refresh()

    def _refresh(self) -> None:
        if self.isHidden():
            return
        self.table.refresh()
        for controls in (self.ratings, self.sides):
            has_use = controls.refresh()
            controls.setVisible(has_use)
            self._captions[controls].setVisible(has_use)
