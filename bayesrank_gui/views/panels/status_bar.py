"""What was read, what needs attention, and the progress of long work."""

from PySide6.QtCore import QRectF, QSize, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QProgressBar, QWidget

from bayesrank_gui.analysis.words import counted
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.jobs import Jobs
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import label
from bayesrank_gui.render.theme import screen_theme
from bayesrank_gui.report.parts.accounting import what_was_read
from bayesrank_gui.views.widgets.parts import button, holder, row, set_tone, text_label

_POLL_MS, _FLASH_MS, _BAR_STEPS = 150, 5000, 1000


class _ShrinkingLabel(QLabel):
    """Plain text that is shortened rather than making the window wider."""

    def minimumSizeHint(self) -> QSize:
        return QSize(40, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return QSize(
            self.fontMetrics().horizontalAdvance(self.text()) + 4, self.fontMetrics().height()
        )

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            label(painter, QRectF(self.rect()), self.text(), screen_theme().muted)


class StatusBar(QWidget):
    notes_wanted = Signal()

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__()
        self._document, self._jobs = document, jobs
        self.sentence, self.message = _ShrinkingLabel(), _ShrinkingLabel()
        self.attention = button("", self.notes_wanted.emit, "warning")
        self._job_label, self._bar = text_label(wraps=False), QProgressBar(textVisible=False)
        self._bar.setFixedWidth(140)
        self.cancel = button("Cancel", self._cancel, "link")
        self.progress = holder(row(self._job_label, self._bar, self.cancel))
        self.setLayout(
            row(
                self.sentence,
                None,
                self.message,
                self.progress,
                self.attention,
                margins=(6, 0, 0, 0),
            )
        )
        self.setFixedHeight(self.fontMetrics().height() + 8)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._show_progress)
        self._flash = QTimer(self, singleShot=True, interval=_FLASH_MS)
        self._flash.timeout.connect(self.message.clear)
        self.progress.hide()
        jobs.changed.connect(self._follow_jobs)
        document.analysed.connect(self._refresh)
        self._refresh()

    def flash(self, text: str) -> None:
        self.message.setText(text)
        self._flash.start()

    def _refresh(self) -> None:
        analysis = self._document.analysis
        rows, remarks = analysis.reading.problems.row_count, len(analysis.reading.notes)
        self.sentence.setText("" if analysis.project.is_empty else what_was_read(analysis))
        needs = "1 row needs attention" if rows == 1 else f"{rows:,} rows need attention"
        self.attention.setText(needs if rows else counted(remarks, "note"))
        set_tone(self.attention, "warning" if rows else "link")
        self.attention.setVisible(bool(rows or remarks))

    def _follow_jobs(self) -> None:
        """Work that ends before the first poll shows no progress bar at all."""
        if self._jobs.running:
            self._poll.start()
        else:
            self._poll.stop()
            self.progress.hide()

    def _show_progress(self) -> None:
        job = self._jobs.running[-1]
        self._job_label.setText("Cancelling…" if job.is_cancelled else f"{job.label}…")
        self._bar.setRange(0, 0 if job.done is None else _BAR_STEPS)
        self._bar.setValue(round((job.done or 0) * _BAR_STEPS))
        self.progress.show()

    def _cancel(self) -> None:
        for job in self._jobs.running[-1:]:
            job.cancel()
