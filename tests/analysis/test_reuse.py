"""What is kept from the last analysis, or left for later, must come out as if worked out afresh."""

from dataclasses import replace

import numpy as np
import pytest

from bayesrank_gui.analysis.pipeline import analyse, ready, with_chances
from bayesrank_gui.project.narrowing.side_choices import within
from bayesrank_gui.project.scope import Condition
from bayesrank_gui.report.parts.columns import script_fields
from tests.benchmarks.reviews import CRITERIA, review_text
from tests.support import project_of

CATEGORY, SIZES = 3, {"size": 1500, "items": 30, "raters": 40, "groups": 3}
IN_GROUPS = within(project_of(review_text(",", **SIZES, rated=CRITERIA)), CATEGORY)


def changed(project, **settings):
    return replace(project, settings=project.settings.changed(**settings))


def criteria_of(analysis):
    found = [each.values for each in script_fields(analysis.listing) if each.key in CRITERIA]
    assert len(found) == len(CRITERIA)
    return np.array(found)


@pytest.mark.parametrize(
    ("change", "is_kept"),
    [
        ({"weights": {"Value": 5}}, True),
        ({"target": 4}, True),
        ({"raters": False}, False),
        ({"half_life": 100}, False),
        ({"method_id": "laplace", "raters": True}, False),
    ],
)
def test_the_criteria_of_groups_stay_if_they_still_hold_and_else_come_with_the_chances(
    change, is_kept
):
    before, project = ready(with_chances(analyse(IN_GROUPS))), changed(IN_GROUPS, **change)
    early, afresh = ready(analyse(project, before)), criteria_of(with_chances(analyse(project)))
    assert np.array_equal(afresh, criteria_of(before)) == is_kept
    assert np.array_equal(
        criteria_of(early), afresh if is_kept else afresh * np.nan, equal_nan=True
    )
    assert np.array_equal(criteria_of(with_chances(early)), afresh)


def test_the_criteria_follow_a_filter():
    one_list = within(IN_GROUPS, None)
    since = Condition(column=0, test=">=", values=("2025",))
    project = replace(one_list, scope=one_list.scope.changed(filters=[since]))
    kept = criteria_of(analyse(project, ready(analyse(one_list))))
    assert np.array_equal(kept, criteria_of(analyse(project)))


@pytest.mark.parametrize(
    "table", [within(project_of(review_text(",", **SIZES)), CATEGORY), IN_GROUPS]
)
def test_each_group_has_its_own_raters_and_ranks_without_them(table):
    project = changed(table, half_life=200)
    for group in analyse(project).listing.groups:
        alone = analyse(replace(project, scope=project.scope.changed(opened=group.name))).results
        ours, theirs = group.results.adjustments.judged, alone.adjustments.judged
        for name in ("raters", "offset", "average", "rank_otherwise"):
            assert getattr(ours, name) == pytest.approx(getattr(theirs, name))
        assert group.results.ratings.count == pytest.approx(alone.ratings.count)
