"""Which to pick, and how sure that is."""

from math import isnan

import numpy as np

from bayesrank_gui.analysis.method_words import score_label
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import a_chance, counted, listed, percent_chance, plural
from bayesrank_gui.answers.chance import are_alike, by_chance
from bayesrank_gui.answers.value import with_price
from bayesrank_gui.tables.problems import quoted

PROBABLE, IN_THE_RUNNING = 2 / 3, 0.05
MOST_TIED = 3


def tie_text(results: Results) -> str:
    leaders = results.leaders
    if len(leaders) > MOST_TIED:
        return f"{counted(len(leaders), results.noun)} share first place"
    return f"{listed([results.label(item) for item in leaders])} share first place"


def pick_headline(results: Results) -> str:
    """There are two items or more, with their chances."""
    ranked, leaders = results.contenders, results.leaders
    name, chances = with_price(results, int(ranked[0])), results.values("p_best", ranked)
    sure = f"{a_chance(chances[0])} of being the best"
    if len(leaders) > 1:
        return f"{tie_text(results)}, and the {results.terms.units} so far cannot part them."
    if results.explained:
        return f"{name} leads, but {quoted(results.explained.title)} could explain that."
    if has_clear_leader(results):
        return f"{name} is the clear pick, with {sure}."
    if chances[1:].max() > 0.5:
        likeliest = with_price(results, int(ranked[chances.argmax()]))
        return f"{name} ranks first on the evidence so far, but {likeliest} is probably better."
    near = will_do(results)
    if near and are_alike(results):
        return f"{_any_of(results, len(ranked))} will do: they differ by no more than chance."
    # Under a method that sorts by something else, the first need not be the best guess.
    first = "is the best bet" if score_label(results) is None else "ranks first"
    if are_alike(results):
        return f"{name} {first}, but {by_chance(results)}."
    if near:
        return f"{_any_of(results, near)} will do: the gap is too small to matter."
    if chances[0] >= PROBABLE:
        return f"{name} is the pick, though not certain: {sure}."
    if chances[0] >= IN_THE_RUNNING and percent_chance(chances[0]) == percent_chance(chances.max()):
        return f"{name} {first}, with {sure}."
    return f"{name} {first} so far, but it is too close to call."


def _any_of(results: Results, count: int) -> str:
    if count <= MOST_TIED:
        return listed([with_price(results, item) for item in results.ranked[:count]], "or")
    first = "" if count == len(results.ranked) else "first "
    return f"Any of the {first}{counted(count, results.noun)}"


def lead_text(results: Results) -> str:
    """How sure a group's lead is, in a few words."""
    ranked = results.ranked
    if len(ranked) < 2:
        return f"Only one {results.noun}" if len(ranked) else f"No ranked {plural(results.noun)}"
    if len(results.leaders) > 1:
        return f"{len(results.leaders):,} share the lead"
    if not results.has_chances:
        return ""
    if results.explained:
        return f"{quoted(results.explained.title)} could explain the lead"
    chance = results.value("p_best", ranked[0])
    words = (
        "Clear lead"
        if has_clear_leader(results)
        else "Likely lead"
        if chance >= PROBABLE
        else "Unsure lead"
    )
    return f"{words}: {percent_chance(chance)} chance of best"


def has_clear_leader(results: Results) -> bool:
    return results.leads_clearly and not results.explained


def will_do(results: Results) -> int:
    """How many lead by next to nothing, where picking the first costs next to nothing."""
    stakes = results.stakes
    if not stakes or isnan(stakes.cost) or stakes.cost > stakes.tiny:
        return 0
    estimates = results.values("estimate", results.contenders)
    is_near = np.abs(estimates - estimates[0]) <= stakes.tiny / 2
    count = len(is_near) if is_near.all() else int(is_near.argmin())
    return 0 if count < 2 or has_clear_leader(results) else count
