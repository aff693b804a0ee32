"""Which tables are taken for games or places, and what a role that the user gives changes."""

from dataclasses import replace

import numpy as np
import pytest

from bayesrank_gui.project.reading.interpret import with_roles_guessed
from bayesrank_gui.tables.guess.details.placings import are_placings
from bayesrank_gui.tables.roles import Role, Shape, shape_of
from tests.fitting.made_up_contests import made_up_contests
from tests.support import project_of

NAMES = ["Owls", "Bats", "Newts", "Toads", "Moths", "Wrens"]


def games(header, row):
    """`row` is a pattern of the sides {a} and {b}, their goals {x} and {y}, and the winner {w}."""
    random, rows = np.random.default_rng(1), [header]
    for number in range(40):
        (a, b), (x, y) = random.choice(NAMES, 2, replace=False), random.integers(5, size=2)
        cells = {"a": a, "b": b, "x": x, "y": y, "w": a if x >= y else b, "n": number + 1}
        other = {"coin": random.choice([a, b]), "letter": random.choice(list("AB"))}
        rows.append(row.format(**cells, **other, big=random.integers(5, 30, 2)))
    return project_of("\n".join(rows))


def used(project):
    titles = zip(project.sheet.row(0), project.layout.roles, strict=True)
    return " ".join(f"{role}={title}" for title, role in titles if role is not Role.IGNORED)


@pytest.mark.parametrize(
    ("header", "row", "roles"),
    [
        (
            "P1,P2,Score 1,Score 2",
            "{a},{b},{x},{y}",
            "side=P1 side=P2 points=Score 1 points=Score 2",
        ),
        ("Team,Opp,GF,GA", "{a},{b},{x},{y}", "item=Team opponent=Opp points=GF points=GA"),
        ("A,B,Toss,Winner", "{a},{b},{coin},{w}", "side=A side=B outcome=Winner"),
        ("Home,Away,Time,Score", "{a},{b},1{x}:30,{x}:{y}", "side=Home side=Away outcome=Score"),
        (
            "winner_id,winner_name,loser_id,loser_name",
            "id-{a},{a},id-{b},{b}",
            "winner=winner_name loser=loser_name",
        ),
        (
            "League,City,Home,Away,Result,Neutral",
            "{letter},{coin} Town,{a},{b},{x}-{y},no",
            "group=League side=Home side=Away outcome=Result venue=Neutral",
        ),
    ],
)
def test_the_result_is_found_among_decoys(header, row, roles):
    assert used(games(header, row)) == roles


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Home,Away,Home shots,Away shots", "{a},{b},{big[0]},{big[1]}"),
        ("Home,Away,HT home,HT away", "{a},{b},{x},{y}"),
        ("Home,Away,Pitch", "{a},{b},{letter}"),
        ("Home,Time,Away", "{a},1{x}:30,{b}"),
        ("Team 1,Team 2,Toss winner", "{a},{b},{coin}"),
        ("Sender,Recipient,Score 1,Score 2", "{a},{b},{x},{y}"),
        ("Team,Opponent,Goals,Points", "{a},{b},{x},{big[0]}"),
    ],
)
def test_games_are_not_ranked_unasked_unless_something_says_who_won(header, row):
    assert games(header, row).layout.shape is not Shape.GAMES


@pytest.mark.parametrize(
    ("given", "roles"),
    [
        ({1: Role.WINNER}, "loser=Kwanza winner=Pili"),
        ({2: Role.POINTS, 3: Role.POINTS}, "side=Kwanza side=Pili points=Moja points=Mbili"),
    ],
)
def test_a_role_that_is_given_leads_to_the_rest(given, roles):
    project = with_roles_guessed(games("Kwanza,Pili,Moja,Mbili", "{a},{b},{x},{y}"), given)
    offered = [choice.roles for question in project.questions for choice in question.choices]
    layout = project.layout.changed(roles=offered[0]) if offered else project.layout
    assert used(replace(project, layout=layout)) == roles


@pytest.mark.parametrize(
    ("values", "are_places"),
    [
        *(
            (each, True)
            for each in ([1, 2, 2, 4], [1, 2.5, 2.5, 4], [3, 1, 2, 2], [2, np.nan, 1, 3])
        ),
        *(
            (each, False)
            for each in ([1, 1, 1, 1], [3, 3, 4, 3], [1, 2, 3, 4, 5] * 4, [1, 3, 5, 5])
        ),
    ],
)
def test_places_may_be_tied_but_stars_are_no_places(values, are_places):
    assert are_placings([np.array(values, float)] * 2) is are_places


def test_made_up_contests_that_the_fit_never_met_are_not_misread():
    for name, case in made_up_contests(40, seed=1).items():
        project = project_of(case["text"])
        said = dict(each.split("=")[::-1] for each in case.get("by_hand", [])[1::2])
        roles = project.layout.roles
        if project.questions or not said:
            assert said or shape_of(roles) is not Shape.GAMES, name
        else:
            assert {n: roles[int(n) - 1] for n in said} == said, name
