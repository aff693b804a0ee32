"""Counts beside counts are separate cells, and are read, wherever the name stands."""

from itertools import permutations

import pytest

from tests.support import cells_of, project_of

ROWS = [
    ["Deaths", "Operations", "Hospital"],
    ["12", "406", "Ash"],
    ["7", "201", "Beech"],
    ["36", "971", "Cedar"],
    ["2", "330", "Dale"],
]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_order_of_the_columns_makes_no_difference(order):
    rows = [[row[column] for column in order] for row in ROWS]
    project = project_of("".join(",".join(row) + "\n" for row in rows))
    assert (cells_of(project.sheet), project.layout.body_start) == (rows, 1)
    roles = ("negative", "count", "item")
    assert [role.value for role in project.layout.roles] == [roles[column] for column in order]
