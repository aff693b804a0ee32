"""The choices that apply to every method, folded away until they are wanted."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QWidget

from bayesrank_gui.analysis.results.ranking import in_own_words
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.render.theme import scaled
from bayesrank_gui.views.widgets.parts import NumberField, button, column, holder, row, text_label


@dataclass(frozen=True)
class _Option:
    label: str
    least: float
    most: float
    decimals: int
    step: str
    """Its name in Undo."""
    tip: str
    hint: str = ""


_OPTIONS = {
    "min_ratings": _Option(
        "Minimum {units}",
        0,
        2e9,
        0,
        "Change minimum {units}",
        "Those with fewer {units} are listed but not ranked.",
    ),
    "level": _Option(
        "How sure the ranges are",
        50,
        99.9,
        1,
        "Change likely range",
        "The chance that a likely range holds the truth (the credible level). Surer is wider.",
    ),
    "disagreement": _Option(
        "How much opinions differ",
        0,
        1,
        5,
        "Change assumed disagreement",
        "Your table has only averages, so this is a guess (the dispersion). "
        "For star ratings it is usually 0.2 to 0.6.",
        "At 0.1 nearly all agree. At 1 they love it or hate it. Type 0 for automatic.",
    ),
}


class MoreOptions(QWidget):
    toggled = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.fields: dict[str, NumberField] = {}
        self._rows: dict[str, QWidget] = {}
        self.labels: dict[str, QLabel] = {}
        for name, option in _OPTIONS.items():
            field = NumberField(option.label, option.least, option.most, option.decimals)
            field.valueChanged.connect(partial(self._change, name))
            self.fields[name], self.labels[name] = field, text_label(muted=True)
            layout = column(row(self.labels[name], field), spacing=2)
            if option.hint:
                layout.addWidget(hint := text_label(option.hint, muted=True))
                hint.setFont(scaled(hint.font(), 0.9))
            self._rows[name] = holder(layout)
        self.fields["level"].setSuffix("%")
        self.fields["disagreement"].setSingleStep(0.05)
        self.toggle = button("More options", self._toggle, "link")
        """The panel places it, with its own lesser choices between this and the fields."""
        self.setLayout(column(*self._rows.values(), spacing=4))
        self.hide()
        document.project_changed.connect(self._refresh)
        document.analysed.connect(self._refresh)
        self._refresh()

    def _toggle(self) -> None:
        self.setVisible(self.isHidden())
        self.toggle.setText("More options" if self.isHidden() else "Fewer options")
        self.toggled.emit()

    def _refresh(self) -> None:
        settings, results = self._document.project.settings, self._document.results
        for name, option in _OPTIONS.items():
            self.labels[name].setText(label := in_own_words(option.label, results))
            self.fields[name].setAccessibleName(label)
            self._rows[name].setToolTip(plain_tip(in_own_words(option.tip, results)))
        self.fields["min_ratings"].show_value(settings.min_ratings)
        self.fields["level"].show_value(settings.level * 100)
        phi, source = results.disagreement if results else (0, "measured")
        self.fields["disagreement"].show_value(settings.disagreement or float(f"{phi:.2g}"))
        self._rows["disagreement"].setVisible(source != "measured")

    def _change(self, name: str, value: float) -> None:
        stored = {"level": round(value / 100, 4), "disagreement": value or None}.get(name, value)
        settings = self._document.project.settings.changed(**{name: stored})
        self._document.change_settings(_OPTIONS[name].step, settings)
