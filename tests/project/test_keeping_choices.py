"""What the user chose stands until they change it."""

import io
import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.adding.paste import pasted_text
from bayesrank_gui.project.editing import edits
from bayesrank_gui.project.editing.weighing import with_top, with_weight
from bayesrank_gui.project.narrowing.side_choices import with_price_column, within
from bayesrank_gui.project.reading import choices
from bayesrank_gui.project.reading.details import with_no_answers, with_side_columns
from bayesrank_gui.project.reading.interpret import (
    decide,
    guessed_again,
    set_header,
    set_role,
    swap_rows_and_columns,
    toggle_reversal,
)
from bayesrank_gui.project.reading.parts import parts_of
from bayesrank_gui.project.saving import saved_file
from bayesrank_gui.report.parts.columns import shown_columns
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.tables.roles import Role, Shape
from tests.support import example, project_of, read_with

PANEL = "Wine,Class,Judge Ann,Judge Bob,Judge Cy,Judge Di\n" + "".join(
    f"Wine {n},{'Red' if n % 3 else 'White'},{n % 11},{n * 3 % 11},{n * 5 % 11},{n * 7 % 11}\n"
    for n in range(14)
)
ORIGINALITY, DESIGN, FEASIBILITY, PRESENTATION = range(2, 6)
WEIGHTS = {"Originality": 40, "Design": 30, "Feasibility": 20, "Presentation": 10}


def contest():
    return project_of(example("contest.csv"))


def ticked(project, *columns):
    return choices.rank_by(project, parts_of(project.layout.roles), columns)


def reopened(project):
    return saved_file.decode(b"".join(saved_file.encode(project)))


def scores(project):
    results = analyse(project).results
    return {results.names[item]: results.value("score", item) for item in results.ranked}


def shares(project):
    return {each.name: round(each.share, 3) for each in analyse(project).results.criteria}


def weighed(project):
    for name, weight in WEIGHTS.items():
        project = replace(project, settings=with_weight(project, list(WEIGHTS), name, weight))
    return project


def test_a_reversal_outlives_the_unticking_of_another_criterion():
    project = ticked(toggle_reversal(contest(), "Feasibility"), ORIGINALITY, DESIGN, FEASIBILITY)
    by_hand = pd.read_csv(io.StringIO(example("contest.csv"))).drop(columns="Presentation")
    by_hand["Feasibility"] = 11 - by_hand["Feasibility"]
    expected = read_with(by_hand.to_csv(index=False), "item rater criterion criterion criterion")
    assert scores(project) == pytest.approx(scores(expected))


def test_a_reversed_criterion_says_so_in_its_heading():
    listing = analyse(toggle_reversal(contest(), "Feasibility")).listing
    labels = [column.label for column in shown_columns(listing)]
    assert {"Feasibility 25% (adjusted, reversed)", "Design 25% (adjusted)"} <= set(labels)


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_criterion_that_is_left_alone_keeps_its_reversal_and_its_scale(is_deleted):
    project = with_top(toggle_reversal(contest(), "Feasibility"), "Feasibility", 20)
    if is_deleted:
        project = edits.delete_columns(project, [ORIGINALITY, DESIGN, PRESENTATION])
    else:
        project = ticked(project, FEASIBILITY)
    assert (project.settings.lower_is_better, project.layout.scale) == (True, (1, 20))


@pytest.mark.parametrize("change", ["untick", "not used", "swap", "header", "replace", "reopen"])
def test_the_direction_the_scale_and_the_codes_outlive_a_change(change):
    project = with_no_answers(project_of(PANEL), ("0",))
    project = decide(project, Choice(lower_is_better=True, scale=(1, 12)))
    project = {
        "untick": lambda: ticked(project, 2, 3, 4),
        "not used": lambda: set_role(project, [5], Role.IGNORED),
        "swap": lambda: swap_rows_and_columns(swap_rows_and_columns(project)),
        "header": lambda: set_header(project, 1),
        "replace": lambda: (
            pasted_text(PANEL.replace("Wine 1", "Port"), "", project, (1, 0)).content.replaced
        ),
        "reopen": lambda: ticked(reopened(project), 3, 4),
    }[change]()
    assert project.layout.shape is Shape.PANEL
    assert project.settings.lower_is_better
    assert (project.layout.scale, project.layout.no_answers) == ((1, 12), ("0",))


