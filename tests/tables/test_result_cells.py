"""Scores, verdicts and places, one cell at a time."""

import math
import random

import pytest

from bayesrank_gui.tables.cells.places import read_place, says_unplaced
from bayesrank_gui.tables.cells.results import (
    is_turned_into_date,
    read_score,
    says_draw,
    says_unplayed,
    verdict_key,
)

SCORES = {
    "2 - 1": (2, 1),
    "2:1": (2, 1),
    "3–1 (aet)": (3, 1),
    "0-2 a.e.t.": (0, 2),
    "2:3 (2:0)": (2, 3),
    "(4) 1–1 (3)": (1, 1),
    "1-1, 4-3 pens": (1, 1),
    "0-0 pd. k. 3-4": (0, 0),
    "½-½": (0.5, 0.5),
    "1/2-1/2": (0.5, 0.5),
    "2½ - 1½": (2.5, 1.5),
    "0,5:3,5": (0.5, 3.5),
    "２－１": (2, 1),
    "6-4 3-6 7-5": (2, 1),
    "6-7(5), 6-4, [8-10]": (1, 2),
    "6-1,5-7,6-0": (2, 1),
}


@pytest.mark.parametrize(("text", "score"), SCORES.items())
def test_a_score_in_one_cell(text, score):
    assert read_score(text) == score


@pytest.mark.parametrize(
    "text", ["02-Jan", "Feb-01", "2026-02-01", "2/1/2026", "02:01:00", "46054"]
)
def test_a_score_that_became_a_date_is_no_score(text):
    assert read_score(text) is None
    assert is_turned_into_date(text)


@pytest.mark.parametrize("text", ["", "2", "-1", "2019-20", "Home", "1-2-3", "Schalke 04"])
def test_other_cells_are_no_scores(text):
    assert read_score(text) is None


def test_verdicts_lose_the_words_that_add_nothing():
    texts = ["Model A is better", "model_b", "HOME WIN", "W 24-17", "1.0", "-0", "Won", "Player 2"]
    assert list(map(verdict_key, texts)) == ["a", "b", "home", "w", "1", "0", "won", "2"]


def test_draws_and_unplayed_games():
    assert all(map(says_draw, ["tie (bothbad)", "Draw", "Unentschieden", "0,5", "=", "Match tied"]))
    assert all(map(says_unplayed, ["", "-", "no result", "P-P", "*", "6-4 2-0 RET", "W/O", "-:-"]))
    assert not any(map(says_unplayed, ["0-0", "=", "0", "Away", "½"]))


def test_places():
    texts = ["1st", "2.", "=3", "T4", "5=", "P6", "7.0", "8ème", "8-9", "10º", "Third", "2,5"]
    assert list(map(read_place, texts)) == [1, 2, 3, 4, 5, 6, 7, 8, 8.5, 10, 3, 2.5]
    assert all(math.isnan(read_place(text)) for text in ["", "0", "-1", "DNF", "1:23", "3.14"])
    assert all(map(says_unplaced, ["NC", "DQ", "dnf", "D.N.S."]))


def test_any_score_is_read_however_it_is_written():
    draw = random.Random(27)
    for _ in range(500):
        first, second, gap = draw.randrange(150), draw.randrange(150), draw.choice(["", " "])
        joint, tail = draw.choice("-–—:−"), draw.choice(["", " (aet)", " (0-9)", " OT", "*", " "])
        assert read_score(f"{first}{gap}{joint}{gap}{second}{tail}") == (first, second)


def test_no_text_breaks_a_parser():
    draw = random.Random(27)
    for _ in range(2000):
        text = "".join(draw.choices("0125 -:/.,½²()=TWst٣", k=draw.randrange(9)))
        assert min(read_score(text) or [0]) >= 0
        assert not read_place(text) < 1
        assert not (says_draw(text) and says_unplayed(text))
