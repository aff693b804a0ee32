"""The choices that apply to every method, folded away until they are wanted."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from bayesrank_gui.core.settings import MOST_TOP
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.views.widgets.parts import NumberField, button, column, holder, row, text_label

# The setting's label, least and greatest value, decimals, and tooltip.
_FIELDS = {
    "min_ratings": (
        "Minimum ratings",
        0,
        2e9,
        0,
        "Items with fewer ratings are listed but not ranked.",
    ),
    "level": ("Likely range", 50, 99.9, 1, "The probability that each credible interval holds."),
    "top": ("Chance of top how many", 1, MOST_TOP, 0, "K in the chance of being among the best K."),
    "disagreement": (
        "Raters disagree (0 to 1)",
        0,
        1,
        5,
        "φ: this table does not show how much raters disagree, so it is judged from the averages. "
        "1 means that they give only the two extremes. Public sets of star ratings range from 0.2 "
        "to 0.6. Type 0 to have it judged again.",
    ),
}
_STEPS = {
    "min_ratings": "Change minimum ratings",
    "level": "Change likely range",
    "top": "Change size of the top",
    "disagreement": "Change assumed disagreement",
}


class MoreOptions(QWidget):
    toggled = Signal(bool)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.fields: dict[str, NumberField] = {}
        self._rows: dict[str, QWidget] = {}
        for name, (label, least, most, decimals, tip) in _FIELDS.items():
            self.fields[name] = field = NumberField(label, least, most, decimals)
            field.valueChanged.connect(partial(self._change, name))
            self._rows[name] = holder(row(text_label(label, muted=True, wraps=False), None, field))
            self._rows[name].setToolTip(plain_tip(tip))
        self.fields["level"].setSuffix("%")
        self.fields["disagreement"].setSingleStep(0.05)
        self._body = holder(column(*self._rows.values(), spacing=4))
        self._body.hide()
        self.toggle = button("More options", self._toggle, "link")
        self.setLayout(column(row(self.toggle, None), self._body, spacing=3))
        self.setTabOrder(self.toggle, self.fields["min_ratings"])
        document.project_changed.connect(self._refresh)
        document.analysed.connect(self._refresh)
        self._refresh()

    def _toggle(self) -> None:
        self._body.setVisible(self._body.isHidden())
        self.toggle.setText("More options" if self._body.isHidden() else "Fewer options")
        self.toggled.emit(not self._body.isHidden())

    def _refresh(self) -> None:
        settings, results = self._document.project.settings, self._document.results
        self.fields["min_ratings"].show_value(settings.min_ratings)
        self.fields["level"].show_value(settings.level * 100)
        self.fields["top"].show_value(settings.top_for(len(results.ranked) if results else 0))
        phi, source = results.disagreement if results else (0, "measured")
        self.fields["disagreement"].show_value(settings.disagreement or float(f"{phi:.2g}"))
        self._rows["disagreement"].setVisible(source != "measured")

    def _change(self, name: str, value: float) -> None:
        stored = {"level": round(value / 100, 4), "disagreement": value or None}.get(name, value)
        settings = self._document.project.settings.changed(**{name: stored})
        self._document.change_settings(_STEPS[name], settings)
