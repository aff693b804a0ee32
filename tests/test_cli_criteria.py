"""Several criteria, in each shape of table, against pandas."""

import numpy as np
import pandas as pd
import pytest

from bayesrank_gui.tables.roles import Role
from tests.contests import (
    AS_CRITERIA,
    CRITERIA,
    assert_close,
    assert_same,
    contest,
    long_form,
    text,
)
from tests.support import RATING_METHODS, project_of

WIDE = contest()
LONG = long_form(WIDE)
AS_ROWS = ("--column=item=Entry", "--column=rating=Score")


def weighted_average(frame, weights):
    return (frame[CRITERIA] @ weights / sum(weights)).groupby(frame.Entry).mean()


def summary():
    means = WIDE.groupby("Entry")[CRITERIA].mean().round(2)
    return means.assign(Reviews=np.arange(len(means)) * 7 + 12).reset_index()


@pytest.mark.parametrize(
    ("given", "weights", "words"),
    [
        ([], [1, 1, 1, 1], "weighs “Taste”, “Look”, “Originality” and “Finish” equally"),
        (["taste=2"], [2, 1, 1, 1], "is 40% “Taste”, 20% “Look”"),
        (["Look=70%"], [1, 7, 1, 1], "is 10% “Taste”, 70% “Look”"),
        (["Look=100%"], [0, 1, 0, 0], "The total is “Look” alone."),
        (["Taste=0", "Look=0"], [0, 0, 1, 1], "weighs “Originality” and “Finish” equally"),
    ],
)
def test_total_is_the_weighted_mean_and_a_review_counts_once(rank, given, weights, words):
    ranking = rank(text(WIDE), *(f"--weight={each}" for each in given))
    assert_close(ranking, "average", weighted_average(WIDE, weights))
    assert set(ranking.ratings) == {3}
    assert words in rank.said


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (["Smell=2"], "There is no criterion “Smell”"),
        (["Taste=much"], "is not a number"),
        (["Taste=-1"], "greater than or equal to 0"),
        ([f"{name}=0" for name in CRITERIA], "needs a weight above 0"),
        (["Taste=70%", "Look=60%"], "add up to 130%"),
        ([f"{name}=20%" for name in CRITERIA], "add up to 80%"),
        (["Taste=0.4", "Look=30%"], "every weight with a % sign"),
    ],
)
def test_weights_that_make_no_total_are_refused(rank, given, words):
    assert words in rank.refusal(text(WIDE), *(f"--weight={each}" for each in given))


def test_columns_rows_and_a_column_for_each_judge_rank_alike(rank):
    wide = rank(text(WIDE), "--weight=Look=3")
    assert_same(rank(text(LONG), "--weight=Look=3"), wide)
    panel = LONG.pivot(index=["Entry", "Criterion"], columns="Judge", values="Score").reset_index()
    judges = (f"--column=judge={name}" for name in panel.columns[2:])
    assert_same(rank(text(panel), *judges, "--weight=Look=3")[wide.columns], wide)


@pytest.mark.parametrize("method", sorted(RATING_METHODS.keys() - {"wilson"}))
@pytest.mark.parametrize(
    "more", [(), ("--raters=off",), ("--reverse=Look",), ("--lower-is-better",)]
)
def test_the_criteria_weighed_by_hand_give_the_total(rank, method, more):
    weights = dict(zip(CRITERIA, (0.4, 0.3, 0.2, 0.1), strict=True))
    options = (f"--weight={name}={weight}" for name, weight in weights.items())
    ranking = rank(text(WIDE), "--scale=0..10", f"--method={method}", *options, *more)
    parts = (
        ranking[CRITERIA].assign(Look=10 - ranking.Look) if "--reverse=Look" in more else ranking
    )
    by_hand = sum(weight * parts[name] for name, weight in weights.items())
    assert list(by_hand) == pytest.approx(list(ranking.estimate), abs=1e-6)
    assert ranking[CRITERIA].stack().between(0, 10).all()


def test_a_criterion_keeps_close_to_how_it_would_be_ranked_alone(rank):
    alone = rank(text(WIDE), "--column=item=Entry", "--column=rating=Look", "--raters=off")
    assert_close(rank(text(WIDE), "--raters=off"), "Look", alone.set_index("item").estimate, 0.5)


