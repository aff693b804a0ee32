import numpy as np
import pytest

from bayesrank_gui.project.saving.examples import examples
from bayesrank_gui.tables.headers import column_titles
from tests.support import cells_of


def loaded(name):
    return next(each for each in examples() if each.file == f"{name}.csv").load()


@pytest.mark.parametrize(
    ("name", "roles"),
    [
        ("offers", {"Offer": "item", "Rating": "average", "Reviews": "count", "Price": "shown"}),
        ("products", {"Product": "item", "Category": "group", "Price": "shown"}),
        ("agents", {"Date": "date", "Agent": "item", "Satisfaction": "rating"}),
        ("contest", {"Entry": "item", "Judge": "rater", "Design": "criterion"}),
        ("hospitals", {"Hospital": "item", "Operations": "count", "Deaths": "negative"}),
    ],
)
def test_each_jobs_example_is_read_as_meant_with_no_question(name, roles):
    project = loaded(name)
    titles = column_titles(project.sheet, project.layout)
    assert roles.items() <= dict(zip(titles, project.layout.roles, strict=True)).items()
    assert not project.questions


def test_an_example_opens_with_its_settings():
    assert loaded("contest").settings.top == 10


def test_two_agents_fell_in_july_and_no_other_moved_much():
    _, *rows = cells_of(loaded("agents").sheet)

    def average(agent, is_later):
        return np.mean([int(r[4]) for r in rows if (r[1], r[0] >= "2026-07") == (agent, is_later)])

    moves = {agent: average(agent, True) - average(agent, False) for agent in {r[1] for r in rows}}
    assert {agent for agent, move in moves.items() if abs(move) > 0.5} == {
        *("Agent Fern", "Agent Larch")
    }
    assert max(moves["Agent Fern"], moves["Agent Larch"]) < -1
