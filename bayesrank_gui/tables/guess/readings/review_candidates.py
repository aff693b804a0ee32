"""Ways to read a table in which each cell is one person's rating."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import numpy as np

from bayesrank_gui.tables.guess.columns.profiles import MANY_REPEATS, Profile
from bayesrank_gui.tables.guess.columns.relations import (
    agrees,
    is_constant_within,
    meet_once,
    pair_count,
)
from bayesrank_gui.tables.guess.columns.table import NAMED, Candidate, ProfiledTable, Scored
from bayesrank_gui.tables.guess.columns.weights import Score, holding
from bayesrank_gui.tables.guess.contests.places import is_placed_in_races, placings_in
from bayesrank_gui.tables.guess.readings.criteria import naming_criteria
from bayesrank_gui.tables.guess.readings.grid_features import grid_features
from bayesrank_gui.tables.guess.readings.grids import Grid, grids_of, mixed_grid
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.vocabulary import meaning

_ITEMS_OF_GRIDS, _SAYS_A_SCORE = 5, 1.0
_DOWN_THE_SIDE = {"aspect", "rater", "total", "score", "average"}
_DECIMAL_COMMAS = re.compile(r"\d\d?,\d(,\d\d?,\d)*")


def review_candidates(table: ProfiledTable) -> Iterator[Candidate]:
    grids, items = grids_of(table), table.shortlist("rated", Role.ITEM)
    of_item = {item: _of_item(table, item) for item, _ in items}
    ratings = table.shortlist("rating", Role.RATING)
    placed = {rating for rating, _ in ratings if is_placed_in_races(table, rating)}
    for (rating, one), (item, other) in product(ratings, items):
        if rating is not item:
            features = of_item[item] | _of_rating(table, rating, item, grids)
            features |= holding(placings=rating in placed)
            yield from _reviews(table, rating, item, one + other, features, grids)
    for column, score in table.shortlist("ratings_listed", Role.RATING):
        if table.has(column, "lists") and (name := table.names([column.index])):
            roles = {name.index: Role.ITEM, column.index: Role.RATING}
            features = holding(may_be_decimals=_may_be_decimals(column))
            yield table.candidate("listed", roles, score, features)
    yield from _averages_in_words(table)
    yield from _one_rating_each(table)
    yield from _criteria_on_own_scales(table, items, of_item)
    yield from _entries_across(table)
    names_criteria = any(naming_criteria(table, {item.index: Role.ITEM}) for item, _ in items)
    for grid in grids:
        yield from _averaged_criteria(table, grid)
        features = (
            grid.features
            | placings_in(grid.columns)
            | holding(
                names_criteria=names_criteria,
                leaves_a_grid=_leaves_a_grid(grid.columns, grids),
                has_an_overall=_has_an_overall(table, grid),
            )
        )
        if "placings_across" in features:
            yield table.candidate("survey", grid.roles(Role.PLACE), 0, features - {"placings"})
        yield table.candidate("survey", grid.roles(Role.ANSWERS), 0, features)
        yield table.candidate("panel", grid.roles(Role.JUDGE), 0, features)
        for item, score in items[:_ITEMS_OF_GRIDS]:
            roles = {**grid.roles(Role.CRITERION), item.index: Role.ITEM}
            if item not in grid.columns:
                yield table.candidate("criteria", roles, score, features | of_item[item])


def _criteria_on_own_scales(
    table: ProfiledTable, items: Sequence[Scored], of_item: Mapping[Profile, frozenset[str]]
) -> Iterator[Candidate]:
    """Only where raters meet items or tops are stated. Others have such columns by accident."""
    if not (grid := mixed_grid(table)) or _has_an_overall(table, grid):
        return
    for item, score in items:
        if item not in grid.columns and not {"crossed", "states_tops"}.isdisjoint(
            of_item[item] | grid.features
        ):
            roles = {**grid.roles(Role.CRITERION), item.index: Role.ITEM}
            yield table.candidate("criteria", roles, score, grid.features | of_item[item])


def _entries_across(table: ProfiledTable) -> Iterator[Candidate]:
    """A short, wide table with labels down its side, and only numbers under its other headers."""
    others = [c for c in table.columns[1:] if c.size and c.index not in table.given]
    is_wide = len(others) > max(len(table.sample.rows), 3)
    if (
        is_wide
        and not (first := table.columns[0]).is_numeric
        and all(column.is_numeric for column in others)
    ):
        features = grid_features(table, others, others) | holding(
            side_names_aspects=sum(
                bool(meaning(text).concepts & _DOWN_THE_SIDE) for text in first.texts
            )
            > 1,
            corner_names_things=first.says("thing", "name"),
        )
        yield table.candidate("across", Grid(others, features).roles(Role.ANSWERS), 0, features)


def _averaged_criteria(table: ProfiledTable, grid: Grid) -> Iterator[Candidate]:
    """A row for each item, with its average on each criterion and one count."""
    counts = [count for count, score in table.shortlist("count", Role.COUNT) if score >= NAMED]
    columns = [column for column in grid.columns if column not in counts]
    if counts and len(columns) > 1 and all(column.has_decimals for column in columns):
        roles = {column.index: Role.CRITERION for column in columns} | {counts[0].index: Role.COUNT}
        features = grid.features | holding(has_an_overall=_has_an_overall(table, grid))
        yield table.candidate("averaged_criteria", roles, 0, features)


def _reviews(
    table: ProfiledTable,
    rating: Profile,
    item: Profile,
    parts: Score,
    features: frozenset[str],
    grids: Sequence[Grid],
) -> Iterator[Candidate]:
    """One review in each row, and as many in each row as a column of counts says."""
    roles = {item.index: Role.ITEM, rating.index: Role.RATING}
    counts = [
        (count, score)
        for count, score in table.shortlist("count", Role.COUNT)
        if score >= NAMED
        and np.nanmedian(np.append(count.counts, 1)) > 0.5  # Else it counts votes on the review.
        and count.index not in roles
        and not is_constant_within(count, item)
    ]
    features |= holding(tallied=_is_tallied(table, rating, item, (counts and counts[0][0]) or None))
    criteria = _criteria_beside(rating, item, grids) if "crossed" in features else {}
    yield table.candidate(
        "reviews", criteria | roles, parts, features | holding(leaves_a_count=counts)
    )
    if rating.is_points or not rating.is_numeric:
        for count, _ in counts:
            counted = {**roles, count.index: Role.COUNT}
            yield table.candidate(
                "reviews", counted, parts + table.score(count, "tally"), features | {"counted"}
            )


def _averages_in_words(table: ProfiledTable) -> Iterator[Candidate]:
    """A listing that says "Superb" and "562 reviews", where others would give a number."""
    ratings = [pair for pair in table.shortlist("rating", Role.RATING) if not pair[0].is_numeric]
    counts = [pair for pair in table.shortlist("count", Role.COUNT) if pair[1] >= NAMED]
    for (rating, one), (count, other) in product(ratings, counts):
        roles = {rating.index: Role.RATING, count.index: Role.COUNT}
        if (name := table.names(roles)) and name.repeats < MANY_REPEATS:
            yield table.candidate("worded", {name.index: Role.ITEM, **roles}, one + other)


def _one_rating_each(table: ProfiledTable) -> Iterator[Candidate]:
    """Scores with nothing to count them can still be put in order, if the user wants that."""
    if any(table.score(column, "rater") > 0 for column in table.columns):
        return  # The one name for each row is then the title of a review.
    if any(table.score(column, "count") > 1 for column in table.columns):
        return
    for rating, score in table.shortlist("rating", Role.RATING):
        name = table.names([rating.index])
        is_named = name and not (name.repeats or name.says("id", "rater") or name.is_numeric)
        if name and is_named and score >= _SAYS_A_SCORE and rating.is_numeric:
            yield table.candidate(
                "one_each", {name.index: Role.ITEM, rating.index: Role.RATING}, score
            )


def _of_item(table: ProfiledTable, item: Profile) -> frozenset[str]:
    others = [column for column in table.having("could_name") if column is not item]
    raters = [column for column in others if table.score(column, "rater") > 0]
    unlike = {"says_rater", "says_review", "says_id", "says_comment", "says_link", "long_text"}
    named = (
        column
        for column in others
        if column.says("thing", "name") and not column.is_numeric and column.repeats < 0.1
    )
    has_reviews = bool(raters or table.having("says_review") or table.having("long_text"))
    return holding(
        item_is_a_thing=item.says("thing") and not item.says("group"),
        groups_things=any(
            other.distinct > 1.5 * item.distinct and is_constant_within(item, other)
            for other in others
            if table.score(other, "rated") >= NAMED and other.repeats >= MANY_REPEATS
        ),
        only_labels=not any(
            c.repeats >= MANY_REPEATS and not c.is_numeric and c not in raters for c in others
        ),
        met_once_each=any(meet_once(item, c) for c in others if table.has(c, "first_names")),
        few_rows_each=item.repeats < 0.6,
        item_decides_a_thing=any(
            other.distinct < 0.7 * item.distinct and is_constant_within(other, item)
            for other in others
            if other.distinct > 1
        ),
        crossed=any(meet_once(item, rater) for rater in raters),
        rows_are_named=any(
            table.features[c.index].isdisjoint(unlike) and (c.says("thing") or not has_reviews)
            for c in named
        ),
    )


def _of_rating(
    table: ProfiledTable, rating: Profile, item: Profile, grids: Sequence[Grid]
) -> frozenset[str]:
    numbers = (c for c in table.having("could_average") if c is not rating and c.is_numeric)
    return holding(
        whole_ratings=table.has(rating, "whole"),
        among_like_columns=any(rating in grid.columns and len(grid.columns) > 2 for grid in grids),
        ends_a_grid=any(rating is grid.columns[-1] and len(grid.columns) > 2 for grid in grids),
        item_stands_in_a_grid=any(item in grid.columns and len(grid.columns) > 2 for grid in grids),
        liking_among_intensities=rating.says("positive", "rating", "score")
        and any(rating in grid.columns and "has_intensities" in grid.features for grid in grids),
        item_comes_first=item.index < rating.index,
        plain_rating=table.has(rating, "plain") and rating.says("rating", "score"),
        rating_constant_within_items=is_constant_within(rating, item) and rating.distinct > 1,
        leaves_a_grid=_leaves_a_grid([item], grids),
        sums_up_criteria=any(_sums_up(rating, grid) for grid in grids),
        labels_a_number=not rating.is_numeric
        and any(c.says("rating", "score") and is_constant_within(rating, c) for c in numbers),
        shares_answers=not item.is_numeric
        and len(item.answer_uses.keys() & rating.answer_uses.keys()) > 1,
    )


def _is_tallied(
    table: ProfiledTable, rating: Profile, item: Profile, count: Profile | None
) -> bool:
    """Whether each item has each answer as often as the others, as where a row counts them."""
    rows, pairs = pair_count(rating, item)
    if not count or item.repeats < MANY_REPEATS or not rows:
        return False
    shares = np.bincount(rating.codes[rating.codes >= 0]) / rows
    is_even = np.ptp(shares[shares > 0.02]) < 0.02 if (shares > 0.02).any() else False
    return pairs == rows or bool(is_even)


def _sums_up(rating: Profile, grid: Grid) -> bool:
    parts = [c.ratings for c in grid.columns if c is not rating and c.is_numeric]
    if len(parts) < 2 or not rating.is_numeric or rating.values.max() <= 1:
        return False
    total = np.sum(parts, axis=0)
    return agrees(rating.ratings, total, 0.051) or agrees(rating.ratings, total / len(parts), 0.051)


def _has_an_overall(table: ProfiledTable, grid: Grid) -> bool:
    """Whether just one of its columns is plainly "Rating", or a column at its end sums it up."""
    plain = [c for c in grid.columns if table.has(c, "plain") and not c.says("aspect")]
    last = grid.columns[-1].index
    return sum(column.says("rating", "score") for column in plain) == 1 or any(
        _sums_up(column, grid) for column in table.columns[last : last + 3]
    )


def _criteria_beside(rating: Profile, item: Profile, grids: Sequence[Grid]) -> dict[int, Role]:
    """Those of a review that has an overall rating too."""
    for grid in grids:
        if _sums_up(rating, grid) or grid.features & {"say_aspects", "say_rating"}:
            return {c.index: Role.CRITERION for c in grid.columns if c not in (rating, item)}
    return {}


def _leaves_a_grid(used: Sequence[Profile], grids: Sequence[Grid]) -> bool:
    """Whether three or more other columns hold answers that are more than yes or no."""
    others = (grid for grid in grids if set(grid.columns).isdisjoint(used))
    return any(len(grid.columns) >= 3 and "yes_no" not in grid.features for grid in others)


def _may_be_decimals(column: Profile) -> bool:
    """ "3,6,4,5" is four ratings, or 3.6 and 4.5 run together."""
    cells = column.cells.at(np.flatnonzero(column.present))
    return sum(bool(_DECIMAL_COMMAS.fullmatch(cell)) for cell in cells) > 0.9 * len(cells)
