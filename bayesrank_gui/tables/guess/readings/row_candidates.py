"""Ways to read a table in which each row sums up an item's ratings."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from bayesrank_gui.core.arrays import Floats, sum_by
from bayesrank_gui.tables.guess.columns.profiles import MANY_REPEATS, Profile
from bayesrank_gui.tables.guess.columns.relations import (
    holds_share,
    holds_total,
    is_a_sum,
    is_constant_within,
    qualifier,
)
from bayesrank_gui.tables.guess.columns.table import GIVEN, NAMED, Candidate, ProfiledTable, Scored
from bayesrank_gui.tables.guess.columns.weights import holding
from bayesrank_gui.tables.guess.readings.criteria import naming_criteria
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.vocabulary import tokens, words

_OTHER_SIDE = {
    Role.POSITIVE: ("negative", Role.NEGATIVE),
    Role.NEGATIVE: ("positive", Role.POSITIVE),
}


def row_candidates(table: ProfiledTable) -> Iterator[Candidate]:
    for column, score in table.shortlist("summary", Role.SUMMARY):
        yield table.candidate("summary", {column.index: Role.SUMMARY}, score)
    yield from _with_count(table, "average", Role.AVERAGE, "count")
    yield from _with_count(table, "percent", Role.PERCENT, "trials")
    yield from _for_and_against(table)
    yield from _part_of_total(table, "positive", Role.POSITIVE)
    yield from _part_of_total(table, "negative", Role.NEGATIVE)


def _with_count(
    table: ProfiledTable, part: str, role: Role, counted_as: str
) -> Iterator[Candidate]:
    ratings, counts = table.shortlist(part, role), table.shortlist(counted_as, Role.COUNT)
    spread = deviation_column(table) if role is Role.AVERAGE else {}
    twins = _twins(ratings, counts)
    for rating, one in ratings:
        is_whole = holding(
            whole_ratings=table.has(rating, "whole"),
            beside_decimals=any(c.has_decimals and score >= NAMED for c, score in ratings),
        )
        yield table.candidate("uncounted", {rating.index: role}, one, is_whole)
        for count, other in (pair for pair in counts if pair[0] is not rating):
            roles = {**spread, rating.index: role, count.index: Role.COUNT}
            features = is_whole | _fit(table, rating, count) | _qualifiers(rating, count, counts)
            features |= holding(smaller_than_another_count=_is_subset(count, other, counts))
            features |= holding(
                first_of_its_kind=all(c.index >= rating.index for c, s in ratings if s > one - 1),
                has_its_counts=any(rate is rating for rate in table.rates.values()),
                its_own_whole=any(r is rating and p[1] is count for p, r in table.rates.items()),
                side_by_side=abs(rating.index - count.index) == 1,
                has_deviations=spread,
                is_a_sum=is_a_sum(rating, count, (c for c, _ in ratings)),
                counts_its_header=set(tokens(rating.title)) < set(tokens(count.title))
                and rating.title
                and count.says("quantity"),
            )
            features |= holding(splits_twins=(rating, count) not in twins and rating in dict(twins))
            features |= holding(leaves_the_ratings=_leaves_the_ratings(rating, count, counts))
            if (rating, count) in twins:  # Which of them matters is for the user to say.
                yield table.candidate(part, roles, 2 * GIVEN, features | {"confirmed"})
            else:
                yield table.candidate(part, roles, one + other, features)


def deviation_column(table: ProfiledTable) -> dict[int, Role]:
    """The one that the user has named, or else the only likely column that has no other role."""
    named = [index for index, role in table.given.items() if role is Role.SD]
    free = [
        c.index
        for c in table.having("says_spread")
        if (c.is_numeric or table.has(c, "could_amount")) and c.index not in table.given
    ]
    return dict.fromkeys(named or (free if len(free) == 1 else []), Role.SD)


def _twins(ratings: Sequence[Scored], counts: Sequence[Scored]) -> list[tuple[Profile, Profile]]:
    """Such as "critic_score" with "critic_count", where the table has several such pairs."""
    pairs = [
        (rating, count)
        for (rating, one), (count, other) in product(ratings, counts)
        if rating is not count
        and (min(one, other) > 0 or (rating.says("rating", "score") and count.says("ratings")))
        and qualifier(rating) == qualifier(count)
    ]
    pairs = [pair for pair in pairs if qualifier(pair[0])]
    return pairs if len({qualifier(rating) for rating, _ in pairs}) > 1 else []


def _fit(table: ProfiledTable, rating: Profile, count: Profile) -> frozenset[str]:
    name = table.names([rating.index, count.index])
    uncounted, rated = count.counts == 0, rating.ratings > 0
    repeating = name if name and name.repeats > MANY_REPEATS else None
    if repeating and naming_criteria(table, {repeating.index: Role.ITEM}):
        return holding(row_for_each_criterion=True)  # One count for them all is then no surprise.
    return holding(
        rated_without_a_count=(uncounted & rated).sum() > max(1, 0.15 * rated.sum()),
        rated_without_any_count=(np.isnan(count.counts) & rated).sum() > 0.25 * rated.sum()
        and not count.meaning.concepts,
        unrated_without_a_count=uncounted.any() and not (uncounted & rated).any(),
        constant_within_names=repeating
        and all(is_constant_within(column, repeating) for column in (rating, count)),
        count_constant_within_names=repeating
        and is_constant_within(count, repeating)
        and count.distinct > 1,
        of_another_column=not repeating
        and min(rating.repeats, count.repeats) >= MANY_REPEATS
        and rating.says("rating", "score", "average")
        and any(
            is_constant_within(rating, c) and is_constant_within(count, c) and count.distinct > 3
            for c in table.having("text", "many_repeats")
            if c.says("thing", "name")
        ),
        share_of_its_name=repeating and _adds_up_within(rating, repeating),
    )


def _adds_up_within(shares: Profile, names: Profile) -> bool:
    """Whether each name's rows make up a whole, as the shares of its answers do."""
    totals = sum_by(names.cells.distinct[0], np.nan_to_num(shares.ratings))
    return any(np.isclose(totals, whole, rtol=0.02).mean() > 0.5 for whole in (1, 100))


