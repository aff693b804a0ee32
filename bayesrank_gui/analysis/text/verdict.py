"""The verdict answers what was asked: the target, the cut, each group's lead, or which to pick."""

from dataclasses import dataclass, replace

import numpy as np

from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text import pick
from bayesrank_gui.analysis.text.change import (
    both_periods,
    change_details,
    change_headline,
)
from bayesrank_gui.analysis.text.cut import cut_details, cut_headline
from bayesrank_gui.analysis.text.outliers import out_of_line, outlier_details
from bayesrank_gui.analysis.text.overview import only_group, overview_text
from bayesrank_gui.analysis.text.raters import panels_text
from bayesrank_gui.analysis.text.surprises import (
    best_average,
    outsider_remark,
    range_width,
    why_not_best_average,
)
from bayesrank_gui.analysis.text.target import (
    shared_shortfall,
    target_details,
    target_headline,
)
from bayesrank_gui.analysis.text.update import update_sentences
from bayesrank_gui.analysis.text.value import best_value_text, level_on_price
from bayesrank_gui.analysis.text.words import (
    first_few,
    ordinal,
    percent_chance,
    plural,
)
from bayesrank_gui.core.arrays import Ints

_MOST_NAMED = 4
_FINEST_GAP = 1e-9  # Anything less is a tie in all but the last bits.


@dataclass(frozen=True)
class Verdict:
    """A part is empty where there is nothing to say."""

    headline: str
    advice: tuple[str, ...] = ()
    rivals: str = ""
    outsider: str = ""
    raw_leader: str = ""
    closeness: str = ""
    context: tuple[str, ...] = ()
    """What must be known to read the headline rightly."""
    is_clear: bool = False

    @property
    def sentences(self) -> list[str]:
        """The most needed first."""
        contest = (self.rivals, self.raw_leader, self.outsider, self.closeness)
        return list(filter(None, (*self.context, *self.advice, *contest)))

    @property
    def details(self) -> str:
        return " ".join(self.sentences)


def verdict_of(listing: Listing) -> Verdict:
    """At least one item must be ranked."""
    if not listing.is_overview:
        answer = verdict(listing.first)
    elif len(listing.groups) == 1:
        answer = verdict(listing.first)
        answer = replace(answer, advice=(*answer.advice, only_group(listing)))
    else:
        answer = Verdict(*overview_text(listing))
    rows = listing.filter_text, listing.unjudged_text
    settings, said = listing.first.settings, tuple(filter(None, answer.advice))
    first = 0 if settings.target is None and settings.top is None else 1  # What was asked for.
    advice = *said[:first], *update_sentences(listing), *said[first:]
    return replace(answer, advice=advice, context=(*rows, *_context(listing.first)))


def verdict(results: Results) -> Verdict:
    """At least one item must be ranked."""
    asks_cut = results.settings.top is not None and results.has_chances
    by_chance = pick.by_chance(results)
    if results.target is not None:
        headline = target_headline(results, follows_count=bool(by_chance))
        cut = [cut_headline(results)] if asks_cut else []
        shared = [shared_shortfall(results)] if by_chance and len(results.missing) else []
        answer = Verdict(headline, (*shared, *target_details(results), *cut))
    elif asks_cut and len(results.ranked) > 1:
        answer = Verdict(cut_headline(results), (*cut_details(results), level_on_price(results)))
    elif periods := results.fairness.periods:
        return Verdict(change_headline(results, periods), (*change_details(results, periods),))
    else:
        answer = _contest(results)
        if alarm := out_of_line(results):
            advice = outlier_details(results), answer.headline
            answer, by_chance = Verdict(alarm, advice, raw_leader=answer.raw_leader), ""
    if periods := results.fairness.periods:
        said = change_headline(results, periods), *change_details(results, periods)
        answer = replace(answer, advice=(*answer.advice, *said, both_periods(results)))
    headline = f"{by_chance} {answer.headline}".strip()
    return replace(answer, headline=headline)


def _context(results: Results) -> tuple[str, ...]:
    terms, panels = results.terms, panels_text(results.fairness.fit, results)
    if results.target_trouble:
        return panels, f"The target is not used. {results.target_trouble}"
    return panels, f"A rating here is {terms.definition}." if terms.bad else ""


def _contest(results: Results) -> Verdict:
    ranked = results.ranked
    name = results.label(ranked[0])
    if len(ranked) == 1:
        return Verdict(f"{name} is the only ranked {results.noun}, so there is no contest.")
    raw_leader = why_not_best_average(results)
    if not results.has_chances:
        lead = f"{name} ranks first" if len(results.leaders) == 1 else pick.tie_text(results)
        return Verdict(f"{lead}.", raw_leader=raw_leader)
    others = ranked[len(results.leaders) :]
    chances = results.values("p_best", others)
    running = np.flatnonzero(chances >= pick.IN_THE_RUNNING)
    rivals = others[running[np.argsort(-chances[running], kind="stable")]]
    outsider = ""
    if len(rivals) and (
        remark := outsider_remark(results, int(ranked[0]), rival := int(rivals[0]))
    ):
        if raw_leader and rival == best_average(results):
            outsider = f"{results.label(rival)} {remark}"
        else:
            place = ordinal(results.value("rank", rival))
            outsider = f"{results.label(rival)}, in {place} place, {remark}"
    headline, advice = _advice(results)
    closeness = f"{pick.cost_text(results)} {_closeness(results)}".strip()
    contest = _rivals(results, rivals), outsider, raw_leader, closeness
    return Verdict(headline, advice, *contest, is_clear=pick.has_clear_leader(results))


def _advice(results: Results) -> tuple[str, tuple[str, ...]]:
    """Where the leaders are level, the price decides."""
    headline, level = pick.pick_headline(results), level_on_price(results)
    rest = (best_value_text(results), pick.safe_pick(results))
    return (level, (headline, *rest)) if level else (headline, rest)


def _rivals(results: Results, rivals: Ints) -> str:
    if not len(rivals):
        first, second = results.ranked[:2].tolist()
        if results.value("rank", second) == 1:
            return ""
        if results.value("p_best", first) < 0.5:
            return f"The remaining chance is spread thinly over many {plural(results.noun)}."
        scores = results.digits.apart(results.value("score", second), results.value("score", first))
        against = results.terms.labelled(" against ".join(scores))
        return f"Next is {results.label(second)}, with {against}."
    named = [
        f"{results.label(item)} ({percent_chance(results.value('p_best', item))})"
        for item in rivals[:_MOST_NAMED]
    ]
    return f"Also in the running to be best: {first_few(named, len(rivals))}."


def _closeness(results: Results) -> str:
    """Said only where the gap is small beside both the leader's own range and the scale."""
    five = results.ranked[:5]
    gap = float(np.ptp(results.values("score", five)))
    small = min(range_width(results, five[0]) / 2, results.measure.width / 20)
    if len(five) < 5 or not _FINEST_GAP < gap < small:
        return ""
    return f"Only {results.digits.gap(gap)} separate the top five."
