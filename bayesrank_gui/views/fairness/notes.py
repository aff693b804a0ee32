"""A line under the verdict: which adjustments are in force, each with a click to change it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from bayesrank_gui.analysis.adjustments.age import span_text
from bayesrank_gui.analysis.adjustments.amounts import wild_text
from bayesrank_gui.analysis.adjustments.independence import repeats_text, rows_text
from bayesrank_gui.analysis.adjustments.rivals import edge_text
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import capitalised, counted, plural
from bayesrank_gui.answers.change.periods import brief_change
from bayesrank_gui.answers.change.update import MOST_NAMED_SINCE, earlier_table
from bayesrank_gui.models.document import Document
from bayesrank_gui.project.editing.copies import drop_duplicates
from bayesrank_gui.project.narrowing.filtering import DayOrderUnknown
from bayesrank_gui.report.parts.rater_rows import fit_in
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.reading import copies_note, placeholder_note
from bayesrank_gui.views.asking.filtering import ask_day_order
from bayesrank_gui.views.fairness import switches
from bayesrank_gui.views.reading.entries import Entry
from bayesrank_gui.views.reading.picker import Picker
from bayesrank_gui.views.widgets.parts import button, row, text_label

_MOST_NOTES = 10
_BESIDE = 30  # The padding of a link, and the gap after it.


@dataclass(frozen=True)
class _Notice:
    text: str
    brief: str
    """For a line that has no room for every text."""
    link: str
    action: Callable[[], None]


class FairnessNotes(QWidget):
    change_wanted = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._notes: list[_Notice] = []
        self.labels = [text_label(muted=True, wraps=False) for _ in range(_MOST_NOTES)]
        self.links = [button("", partial(self._follow, n), "link") for n in range(_MOST_NOTES)]
        pairs = (row(*pair, spacing=0) for pair in zip(self.labels, self.links, strict=True))
        self.setLayout(row(*pairs, None, spacing=14))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()
        document.analysed.connect(self._refresh)

    def _follow(self, place: int) -> None:
        if place < len(self._notes):
            self._notes[place].action()

    def _refresh(self) -> None:
        analysis, results = self._document.analysis, self._document.results
        notes = (
            [
                *self._of_mix(),
                *self._of_update(),
                *self._of_copies(),
                *self._of_independence(results),
                *self._of_raters(results),
                *self._of_games(results),
                *self._of_time(results),
            ]
            if results
            else []
        )
        if isinstance(analysis.narrowed.trouble, DayOrderUnknown):
            ask = partial(ask_day_order, self._document, self.links[0], lambda: None)
            notes = [_Notice("", "", "Day or month first?", ask)]
        # What a search found stays until the next ends, or the tables would jump on each change.
        if results and not analysis.is_complete and len(notes) < len(self._notes):
            for link in self.links[len(notes) :]:
                link.setEnabled(False)
            return
        self._notes = notes
        self._show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show()

    def _show(self) -> None:
        notes, measure = self._notes, self.fontMetrics().horizontalAdvance
        fits = sum(measure(note.text + note.link) + _BESIDE for note in notes) <= self.width()
        for place, (label, link) in enumerate(zip(self.labels, self.links, strict=True)):
            note = notes[place] if place < len(notes) else None
            label.setText((note.text if fits else note.brief) if note else "")
            link.setText(note.link if note else "")
            link.setEnabled(True)
            label.setVisible(note is not None)
            link.setVisible(note is not None)
        self.setVisible(bool(notes))

    def _of_mix(self) -> Iterator[_Notice]:
        listing = self._document.analysis.listing
        if listing and (found := listing.explained):
            allow = partial(switches.allow_for, self._document, found.column)
            text = f"The {plural(listing.first.noun)} differ in their mix of {quoted(found.title)}."
            yield _Notice(text, f"{quoted(found.title)} matters.", "Allow for it", allow)

    def _of_update(self) -> Iterator[_Notice]:
        document, listing = self._document, self._document.analysis.listing
        if not (listing and listing.first.since):
            return

        def stop() -> None:
            document.apply("Stop comparing", replace(document.project, earlier=None))

        def list_gone() -> None:
            entries = [Entry(place, *each) for place, each in enumerate(listing.vanished)]
            Picker(self.links[1], entries, (), lambda _: None).drop_down()

        yield _Notice(f"Compared with {earlier_table(listing)}.", "Updated.", "Stop", stop)
        if (gone := len(listing.vanished)) > MOST_NAMED_SINCE:
            text = f"{counted(gone, listing.first.noun)} are gone."
            yield _Notice(text, f"{gone:,} gone.", "List", list_gone)

    def _of_copies(self) -> Iterator[_Notice]:
        reading, layout = self._document.analysis.reading, self._document.analysis.project.layout
        if found := len(reading.copies):
            counts = layout.counts_copies
            turn = partial(
                switches.read_with,
                self._document,
                "Change how copies count",
                counts_copies=not counts,
            )
            brief = f"{counted(found, 'copy')} {'counted' if counts else 'left out'}."
            yield _Notice(
                copies_note(layout, reading.copies).text(),
                brief,
                "Leave out" if counts else "Count",
                turn,
            )
        if name := reading.placeholder:
            are_raters = layout.placeholders_are_raters
            step = "Change who counts as one person"
            turn = partial(
                switches.read_with, self._document, step, placeholders_are_raters=not are_raters
            )
            brief = f"{quoted(name)} is {'one person' if are_raters else 'many people'}."
            yield _Notice(placeholder_note(layout, name).text(), brief, "Change", turn)
        if copies := reading.likely_duplicates:
            drop = partial(self._document.edit_sheet, "Leave out duplicates", drop_duplicates)
            text = f"{counted(copies, 'row')} {'repeats' if copies == 1 else 'repeat'} another"
            yield _Notice(f"{text} word for word.", f"{text}.", "Leave out duplicates", drop)

    def _of_independence(self, results: Results) -> Iterator[_Notice]:
        document, adjustments, listing = (
            self._document,
            results.adjustments,
            self._document.analysis.listing,
        )
        if adjustments.repeats:
            is_on = adjustments.discounts_repeats
            brief = f"Repeats count {'less' if is_on else 'in full'}."
            turn = partial(switches.turn_repeats, document, is_on=is_on)
            yield _Notice(
                repeats_text(results), brief, "Count all" if is_on else "Count less", turn
            )
        if wild := adjustments.wild:
            turn = partial(switches.turn_wild_values, document, is_on=wild.is_tamed)
            link = "Count in full" if wild.is_tamed else "Bring in"
            yield _Notice(wild_text(results), "A wild value.", link, turn)
        if listing and adjustments.rows_differ:
            is_on = adjustments.discounts_rows
            brief = f"Rows that differ {'' if is_on else 'not '}allowed for."
            turn = partial(switches.turn_row_spread, document, is_on=is_on)
            yield _Notice(rows_text(listing), brief, "Turn off" if is_on else "Turn on", turn)

    def _of_raters(self, results: Results) -> Iterator[_Notice]:
        fit, turn = fit_in(self._document.analysis), partial(switches.turn_raters, self._document)
        raters = f"harsh and lenient {plural(results.terms.rater)}"
        brief = capitalised(plural(results.terms.rater))
        if results.adjustments.judged:
            yield _Notice(
                f"{capitalised(raters)} are allowed for.", f"{brief} allowed for.", "Turn off", turn
            )
        elif fit and fit.matters:
            yield _Notice(
                f"{capitalised(raters)} are not allowed for.",
                f"{brief} not allowed for.",
                "Turn on",
                turn,
            )

    def _of_games(self, results: Results) -> Iterator[_Notice]:
        document, turn = self._document, partial(switches.turn_home, self._document)
        if not (rivalry := results.rivalry):
            return
        side = results.terms.sides[rivalry.edge < 0]
        if rivalry.edge:
            yield _Notice(edge_text(results), f"An edge for {side}.", "Turn off", turn)
        elif rivalry.has_first_side and results.settings.home is False:
            yield _Notice(f"No edge for {side} is allowed for.", "No edge.", "Turn on", turn)
        if results.adjustments.half_life is None and switches.has_real_dates(document):
            ask = partial(switches.ask_half_life, document, self)
            text = f"Old and new {results.terms.units} count the same."
            yield _Notice(text, "Age does not count.", "Change", ask)

    def _of_time(self, results: Results) -> Iterator[_Notice]:
        document, adjustments, units = self._document, results.adjustments, results.terms.units
        if adjustments.half_life is not None:
            text = f"Recent {units} do not clearly predict better, so all count the same."
            brief = "Age makes no difference."
            if adjustments.fades:
                span = span_text(adjustments.half_life)
                brief = f"Half after {span}."
                text = f"Recent {units} count more: one counts half after {span}."
            yield _Notice(text, brief, "Turn off", partial(switches.set_half_life, document, None))
        findings = document.analysis.findings
        if results.periods:
            stop = partial(switches.set_split, document, None)
            yield _Notice("Two periods are compared.", "Two periods.", "Stop", stop)
        elif findings and findings.change:
            show = partial(self._show_change, findings.change.split)
            yield _Notice(brief_change(results, findings.change), "A clear change.", "Show ›", show)

    def _show_change(self, split: float) -> None:
        switches.set_split(self._document, split)
        self.change_wanted.emit()
