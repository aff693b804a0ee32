"""The method, its prior and the other choices about how to rank."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from math import isclose

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QFrame, QListView, QWidget

from bayesrank_gui.analysis.method_words import prior_text
from bayesrank_gui.analysis.mirroring import translated
from bayesrank_gui.analysis.results.ranking import in_own_words
from bayesrank_gui.analysis.words import short_name
from bayesrank_gui.core.estimate.methods import METHODS
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.views.panels.more_options import MoreOptions
from bayesrank_gui.views.widgets.option_slider import OptionSlider
from bayesrank_gui.views.widgets.parts import (
    Paragraph,
    choice_box,
    column,
    heading,
    row,
    text_label,
)

_USUAL_PERCENTILE = 25
_PRIOR_TIP = "What is assumed before any {units} are counted. Statisticians call it the prior."
_RANK_BY_TIP = (
    "Adjusted is the best guess. Cautious marks down those with few {units} still further. "
    "Statisticians call them the posterior mean and a low percentile."
)


class MethodPanel(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setObjectName("sheet")
        self._document = document
        self._built_for: tuple[str, Measure, bool, str] | None = None
        self.sliders: dict[str, OptionSlider] = {}
        self.method_box = choice_box("Method")
        self.method_box.addItems([method.label for method in METHODS])
        self.preset_box = choice_box("Starting assumption")
        self.preset_box.setPlaceholderText("Custom")
        self.rank_by_box = choice_box("Rank by")
        self.rank_by_box.setMinimumContentsLength(12)
        self.explanation, self.prior_label = text_label(muted=True), Paragraph()
        self._prior_sliders, self._percentile_slider = column(spacing=4), column()
        self._rank_by = QWidget()
        self._rank_by.setLayout(
            row(text_label("Rank by", muted=True, wraps=False), None, self.rank_by_box)
        )
        self.more = MoreOptions(document)
        self._prior_heading = heading("Starting assumption")
        self._prior_heading.setContentsMargins(0, 8, 0, 0)
        self.prior_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Room for the longest usual sentence, or the controls above it would jump about.
        self.prior_label.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        method = (heading("Method"), self.method_box, self.explanation)
        prior = (self._prior_heading, self.preset_box, self.prior_label, self._prior_sliders)
        self.setLayout(
            column(
                *method,
                *prior,
                row(self.more.toggle, None),
                self._rank_by,
                self._percentile_slider,
                self.more,
                None,
                spacing=5,
                margins=(12, 10, 12, 6),
            )
        )
        self.method_box.activated.connect(self._choose_method)
        self.preset_box.activated.connect(self._choose_preset)
        self.rank_by_box.activated.connect(self._choose_rank_by)
        self.more.toggled.connect(self._refresh)
        document.project_changed.connect(self._refresh)
        document.analysed.connect(self._refresh)
        document.selection_changed.connect(self._follow_group)
        self._refresh()

    @property
    def _measure(self) -> Measure:
        return self._document.results.measure if self._document.results else YES_NO

    @property
    def _is_rare(self) -> bool:
        results = self._document.results
        return bool(results and results.is_rare)

    @property
    def _settings(self) -> Settings:
        """As in effect: a method that does not suit the table gives way to the default."""
        project, results = self._document.project, self._document.results
        settings = translated(project.settings, project)
        return settings.suited_to(results.measure) if results else settings

    @property
    def _shape(self) -> tuple[str, Measure, bool, str]:
        """All that the controls and their labels depend on."""
        return self._settings.method.id, self._measure, self._is_rare, self._worded("{units}")

    def _worded(self, text: str) -> str:
        return in_own_words(text, self._document.results)

    def _refresh(self) -> None:
        settings, results = self._settings, self._document.results
        method, options = settings.method, settings.options
        if self._built_for != self._shape:
            self._build()
        self.method_box.setCurrentIndex(METHODS.index(method))
        matches = [options.changed(preset) == options for preset in method.presets.values()]
        self.preset_box.setCurrentIndex(matches.index(True) if any(matches) else -1)
        self.rank_by_box.setCurrentIndex(settings.percentile is not None)
        is_offered = settings.percentile is not None or not self.more.isHidden()
        self._rank_by.setVisible("percentile" in self.sliders and is_offered)
        is_fresh = bool(results and self._document.is_current)
        if is_fresh or not results:
            group = self._document.focus.group
            where = f"For {short_name(group)}: " if group else ""
            self.prior_label.setText(where + prior_text(results) if results else "")
        in_effect = results.options_in_effect if results and is_fresh else {}
        for name, slider in self.sliders.items():
            chosen = getattr(options, name)
            value = in_effect.get(name, chosen)
            if is_fresh or not results:
                slider.show_value(
                    value,
                    results.digits if results else None,
                    is_chosen=chosen is not None and isclose(value, chosen),
                )
            if name == "percentile":
                slider.setVisible(chosen is not None)
            elif is_fresh or not results:
                slider.setVisible(bool(results and results.prior.curve is not None))

    def _follow_group(self) -> None:
        if self._document.focus.group:
            self._refresh()

    def _build(self) -> None:
        method, measure = self._settings.method, self._measure
        self._built_for = self._shape
        model = self.method_box.model()
        assert isinstance(model, QStandardItemModel)
        view = self.method_box.view()
        assert isinstance(view, QListView)
        for index, each in enumerate(METHODS):
            reason = each.unsuitable(measure)
            model.item(index).setEnabled(not reason)
            view.setRowHidden(index, bool(reason) and (measure.is_paired or each.needs == "games"))
            needs = "yes/no only" if each.needs == "yes_no" else "needs a scale"
            model.item(index).setText(f"{each.label} ({needs})" if reason else each.label)
            tip = f"{reason}." if reason else self._worded(each.explained_for(measure))
            model.item(index).setToolTip(plain_tip(tip))
        self.explanation.setText(self._worded(method.explained_for(measure)))
        for each_part in (self._prior_heading, self.preset_box):
            each_part.setToolTip(plain_tip(self._worded(_PRIOR_TIP)))
        self.rank_by_box.setToolTip(plain_tip(self._worded(_RANK_BY_TIP)))
        self.rank_by_box.clear()
        self.rank_by_box.addItems(
            list(map(self._worded, ["Adjusted {rating}", "Cautious {rating}"]))
        )
        self.preset_box.clear()
        self.preset_box.addItems(list(map(self._worded, method.presets)))
        self.preset_box.setVisible(bool(method.presets))
        for slider in self.sliders.values():
            slider.hide()
            slider.deleteLater()
        self.sliders = {}
        previous: QWidget = self.preset_box
        for name, control in method.options.controls().items():
            if control.kind == "rating" and measure.is_paired:  # A typical rival's is a half.
                continue
            worded = replace(
                control, label=self._worded(control.label), tip=self._worded(control.tip)
            )
            self.sliders[name] = slider = OptionSlider(worded, measure, is_rare=self._is_rare)
            slider.moved.connect(partial(self._move, name))
            is_percentile = control.kind == "percentile"
            (self._percentile_slider if is_percentile else self._prior_sliders).addWidget(slider)
            if is_percentile:
                self.setTabOrder(previous, self.more.toggle)
                self.setTabOrder(self.more.toggle, self.rank_by_box)
                previous = self.rank_by_box
            self.setTabOrder(previous, slider.slider)
            self.setTabOrder(slider.slider, slider.field)
            previous = slider.field

    def _choose_method(self, index: int) -> None:
        self._change("Change method", self._settings.changed(method_id=METHODS[index].id))

    def _choose_preset(self, index: int) -> None:
        preset = list(self._settings.method.presets.values())[index]
        self._change("Change starting assumption", self._settings.with_options(preset))

    def _choose_rank_by(self, is_cautious: int) -> None:
        percentile = (self._settings.percentile or _USUAL_PERCENTILE) if is_cautious else None
        self._change(
            "Change what to rank by", self._settings.with_options({"percentile": percentile})
        )

    def _move(self, name: str, value: float, gesture: Hashable) -> None:
        results = self._document.results
        # The results on the screen may still be those of another method.
        is_own = results and results.settings.method is self._settings.method
        in_effect = results.options_in_effect if results and is_own else {}
        as_shown = {
            other: self.sliders[other].rounded(each) if other in self.sliders else each
            for other, each in in_effect.items()
        }
        moved = self._settings.with_moved(name, value, as_shown)
        step = "Change percentile" if name == "percentile" else "Change starting assumption"
        self._change(step, moved, gesture)

    def _change(self, step: str, shown: Settings, gesture: Hashable = None) -> None:
        self._document.change_settings(step, translated(shown, self._document.project), gesture)