@pytest.mark.parametrize("is_long", [False, True])
def test_each_criterion_counts_as_a_share_of_its_own_scale(rank, is_long):
    harsh = WIDE.Originality.clip(upper=7)
    mixed = WIDE.assign(Look=(WIDE.Look / 2).round(), Originality=harsh, Finish=WIDE.Finish * 10)
    shares = (mixed[CRITERIA] - [1, 1, 1, 0]) / [9, 4, 9, 100]
    table, options = (long_form(mixed), AS_ROWS) if is_long else (mixed, AS_CRITERIA)
    ranking = rank(text(table), "--column=item=Entry", *options[is_long:], "--method=average")
    low, high = map(float, rank.said.split("scale of ")[1].split(".")[0].split(" to "))
    total = shares.mean(axis=1).groupby(WIDE.Entry).mean()
    assert_close(ranking, "average", low + (high - low) * total)
    assert "“Look” (out of 5), “Originality” (out of 10) and “Finish” (out of 100)" in rank.said


def test_criteria_on_different_scales_are_the_first_choice(rank):
    offered = rank.refusal(text(WIDE.assign(Finish=WIDE.Finish * 10)))
    assert "the 4 columns from “Taste” to “Finish”" in offered.splitlines()[1]


@pytest.mark.parametrize("top", [6, 7])
def test_a_harsh_criterion_is_not_taken_for_one_on_a_shorter_scale(rank, top):
    harsh = WIDE.assign(Originality=WIDE.Originality.clip(upper=top), Look=WIDE.Look.clip(8))
    assert_close(rank(text(harsh)), "average", weighted_average(harsh, [1, 1, 1, 1]))


def test_a_given_scale_holds_for_a_criterion_that_looks_shorter(rank):
    harsh = WIDE.assign(Originality=WIDE.Originality.clip(upper=5))
    ranking = rank(text(long_form(harsh)), "--scale=1..10")
    assert_close(ranking, "average", weighted_average(harsh, [1, 1, 1, 1]))


def test_a_rating_off_its_criterions_scale_costs_only_itself(rank):
    mixed = long_form(WIDE.assign(Finish=WIDE.Finish * 10))
    mixed.loc[0, "Score"] = 70
    ranking = rank(text(mixed), *AS_ROWS)
    assert "“70” does not fit the scale of its criterion" in rank.said
    assert_same(ranking, rank(text(mixed[1:]), *AS_ROWS))


@pytest.mark.parametrize("is_long", [False, True])
def test_a_tables_own_total_is_ranked_with_the_criteria_on_their_scale(rank, is_long):
    summed = WIDE.assign(Total=WIDE[CRITERIA].sum(axis=1))
    table = text(long_form(summed) if is_long else summed)
    roles = AS_ROWS if is_long else ("--column=rating=Total", *AS_CRITERIA)
    options = *roles, "--scale=0..40", "--raters=off"
    ranking = rank(table, *options)
    assert_close(ranking, "average", summed.groupby("Entry").Total.mean())
    alone = rank(text(WIDE), "--column=item=Entry", "--column=rating=Look", "--raters=off")
    assert_close(ranking, "Look", alone.set_index("item").estimate, 0.01)
    assert "its own overall rating" in rank.refusal(table, *options, "--weight=Look=2")


def test_summary_rows_count_each_review_once_in_either_form(rank):
    wide = summary()
    ranking = rank(text(wide), "--weight=Taste=2")
    assert_close(ranking, "average", weighted_average(wide, [2, 1, 1, 1]))
    assert_close(ranking, "ratings", wide.set_index("Entry").Reviews)
    long = wide.melt(["Entry", "Reviews"], var_name="Criterion", value_name="Average")
    assert_same(rank(text(long), "--column=average=Average", "--weight=Taste=2"), ranking)


def test_averaged_criteria_stand_beside_an_overall_average():
    table = summary().rename(columns={"Look": "Texture", "Finish": "Aroma"})
    layout = project_of(text(table.assign(Rating=(table.Taste + 0.3).round(1)))).layout
    assert (layout.columns(Role.CRITERION), layout.rated_columns) == ([1, 2, 3, 4], [6])


