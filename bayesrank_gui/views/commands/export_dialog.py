"""The choices for a report or a file of the ranking."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QPlainTextEdit, QRadioButton

from bayesrank_gui.analysis.words import counted, plural
from bayesrank_gui.answers import looks_past_leaders
from bayesrank_gui.models.jobs import Job
from bayesrank_gui.project.project import LONGEST_NOTE, LONGEST_TITLE, ReportOptions
from bayesrank_gui.render.pdf import page_count
from bayesrank_gui.render.pdf.figures import can_have_appendix
from bayesrank_gui.render.region import spreadsheet_marks
from bayesrank_gui.report.delimited import Dialect, spreadsheet_csv
from bayesrank_gui.report.exporting import finished_outline
from bayesrank_gui.report.outline import usual_title
from bayesrank_gui.report.parts.excerpts import last_in_play
from bayesrank_gui.report.parts.rater_rows import rater_rows
from bayesrank_gui.views.commands.dialogs import Dialog
from bayesrank_gui.views.commands.shell import Shell
from bayesrank_gui.views.widgets.parts import NumberField, fitted_box, row, text_label

_LONG_LIST, _SHORT_REPORT, _REST_MS = 60, 25, 200
_DECIMALS = {".": "A point: 4.5", ",": "A comma: 4,5"}
_SEPARATORS = {",": "Commas", ";": "Semicolons", "\t": "Tabs"}


class ExportDialog(Dialog):
    def __init__(self, shell: Shell, kind: str) -> None:
        """`kind` is PDF, Print, XLSX or CSV."""
        self._shell, self._is_paged = shell, kind in ("PDF", "Print")
        self._analysis, self._report = shell.document.analysis, shell.document.project.report
        form = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
        self._add_words(form, is_shown=kind != "CSV")
        self._add_items(form)
        raters = plural(self._analysis.reading.rater_noun)
        self.names_raters = QCheckBox(f"Name the {raters}, and list how &harsh each is")
        self.names_raters.setChecked(self._report.names_raters)
        form.addRow("", self.names_raters)
        form.setRowVisible(self.names_raters, kind != "CSV" and bool(rater_rows(self._analysis)))
        self._add_appendix(form)
        self._add_marks(form, is_shown=kind == "CSV")
        self.pages = text_label(muted=True)
        form.addRow("Length", self.pages)
        form.setRowVisible(self.pages, self._is_paged)
        title, confirm = ("Print", "Preview…") if kind == "Print" else (f"Export {kind}", "Export…")
        super().__init__(shell.window, title, form, confirm)
        self._offered, self._counting = self._items(), list[Job]()
        if self._is_paged:
            self._follow_length()

    def options(self) -> ReportOptions:
        return ReportOptions(
            title=self.title.text(),
            note=self.note.toPlainText(),
            items=self._items(),
            names_raters=self.names_raters.isChecked(),
            appendix=self.appendix.isChecked(),
        )

    def options_to_keep(self) -> ReportOptions:
        """A length that was only offered is not carried over to the next kind of export."""
        options = self.options()
        is_offered = options.items == self._offered
        return options.model_copy(update={"items": self._report.items}) if is_offered else options

    def dialect(self) -> Dialect:
        """It is offered again the next time."""
        decimal, separator = self.decimal.currentData(), self.separator.currentData()
        QSettings().setValue("csv/marks", decimal + separator)
        return spreadsheet_csv(decimal, separator)

    def _items(self) -> int | None:
        return int(self.count.value()) if self.best.isChecked() else None

    def _add_words(self, form: QFormLayout, *, is_shown: bool) -> None:
        self.title = QLineEdit(self._report.title, maxLength=LONGEST_TITLE)
        assert self._analysis.listing
        self.title.setPlaceholderText(
            usual_title(self._analysis.project, self._analysis.listing.first)
        )
        self.note = QPlainTextEdit(self._report.note, tabChangesFocus=True)
        self.note.setPlaceholderText("Optional: what this is for, or where the ratings came from")
        self.note.setFixedHeight(self.note.fontMetrics().height() * 5)
        self.note.textChanged.connect(self._limit_note)
        for label, field in (("&Title", self.title), ("&Note", self.note)):
            form.addRow(label, field)
            form.setRowVisible(field, is_shown)

    def _add_items(self, form: QFormLayout) -> None:
        listing, reading = self._analysis.listing, self._analysis.reading
        assert listing
        results, total = listing.first, len(reading.names)
        noun = "result" if listing.repeats_items else reading.noun
        self.everything = QRadioButton(f"&All {counted(total, noun)}")
        self.best = QRadioButton(
            "The &best of each group:" if listing.is_overview else "Only the &best"
        )
        is_long = self._is_paged and total > _LONG_LIST
        # A report names those that miss a target or have fallen anyway. A bare table would not.
        asks_of_all = not self._is_paged and looks_past_leaders(results)
        is_short = self._report.items or is_long or (listing.is_overview and not asks_of_all)
        (self.best if is_short else self.everything).setChecked(True)
        usual = max(last_in_play(results), _SHORT_REPORT) if is_long else results.settings.top or 10
        self.count = NumberField("How many items", 1, 2e9, 0)
        self.count.show_value(
            self._report.items
            or (listing.leaders_shown if listing.is_overview else min(total, usual))
        )
        self.count.setKeyboardTracking(True)
        self.count.valueChanged.connect(self.best.click)
        form.addRow("Items", row(self.everything, self.best, self.count, None))

    def _add_appendix(self, form: QFormLayout) -> None:
        listing = self._analysis.listing
        assert listing
        self.appendix = QCheckBox("Add an a&ppendix: the chances of each rank, and other methods")
        self.appendix.setChecked(self._report.appendix)
        form.addRow("", self.appendix)
        form.setRowVisible(self.appendix, self._is_paged and can_have_appendix(listing))

    def _add_marks(self, form: QFormLayout, *, is_shown: bool) -> None:
        usual = "".join(spreadsheet_marks())
        self.decimal, self.separator = fitted_box("Decimal mark", []), fitted_box("Separator", [])
        marks = str(QSettings().value("csv/marks", usual)).ljust(2)
        boxes = {
            self.decimal: ("&Decimal mark", _DECIMALS),
            self.separator: ("Between &columns", _SEPARATORS),
        }
        for mark, (box, (label, choices)) in zip(marks, boxes.items(), strict=False):
            for value, text in choices.items():
                box.addItem(text, value)
            box.setCurrentIndex(max(box.findData(mark), 0))
            form.addRow(label, box)
            form.setRowVisible(box, is_shown)
        self.decimal.activated.connect(self._keep_marks_apart)

    def _keep_marks_apart(self) -> None:
        if self.decimal.currentData() == self.separator.currentData():
            self.separator.setCurrentIndex(self.separator.findData(";"))

    def _follow_length(self) -> None:
        rest = QTimer(self, singleShot=True, interval=_REST_MS)
        rest.timeout.connect(self._count_pages)
        changes = self.best.toggled, self.count.valueChanged, self.names_raters.toggled
        for signal in (
            *changes,
            self.appendix.toggled,
            self.title.textChanged,
            self.note.textChanged,
        ):
            signal.connect(lambda *_: self._await_count(rest))
        self.finished.connect(lambda _: self._stop_counting(rest))
        self._count_pages()

    def _await_count(self, rest: QTimer) -> None:
        self._stop_counting(rest)
        self.pages.setText("Counting the pages…")
        rest.start()

    def _stop_counting(self, rest: QTimer) -> None:
        rest.stop()
        while self._counting:
            self._counting.pop().cancel()

    def _count_pages(self) -> None:
        document = self._shell.document
        project = replace(document.project, report=self.options())
        outline = partial(finished_outline, project, document.analysis)
        self.pages.setText("Counting the pages…")
        job = self._shell.jobs.start(
            "Counting the pages",
            lambda: page_count(outline()),
            lambda count: self.pages.setText(counted(count, "page")),
            lambda error: self.pages.setText(str(error)),
        )
        self._counting.append(job)

    def _limit_note(self) -> None:
        if len(text := self.note.toPlainText()) > LONGEST_NOTE:
            self.note.setPlainText(text[:LONGEST_NOTE])
            self.note.moveCursor(self.note.textCursor().MoveOperation.End)
