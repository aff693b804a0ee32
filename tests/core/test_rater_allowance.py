from dataclasses import replace

import numpy as np
import pytest

from bayesrank_gui.core.adjust.raters import Allowance, allow_for_raters, fit_raters
from bayesrank_gui.core.estimate.methods import METHODS
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.core.observations import ratings_of
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.core.trials.raters import hold_out_raters
from tests.core.judging import POINTS, drawn, in_panels, part, reviews, scored, with_more

CONTEST = scored(*drawn(40, 12, 3))


def fair(seen):
    fit = fit_raters(seen)
    assert fit.matters
    return ratings_of(allow_for_raters(seen, fit))


@pytest.mark.parametrize(
    ("finding", "seen"),
    [
        ("once", replace(CONTEST, rater=None)),
        ("once", replace(CONTEST, rater=np.full(120, -1))),
        ("once", replace(CONTEST, rater=np.arange(120))),
        ("once", replace(CONTEST, item=np.zeros(120, int), item_count=1)),
        ("unshared", replace(CONTEST, rater=np.zeros(120, int))),
        ("alike", scored(*drawn(40, 12, 3), harshness=0)),
        ("alike", replace(CONTEST, mean=np.ones(120))),
        ("alike", reviews(POINTS, [0, 0, 1, 1], [0, 1, 0, 1], [5, 6, 7, 8])),
    ],
)
def test_raters_not_shown_to_differ_change_nothing(finding, seen):
    fit = fit_raters(seen)
    assert fit.finding == finding
    assert allow_for_raters(seen, fit) is seen
    assert not Allowance(seen, fit).raters.offset.any()


@pytest.mark.parametrize("scale", [POINTS, YES_NO])
@pytest.mark.parametrize(("items", "raters"), [(30, 4), (6, 50), (420, 400)])
def test_a_complete_panel_keeps_averages_and_ranks_with_less_noise(items, raters, scale):
    seen = scored(*in_panels(1, items, raters), harshness=1.5, scale=scale)
    plain, allowed = ratings_of(seen), fair(seen)
    assert allowed.count.tolist() == plain.count.tolist()
    assert allowed.mean == pytest.approx(plain.mean, abs=1e-13)
    before, after = (rank_items(each, Settings()) for each in (plain, allowed))
    assert after.rank[after.kind].tolist() == before.rank[before.kind].tolist()
    assert after.disagreement.pooled < 0.9 * before.disagreement.pooled


def test_two_items_by_the_same_raters_are_as_sure_as_in_a_paired_test():
    seen = scored(*in_panels(1, 2, 300))
    allowed = fair(seen)
    of_difference = (allowed.squares / (allowed.count - 1) / allowed.count).sum()
    differences = np.subtract(*seen.mean.reshape(2, -1))
    assert of_difference == pytest.approx(differences.var(ddof=1) / 300, rel=0.02)


def test_an_entry_with_harsh_judges_overtakes_one_with_lenient_judges():
    item, rater = drawn(60, 6, 3)
    harshness = np.array([-1, -1, -1, 1, 1, 1])
    seen = reviews(POINTS, item, rater, 4 + item % 4 + harshness[rater])
    seen = with_more(seen, [60] * 3 + [61] * 3, range(6), [5] * 3 + [6] * 3)
    assert POINTS.from_axis(fair(seen).mean[60:]) == pytest.approx([6, 5], abs=0.03)
    found = Allowance(seen, fit_raters(seen)).raters
    assert found.count[60:].tolist() == [3, 3]
    assert found.offset[60:] * POINTS.width == pytest.approx([-1, 1], abs=0.01)


def test_separate_panels_count_for_less_than_linked_ones():
    apart, linked = (fair(scored(*design)) for design in (in_panels(4, 5, 6), drawn(20, 24, 6)))
    assert apart.count.max() < linked.count.min() <= linked.count.max() < 6


def test_doubt_that_a_whole_list_shares_is_left_out():
    seen = scored(*in_panels(4, 10, 3))
    one_panel = allow_for_raters(part(seen, seen.item < 10), fit_raters(seen))
    assert (one_panel.weight == 1).all()


