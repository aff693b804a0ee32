"""How far a weight must move to change the winner, against trying every whole percentage."""

import numpy as np
import pytest

from bayesrank_gui.analysis.adjustments.criteria import tipping_text
from bayesrank_gui.project.editing.weighing import shown_weights, with_top, with_weight
from tests.contests import CRITERIA, contest, long_form, text
from tests.support import analysis_of, project_of


def moved(weights, criterion, percent):
    others = np.delete(weights, criterion)
    return np.insert(others / others.sum() * (100 - percent), criterion, percent)


@pytest.mark.parametrize("seed", range(8))
def test_no_smaller_move_of_one_weight_changes_the_winner(seed):
    frame, weights = contest(seed, entries=12), np.random.default_rng(seed).uniform(1, 4, 4)
    means, now = frame.groupby("Entry")[CRITERIA].mean(), 100 * weights / weights.sum()
    leader = (means @ weights).idxmax()
    upsets = [
        (abs(percent - now[criterion]), criterion, percent)
        for criterion in range(4)
        for percent in range(101)
        if (totals := means @ moved(weights, criterion, percent)).max() > totals[leader] + 1e-9
    ]
    named = dict(zip(CRITERIA, weights, strict=True))
    analysis = analysis_of(text(frame), method_id="average", weights=named)
    said = tipping_text(analysis.results, analysis.findings)
    if not upsets:
        assert said == f"{leader} stays first however far any one weight is moved."
        return
    _, criterion, percent = min(upsets)
    way = "rose" if percent > now[criterion] else "fell"
    move = f"{way} from {now[criterion]:.0f}% to {percent}%."
    assert f"“{CRITERIA[criterion]}” {move}" in said
    assert f" would pass {leader} if " in said


def test_the_winner_changes_at_that_weight_with_raters_allowed_for():
    table = text(contest(3))
    analysis = analysis_of(table)
    tipping = analysis.findings.tipping

    def winner(percent):
        weights = dict(zip(CRITERIA, moved(np.ones(4), tipping.criterion, percent), strict=True))
        return analysis_of(table, weights=weights).results.ranked[0]

    assert winner(tipping.percent) == tipping.winner != analysis.results.ranked[0]
    assert winner(tipping.percent + np.sign(25 - tipping.percent)) == analysis.results.ranked[0]


def test_the_last_weight_that_counts_cannot_go_to_zero():
    project = project_of(text(contest()))
    assert shown_weights(project, CRITERIA) == dict.fromkeys(CRITERIA, 25)
    assert with_weight(project, CRITERIA, "Look", 50).weights["Taste"] == 25
    alone = project_of(text(contest()), weights=dict.fromkeys(CRITERIA[1:], 0))
    assert with_weight(alone, CRITERIA, "Taste", 0) == alone.settings


def test_a_named_criterions_scale_can_be_corrected_within_that_of_its_column():
    frame = contest()
    project = project_of(text(long_form(frame.assign(Look=frame.Look.clip(upper=5)))))
    assert project.layout.criterion_scales == {"Look": (1, 5)}
    assert with_top(project, "Look", 10).layout.criterion_scales == {"Look": (1, 10)}
    assert with_top(project, "Look", 20) is project
