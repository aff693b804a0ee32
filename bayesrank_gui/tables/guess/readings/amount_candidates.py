"""Ways to read a table of amounts with no scale: a row for each value, or a summary."""

from collections.abc import Iterator
from itertools import product

from bayesrank_gui.tables.guess.columns.relations import is_constant_within
from bayesrank_gui.tables.guess.columns.table import Candidate, ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import holding
from bayesrank_gui.tables.guess.readings.row_candidates import deviation_column
from bayesrank_gui.tables.roles import Role


def amount_candidates(table: ProfiledTable) -> Iterator[Candidate]:
    for (amount, one), (item, other) in product(
        table.shortlist("amount", Role.RATING), table.shortlist("rated", Role.ITEM)
    ):
        if amount is not item and not is_constant_within(amount, item):
            roles = {item.index: Role.ITEM, amount.index: Role.RATING}
            yield table.candidate("amounts", roles, one + other)
    counts = [pair for pair in table.shortlist("count", Role.COUNT) if pair[1] > 0]
    for (amount, one), (count, other) in product(table.shortlist("amount", Role.AVERAGE), counts):
        spread = deviation_column(table)
        if amount is not count and amount.index not in spread:
            roles = {**spread, amount.index: Role.AVERAGE, count.index: Role.COUNT}
            features = holding(has_deviations=spread, says_average=amount.says("average"))
            yield table.candidate("average_amounts", roles, one + other, features)
