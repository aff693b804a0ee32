"""The result columns: as data for the exports, and as text for the window and the reports."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isnan
from typing import Literal

from bayesrank_gui.analysis.pipeline import Results
from bayesrank_gui.analysis.text.words import one_line, ordinal, percent_chance

Kind = Literal["name", "whole", "rating", "chance"]

FIELDS: dict[str, Kind] = {
    "rank": "whole",
    "item": "name",
    "ratings": "whole",
    "average": "rating",
    "estimate": "rating",
    "score": "rating",
    "low": "rating",
    "high": "rating",
    "rank_low": "whole",
    "rank_high": "whole",
    "p_best": "chance",
    "p_top": "chance",
}


@dataclass(frozen=True)
class ResultColumn:
    """One field, or two that are the ends of a range."""

    fields: tuple[str, ...]
    label: str
    tip: str

    @property
    def key(self) -> str:
        return self.fields[0]

    @property
    def heading(self) -> str:
        """The label on two lines, for a narrow column."""
        return (
            self.label.replace(" (", "\n(")
            if "(" in self.label
            else self.label.replace(" ", "\n", 1)
        )


def result_columns(results: Results, *, every: bool = False) -> list[ResultColumn]:
    """Unless `every` is set, without the columns that would say nothing for this ranking."""
    ranking = results.ranking
    settings, ranked = ranking.settings, ranking.ranked_items
    level = f"{settings.level * 100:g}%"
    scoring = score_label(results)
    formula = ranking.scored.formula
    columns = [
        ResultColumn(("rank",), "Rank", "Equal scores share a rank."),
        ResultColumn(
            ("item",), results.noun.capitalize(), "± marks an item that splits its raters."
        ),
        ResultColumn(("ratings",), "Ratings", "How many ratings it has (n)."),
        ResultColumn(("average",), "Average", "The plain average of its ratings (R)."),
        ResultColumn(
            ("estimate",),
            "Adjusted rating",
            "The posterior mean: the best guess of its true rating."
            + ("" if ranking.scored.score is not None else f"\n{formula}"),
        ),
        ResultColumn(("score",), scoring or "Score", _score_tip(results)),
        ResultColumn(
            ("low", "high"),
            f"Likely range ({level})",
            f"The credible interval: there is a {level} chance that the true rating is in it.",
        ),
        ResultColumn(
            ("rank_low", "rank_high"),
            "Likely rank",
            f"The central {level} of the ranks that it could truly hold.",
        ),
        ResultColumn(("p_best",), "Chance of best", "The probability that it is truly the best."),
        ResultColumn(
            ("p_top",),
            f"Chance of top {results.top}",
            f"The probability that it is truly among the best {results.top}.",
        ),
    ]
    idle = {
        "score": scoring is None,
        "rank_low": ranked < 2,
        "p_best": ranked < 2,
        "p_top": not 1 < results.top < ranked,
    }
    return [column for column in columns if every or not idle.get(column.key)]


def score_label(results: Results) -> str | None:
    """What the list is sorted by, unless that is the adjusted rating."""
    settings = results.ranking.settings
    if settings.percentile is not None:
        return "Cautious rating" if settings.percentile <= 50 else "Hopeful rating"
    return settings.method.score_label


def sorted_key(results: Results) -> str:
    return "score" if score_label(results) else "estimate"


def percentile_name(results: Results) -> str:
    settings = results.ranking.settings
    assert settings.percentile is not None
    share = 100 - settings.percentile if settings.lower_is_better else settings.percentile
    return f"{ordinal(share) if share % 1 == 0 else f'{share:g}th'} percentile"


def cell_writer(results: Results, column: ResultColumn) -> Callable[[int], str]:
    """A function from an item to its text in this column."""
    key, kind_of = column.key, results.ranking.kind
    if key == "item":
        return lambda item: one_line(results.names[item])
    first, last = (results.by_kind[field] for field in (column.fields[0], column.fields[-1]))
    write: Callable[[float], str] = percent_chance if FIELDS[key] == "chance" else "{:,.0f}".format
    if FIELDS[key] == "rating":
        write = results.rating_writer(key)

    def text(item: int) -> str:
        start, end = first.item(kind := kind_of.item(item)), last.item(kind)
        if isnan(start):
            return ""
        if key == "low":
            return f"{write(start).rstrip('%')} – {write(end)}"
        return write(start) if start == end else f"{write(start)}–{write(end)}"

    return text


def _score_tip(results: Results) -> str:
    if results.ranking.settings.percentile is not None:
        return f"What the list is sorted by: the {percentile_name(results)} of the posterior."
    return f"What the list is sorted by.\n{results.ranking.scored.formula}"
