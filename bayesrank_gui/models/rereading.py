"""Changes how the table is read, on a worker where that takes a moment. GUI thread only."""

from collections.abc import Callable
from functools import partial

from bayesrank_gui.models.document import Document
from bayesrank_gui.models.jobs import Jobs
from bayesrank_gui.project.project import Project

Change = Callable[[Project], Project]
_Report = Callable[[Project, Project], None]
"""Is given the projects before and after."""
_QUICK_ROWS, _QUICK_COLUMNS = 2000, 12  # Such a table is guessed in about a tenth of a second.


class Rereader:
    def __init__(self, document: Document, jobs: Jobs, must_wait: Callable[[], bool]) -> None:
        self._document, self._jobs, self._must_wait = document, jobs, must_wait

    def catch_up(self) -> None:
        """Ends a change that is under way, so that the next one starts from it."""
        self._jobs.finish(self)

    def change(self, label: str, change: Change, report: _Report | None = None) -> None:
        """One step in Undo, or none if the reading stays as it was."""
        self.catch_up()
        before = self._document.project
        self._jobs.start(
            "Reading the table",
            partial(change, before),
            partial(self._apply, label, report, before),
            lambda error: self._document.refused.emit(str(error)),
            is_quick=before.sheet.height < _QUICK_ROWS and before.sheet.width <= _QUICK_COLUMNS,
            destination=self,
            must_wait=self._must_wait,
        )

    def _apply(self, label: str, report: _Report | None, before: Project, after: Project) -> None:
        if self._document.project is not before:
            self._document.refused.emit(
                "Something changed while the table was being read again. Choose once more."
            )
            return
        if vars(after) != vars(before):
            self._document.apply(label, after)
        if report:
            report(before, after)
