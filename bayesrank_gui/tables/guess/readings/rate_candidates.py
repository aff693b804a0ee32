"""Ways to read a table of events: over an exposure, or against the number expected."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from bayesrank_gui.tables.guess.columns.table import NAMED, Candidate, ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import holding
from bayesrank_gui.tables.guess.details.expectation import NEARLY_EXPECTED
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.rates import mismatch


def rate_candidates(table: ProfiledTable) -> Iterator[Candidate]:
    counted = table.shortlist("events", Role.EVENTS)
    trials = [c for c, score in table.shortlist("trials", Role.COUNT) if score >= NAMED]
    for (events, one), (exposure, other) in product(
        counted, table.shortlist("exposure", Role.EXPOSURE)
    ):
        if events is not exposure:
            wholes = [c for c in trials if c is not events and not (events.counts > c.counts).any()]
            features = holding(
                could_be_a_share=exposure in wholes and exposure.is_counts,
                leaves_a_whole=wholes and exposure not in wholes,
                first_events=all(c.index >= events.index for c, s in counted if s > one - 1),
            )
            roles = {events.index: Role.EVENTS, exposure.index: Role.EXPOSURE}
            yield table.candidate("rate", roles, one + other, features)
    for (events, one), (expected, other) in product(
        counted, table.shortlist("expected", Role.EXPECTED)
    ):
        both = ~np.isnan(events.counts + expected.ratings)
        totals = float(events.counts[both].sum()), float(expected.ratings[both].sum())
        is_given = expected.index in table.given
        if events is not expected and (is_given or mismatch(*totals) <= NEARLY_EXPECTED):
            roles = {events.index: Role.EVENTS, expected.index: Role.EXPECTED}
            yield table.candidate("expected", roles, one + other)