def test_a_typed_scale_is_not_put_on_a_criterion_that_never_had_it():
    rows = "".join(f"D{n % 4},{n % 5 + 1},{60 + n}\n" for n in range(40))
    project = read_with("Dish,Taste,Points\n" + rows, "item criterion criterion")
    project = decide(project, Choice(scale=(0, 120)))
    assert ticked(project, 1).layout.scale == (1, 5)
    assert set_role(ticked(project, 1), [2], Role.RATING).layout.scale == (0, 120)


def test_a_new_criterion_that_may_count_against_is_asked_about_once():
    rows = "".join(f"C{n % 4},{n % 5 + 1},{n * 2 % 5 + 1},{5 - n % 5}\n" for n in range(40))
    project = read_with("Course,Fun,Value,Difficulty\n" + rows, "item criterion criterion ignored")
    project = ticked(toggle_reversal(project, "Value"), 1, 2, 3)
    (question,) = project.questions
    low, high = (decide(project, choice) for choice in question.choices)
    assert set(low.layout.reversed_criteria) == {"Value", "Difficulty"}
    assert high.layout.reversed_criteria == ("Value",)
    assert not ticked(high, 1, 3).questions


def test_a_criterion_that_comes_back_has_its_weight():
    project = ticked(weighed(contest()), ORIGINALITY, DESIGN, FEASIBILITY)
    project = replace(project, settings=with_weight(project, list(WEIGHTS)[:3], "Design", 130))
    assert shares(ticked(project, 2, 3, 4, 5))["Presentation"] == 0.05


def test_a_new_criterion_counts_as_much_as_the_others_on_average():
    project = edits.insert_columns(weighed(contest()), 6, 1)
    project = edits.fill(
        edits.rename_column(project, 6, "Charm"), [(range(1, 91), range(6, 7))], "5"
    )
    assert shares(ticked(project, 2, 3, 4, 5, 6))["Charm"] == 0.2


@pytest.mark.parametrize("at_once", [True, False])
def test_a_criterion_that_is_renamed_in_its_cells_keeps_its_weight(at_once):
    table = pd.read_csv(io.StringIO(example("contest.csv"))).head(9)
    table = table.melt(["Entry", "Judge"], var_name="Criterion", value_name="Score")
    project = weighed(read_with(table.to_csv(index=False), "item rater criterion_name rating"))
    project = toggle_reversal(project, "Originality")
    for rows in [range(1, 10)] if at_once else [range(row, row + 1) for row in range(1, 10)]:
        project = edits.fill(project, [(rows, range(2, 3))], "Novelty")
    assert shares(project)["Novelty"] == 0.4
    assert project.layout.reversed_criteria == ("Novelty",)


def test_weights_follow_columns_that_have_no_header():
    project = set_header(decide(weighed(contest()), Choice(roles=contest().layout.roles)), 0)
    project = edits.insert_columns(edits.delete_rows(project, np.array([0])), 0, 1)
    assert shares(project) == {
        f"Column {c}": w / 100 for c, w in zip("DEFG", WEIGHTS.values(), strict=True)
    }


@pytest.mark.parametrize(
    "change",
    [
        lambda project: with_side_columns(project, Role.GROUP, [2]),
        lambda project: set_role(project, [2], Role.GROUP),
        lambda project: within(edits.delete_columns(project, [1]), 1),
        lambda project: set_role(set_role(project, [1], Role.IGNORED), [2], Role.GROUP),
    ],
)
def test_an_open_group_is_closed_when_another_column_makes_the_groups(change):
    rows = "".join(f"A{n % 3},{['Email', 'Chat'][n % 2]},T{n % 5},{n % 5 + 1}\n" for n in range(60))
    project = within(
        read_with("Agent,Channel,Topic,Rating\n" + rows, "item group ignored rating"), 1
    )
    project = change(replace(project, scope=project.scope.changed(opened="Email")))
    assert [group.name for group in analyse(project).listing.groups] == [f"T{n}" for n in range(5)]


