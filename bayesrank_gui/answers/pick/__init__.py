"""Which to pick. It answers where nothing else was asked."""

import numpy as np

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import (
    counted,
    first_few,
    ordinal,
    percent_chance,
    plural,
    short_name,
)
from bayesrank_gui.answers.base import Answer, Verdict, groups_text
from bayesrank_gui.answers.chance import after_chance
from bayesrank_gui.answers.pick.headline import (
    IN_THE_RUNNING,
    cost_text,
    has_clear_leader,
    lead_text,
    pick_headline,
    safe_pick,
    tie_text,
)
from bayesrank_gui.answers.pick.surprises import (
    best_average,
    outsider_remark,
    range_width,
    why_not_best_average,
)
from bayesrank_gui.answers.value import best_value_text, level_on_price
from bayesrank_gui.core.arrays import Ints

_MOST_NAMED = 4
_FINEST_GAP = 1e-9  # Anything less is a tie in all but the last bits.


def contest(results: Results) -> Verdict:
    ranked = results.ranked
    name = results.label(ranked[0])
    if len(ranked) == 1:
        return Verdict(f"{name} is the only ranked {results.noun}, so there is no contest.")
    raw_leader = why_not_best_average(results)
    if not results.has_chances:
        lead = f"{name} ranks first" if len(results.leaders) == 1 else tie_text(results)
        return Verdict(f"{lead}.", raw_leader=raw_leader)
    others = ranked[len(results.leaders) :]
    chances = results.values("p_best", others)
    running = np.flatnonzero(chances >= IN_THE_RUNNING)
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
    closeness = f"{cost_text(results)} {_closeness(results)}".strip()
    contest = _rivals(results, rivals), outsider, raw_leader, closeness
    return Verdict(headline, advice, *contest, is_clear=has_clear_leader(results))


def _advice(results: Results) -> tuple[str, tuple[str, ...]]:
    """Where the leaders are level, the price decides."""
    headline, level = pick_headline(results), level_on_price(results)
    rest = (best_value_text(results), safe_pick(results))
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


def leads(listing: Listing) -> list[str]:
    Results.find_ranges([group.results for group in listing.groups])
    within = groups_text(listing)
    clear = [group for group in listing.groups if has_clear_leader(group.results)]
    share = f"{len(clear):,}" if clear else "None"
    said = [f"{share} of the {within} {'have' if len(clear) > 1 else 'has'} a clear leader."]
    if clear:
        named = [
            f"{group.results.label(group.results.ranked[0])} in {short_name(group.label)}"
            for group in clear[:_MOST_NAMED]
        ]
        said.append(f"Clearly leading: {first_few(named, len(clear))}.")
    if alone := sum(len(group.results.ranked) == 1 for group in listing.groups):
        verb = "has" if alone == 1 else "have"
        said.append(f"{counted(alone, 'group')} {verb} only one ranked {listing.first.noun}.")
    return [*said, "Each is adjusted toward the level of its own group."]


def _overview(listing: Listing) -> Verdict:
    if not listing.has_chances:
        return Verdict(f"The leaders of the {groups_text(listing)}.")
    headline, *advice = leads(listing)
    return Verdict(headline, tuple(advice))


ANSWER = Answer(
    applies=lambda _: True,
    verdict=lambda results: after_chance(results, contest(results)),
    overview=_overview,
    brief=lambda results: lead_text(results) if results.target is None else "",
)
