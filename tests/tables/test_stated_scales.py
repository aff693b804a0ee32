import numpy as np
import pytest

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.interpret import decide
from bayesrank_gui.tables.guess.scales import guess_scale
from bayesrank_gui.tables.roles import Role
from tests.support import project_of


@pytest.mark.parametrize(
    ("header", "scale"),
    [
        ("Rating (1-3)", (1, 3)),
        ("Taste [0 to 25]", (0, 25)),
        ("Score out of 50", (0, 50)),
        ("Look (/15)", (0, 15)),
        ("Rating 0-10", (0, 10)),
        ("Note /20", (0, 20)),
        ("Rating in weeks 1-12", (1, 5)),
        ("Rating 2024/25", (1, 5)),
        ("Rating (1-3 March)", (1, 5)),
    ],
)
def test_a_header_states_any_scale_that_cannot_be_something_else(header, scale):
    assert guess_scale(np.array([1.0, 2, 3]), np.empty(0), header, single=True) == scale


def test_criteria_that_say_what_they_are_out_of_are_not_taken_for_totals():
    rows = "".join(f"E{n // 3},J{n % 5},{30 + n % 17},{10 + n % 13}\n" for n in range(30))
    project = project_of(f"Entry,Judge,Taste (out of 50),Look (out of 25)\n{rows}")
    (choice,) = (c for c in project.questions[0].choices if c.roles.count(Role.CRITERION) == 2)
    criteria = analyse(decide(project, choice)).results.fairness.criteria
    assert [each.scale.high for each in criteria] == [50, 25]
