"""The question beside the headline, and all that follows it."""

import numpy as np
import pytest

from tests.support import SELLERS
from tests.window.test_asking import type_in_popup

WARDS = "Hospital\tOperations\tDeaths\n" + "".join(
    f"{name}\t1000\t{deaths}\n"
    for name, deaths in zip("ABCDEFG", (30, 32, 28, 35, 31, 29, 90), strict=True)
)


@pytest.fixture
def analyst(user):
    user.paste(WARDS)
    return user


def state(user):
    return user.space.verdict.question.value, user.space.tabs.plot.name


def test_three_sellers_meet_no_such_control(user):
    user.paste(SELLERS)
    assert not user.space.verdict.question.isVisible()


def test_deaths_open_on_who_is_out_of_line(analyst):
    assert state(analyst) == ("Who is out of line?", "Funnel")
    headline = analyst.space.verdict.headline.text()
    assert headline == "G is out of line: 9.0% deaths, against 3.9% overall."  # 275 of 7,000.
    assert analyst.ranking("Hospital")[0] == "G"
    assert analyst.ranking("Out of line") == ["Worse", *["No"] * 6]
    assert "Chance of best" not in analyst.space.ranking.model().labels


def test_another_question_changes_the_headline_the_columns_and_the_plot(analyst):
    analyst.pick(analyst.space.verdict.question, "Which is best?")
    assert state(analyst) == ("Which is best?", "How sure")
    assert analyst.ranking("Hospital")[0] == "C"
    assert "out of line" not in analyst.space.verdict.headline.text()
    assert "Out of line" not in analyst.space.ranking.model().labels
    analyst.press("Ctrl+Z")
    assert state(analyst) == ("Who is out of line?", "Funnel")


def test_a_target_is_set_aside_by_a_cut_and_is_still_there_afterwards(analyst, tmp_path):
    question = analyst.space.verdict.question
    analyst.pick(question, "Who meets a target?")
    type_in_popup(analyst, "5\n")
    assert state(analyst) == ("Who meets the target of 5% deaths or less?", "Ranges")
    assert not analyst.window.menus.actions["tab_funnel"].isVisible()
    analyst.pick(question, "Who makes the cut?")
    type_in_popup(analyst, "3\n")
    assert "Against target" not in analyst.space.ranking.model().labels
    analyst.will_pick(tmp_path / "wards.bayesrank")
    analyst.press("Ctrl+S", "Ctrl+N")
    analyst.open(tmp_path / "wards.bayesrank")
    question = analyst.space.verdict.question
    assert question.value == "Who makes the top 3?"
    analyst.pick(question, "Who meets a target?")
    assert (
        analyst.space.verdict.headline.text() == "G clearly misses the target of 5% deaths or less."
    )


def test_an_assumed_rate_of_deaths_is_typed_and_used_as_a_rate(analyst):
    sliders = analyst.space.method.sliders
    analyst.fill_in(sliders["prior_mean"].field, "10")
    analyst.fill_in(sliders["prior_weight"].field, "1000")
    assert analyst.document.results.value("estimate", 0) == pytest.approx((30 + 100) / 2000)
    assert analyst.document.project.settings.options.prior_mean == 0.9


def test_merged_rows_keep_their_deaths(analyst):
    analyst.space.folding.unfold()
    analyst.document.select(np.arange(2))
    analyst.space.ranking.setFocus()
    analyst.choose("merge")
    assert analyst.cells()[0][1:] == ["2000", "62"]