def _qualifiers(one: Profile, other: Profile, rivals: Sequence[Scored]) -> frozenset[str]:
    """Whether their headers belong together, or another column's goes better with the first."""
    own = qualifier(one)
    return holding(
        same_qualifier=own and own == qualifier(other),
        other_qualifier=own != qualifier(other)
        and any(own == qualifier(c) for c, score in rivals if c is not one and score >= NAMED),
    )


def _is_subset(count: Profile, score: float, counts: Sequence[Scored]) -> bool:
    """Beside "Ratings", "Reviews" counts only those with text, and is never the larger."""
    rivals = [c for c, its in counts if c is not count and its >= max(score - 1, NAMED)]
    if count.says("ratings"):
        rivals = [rival for rival in rivals if rival.says("ratings") or not rival.says("trials")]
    return any(
        (c.counts > count.counts).any() and (c.counts < count.counts).mean() < 0.02 for c in rivals
    )


def _leaves_the_ratings(rating: Profile, count: Profile, counts: Sequence[Scored]) -> bool:
    """Satisfaction is a share of the surveys, and not of the tickets."""
    has_ratings = any(column.says("ratings") and score >= NAMED for column, score in counts)
    return has_ratings and rating.says("rating", "score") and not count.says("ratings")


def _for_and_against(table: ProfiledTable) -> Iterator[Candidate]:
    noes = table.shortlist("negative", Role.NEGATIVE)
    totals = [c for c, score in table.shortlist("trials", Role.COUNT) if score >= NAMED]
    for (yes, one), (no, other) in product(table.shortlist("positive", Role.POSITIVE), noes):
        if yes is no:
            continue
        both, others = yes.counts + no.counts, [c for c in table.columns if c not in (yes, no)]
        features = _qualifiers(yes, no, noes) | holding(
            both_named=min(one, other) >= NAMED,
            confirmed=holds_share(
                (c for c in others if table.has(c, "could_percent")), yes.counts, both
            )
            or holds_total(others, [yes.counts, no.counts]),
            leaves_some_outcomes=any(_is_a_little_more(total.counts, both) for total in totals),
            opposites=_are_opposites(yes, no),
            beside_a_larger_total=any(_is_much_more(total.counts, both) for total in totals),
            bad_is_rare=np.nansum(no.counts) < 0.05 * np.nansum(yes.counts),
            one_is_a_whole=any(
                {yes, no} == set(pair) or pair[1] in (yes, no) for pair in table.rates
            ),
            side_by_side=abs(yes.index - no.index) == 1,
            good_comes_first=yes.index < no.index,
            good_is_larger=np.nansum(yes.counts) > np.nansum(no.counts),
        )
        roles = {yes.index: Role.POSITIVE, no.index: Role.NEGATIVE}
        yield table.candidate("for_and_against", roles, one + other, features)