def test_a_price_column_can_be_added_while_a_question_is_open():
    rows = "".join(f"P{n},4.{n},3.{n},{10 + n * 7},{20 + n * 3}\n" for n in range(8))
    project = guessed_again(
        with_price_column(project_of("Place,Food,Decor,Votes,Reviews\n" + rows))
    )
    assert decide(project, project.questions[0].choices[0]).layout.roles[5] is Role.SHOWN


@pytest.mark.parametrize("roles", ["criterion criterion", "criterion ignored"])
def test_a_column_of_comments_names_no_criteria_and_costs_no_row(roles):
    rows = "".join(f"D{n % 4},{n % 5 + 1},{n % 3 + 1},{f'c{n}' * (n > 5)}\n" for n in range(80))
    plain = read_with("Dish,Taste,Look,Comment\n" + rows, f"item {roles} ignored")
    assert scores(set_role(plain, [3], Role.CRITERION_NAME)) == scores(plain)


@pytest.mark.parametrize("seed", range(12))
def test_after_any_change_of_roles_or_columns_every_choice_that_can_apply_does(seed):
    """Each column has a slip of paper with what was last said of it."""
    choose, is_panel = random.Random(seed), seed % 2
    project = project_of(PANEL) if is_panel else weighed(contest())
    kind = Role.JUDGE if is_panel else Role.CRITERION
    project = choices.hold(project, parts_of(project.layout.roles), kind)
    slips = {title: {} for title in project.sheet.row(0)[2:]}
    for title, weight in {} if is_panel else WEIGHTS.items():
        slips[title]["weight"] = weight

    def say(titles, **said):
        for title in titles:
            slips[title] |= {detail: (step, value) for detail, value in said.items()}

    for step in range(30):
        titles = project.sheet.row(0)
        rated = [titles[column] for column in project.layout.rated_columns]
        one, action = choose.choice(rated), choose.randrange(11)
        if action == 0:
            project = decide(project, Choice(lower_is_better=(is_lower := choose.random() < 0.6)))
            say(rated, lower=is_lower)
        elif action == 1:
            project = with_no_answers(project, codes := choose.choice([("0",), ("3",), ()]))
            say(rated, codes=codes)
        elif action == 2 and is_panel:
            project = decide(project, Choice(scale=(ends := (0, choose.choice([10, 12, 15])))))
            say(rated, scale=ends)
        elif action == 2:
            project = with_top(project, one, top := 11 + step)
            say([one], top=top)
        elif action == 3 and not is_panel:
            project = toggle_reversal(project, one)
            say([one], turned=not slips[one].get("turned", (0, False))[1])
        elif action == 4:
            project = edits.insert_columns(project, choose.randrange(len(titles) + 1), 1)
        elif action == 5:
            project = edits.rename_column(project, titles.index(one), f"Part {step}")
            slips[f"Part {step}"] = slips.pop(one)
        elif action == 6 and len(rated) > 2:
            project = set_role(project, [titles.index(one)], Role.IGNORED)
        elif action == 7 and "" in titles:
            project = edits.delete_columns(project, [titles.index("")])
        elif action == 8:
            project = reopened(project)
        else:  # By way of one column, which cannot hold the same kind.
            project = ticked(project, titles.index(choose.choice(list(slips))))
            some = choose.sample(list(slips), choose.randint(2, 4))
            project = ticked(project, *map(titles.index, some))
        project = guessed_again(project)
        assert project.layout.roles[project.layout.rated_columns[0]] is kind
        check_slips(project, slips)


def check_slips(project, slips):
    layout = project.layout
    in_use = [slips[project.sheet.cell(0, column)] for column in layout.rated_columns]
    found = {
        "lower": project.settings.lower_is_better,
        "codes": layout.no_answers,
        "scale": layout.scale,
    }
    for detail, value in found.items():
        if said := [slip[detail] for slip in in_use if detail in slip]:
            assert value == max(said)[1], detail
    if layout.shape is not Shape.PANEL:
        criteria = analyse(replace(project, questions=())).results.criteria
        for slip, criterion in zip(in_use, criteria, strict=True):
            assert criterion.is_reversed == slip.get("turned", (0, False))[1]
            assert criterion.scale.high == slip.get("top", (0, 10))[1]
            assert criterion.share == pytest.approx(
                slip["weight"] / sum(s["weight"] for s in in_use)
            )