def test_skipping_a_harsh_criterion_gains_nothing(rank):
    level = np.repeat([5.0, 6, 7, 8], 3)
    table = pd.DataFrame({"Entry": [f"Cake {x:g}" for x in level], "Taste": level + 1})
    table = table.assign(Look=level + 2, Originality=level - 3, Finish=level)
    table.loc[[0, 3, 4, 5], "Originality"] = np.nan
    ranking = rank(text(table), "--column=item=Entry", *AS_CRITERIA, "--scale=1..10")
    assert ranking.average.tolist() == pytest.approx([8, 7, 6, 5], abs=0.01)


def test_a_filter_on_the_criterion_leaves_it_out_of_the_total_and_its_sentences(rank):
    ranking = rank(text(LONG), "--where=Criterion!=Look", "--weight=Taste=2")
    assert_close(ranking, "average", weighted_average(WIDE, [2, 0, 1, 1]))
    assert "The total is 50% “Taste”, 25% “Originality” and 25% “Finish”." in rank.said
    rank(text(LONG), "--where=Criterion=Look")
    assert "The total is “Look” alone." in rank.said
    assert "weight" not in rank.said
    assert "a weight of 0" in rank.refusal(text(LONG), "--where=Criterion=Look", "--weight=Look=0")


def test_a_group_that_lacks_a_criterion_is_ranked_by_the_others(rank):
    table = WIDE.assign(Look=WIDE.Look.where(WIDE.Class == "A"))
    ranking = rank(text(table), "--column=item=Entry", *AS_CRITERIA, "--column=group=Class")
    assert_close(ranking[ranking.group == "B"], "average", weighted_average(WIDE, [1, 0, 1, 1]))
    assert "A group with no rating for one of them is ranked by the others." in rank.said


def test_a_skip_does_not_pull_a_later_rating_into_an_earlier_review(rank):
    rows = [(day, name, score) for day, score in (("01", 3), ("07", 9)) for name in CRITERIA]
    table = "Entry,Date,Criterion,Score\n" + "".join(
        f"{entry},2026-{month}-05,{name},{score}\n"
        for entry in ("Cake", "Tart")
        for month, name, score in rows[1:]
    )
    ranking = rank(table, *AS_ROWS, "--change-at=2026-07")
    assert ranking.after.tolist() == pytest.approx([9, 9])
    assert ranking.ratings.tolist() == [2, 2]


def courses(sign):
    """Difficulty falls with quality, or rises with it."""
    random = np.random.default_rng(0)
    merit = random.normal(0, 0.8, 8)[np.arange(160) % 8]
    marks = {
        name: (3 + way * merit + random.normal(0, 0.6, 160)).round().clip(1, 5).astype(int)
        for name, way in (("Quality", 1), ("Clarity", 1), ("Difficulty", sign))
    }
    return pd.DataFrame({"Course": [f"Course {n % 8}" for n in range(160)], **marks})


AS_COURSES = ["--column", "item=Course"]
AS_COURSES += [f"--column=criterion={name}" for name in ("Quality", "Clarity", "Difficulty")]


def test_a_criterion_that_may_count_against_is_asked_about_and_reversed(rank):
    frame = courses(-1)
    assert "--reverse Difficulty" in rank.refusal(text(frame), *AS_COURSES)
    for options, third in (
        (["--higher-is-better"], frame.Difficulty),
        (["--reverse", "difficulty"], 6 - frame.Difficulty),
    ):
        ranking = rank(text(frame), *AS_COURSES, *options)
        total = (frame.Quality + frame.Clarity + third) / 3
        assert_close(ranking, "average", total.groupby(frame.Course).mean())
        own = frame.groupby("Course").Difficulty.mean()[ranking["item"]]
        assert list(ranking.Difficulty) == pytest.approx(list(own), abs=0.2)
    assert "“Difficulty” (low is better)" in rank.said


def test_a_criterion_that_a_column_names_is_reversed_alike(rank):
    frame = courses(-1).assign(Student=[f"S{n}" for n in range(160)])
    long = frame.melt(["Course", "Student"], var_name="Criterion", value_name="Rating")
    assert "--reverse Difficulty" in rank.refusal(text(long))
    total = (frame.Quality + frame.Clarity + 6 - frame.Difficulty) / 3
    ranking = rank(text(long), "--reverse", "Difficulty")
    assert_close(ranking, "average", total.groupby(frame.Course).mean())


def test_a_difficulty_that_rises_with_the_rest_is_not_asked_about(rank):
    frame = courses(1)
    expected = frame.groupby("Course").mean().mean(axis=1)
    assert_close(rank(text(frame), *AS_COURSES), "average", expected)
