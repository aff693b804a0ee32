"""Harsh and lenient raters: fit them on the whole table, then allow for them in any part of it."""

from bayesrank_gui.core.adjust.raters.allowance import Allowance, ItemRaters, allow_for_raters
from bayesrank_gui.core.adjust.raters.fit import Finding, RaterFit, fit_raters

__all__ = [
    "Allowance",
    "Finding",
    "ItemRaters",
    "Panels",
    "RaterFit",
    "allow_for_raters",
    "fit_raters",
]
