"""The user's question, as a control beside the headline."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from bayesrank_gui.analysis.mirroring import translated
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.words import plural
from bayesrank_gui.answers import asked, pick
from bayesrank_gui.answers.target.typed import read_target, target_prompt
from bayesrank_gui.core.settings import MOST_TOP, Ask
from bayesrank_gui.models.document import Document
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.views.fairness.switches import ask_split, can_compare_periods
from bayesrank_gui.views.reading.entries import Entry
from bayesrank_gui.views.reading.part import Part
from bayesrank_gui.views.reading.picker import Picker
from bayesrank_gui.views.widgets.form import Blank, Form

_SHORT_LIST = 5


class QuestionPart(Part):
    def __init__(self, document: Document) -> None:
        super().__init__("Your question", self._list)
        self._document = document
        self.hide()
        document.analysed.connect(self._refresh)

    def ask(self, question: Ask) -> None:
        """A question that lacks its cut, target or date, or is asked again, opens a form."""
        project, results = self._document.project, self._document.results
        settings = project.settings
        forms: dict[Ask, tuple[object, Callable[[], None]]] = {
            "cut": (settings.top, self.ask_cut),
            "target": (settings.target, self.ask_target),
            "change": (settings.change_at, self.ask_periods),
        }
        if question in forms and not (
            question == "change" and project.earlier and not settings.change_at
        ):
            detail, form = forms[question]
            if detail is None or (
                results and (results.question == question or results.target_trouble)
            ):
                form()
                return
        self._document.change_settings("Change the question", settings.changed(ask=question))

    def ask_target(self) -> None:
        document, results = self._document, self._document.results
        if not results:
            return

        def submit(texts: list[str]) -> None:
            target = read_target(results, texts[0]) if texts[0] else None
            project = document.project
            shown = translated(project.settings, project).asking("target", target)
            document.change_settings("Change target", translated(shown, project))

        target = translated(document.project.settings, document.project).target
        blank = Blank(
            target_prompt(results), "" if target is None else results.measure.exact(target)
        )
        hint = f"Shows which {plural(results.noun)} clearly meet it, and which clearly miss it. "
        hint += f"The overall figure is {results.measure.exact(results.overall_average, 3)}."
        Form(self._anchor, "Target", [blank], hint, submit).drop_down()

    def ask_cut(self) -> None:
        document = self._document

        def submit(texts: list[str]) -> None:
            if texts[0] and not (texts[0].isdecimal() and 1 <= int(texts[0][:9]) <= MOST_TOP):
                raise TableError(f"Type a whole number from 1 to {MOST_TOP:,}.")
            settings = document.project.settings.asking("cut", int(texts[0]) if texts[0] else None)
            document.change_settings("Change the cut", settings)

        each = "" if document.project.group_column is None else " in each group"
        blank = Blank(f"How many make it{each}?", str(document.project.settings.top or ""))
        hint = "Shows who is safely in, and who is borderline."
        Form(self._anchor, "The cut", [blank], hint, submit).drop_down()

    def ask_periods(self) -> None:
        ask_split(self._document, self._anchor)

    @property
    def _anchor(self) -> QWidget:
        return self if self.isVisible() else self.parentWidget() or self

    def _refresh(self) -> None:
        listing = self._document.analysis.listing
        if not (listing and listing.ranked_count and self._has_use(listing)):
            self.say("", "")
            return
        results = listing.first
        self.say("", asked(results).question(results), is_open=bool(results.target_trouble))

    def _has_use(self, listing: Listing) -> bool:
        """A few offers to choose between need no such control. The menu still has it."""
        results = listing.first
        is_asked = results.question != "pick" or results.settings.ask or results.target_trouble
        return bool(is_asked or len(listing.names) > _SHORT_LIST or self._can_change)

    @property
    def _can_change(self) -> bool:
        return bool(self._document.project.earlier) or can_compare_periods(self._document)

    def _list(self) -> None:
        if not (results := self._document.results):
            return
        entries = [
            Entry("pick", pick.ANSWER.question(results), "And how sure that is"),
            Entry("cut", "Who makes the cut?", "The top so many"),
            Entry("target", "Who meets a target?", "And who misses it"),
        ]
        if not results.rivalry:
            further = "Further from the rest than luck explains"
            entries.append(Entry("outliers", "Who is out of line?", further))
        if self._can_change:
            entries.append(Entry("change", "What has changed?", "Real rises and falls"))
        Picker(self, entries, [results.question], self.ask).drop_down()
