"""Rates, expected counts and allowing for a column, in the window."""

import numpy as np

from tests.measures.test_rates import words_in
from tests.support import example
from tests.window.test_asking import type_in_popup


def headline(user):
    return user.space.verdict.headline.text()


def test_one_click_allows_for_the_column_that_explains_and_is_undone(user):
    user.paste(example("wards.csv"))
    assert headline(user) == "Cedar looks out of line, but “Risk” could explain that."
    user.click(user.space.verdict.notes.links[0])
    assert headline(user).startswith("Rowan is out of line, allowing for “Risk”")
    assert user.space.line.allowed_for.value == "Risk"
    user.press("Ctrl+Z")
    assert headline(user).startswith("Cedar looks out of line")


def test_the_column_is_chosen_in_the_line(user):
    user.paste(example("wards.csv"))
    line = user.space.line
    user.until(line.allowed_for.isVisible)
    user.pick(line.allowed_for, "Risk")
    assert user.ranking("Ward")[0] == "Rowan"
    user.pick(line.allowed_for, "Nothing")
    assert user.ranking("Ward")[0] == "Cedar"


def test_an_analyst_reports_the_one_unit_that_is_out_of_line(user, tmp_path):
    user.paste(example("heart-units.csv"))
    said = "Hobwhistle Heart Unit is out of line: 2.3 times the deaths expected."  # 62 over 27.3.
    assert headline(user) == said
    assert user.ranking("Out of line") == ["Worse", *["No"] * 11]
    user.will_pick(tmp_path / "units.pdf")
    user.will_answer("Export…")
    user.choose("pdf")
    user.until((tmp_path / "units.pdf").exists)
    assert said in words_in(tmp_path / "units.pdf")


def test_the_expected_column_is_set_aside_in_the_line_and_undone(user):
    user.paste(example("heart-units.csv"))
    user.pick(user.space.line.expected, "No expected count")
    user.pick(user.space.line.partner, "Operations")
    assert "Crumwhistle" in headline(user)
    user.press("Ctrl+Z", "Ctrl+Z")
    assert headline(user).startswith("Hobwhistle")


def test_a_target_is_typed_in_the_unit_that_is_shown(user):
    user.paste(example("depots.csv"))
    user.pick(user.space.verdict.question, "Who meets a target?")
    type_in_popup(user, "10\n")
    assert headline(user).startswith("Crumwhistle clearly misses the target of 10")


def test_merged_depots_add_their_miles_and_their_accidents(user):
    user.paste("Depot\tMiles\tAccidents\nA\t1000.5\t3\nB\t2000\t4\nC\t900\t1\nD\t5000\t2\n")
    user.document.select(np.arange(2))
    user.space.ranking.setFocus()
    user.choose("merge")
    assert user.cells()[0][1:] == ["3000.5", "7"]