def test_a_group_comes_out_as_a_filter_to_it_and_keeps_its_fair_averages():
    fit, group = fit_raters(CONTEST), np.arange(40) % 3
    grouped = ratings_of(allow_for_raters(CONTEST, fit, group))
    alone = ratings_of(allow_for_raters(part(CONTEST, group[CONTEST.item] == 1), fit))
    for field in ("count", "mean", "squares"):
        assert getattr(alone, field) == pytest.approx(getattr(grouped, field)[group == 1])
    assert alone.mean == pytest.approx(fair(CONTEST).mean[group == 1])


def test_the_fitted_table_is_allowed_for_as_any_part_of_it_would_be():
    # Item 40 has no known rater, rater 12 no item, and one rating is given twice.
    seen = with_more(CONTEST, [40, 41, 41, 41], [-1, 13, 3, 3], [9, 8, 7, 5])
    fit = fit_raters(seen)
    whole, any_part = Allowance(seen, fit, is_whole=True), Allowance(seen, fit)
    assert whole.raters.count.tolist() == [3] * 40 + [0, 2]
    assert whole.applied().weight == pytest.approx(any_part.applied().weight)
    assert whole.applied().mean == pytest.approx(any_part.applied().mean)


def test_an_item_of_unknown_and_single_raters_keeps_its_average():
    seen = with_more(CONTEST, [40] * 3, [-1, -1, 12], [9, 8, 7])
    assert POINTS.from_axis(fair(seen).mean[40]) == pytest.approx(8)
    assert Allowance(seen, fit_raters(seen)).raters.count[40] == 1


def test_the_ends_of_the_scale():
    seen = scored(*drawn(30, 600, 200), scale=YES_NO)
    harsh, lenient = np.split(np.argsort(fit_raters(seen).offset)[np.r_[:200, 400:600]], 2)
    answers = np.ones(600)
    answers[-1] = 0
    seen = with_more(seen, np.repeat([30, 31, 32], 200), [*lenient, *harsh, *harsh], answers)
    all_lenient, all_harsh, one_no = fair(seen).mean[30:]
    assert 199 / 200 < one_no < all_harsh == 1
    assert 0.985 < all_lenient < 1  # The rule of three: 3/200.


@pytest.mark.parametrize("seed", range(40))
def test_any_small_table_ranks_on_the_scale_by_every_method(seed):
    random = np.random.default_rng(seed)
    size, scale = random.integers(8, 120), YES_NO if seed % 2 else POINTS
    item, rater = (random.integers(random.integers(2, 15), size=size) for _ in range(2))
    seen = scored(item, rater, harshness=4, seed=seed, scale=scale)
    count = random.choice([0.0, 1, 1, 1, 1, 3, 10 ** (seed % 7)], size)
    seen = replace(seen, rater=rater - (seed % 3 == 0), count=count)
    ratings = ratings_of(allow_for_raters(seen, fit_raters(seen)))
    assert (ratings.count <= ratings_of(seen).count).all()
    assert ((ratings.count > 0) == (ratings_of(seen).count > 0)).all()
    for method in METHODS:
        ranking = rank_items(ratings, Settings(method_id=method.id).suited_to(scale))
        low, high = ranking.likely_range
        assert ((low >= 0) & (low < high) & (high <= 1)).all()


def test_hiding_raters_shows_that_the_allowance_helps_a_contest():
    trial = hold_out_raters(scored(*drawn(120, 20, 4), harshness=1.5), Settings())
    assert trial.helps
    assert not trial.harms
    assert (trial.items, trial.raters) == (120, 20)
    noise = 0.6**2 + 1 / 12  # With that of rounding to whole points.
    assert noise < trial.allowed < noise * 1.6


def test_hiding_raters_gives_no_credit_where_no_average_moves():
    trial = hold_out_raters(scored(*in_panels(1, 30, 6)), Settings(method_id="average"))
    assert trial.plain == pytest.approx(trial.allowed)
    assert not trial.helps
    assert not trial.harms


@pytest.mark.parametrize("design", [in_panels(1, 20, 2), in_panels(5, 8, 1), in_panels(1, 1, 9)])
def test_too_few_shared_items_or_raters_cannot_be_tested(design):
    assert hold_out_raters(scored(*design), Settings()) is None
