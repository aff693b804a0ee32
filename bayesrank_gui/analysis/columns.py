"""The result columns. The window and every export show whatever `all_columns` declares."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isnan

from bayesrank_gui.analysis.formats import CHANCE, TEXT, WHOLE, Format, rating_format
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text.method import percentile_name, score_label
from bayesrank_gui.analysis.text.words import capitalised, percent_chance
from bayesrank_gui.core.arrays import Floats, PerItem, Texts


@dataclass(frozen=True, eq=False)
class Field:
    """One column of a file: its header there, and a value for each item. NaN is left empty."""

    key: str
    values: PerItem | Floats | Texts
    format: Format


@dataclass(frozen=True, eq=False)
class ResultColumn:
    """One column for a reader: one field, or two that are the ends of a range."""

    label: str
    tip: str
    fields: tuple[Field, ...]
    is_idle: bool = False
    """It says nothing for this ranking, and only files hold it."""
    dash: str = "–"
    widest: str = ""
    """Keeps the column's width steady while its values come and go."""

    @property
    def key(self) -> str:
        return self.fields[0].key

    @property
    def is_text(self) -> bool:
        return self.fields[0].format.is_text

    @property
    def heading(self) -> str:
        """The label on two lines, for a narrow column."""
        if " (" in self.label:
            return self.label.replace(" (", "\n(", 1)
        return self.label.replace(" ", "\n", 1)

    def writer(self) -> Callable[[int], str]:
        """A function from an item to its text in this column."""
        first, last = self.fields[0].values.item, self.fields[-1].values.item
        show, dash = self.fields[0].format.show, self.dash
        if self.is_text:
            return lambda item: show(first(item))
        if len(self.fields) == 1:
            return lambda item: "" if isnan(value := first(item)) else show(value)

        def text(item: int) -> str:
            start, end = first(item), last(item)
            if isnan(start):
                return ""
            return show(start) if start == end else f"{show(start).rstrip('%')}{dash}{show(end)}"

        return text


def all_columns(results: Results) -> list[ResultColumn]:
    def fields(style: Format, *keys: str) -> tuple[Field, ...]:
        return tuple(Field(key, results.numbers[key], style) for key in keys)

    scale, digits, ranked, top = results.scale, results.digits, len(results.ranked), results.top
    rating, score = rating_format(scale, digits.usual), rating_format(scale, digits.scores)
    level, full = f"{results.settings.level * 100:g}%", rating.show(scale.high)
    guess = "The posterior mean: the best guess of the true rating."
    terms = results.terms
    return [
        ResultColumn("Rank", "Equal scores share a rank.", fields(WHOLE, "rank")),
        ResultColumn(
            results.noun.capitalize(),
            "± marks a name whose raters are split.",
            (Field("item", results.names, TEXT),),
        ),
        ResultColumn(
            capitalised(terms.units), f"The number of {terms.units} (n).", fields(WHOLE, "ratings")
        ),
        ResultColumn(
            terms.heading,
            f"{capitalised(terms.measure or 'the plain average')} (R).",
            fields(rating, "average"),
            widest=full,
        ),
        ResultColumn(
            "Adjusted rating",
            f"{guess}\n{results.formula}" if results.prior_decides else guess,
            fields(score, "estimate"),
        ),
        ResultColumn(
            score_label(results) or "Score",
            _score_tip(results),
            fields(score, "score"),
            is_idle=score_label(results) is None,
        ),
        ResultColumn(
            f"Likely range ({level})",
            f"The credible interval: there is a {level} chance that the true rating is in it.",
            fields(rating, "low", "high"),
            dash=" – ",
            widest=f"{full[1:]} – {full}",
        ),
        ResultColumn(
            "Likely rank",
            f"The central {level} of the ranks that could be the true one.",
            fields(WHOLE, "rank_low", "rank_high"),
            is_idle=ranked < 2,
            widest=f"{ranked:,}–{ranked:,}",
        ),
        ResultColumn(
            "Chance of best",
            "The probability of truly being the best.",
            fields(CHANCE, "p_best"),
            is_idle=ranked < 2,
            widest=percent_chance(1),
        ),
        ResultColumn(
            f"Chance of top {top}",
            f"The probability of truly being among the best {top}.",
            fields(CHANCE, "p_top"),
            is_idle=not 1 < top < ranked,
            widest=percent_chance(1),
        ),
    ]


def shown_columns(results: Results) -> list[ResultColumn]:
    return [column for column in all_columns(results) if not column.is_idle]


def exported_fields(results: Results) -> list[Field]:
    return [field for column in all_columns(results) for field in column.fields]


def sorted_key(results: Results) -> str:
    return "score" if score_label(results) else "estimate"


def _score_tip(results: Results) -> str:
    if results.settings.percentile is not None:
        return f"What the list is sorted by: the {percentile_name(results)} of the posterior."
    return f"What the list is sorted by.\n{results.formula}"
