"""Subtotals, repeated headers and rows of maxima, and the details that scorecards need."""

import numpy as np
import pytest

from bayesrank_gui.project.reading.interpret import with_header_found, with_roles
from bayesrank_gui.tables.guess.details.codes import doubtful_code
from bayesrank_gui.tables.guess.details.scales import guess_scale
from bayesrank_gui.tables.questions import Topic
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.sheet import Sheet


def named(rows, roles):
    sheet = Sheet.from_rows(row.split(",") for row in rows.split(";"))
    return with_roles(with_header_found(sheet), tuple(map(Role, roles.split())))


def counts(project):
    reading = read(project.sheet, project.layout)
    assert not len(reading.problems.rows)
    return dict(zip(reading.names, reading.ratings.count, strict=True))


def test_totals_stacked_at_the_foot_are_skipped():
    rows = "Status,Ad,Views,Clicks;On,A,900,45;Off,B,400,12;On,C,500,20;"
    rows += "Total: Ads, --,1800,77;Total: Account,,1840,79;Total: Search,,1340,58"
    assert counts(named(rows, "ignored item count positive")) == {"A": 900, "B": 400, "C": 500}
    rows = "Ad,Views,Clicks;A,900,45;B,400,12;C,500,20;Total: Ads,1800,77;Total: Search,1340,58"
    assert counts(named(rows, "item count positive")) == {"A": 900, "B": 400, "C": 500}


@pytest.mark.parametrize("role", ["rater", "ignored"])
@pytest.mark.parametrize(
    ("label", "a", "b"), [("Total", 8, 12), ("Total", 2.67, 4), ("Mean", 2.7, 4)]
)
def test_an_items_own_total_is_no_rating(label, a, b, role):
    rows = (
        f"Entry,Judge,Score;A,Jo,3;A,Bo,1;A,Cy,4;A,{label},{a};B,Jo,4;B,Bo,5;B,Cy,3;B,{label},{b}"
    )
    assert counts(named(rows, f"item {role} rating")) == {"A": 3, "B": 3}


def test_a_brand_called_total_stays():
    rows = "Town,Brand,Stars;A,Esso,3;A,Shell,1;A,Total,4;B,Esso,4;B,Shell,2;B,Total,3"
    assert counts(named(rows, "item ignored rating")) == {"A": 3, "B": 3}


def test_a_criterion_called_total_stays_the_overall_rating():
    rows = "Team,Part,Score;A,Idea,3;A,Look,4;A,Total,7;B,Idea,4;B,Look,5;B,Total,9"
    assert not named(rows, "item criterion_name rating").sheet.marks[:4].any()


def test_a_subtotal_over_withheld_rows_is_not_added_to_them():
    rows = "Centre,Age,Tests,Passes;A,,,;,17,30,20;,18,,;,19,10,5;,Total,90,50;"
    rows += "B,,,;,17,40,10;,18,20,10;,19,5,1;,Total,66,21"
    assert counts(named(rows, "item ignored count positive")) == {"A": 40, "B": 65}


def test_a_repeated_header_is_no_item():
    rows = "Seller,1,2,3;A,1,0,2;B,5,4,6;seller ,1,2,3;C,1,2,3"
    assert counts(named(rows, "item level level level")) == {"A": 3, "B": 15, "C": 6}
    rows = "Film,Stars;Up,4;Heat,3;Film,Stars;Up,5"
    assert counts(named(rows, "item rating")) == {"Up": 2, "Heat": 1}


SCORES = "A,Jo,9,14,9;A,Bo,8,15,9;B,Jo,6,19,6;B,Bo,7,18,12"
ROLES = "item rater criterion criterion criterion"


def tops(project):
    assert counts(project) == {"A": 2, "B": 2}
    return [scale.high for scale in read(project.sheet, project.layout).criteria.scales]


@pytest.mark.parametrize(
    "form", ["(out of {})", "/{}", "max {}", "(max. {} points)", "{} pts", "[{} marks]", "({})"]
)
def test_a_header_gives_each_criterion_its_maximum(form):
    idea, build, pitch = map(form.format, (10, 30, 15))
    project = named(f"Team,Judge,Idea {idea},Build {build},Pitch {pitch};{SCORES}", ROLES)
    assert tops(project) == [10, 30, 15]


@pytest.mark.parametrize("header", ["Build (30 pts)", "Rating /30 days", "Why? (max 50 words)"])
def test_a_weight_or_another_limit_is_no_maximum(header):
    assert guess_scale(np.array([1.0, 3, 5]), np.empty(0), header, single=True) == (1, 5)


@pytest.mark.parametrize("at_foot", [False, True])
@pytest.mark.parametrize(
    "row",
    [
        *("Max,,10,30,15", "Points possible,,10,30,15", ",Out of,10,30,15", ",,10,30,15"),
        *(",,/10,/30,/15", ",,max 10,max 30,max 15", ",,10 pts,30 pts,15 pts"),
    ],
)
def test_a_row_of_maxima_is_no_entry_and_gives_the_scales(row, at_foot):
    rows = f"{SCORES};{row}" if at_foot else f"{row};{SCORES}"
    assert tops(named(f"Team,Judge,Idea,Build,Pitch;{rows}", ROLES)) == [10, 30, 15]


def test_somebody_called_max_is_not_dropped():
    rows = "Team,Judge,Idea,Build;A,Max,10,10;A,Bo,8,7;B,Max,6,9;B,Bo,7,8"
    assert counts(named(rows, "item rater criterion criterion")) == {"A": 2, "B": 2}
    project = named("Name,Jo,Bo;Max,10,10;Ann,8,7;Cy,6,9", "item judge judge")
    assert [question.topic for question in project.questions] == [Topic.TOTAL]


def test_the_highest_score_that_was_given_is_no_scale():
    project = named("Name,Jo,Bo;Al,9,4;Ann,8,7;Cy,6,8;Maximum,9,8", "item judge judge")
    assert (project.layout.scale[1], project.questions[0].topic) == (10, Topic.TOTAL)


@pytest.mark.parametrize(("scores", "lower_first"), [((88, 95, 70), False), ((18, 65, 27), True)])
def test_a_score_for_defects_may_run_either_way(scores, lower_first):
    rows = "Supplier,Deliveries,Defect score;A,70,{};B,64,{};C,91,{}".format(*scores)
    (question,) = named(rows, "item count average").questions
    assert question.choices[0].lower_is_better is lower_first


def test_a_crowd_of_zeros_is_asked_about_on_a_long_scale():
    assert doubtful_code(np.array([0, 0, 0, 6, 8, 9, 11.5]), single=True) == 0
    assert doubtful_code(np.array([0, 0, 0, 1, 2, 9, 15.0]), single=True) is None
