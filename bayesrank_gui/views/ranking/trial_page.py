"""Tests the methods on the user's own ratings, and offers the best."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidgetItem,
    QWidget,
)

from bayesrank_gui.analysis.results.digits import decimals_apart
from bayesrank_gui.analysis.results.ranking import in_own_words
from bayesrank_gui.analysis.trials.methods import (
    MethodTest,
    can_test,
    run_method_test,
    why_untestable,
)
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.jobs import Job, Jobs
from bayesrank_gui.models.table_base import Index
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import LEFT, interval
from bayesrank_gui.render.theme import screen_theme
from bayesrank_gui.views.widgets.parts import (
    button,
    column,
    heading,
    holder,
    row,
    set_tone,
    text_label,
)
from bayesrank_gui.views.widgets.tables import small_table

_QUESTION = "Which method predicts your own {units} best?"
_PROCEDURE = "The test hides half of the {units}, and sees how well each method guesses them."
_BAR_COLUMN = 3


class _ErrorBar(QStyledItemDelegate):
    @guarded
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box, theme = QRectF(option.rect).adjusted(8, 0, -8, 0), screen_theme()
        xs = [box.left() + box.width() * share for share in index.data(Qt.ItemDataRole.UserRole)]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        interval(painter, box.center().y(), xs, theme.muted if index.row() else theme.accent, theme)
        painter.restore()


class MethodTestPage(QWidget):
    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__()
        self._document, self._jobs = document, jobs
        self._job: Job | None = None
        self._tested: object = None
        self.outcome: MethodTest | None = None
        self.conclusion, self._procedure = heading("", wraps=True), text_label(muted=True)
        self.run_button = button("Test the methods on my data", self._run, "primary")
        self.adopt_button = button("", self._adopt, "primary")
        self.table = small_table("Prediction errors")
        self.table.setColumnCount(5)
        self.table.setHorizontalHeaderLabels(
            ["Method", "Typical miss", "Likely range", "Further left is better", ""]
        )
        self.table.horizontalHeader().setDefaultAlignment(LEFT)
        self.table.horizontalHeader().setSectionResizeMode(
            _BAR_COLUMN, QHeaderView.ResizeMode.Stretch
        )
        self.table.setItemDelegateForColumn(_BAR_COLUMN, _ErrorBar(self.table))
        self.table.setColumnWidth(4, 120)
        buttons = row(self.run_button, self.adopt_button, None, margins=(0, 4, 0, 0))
        words = holder(column(self.conclusion, self._procedure, buttons, None))
        words.setFixedWidth(340)
        self.adjustments = text_label()
        found = column(self.table, self.adjustments, None)
        found.setStretch(0, 100)
        layout = row(words, found, None, spacing=24, margins=(14, 12, 10, 4))
        layout.setStretch(1, 100)
        self.setFocusProxy(self.run_button)
        self.setLayout(layout)
        document.analysed.connect(self._follow_analysis)
        jobs.changed.connect(self._refresh)

    def _subject(self) -> object:
        """All that the outcome depends on. Which method is in use is not part of it."""
        settings = self._document.project.settings
        return self._document.analysis.reading, settings.changed(
            method_id="bayes", ask=None, target=None, top=None, change_at=None
        )

    def _follow_analysis(self) -> None:
        if self._tested is not None and self._tested != self._subject():
            self.outcome = self._tested = None
            if self._job:
                self._job.cancel()
        self._refresh()

    def _run(self) -> None:
        if listing := self._document.analysis.listing:
            self._tested = self._subject()
            work = partial(run_method_test, listing, self._document.analysis.adjusted)
            self._job = self._jobs.start("Testing the methods", work, self._show, self._refuse)
            self._refresh()

    def _refuse(self, error: Exception) -> None:
        self._show(MethodTest(str(error)))

    def _show(self, outcome: MethodTest) -> None:
        self.outcome, results = outcome, self._document.results
        assert results
        self.table.setRowCount(len(outcome.scores))
        longest = max((score.high for score in outcome.scores), default=0) or 1
        errors = np.array([score.error for score in outcome.scores])
        least = results.digits.usual + 1
        write = results.measure.writer(decimals_apart(results.measure, errors, least, least + 2))
        for index, score in enumerate(outcome.scores):
            error, low, high = map(write, (score.error, score.low, score.high))
            cells = list(
                map(QTableWidgetItem, (score.name, error, f"{low} – {high}", "", score.standing))
            )
            shares = [value / longest for value in (score.low, score.high, score.error)]
            cells[_BAR_COLUMN].setData(Qt.ItemDataRole.UserRole, shares)
            for position, cell in enumerate(cells):
                self.table.setItem(index, position, cell)
        self.table.setColumnWidth(1, 115)
        self.table.resizeColumnToContents(2)
        self._refresh()

    def _refresh(self) -> None:
        results, outcome = self._document.results, self.outcome
        reason = why_untestable(results) if results else "There is no ranking to test yet."
        question, procedure = (in_own_words(each, results) for each in (_QUESTION, _PROCEDURE))
        scores = outcome.scores if outcome else ()
        self.conclusion.setText(outcome.conclusion if outcome else question)
        self._procedure.setText(outcome.procedure if outcome else reason or procedure)
        trials = outcome.adjustments if outcome else ()
        self.adjustments.setText("\n".join(trial.text for trial in trials))
        self.adjustments.setVisible(bool(trials))
        is_possible = bool(results and can_test(self._document.analysis.adjusted, results))
        self.run_button.setVisible(not outcome)
        self.run_button.setEnabled(is_possible and self._job not in self._jobs.running)
        self.table.setVisible(bool(scores))
        self.adopt_button.setVisible(bool(scores))
        if scores and results:
            in_use = scores[0].method_id == results.settings.method_id
            self.adopt_button.setText(
                f"{scores[0].name} is in use" if in_use else f"Use {scores[0].name}"
            )
            self.adopt_button.setEnabled(not in_use)
            current = results.settings.method_id
            is_urged = any(score.is_clearly_worse for score in scores if score.method_id == current)
            set_tone(self.adopt_button, "primary" if is_urged else "")

    def _adopt(self) -> None:
        assert self.outcome
        settings = self._document.project.settings.changed(
            method_id=self.outcome.scores[0].method_id
        )
        self._document.change_settings("Change method", settings)
