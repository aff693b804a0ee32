"""Sentences about a column that is allowed for, such as a risk or a topic."""

from collections.abc import Iterator

from bayesrank_gui.analysis.adjustments.base import Adjustment, Fact, Phrases
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import plural
from bayesrank_gui.tables.problems import quoted

_RULE = (
    "The {item}'s own effect and that of each value of {title} are taken to add up: in log odds "
    "for shares and ratings, and in logarithms for rates. R is what the {item} would "
    "average with the whole table's mix, and the doubt about that lowers n."
)


def mix_warning(results: Results) -> str:
    """Empty where the column can be allowed for, and well."""
    if not (mix := results.adjustments.mix):
        return ""
    title, noun = quoted(mix.mixing.title), results.noun
    if mix.mixed:
        thin = f"The {plural(noun)} have too little of {title} in common to compare them well."
        return thin if mix.mixed.is_unsure else ""
    assert mix.mixing.obstacle
    cause = {
        "one value": "it has only one value",
        "one for each item": f"each {noun} has only one value of it",
        "one for each row": f"no two {plural(noun)} share a value of it",
    }[mix.mixing.obstacle]
    return f"{title} cannot be allowed for, since {cause}."


def mix_reason(results: Results, item: int) -> str:
    mix, terms, digits = results.adjustments.mix, results.terms, results.digits
    if not (mix and mix.mixed and results.value("ratings", item)):
        return ""
    before, after = mix.move(item)
    if digits.short(before) == digits.short(after):
        return ""
    is_harder = (after > before) != results.settings.lower_is_better
    title, kind = quoted(mix.mixing.title), "harder" if is_harder else "easier"
    so = f"so {digits.short(before)} counts as {digits.short(after)}."
    units = "cases" if terms.per else terms.units
    if not (cause := mix.cause(item)):
        return f"By {title}, these {units} are {kind} than most, {so}"
    level, own, usual = cause
    value = f"{level if mix.mixing.levels.is_banded else quoted(level)} under {title}"
    value = value if level else f"no {title}"
    some = "Most" if own > 0.5 else f"{own:.0%}"
    overall = "" if usual < 0.5 < own else f", against {usual:.0%} overall"
    return f"{some} of those {units} have {value}{overall}. That is {kind} for everyone, {so}"


def _summary(listing: Listing) -> str:
    mix = listing.first.adjustments.mix
    return f"The mix of {quoted(mix.mixing.title)} is allowed for." if mix and mix.mixed else ""


def _facts(results: Results) -> Iterator[Fact]:
    if (mix := results.adjustments.mix) and mix.mixed:
        levels, title = mix.mixing.levels, quoted(mix.mixing.title)
        bands = f" It is cut into {len(levels.names)} bands." if levels.is_banded else ""
        yield "Allowing for a column", _RULE.format(item=results.noun, title=title) + bands


def _phrases(results: Results) -> Phrases | None:
    if not ((mix := results.adjustments.mix) and mix.mixed):
        return None
    title = quoted(mix.mixing.title)
    return Phrases(
        f"Differences in {title}",
        f"{title} is allowed for",
        f"as it would be with the usual mix of {title}",
        f"fair {results.terms.average}",
    )


ADJUSTMENT = Adjustment(_summary, _facts, mix_reason, _phrases)
