"""What the guesser is sure of, and what it asks about."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.editing import edits
from bayesrank_gui.project.reading.interpret import decide, guessed_again, with_roles_guessed
from bayesrank_gui.project.saving import saved_file
from bayesrank_gui.report.parts.obstacles import obstacle
from bayesrank_gui.tables import guess
from bayesrank_gui.tables.guess.columns.weights import all_weights
from bayesrank_gui.tables.questions import Topic
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.vocabulary import section
from tests.fitting.header_model import labelled_headers
from tests.support import analysis_of, by_first_choices, project_of, table_of

LOW, HIGH = (2.0, 9.1, 4.4), (98.0, 90.9, 95.6)


def topics(project):
    return [question.topic for question in project.questions]


def rates(header, values):
    rows = (
        f"{name},{n},{value}%"
        for name, n, value in zip("ABC", (400, 350, 500), values, strict=True)
    )
    return "\n".join([f"Branch,Cases,{header}", *rows])


def reviews(header, values):
    return "\n".join([f"Product,{header}", *(f"{'ABC'[n % 3]},{v}" for n, v in enumerate(values))])


def test_every_weight_is_for_a_feature_that_exists():
    source = "".join(path.read_text("utf-8") for path in Path(guess.__file__).parent.rglob("*.py"))
    defined = {a or b for a, b in re.findall(r'(\w+)=|"(\w+)"', source)}
    defined |= {f"says_{concept}" for concept in section("concepts")}
    defined |= {f"sounds_{kind}" for _, kind, _ in labelled_headers(kept_aside=True)}
    tables = [*all_weights().values(), *all_weights("fitted.toml").values()]
    conditions = [c for table in tables for c in (table.needs, *table.doubts, *dict(table.rules))]
    assert {name for each in conditions for name in each.present | each.absent} - defined == set()


@pytest.mark.parametrize(
    ("header", "values", "lower"),
    [
        *((name, LOW, True) for name in ("Mortality rate", "Churn", "30-day readmission rate")),
        *(
            (name, LOW, True)
            for name in ("% not satisfied", "Taux de mortalité", "Late deliveries %")
        ),
        ("Bounce rate", HIGH, True),
        *((name, HIGH, False) for name in ("% without defects", "Error-free %", "% no complaints")),
        *((name, LOW, False) for name in ("Conversion rate", "Click rate", "Acceptance rate")),
        ("Occupancy rate", HIGH, False),
    ],
)
def test_a_known_word_sets_the_direction(header, values, lower):
    project = project_of(rates(header, values))
    assert (topics(project), project.settings.lower_is_better) == ([], lower)


@pytest.mark.parametrize(
    "text",
    [
        rates("Callback rate", LOW),
        rates("% complaints resolved", HIGH),
        reviews("Note", [1, 2, 3, 1, 2, 4, 2, 1, 3]),
        reviews("Complaint handling score", [5, 4, 2, 4, 3, 1, 5, 5, 2]),
    ],
)
def test_an_unclear_direction_is_asked_about(text):
    project = project_of(text)
    assert topics(project) == [Topic.DIRECTION]
    assert analyse(project).results is None
    firsts = [card.items[0][0] for card in analyse(project).cards]
    assert firsts[0] != firsts[1]


@pytest.mark.parametrize(
    ("header", "lower"),
    [
        ("Rating (1 = very good; 5 = very poor)", True),
        ("Rating (1=best)", True),
        ("Rating (1 = poor; 5 = excellent)", False),
        ("Pain score", True),
    ],
)
def test_a_key_in_the_header_sets_the_direction(header, lower):
    text = reviews(header, [1, 3, 5, 2, 3, 4, 1, 2, 5]).replace(",", "\t")
    assert project_of(text).settings.lower_is_better == lower


def test_totals_that_fit_no_usual_scale_are_asked_about():
    project = project_of(reviews("Score", [34, 28, 19, 31, 25, 22, 30, 27, 12]))
    assert topics(project) == [Topic.SCALE]
    *scales, none = project.questions[0].choices
    assert ([c.scale[1] for c in scales], none.measure) == ([35, 40, 50, 100], "amount")


def test_a_question_goes_when_an_edit_removes_its_cause():
    project = project_of(reviews("Score", [34, 28, 19, 31, 25, 22, 30, 27, 12]))
    edited = guessed_again(edits.set_cell(project, 1, 1, "94"))
    assert (topics(edited), edited.layout.scale) == ([], (0, 100))


@pytest.mark.parametrize("code", [0, 9])
def test_a_number_that_may_mean_no_answer_is_asked_about(code):
    project = project_of(reviews("Stars", [5, 4, 3, code, 4, 2, 5, code, 3, code, 5, 4]))
    assert topics(project) == [Topic.CODE]
    without, including = (analyse(decide(project, c)).reading for c in project.questions[0].choices)
    assert table_of(without)[0] == ("A", 2, 5)
    assert table_of(including)[0] == ("A", 4, (10 + 2 * code) / 4)


def test_measurements_are_not_taken_for_ratings():
    random = np.random.default_rng(0)
    rows = (
        f"{'abc'[n % 3]},{random.normal(5):.1f},{random.normal(3, 0.4):.1f},{random.integers(90)}"
        for n in range(60)
    )
    analysis = analysis_of("\n".join(["species,sepal,petal,seeds", *rows]))
    assert analysis.results is None
    assert analysis.project.asks(Topic.COLUMNS) or analysis.project.asks(Topic.NOT_RATINGS)


HEADERS = [
    "Shop",
    "Judge",
    "Rating",
    "Reviews",
    "% late",
    "Up",
    "Total",
    "Q1",
    "Q2",
    "1",
    "2",
    "3",
    "",
]
CELLS = ["", "A", "B", "Total", "0", "1", "4", "5", "99", "-1", "34", "0.5", "4.5", "7%", "None"]
CELLS += ["Yes", "Agree", "4 (12)", "3/4", "1, 2, 3", "+4 / -1", "x", "N/A", "2026-01-02"]
columns = st.tuples(
    st.sampled_from(HEADERS), st.lists(st.sampled_from(CELLS), min_size=1, max_size=4)
)


@given(st.lists(columns, min_size=2, max_size=5), st.integers(1, 9), st.randoms())
def test_answering_every_question_ends_in_a_ranking_or_a_reason(table, height, random):
    rows = ["\t".join(random.choice(cells) for _, cells in table) for _ in range(height)]
    project = project_of("\n".join(["\t".join(header for header, _ in table), *rows, "Z"]))
    for _ in Topic:
        reopened = saved_file.decode(b"".join(saved_file.encode(project)))
        assert (reopened.layout, reopened.questions) == (project.layout, project.questions)
        analysis = analyse(project)
        assert analysis.results or all(obstacle(analysis))
        if analysis.cards:
            project = decide(project, random.choice(analysis.cards).choice)
    assert not project.questions


@pytest.mark.parametrize("order", ["falling", "shuffled"])
def test_the_number_of_each_review_is_no_count_of_ratings(order):
    random, numbers = np.random.default_rng(0), np.arange(400, 0, -1)
    numbers = random.permutation(numbers) if order == "shuffled" else numbers
    rows = (f"{n},Brand {n % 23},Flavour {n},{random.integers(4, 21) / 4}\n" for n in numbers)
    project = project_of("review,brand,variety,stars\n" + "".join(rows))
    reading = analyse(by_first_choices(project)).reading
    assert (len(reading.names), reading.ratings.count.sum()) == (23, 400)


@pytest.mark.parametrize(
    ("places", "is_asked"), [((4.1, 4.6, 3.8, 4.4), True), ((1, 2, 3, 4), False)]
)
def test_stars_under_the_header_rank_are_not_taken_for_places(places, is_asked):
    rows = (f"Brand {n % 5},{places[n % 4]}\n" for n in range(60))
    project = project_of("Brand,Rank\n" + "".join(rows))
    assert topics(project) == [Topic.DIRECTION] * is_asked
    assert project.settings.lower_is_better is not is_asked


def test_a_count_may_be_glued_to_its_word_and_is_never_a_constant_of_another_kind():
    rows = (f"Inn {n},{7 + n % 9 / 4},{3 + n * n}reviews,1 adult\n" for n in range(30))
    text = "Hotel,Score,Feedback,persons\n" + "".join(rows)
    assert table_of(analysis_of(text).reading)[4] == ("Inn 4", 19, 8)
    without = project_of(re.sub(r",(Feedback|\d+reviews)", "", text))
    assert analyse(with_roles_guessed(without, {1: Role.AVERAGE})).listing is None


def test_a_ragged_row_of_data_does_not_displace_a_plain_header():
    def row(n):
        extra = ["Black", "Steel", "Intel", "Fast", "Thin", "Light"] if n == 8 else [n + 2] * 6
        return ",".join(map(str, [f"Laptop {n}", 500 + n, 4 + n % 7 / 10, *extra]))

    text = "Laptop Name,Price,Rating,,,,,,\n" + "\n".join(map(row, range(30)))
    assert project_of(text).layout.body_start == 1


@pytest.mark.parametrize("other", ["Cafe\u0301", "\uff23afé"])
def test_a_name_is_one_item_however_its_letters_are_encoded(other):
    reading = analysis_of(f"Place,Rating\nCafé,5\nCafé,4\n{other},3\nInn,2\nInn,4\n").reading
    assert table_of(reading) == [("Café", 3, 4), ("Inn", 2, 3)]
