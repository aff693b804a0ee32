"""Sentences about harsh and lenient raters. None of them names one."""

from collections.abc import Iterator

from bayesrank_gui.analysis.adjustments.base import Adjustment, Fact, Phrases
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import counted, ordinal, plural, spelled
from bayesrank_gui.core.adjust.raters import RaterFit

_RULE = (
    "A rating is taken as overall + item + rater + noise, with the three variances learned from "
    "the whole table. Each rater's offset is taken off, and the doubt about it lowers n."
)


def finding_text(fit: RaterFit, results: Results) -> str:
    raters, items = plural(results.terms.rater), plural(results.noun)
    if fit.matters:
        allowed = "is allowed for" if results.adjustments.fit else "is not allowed for"
        return f"Some {raters} are harsher than others, and that {allowed}."
    cause = {
        "alike": f"The {raters} differ no more than chance would make them",
        "once": f"No {results.terms.rater} rates more than one {results.noun}",
        "unshared": f"The {raters} share too few {items} to be compared",
    }[fit.finding]
    return f"{cause}, so no rating is corrected."


def panels_text(fit: RaterFit | None, results: Results) -> str:
    """Empty where the raters are well linked."""
    if not fit or fit.panels.count < 2:
        return ""
    raters, items = plural(results.terms.rater), plural(results.noun)
    shared = f"no {results.noun}" if fit.panels.share_nothing else f"hardly any {items}"
    return (
        f"The {raters} form {spelled(fit.panels.count)} panels that share {shared}, so a harsh "
        f"panel cannot be told from weak {items}: compare across panels with care."
    )


def raters_reason(results: Results, item: int) -> str:
    """ "The three judges score 0.9 lower than most, so the 6.3 counts as 7.1." Or nothing."""
    judged, digits = results.adjustments.judged, results.digits
    if not judged or not results.value("ratings", item):
        return ""
    plain, fair = digits.short(judged.unallowed[item]), digits.short(judged.average[item])
    count, offset = int(judged.raters[item]), float(judged.offset[item])
    is_slight = plain == fair or not round(offset * results.measure.shown_factor, digits.usual)
    if is_slight or not count or offset * (judged.average[item] - judged.unallowed[item]) > 0:
        return ""
    noun = results.terms.rater
    who = f"The {noun} scores" if count == 1 else f"The {spelled(count)} {plural(noun)} score"
    gap = digits.gap(abs(offset)) if results.measure.yes_no else digits.gap_number(abs(offset))
    side = "higher" if offset > 0 else "lower"
    return f"{who} {gap} {side} than most, so the {plain} counts as {fair}."


def places_gained(results: Results, item: int) -> int:
    """By allowing for raters."""
    judged, rank = results.adjustments.judged, results.value("rank", item)
    return int(judged.rank_otherwise[item] - rank) if judged and rank > 0 else 0


def move_text(results: Results, item: int) -> str:
    """Why an item's rank is not what it would be otherwise. Empty if it is the same."""
    if not (gain := places_gained(results, item)):
        return ""
    before = ordinal(results.value("rank", item) + gain)
    opening = f"{'Up' if gain > 0 else 'Down'} {counted(abs(gain), 'place')}, from {before}."
    assert results.adjustments.judged
    rise = results.adjustments.judged.average[item] - results.adjustments.judged.unallowed[item]
    # Against the distance to whoever holds its former place now.
    former = results.ranked[int(results.value("rank", item)) + gain - 1]
    distance = abs(results.value("score", item) - results.value("score", former))
    is_own_doing = (rise * gain > 0) != results.settings.lower_is_better and 4 * abs(
        rise
    ) > distance
    reason, raters = raters_reason(results, item), plural(results.terms.rater)
    if not (reason and is_own_doing):
        others = f"Others {'fall' if gain > 0 else 'rise'} when their {raters} are allowed for."
        return f"{opening} {others}"
    return f"{opening} {reason}"


def _summary(listing: Listing) -> str:
    fit = listing.first.adjustments.fit
    return finding_text(fit, listing.first) if fit and fit.finding != "once" else ""


def _facts(results: Results) -> Iterator[Fact]:
    if results.adjustments.judged:
        yield f"Harsh and lenient {plural(results.terms.rater)}", _RULE


def _phrases(results: Results) -> Phrases | None:
    rater = results.terms.rater
    if not results.adjustments.judged:
        return None
    return Phrases(
        f"Harsh {plural(rater)}",
        f"harsh and lenient {plural(rater)} are allowed for",
        f"as the typical {rater} would have given it",
    )


ADJUSTMENT = Adjustment(_summary, _facts, raters_reason, _phrases)