def _are_opposites(yes: Profile, no: Profile) -> bool:
    good, bad = (
        {form for t in tokens(c.title) for form in (t, t.removesuffix("s"))} for c in (yes, no)
    )
    return any(f"{one} {other}" in words("opposites") for one, other in product(good, bad))


def _is_much_more(total: Floats, both: Floats) -> bool:
    """As the mails sent are beside those opened and unsubscribed, which are no opposites."""
    return bool(np.nansum(total) >= 2 * np.nansum(both) and (total < both).sum() <= len(both) // 10)


def _is_a_little_more(total: Floats, both: Floats) -> bool:
    """As the games played are beside the wins and losses, where some were drawn."""
    return bool(1.01 < np.nansum(total) / max(np.nansum(both), 1) < 2 and not (total < both).any())


def _part_of_total(table: ProfiledTable, side: str, role: Role) -> Iterator[Candidate]:
    totals, rates = table.shortlist("trials", Role.COUNT), table.rates
    pairs = {
        (part, total) for (part, _), (total, _) in product(table.shortlist(side, role), totals)
    }
    others = table.shortlist(*_OTHER_SIDE[role])
    first = min((c.index for c, s in table.shortlist(side, role) if s >= NAMED), default=None)
    is_open = table.given.keys().isdisjoint
    pairs |= {pair for pair in rates if is_open(c.index for c in pair) and not table.given}
    for part, total in sorted(pairs, key=lambda pair: (pair[0].index, pair[1].index)):
        one, other = table.score_as(part, side, role), table.score_as(total, "trials", Role.COUNT)
        fits, exceeds = (part.counts <= total.counts).sum(), (part.counts > total.counts).sum()
        if part is total or (exceeds > max(fits, 2) and part.index not in table.given):
            continue
        rate = rates.get((part, total))
        is_most = 2 * np.nansum(part.counts) > np.nansum(total.counts)
        features = _qualifiers(part, total, totals) | holding(
            part_is_named=one >= NAMED,
            both_named=min(one, other) >= NAMED and exceeds <= 2,
            confirmed=rate,
            rate_agrees=rate and rate.says(side),
            rate_disagrees=rate and rate.says("positive", "negative") and not rate.says(side),
            other_total_confirmed=not rate and any(part is each for each, _ in rates),
            has_its_opposite=any(
                _are_opposites(*(part, c)[:: 1 if role is Role.POSITIVE else -1]) for c, _ in others
            ),
            first_outcome=one >= NAMED and part.index == first,
            part_is_plain=table.has(part, "plain"),
            leaves_a_rate=not rate
            and any(c.says("percent", "rate") for c in table.having("could_percent", "numbers")),
            nearly_all=np.nansum(part.counts) > 0.95 * np.nansum(total.counts),
            side_by_side=abs(part.index - total.index) == 1,
            part_exceeds_total=exceeds > fits // 50,
            part_mostly_exceeds_total=exceeds > fits,
            most_are_good=is_most and role is Role.POSITIVE,
            counts_the_bad=role is Role.NEGATIVE,
        )
        roles = {part.index: role, total.index: Role.COUNT}
        yield table.candidate("part_of_total", roles, one + other, features)
