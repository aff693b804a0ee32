"""Fills in the pages of one list from the result columns, which the team's report shows too."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from math import isnan

import numpy as np

from bayesrank_gui.analysis.adjustments.criteria import share_text
from bayesrank_gui.analysis.columns import ResultColumn
from bayesrank_gui.analysis.method_words import score_label
from bayesrank_gui.analysis.results.listing import Group, Listing
from bayesrank_gui.analysis.words import ordinal, plural
from bayesrank_gui.answers import level_in
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.report.item_pages.page import (
    Cell,
    Counts,
    Criteria,
    CriterionRow,
    ItemPage,
    Mark,
    Span,
)
from bayesrank_gui.report.item_pages.privacy import Names
from bayesrank_gui.report.item_pages.standing import Standing
from bayesrank_gui.report.item_pages.trends import FEWEST_POOLED, Trends
from bayesrank_gui.report.parts.adjusted_columns import criterion_columns
from bayesrank_gui.report.parts.columns import telling_columns
from bayesrank_gui.report.parts.reasons import rating_counts

_FIGURES = ("ratings", "bad_outcomes", "average", "fair_average", "estimate", "score", "low")
_MOST_CRITERIA, _LONGEST_LABEL = 40, 20


class Columns:
    """Those of the whole listing that a page draws on."""

    def __init__(self, listing: Listing) -> None:
        every = telling_columns(listing)
        self.by_key = {column.key: column for column in every[::-1]}
        self.figures = [self.by_key[key] for key in _FIGURES if key in self.by_key]
        self.calls = [column for column in every if column.tones]
        self.criteria = list(criterion_columns(listing, set()))


@dataclass(frozen=True, eq=False)
class ListPages:
    """Items are numbered within the group."""

    group: Group
    columns: Columns
    names: Names
    trends: Trends | None
    is_one_of_several: bool

    def filled(self, page: ItemPage, item: int) -> ItemPage:
        """`page` has its name, title, basis and note."""
        results, row = self.group.results, self.group.start + item
        headline, *details = self._standing.verdict(item)
        page = replace(page, headline=headline, details=" ".join(details))
        if not results.value("ratings", item):
            return page

        def masked(label: str) -> str:
            return self.names.masked(label, results.names[item])

        figures = [
            Cell(self._heading(each, masked), each.writer()(row)) for each in self.columns.figures
        ]
        if (rank := results.value("rank", item)) > 0 and len(results.ranked) > 1:
            label = "Rank in the group" if self.is_one_of_several else "Rank"
            figures.insert(0, Cell(label, f"{ordinal(rank)} of {len(results.ranked):,}"))
        words = ((each, each.writer()(row)) for each in self.columns.calls)
        return replace(
            page,
            calls=tuple(Cell(c.label, word, c.tones.get(word)) for c, word in words if word),
            figures=tuple(figure for figure in figures if figure.text),
            everyone=self._everyone,
            span=self._span(item, masked),
            counts=self._counts(item, masked),
            criteria=self._criteria(item, masked),
            trend=self.trends.of(item) if self.trends else None,
            footnote=self._footnote,
        )

    @cached_property
    def _standing(self) -> Standing:
        return Standing(self.group.results, self.names, is_pooled=self._is_pooled)

    @cached_property
    def _is_pooled(self) -> bool:
        return len(self.group.results.rated) >= FEWEST_POOLED

    @property
    def _everyone(self) -> str:
        results = self.group.results
        if results.ratings.among:  # A filter on the names hides the rest.
            return f"These {plural(results.noun)}"
        return "Whole group" if self.is_one_of_several else f"All {plural(results.noun)}"

    @property
    def _footnote(self) -> str:
        results = self.group.results
        if self._is_pooled or len(results.rated) == 1:
            return ""
        return f"With so few {plural(results.noun)}, an overall figure would give the others’ away."

    def _label(self, column: ResultColumn, masked: Callable[[str], str]) -> str:
        """Only the average can be headed by the table's own words."""
        is_own = column.key == "average" and column.label != self._measure.wording.heading
        return masked(column.label) if is_own else column.label

    def _heading(self, column: ResultColumn, masked: Callable[[str], str]) -> str:
        """The chart below has room for a long one."""
        if column.key == "average" and len(column.label) > _LONGEST_LABEL:
            return self._measure.wording.heading
        return masked(column.label) if column.key == "bad_outcomes" else self._label(column, masked)

    @property
    def _measure(self) -> Measure:
        return self.group.results.measure

    def _mark(self, key: str, value: float) -> Mark:
        return Mark(value, self.columns.by_key[key].fields[0].format.show(value))

    def _span(self, item: int, masked: Callable[[str], str]) -> Span:
        results, by_key = self.group.results, self.columns.by_key
        terms, overall = results.terms, None
        if self._is_pooled and results.measure.reference is None:
            value, text = self._mark("average", results.overall_average)
            overall = Mark(value, f"{self._everyone} {text}")
        defined = terms.definition and f"The figures are {terms.definition}."
        defined = "" if terms.wording.estimate else defined
        caption = [
            self.names.masked_in_quotes(defined, results.names[item]),
            "Lower is better." * bool(results.settings.lower_is_better),
            *self._standing.adjustments(item),
            f"The {terms.adjusted} is {terms.guess}, given the number "
            f"of {terms.units}. The bar is where that likely lies.",
        ]
        return Span(
            f"Where the true {terms.rating} likely lies",
            " ".join(filter(None, caption)),
            results.measure,
            {
                self._label(by_key[key], masked): self._mark(key, results.value(key, item))
                for key in ("average", "fair_average")
                if key in by_key
            },
            by_key["estimate"].label,
            self._mark("estimate", results.value("estimate", item)),
            self._mark("low", results.value("low", item)),
            self._mark("low", results.value("high", item)),
            overall,
            self._goals,
        )

    @cached_property
    def _goals(self) -> tuple[Mark, ...]:
        """The cut is another's rating, so it is not shown among a few."""
        results, level = self.group.results, level_in(self.group.results)
        goals = [Mark(level.value, level.label)] if level else []
        if (expected := results.measure.reference) is not None:
            goals.append(Mark(expected, "As expected"))
        if results.has_cut and self._is_pooled and not score_label(results):
            last = results.value("estimate", results.ranked[results.top - 1])
            goals.append(Mark(last, f"The cut: {ordinal(results.top)} place"))
        return tuple(goals)

    def _counts(self, item: int, masked: Callable[[str], str]) -> Counts | None:
        results = self.group.results
        if not (bars := rating_counts(results, item)):
            return None
        if results.measure.yes_no and not results.measure.words:
            bars = [(masked(label), count) for label, count in bars]
        is_total = any(criterion.share for criterion in results.criteria)
        count, terms = results.value("ratings", item), results.terms
        heading = f"The only {terms.unit}" if count == 1 else f"The {terms.count(count)}"
        return Counts(heading, "Each is a total of the criteria, rounded." * is_total, bars)

    def _criteria(self, item: int, masked: Callable[[str], str]) -> Criteria | None:
        results, rows = self.group.results, []
        facets = zip(results.criteria, self.columns.criteria, self._overall_criteria, strict=True)
        for criterion, column, overall in facets:
            field = column.fields[0]
            own, everyone = (
                None if isnan(v) else Mark(criterion.scale.to_axis(v), field.format.show(v))
                for v in (field.values.item(self.group.start + item), overall)
            )
            weight = "" if criterion.share is None else share_text(criterion.share)
            label = masked(criterion.label) + " (reversed)" * criterion.is_reversed
            if criterion.is_rated:
                rows.append(CriterionRow(label, weight, own, everyone))
        if not rows:
            return None
        total = self._total(item)
        is_plain = all(c.scale == results.measure and not c.is_reversed for c in results.criteria)
        adds_up = bool(total and is_plain and all(row.own for row in rows))
        caption = "With their weights, they add up to the total." * adds_up
        if len(rows) > _MOST_CRITERIA:
            caption += f" These are the first {_MOST_CRITERIA} of {len(rows):,}."
        return Criteria(caption.strip(), rows[:_MOST_CRITERIA], total)

    def _total(self, item: int) -> CriterionRow | None:
        results = self.group.results
        if not any(criterion.share for criterion in results.criteria):
            return None
        value, text = self._mark("estimate", results.value("estimate", item))
        return CriterionRow("Total", "", Mark(results.measure.to_axis(value), text), None)

    @cached_property
    def _overall_criteria(self) -> list[float]:
        """Each item counts for its ratings, as in the list's own figure."""
        counts, found = self.group.results.ratings.count, []
        for column in self.columns.criteria:
            values = np.asarray(column.fields[0].values[np.arange(len(counts)) + self.group.start])
            known = ~np.isnan(values) & (counts > 0)
            is_pooled = known.sum() >= FEWEST_POOLED
            found.append(np.average(values[known], weights=counts[known]) if is_pooled else np.nan)
        return found
