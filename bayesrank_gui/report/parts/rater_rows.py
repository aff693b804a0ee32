"""The raters as rows of a table, the harshest first."""

from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.words import capitalised
from bayesrank_gui.core.adjust.raters import RaterFit
from bayesrank_gui.core.arrays import Floats, Ints, Texts
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.sheet import texts


@dataclass(frozen=True, eq=False)
class RaterRows:
    """Offsets are in the user's scale as it is shown, and NaN where none was learned."""

    headings: list[str]
    names: Texts
    ratings: Floats
    offset: Floats
    margin: Floats
    agreement: Floats
    decimals: int
    harsh_side: int
    """-1 where harsh raters score low."""
    least_offset: float
    """Anything less is too little to call someone harsh or lenient for, however sure it is."""

    def __len__(self) -> int:
        return len(self.names)

    def cells(self, row: int) -> list[str]:
        offset, margin, agreement = self.offset[row], self.margin[row], self.agreement[row]
        own, low, high = (
            f"{x:+z.{self.decimals}f}" for x in (offset, offset - margin, offset + margin)
        )
        is_known = not np.isnan(margin)
        verdict = "Harsh" if offset * self.harsh_side > 0 else "Lenient"
        return [
            self.names[row],
            f"{self.ratings[row]:,.0f}",
            own if is_known else "",
            f"{low} to {high}" if is_known else "",
            verdict if is_known and abs(offset) > max(margin, self.least_offset) else "",
            "" if np.isnan(agreement) else f"{agreement:z.2f}",
        ]


def fit_in(analysis: Analysis) -> RaterFit | None:
    """Where raters are not allowed for, it comes a moment after the ranking."""
    if not (analysis.listing and analysis.adjusted):
        return None
    return analysis.adjusted.fit or (analysis.findings.fit if analysis.findings else None)


def rater_rows(analysis: Analysis) -> RaterRows | None:
    """Those who rated only once are left out: nothing can be said of them."""
    if not (fit := fit_in(analysis)) or not analysis.listing:
        return None
    results = analysis.listing.first
    harsh_side = 1 if results.settings.lower_is_better else -1
    raters = np.flatnonzero(fit.ratings > 1)
    raters = raters[np.argsort(-harsh_side * fit.offset[raters], kind="stable")]
    unit = results.measure.width * results.measure.shown_factor
    reach = scipy.special.ndtri((1 + results.settings.level) / 2)
    noun, level = capitalised(results.terms.rater), f"{results.settings.level * 100:g}%"
    against = "Points vs most" if results.measure.yes_no else "Versus most"
    return RaterRows(
        [noun, "Ratings", against, f"Likely range ({level})", "Clearly", "Agreement"],
        _names(analysis, raters),
        fit.ratings[raters],
        fit.offset[raters] * unit,
        fit.deviation[raters] * unit * reach,
        fit.agreement[raters],
        results.measure.decimals,
        harsh_side,
        unit / 100,
    )


def _names(analysis: Analysis, raters: Ints) -> Texts:
    layout, whole = analysis.project.layout, analysis.narrowed.whole
    if layout.shape is Shape.PANEL:
        return texts(whole.titles[layout.rated_columns[rater]] for rater in raters)
    assert whole.observations
    assert whole.observations.rater is not None
    seen = whole.observations
    row_of = np.empty(whole.observations.rater.max(initial=0) + 2, np.intp)
    row_of[whole.observations.rater[::-1]] = seen.row[::-1]
    if (column := layout.column(Role.RATER)) is None:
        return texts(f"Row {row + 1}" for row in row_of[raters].tolist())
    return analysis.project.sheet.columns[column].at(row_of[raters])
