"""Sentences about harsh and lenient raters. None of them names one."""

from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text.words import counted, ordinal, plural, spelled
from bayesrank_gui.core.adjust.raters import RaterFit

RULE = (
    "A rating is taken as overall + item + rater + noise, with the three variances learned from "
    "the whole table. Each rater's offset is taken off, and the doubt about it lowers n."
)


def finding_text(fit: RaterFit, results: Results) -> str:
    raters, items = plural(results.fairness.rater_noun), plural(results.noun)
    if fit.matters:
        allowed = "is allowed for" if results.fairness.fit else "is not allowed for"
        return f"Some {raters} are harsher than others, and that {allowed}."
    cause = {
        "alike": f"The {raters} differ no more than chance would make them",
        "once": f"No {results.fairness.rater_noun} rates more than one {results.noun}",
        "unshared": f"The {raters} share too few {items} to be compared",
    }[fit.finding]
    return f"{cause}, so no rating is corrected."


def panels_text(fit: RaterFit | None, results: Results) -> str:
    """Empty where the raters are well linked."""
    if not fit or fit.panels.count < 2:
        return ""
    raters, items = plural(results.fairness.rater_noun), plural(results.noun)
    shared = f"no {results.noun}" if fit.panels.share_nothing else f"hardly any {items}"
    return (
        f"The {raters} form {spelled(fit.panels.count)} panels that share {shared}, so a harsh "
        f"panel cannot be told from weak {items}: compare across panels with care."
    )


def raters_reason(results: Results, item: int) -> str:
    """ "The three judges score 0.9 lower than most, so the 6.3 counts as 7.1." Or nothing."""
    judged, digits = results.fairness.judged, results.digits
    if not judged or not results.value("ratings", item):
        return ""
    plain, fair = digits.short(judged.unallowed[item]), digits.short(judged.average[item])
    count, offset = int(judged.raters[item]), float(judged.offset[item])
    if plain == fair or not count or offset * (judged.average[item] - judged.unallowed[item]) > 0:
        return ""
    noun = results.fairness.rater_noun
    who = f"The {noun} scores" if count == 1 else f"The {spelled(count)} {plural(noun)} score"
    gap = digits.gap(abs(offset)) if results.measure.yes_no else digits.gap_number(abs(offset))
    side = "higher" if offset > 0 else "lower"
    return f"{who} {gap} {side} than most, so the {plain} counts as {fair}."


def places_gained(results: Results, item: int) -> int:
    """By allowing for raters."""
    judged, rank = results.fairness.judged, results.value("rank", item)
    return int(judged.rank_otherwise[item] - rank) if judged and rank > 0 else 0


def move_text(results: Results, item: int) -> str:
    """Why an item's rank is not what it would be otherwise. Empty if it is the same."""
    if not (gain := places_gained(results, item)):
        return ""
    before = ordinal(results.value("rank", item) + gain)
    opening = f"{'Up' if gain > 0 else 'Down'} {counted(abs(gain), 'place')}, from {before}."
    assert results.fairness.judged
    rise = results.fairness.judged.average[item] - results.fairness.judged.unallowed[item]
    # Against the distance to whoever holds its former place now.
    former = results.ranked[int(results.value("rank", item)) + gain - 1]
    distance = abs(results.value("score", item) - results.value("score", former))
    is_own_doing = (rise * gain > 0) != results.settings.lower_is_better and 4 * abs(
        rise
    ) > distance
    reason, raters = raters_reason(results, item), plural(results.fairness.rater_noun)
    if not (reason and is_own_doing):
        others = f"Others {'fall' if gain > 0 else 'rise'} when their {raters} are allowed for."
        return f"{opening} {others}"
    return f"{opening} {reason}"
