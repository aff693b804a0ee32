"""What to rank, and then by what."""

import io
import re
import shlex
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.reading.interpret import decide, with_roles_guessed
from bayesrank_gui.project.saving.opening import open_data
from bayesrank_gui.tables.guess.columns.header_model import sound_of
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.vocabulary import meaning
from tests.contests import assert_close, text
from tests.project.test_keeping_choices import reopened
from tests.support import by_first_choices, project_of

_RANDOM = np.random.default_rng(5)
VISITS = pd.DataFrame(
    {
        "Shop": _RANDOM.choice(["Ash", "Birch", "Cedar"], 90),
        "Product": _RANDOM.choice(["Kettle", "Pan", "Jug", "Bowl"], 90),
        "Rating before": _RANDOM.integers(1, 6, 90),
        "Rating after": _RANDOM.integers(1, 6, 90),
    }
)
_SENT = _RANDOM.integers(800, 3000, 9)
MAILS = pd.DataFrame({"Mail": list("ABCDEFGHI"), "Xa": _SENT, "Xb": _RANDOM.binomial(_SENT, 0.3)})


def offered(said):
    lines = said.splitlines()
    return {
        lines[at - 1].strip(): shlex.split(line)
        for at, line in enumerate(lines)
        if line.startswith("    --")
    }


def option_for(said, words):
    return next(options for line, options in offered(said).items() if words in line)


@pytest.mark.parametrize("name", ["Shop", "Product"])
@pytest.mark.parametrize("rating", ["Rating before", "Rating after"])
def test_any_name_can_be_paired_with_any_measure(rank, name, rating):
    said = rank.refusal(text(VISITS))
    assert "What do you want to rank?" in said
    first = option_for(said, name.lower())
    assert first == ["--column", f"item={name}"]
    said = rank.refusal(text(VISITS), *first)
    assert f"Rank “{name}” by what?" in said
    ranking = rank(text(VISITS), *first, *option_for(said, f"By “{rating}”."))
    assert_close(ranking, "average", VISITS.groupby(name)[rating].mean())


def test_a_step_that_is_sure_is_skipped(rank):
    assert "Rank “Shop” by what?" in rank.refusal(text(VISITS.drop(columns="Product")))
    project = project_of(text(VISITS.drop(columns="Rating before")))
    assert analyse(decide(project, project.questions[0].choices[0])).results


def test_every_choice_says_its_direction_and_shows_three_items():
    project = project_of(text(VISITS))
    for step in (project, decide(project, project.questions[0].choices[0])):
        for card in analyse(step).cards:
            assert re.search("highest|lowest|which end is best", card.title + card.how)
            assert len(card.items) == 3


def test_the_first_step_is_still_open_in_a_saved_file():
    project = project_of(text(VISITS))
    assert reopened(project).questions == project.questions


def test_a_rate_names_its_part_and_its_whole(rank):
    table = MAILS.assign(
        Xc=MAILS.Xa + 40, **{"Success rate %": (100 * MAILS.Xb / MAILS.Xa).round(2)}
    )
    project = project_of(text(table))
    roles = project.questions[0].choices[0].roles if project.questions else project.layout.roles
    assert roles[1] is Role.COUNT
    assert Role.POSITIVE is roles[2] or Role.PERCENT is roles[4]


def test_a_part_never_exceeds_its_whole():
    project = project_of(text(MAILS))
    choices = [each for question in project.questions for each in question.choices]
    assert choices
    assert all(each.roles[2] is not Role.COUNT for each in choices if Role.POSITIVE in each.roles)


def test_counts_that_only_grow_are_not_added_up_unasked(rank):
    rows = [
        (f"2026-0{m}-01", p, 4.1 + n / 10, 50 * (n + 1) + 7 * m)
        for m in range(1, 9)
        for n, p in enumerate("ABC")
    ]
    table = text(pd.DataFrame(rows, columns=["Date", "Product", "Rating", "Reviews"]))
    assert "--pool" in rank.refusal(table)


