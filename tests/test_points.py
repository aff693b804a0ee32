"""Criteria that state different maxima weigh as their points do when they are added up."""

import json
from dataclasses import replace

import pandas as pd
import pytest

from bayesrank_gui.analysis.adjustments.criteria import weights_text
from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.editing.weighing import shown_weights, with_weight
from bayesrank_gui.project.saving import saved_file
from tests.support import read_with

PARTS = ["Idea", "Build", "Pitch"]
SCORES = pd.DataFrame(
    [
        ("Heron", "Ann", 9, 14, 9),
        ("Heron", "Ben", 8, 15, 9),
        ("Ibis", "Ann", 6, 27, 6),
        ("Ibis", "Ben", 7, 26, 6),
        ("Jay", "Ann", 5, 18, 4),
        ("Jay", "Ben", 4, 17, 5),
    ],
    columns=["Team", "Judge", *PARTS],
)
MEANS = SCORES.groupby("Team")[PARTS].mean()
TITLES = ["Idea (out of 10)", "Build (out of 30)", "Pitch (out of 10)"]
STATED = SCORES.rename(columns=dict(zip(PARTS, TITLES, strict=True)))
HEADED, BARE = STATED.to_csv(index=False), SCORES.to_csv(index=False, lineterminator="\n")
ROLES = "item rater criterion criterion criterion"
WIDE = [f"--column={each}" for each in ("item=A", "criterion=C", "criterion=D", "criterion=E")]
LONG = [f"--column={each}" for each in ("item=A", "rater=B", "criterion_name=C", "rating=D")]


def averages(found):
    return dict(zip(found["item"], found["average"], strict=True))


def shares(project):
    return [each.share for each in analyse(project).results.criteria]


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        (HEADED, WIDE),
        (BARE.replace("Pitch\n", "Pitch\nOut of,,10,30,10\n"), WIDE),
        (BARE + "Points possible,,10,30,10\n", WIDE),
        (STATED.melt(["Team", "Judge"], var_name="Criterion").to_csv(index=False), LONG),
    ],
    ids=["headers", "first row", "last row", "named in a column"],
)
def test_the_total_follows_the_summed_points(rank, table, columns):
    found = rank(table, *columns)
    assert found["item"][0] == "Ibis"
    assert averages(found) == pytest.approx(dict(MEANS.sum(axis=1) / 50 * 30))
    assert "60% “Build" in rank.said
    assert "as when their points are added up" in rank.said


@pytest.mark.parametrize(
    ("given", "weights"),
    [
        (["Build (out of 30)=1"], [1, 1, 1]),
        (["Idea (out of 10)=2"], [2, 1, 1]),
        (["Idea (out of 10)=60%"], [60, 30, 10]),
        (["Pitch (out of 10)=0"], [10, 30, 0]),
    ],
)
def test_given_weights_outrank_the_maxima(rank, given, weights):
    found = rank(HEADED, *WIDE, *(f"--weight={each}" for each in given))
    expected = MEANS / [10, 30, 10] @ weights / sum(weights) * 30
    assert averages(found) == pytest.approx(dict(expected))


def test_a_point_counts_alike_on_stated_ranges():
    table = BARE.replace("Idea,Build,Pitch", "Idea (1-10),Build (0-30),Pitch (1-10)")
    assert shares(read_with(table, ROLES)) == pytest.approx([9 / 48, 30 / 48, 9 / 48])


@pytest.mark.parametrize("build", ["Build", "Build (out of 30)"])
def test_maxima_that_are_guessed_weigh_equally(build):
    table = pd.concat([SCORES] * 4).rename(columns={"Build": build}).to_csv(index=False)
    project = read_with(table, ROLES)
    assert project.layout.criterion_scales
    assert shares(project) == pytest.approx([1 / 3] * 3)


def test_the_weights_are_shown_as_points_and_can_be_changed():
    project = read_with(HEADED, ROLES)
    assert list(shown_weights(project, TITLES).values()) == [10, 30, 10]
    project = replace(project, settings=with_weight(project, TITLES, TITLES[0], 60))
    assert shares(project) == pytest.approx([0.6, 0.3, 0.1])
    assert "added up" not in weights_text(analyse(project).results)


def test_points_are_saved_but_an_older_file_keeps_equal_weights():
    data = b"".join(saved_file.encode(read_with(HEADED, ROLES)))
    assert shares(saved_file.decode(data)) == pytest.approx([0.2, 0.6, 0.2])
    older = json.loads(data) | {"version": 2}
    del older["layout"]["adds_points"], older["chosen"]
    assert shares(saved_file.decode(json.dumps(older).encode())) == pytest.approx([1 / 3] * 3)