@pytest.mark.parametrize("header", ["Interesting", "Idoneidade", "Facilidade"])
def test_a_word_inside_another_says_nothing(header):
    assert not meaning(header).concepts


@pytest.mark.parametrize(
    ("header", "kind"),
    [("Lieferantenname", "thing"), ("liczba_recenzji", "ratings"), ("pezzi difettosi", "negative")],
)
def test_a_header_is_also_judged_by_its_letters(header, kind):
    assert sound_of(header)[0] == kind


def two_sheets():
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        VISITS.iloc[:, [0, 2]].set_axis(["Shop", "Rating"], axis=1).to_excel(
            writer, sheet_name="Shops", index=False
        )
        VISITS.iloc[:, [1, 3]].set_axis(["Product", "Stars"], axis=1).to_excel(
            writer, sheet_name="Goods", index=False
        )
    return book.getvalue()


def test_a_short_first_sheet_does_not_hide_the_ratings_on_another():
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        pd.DataFrame({"Shop": ["Ash", "Elm"], "Size": [3, 4]}).to_excel(
            writer, sheet_name="Notes", index=False
        )
        VISITS.to_excel(writer, sheet_name="Visits", index=False)
    assert open_data(book.getvalue(), "book.xlsx").project.source.sheet == "Visits"


def test_another_sheet_is_offered_with_its_own_first_items():
    project = open_data(two_sheets(), "book.xlsx").project
    unsure = tuple(each._replace(chance=0.4) for each in project.other_sheets)
    project = with_roles_guessed(replace(project, other_sheets=unsure))
    card = analyse(project).cards[-1]
    assert (card.choice.sheet, card.title) == ("Goods", "The sheet “Goods”")
    assert card.items[0][0] == VISITS.groupby("Product")["Rating after"].mean().idxmax()
    assert all(not c.sheet for c in reopened(project).questions[0].choices)


@pytest.mark.parametrize(
    ("headers", "pairs"),
    [
        (
            ("First name", "Last name"),
            [("Ann", "Lee"), ("Ann", "Ray"), ("Bo", "Lee"), ("Cy", "Ng")],
        ),
        (("From", "To"), [("York", "Hull"), ("Hull", "York"), ("York", "Bath"), ("Bath", "Hull")]),
    ],
)
def test_the_first_choice_keeps_a_name_in_two_columns_whole(headers, pairs):
    table = pd.DataFrame(pairs * 15, columns=headers).assign(Rating=VISITS["Rating after"])
    names = analyse(by_first_choices(project_of(text(table)))).reading.names
    assert sorted(names) == sorted(" – ".join(pair) for pair in pairs)


def _adverts():
    dealer = _RANDOM.integers(8, size=60)
    names = {"Title": [f"Car {n}" for n in range(60)], "Seller": [f"Yard {n}" for n in dealer]}
    return pd.DataFrame({**names, "Rating": 4 + dealer / 10, "Reviews": 30 + 41 * dealer})


@pytest.mark.parametrize(
    "table",
    [
        text(_adverts()),
        "Name,Alien,Brave,Coco,Dune,Elf\nSam,1,4,2,5,3\nEliza,2,4,3,5,5\nKim,3,5,1,4,4\nLee,2,3,3,5,2\n",
        "Set,Win %,Matches,Pools opened in\nOak,52.3,2007,100\nElm,51.4,1173,80\nAsh,49.9,950,61\n",
    ],
    ids=["the seller's rating on each advert", "people down the side", "a rate that is left over"],
)
def test_a_reading_that_would_be_badly_wrong_is_not_taken_unasked(table):
    project = project_of(table)
    assert project.questions or Role.PERCENT in project.layout.roles


def test_shares_that_add_up_to_100_are_not_taken_for_counts(rank):
    rows = "Comb,100,0,0,0,0\nSoap,71,16,6,3,4\nBrush,58,21,11,5,5\nTowel,83,9,3,3,2\n"
    said = rank.refusal("Product,5 stars,4 stars,3 stars,2 stars,1 star\n" + rows)
    assert "look like percentages with no count" in said
