import re

import pytest

from bayesrank_gui.analysis.method_words import prior_text
from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.analysis.trials.methods import run_method_test
from bayesrank_gui.analysis.words import a_chance, capitalised, ordinal
from bayesrank_gui.project.saving.examples import examples
from bayesrank_gui.report.parts.accounting import what_was_read
from bayesrank_gui.report.parts.facts import method_facts
from bayesrank_gui.report.parts.obstacles import obstacle
from bayesrank_gui.report.parts.reasons import one_against_another, rating_counts, why_this_rank
from bayesrank_gui.report.parts.trust import stability
from bayesrank_gui.tables.problems import quoted
from tests.benchmarks.common import table_text
from tests.support import RATING_METHODS, SELLERS, analysis_of, verdict


def listing_of(*rows, **settings):
    lines = (f"{name},{yes},{total}" for name, yes, total in rows)
    return analysis_of("\n".join(["Shop,Positive,Total", *lines]), **settings).listing


def results_of(*rows, **settings):
    return listing_of(*rows, **settings).first


def test_the_three_sellers_verdict_explains_the_outsider():
    analysis = analysis_of(SELLERS)
    outcome = verdict(analysis.results)
    assert what_was_read(analysis) == "Read 3 sellers and 260 ratings, as a percentage and a count."
    assert (
        outcome.headline
        == "Bravo is the best bet, but the 3 sellers differ by no more than chance."
    )
    assert outcome.sentences == [
        "Alpha has the highest average, 100%, but from only 10 ratings, and so ranks 3rd.",
        "With so little to go on, Alpha still has a 41% chance of being the best.",
    ]


@pytest.mark.parametrize(
    ("rows", "settings", "headline"),
    [
        ([("A", 9, 10)], {}, "A is the only ranked shop, so there is no contest."),
        (
            [("A", 9, 10), ("B", 9, 10)],
            {},
            "A and B share first place, and the ratings so far cannot part them.",
        ),
        (
            [(name, 9, 10) for name in "ABCDE"],
            {},
            "5 shops share first place, and the ratings so far cannot part them.",
        ),
        (
            [("A", 900, 1000), ("B", 100, 1000)],
            {},
            "A is the clear pick, with more than a 99% chance of being the best.",
        ),
        (
            [("A", 900, 1000), ("B", 100, 1000)],
            {"lower_is_better": True},
            "B is the clear pick, with more than a 99% chance of being the best.",
        ),
    ],
)
def test_the_headline_suits_the_contest(rows, settings, headline):
    assert verdict(results_of(*rows, **settings)).headline == headline


def test_a_leader_that_is_not_the_likeliest_best_is_said_not_to_be():
    outcome = verdict(results_of(("Steady", 8000, 10_000), ("New", 5, 5), method_id="wilson"))
    # New is Beta(6, 1), which falls below 0.8 with chance 0.8⁶ = 26%.
    assert outcome.headline == (
        "Steady ranks first on the evidence so far, but New is probably better."
    )
    assert "New still has a 74% chance of being the best." in outcome.details


def test_no_chance_is_ever_called_certain():
    assert [a_chance(p) for p in (0, 0.004, 0.11, 0.8, 0.996, 1)] == [
        "less than a 1% chance",
        "less than a 1% chance",
        "an 11% chance",
        "an 80% chance",
        "more than a 99% chance",
        "more than a 99% chance",
    ]
    assert list(map(ordinal, (1, 2, 3, 11, 22, 113))) == [
        "1st",
        "2nd",
        "3rd",
        "11th",
        "22nd",
        "113th",
    ]


def test_why_this_rank_can_be_checked_by_hand():
    results = analysis_of(SELLERS).results
    assert why_this_rank(results, 0)[:1] == [
        "Alpha has 100%, but from only 10 ratings. "
        "Counting one more good and one more bad rating gives 11 of 12, or 91.7%.",
    ]
    assert rating_counts(results, 1) == [("Yes", 48), ("No", 2)]


def test_answers_keep_their_own_words_and_long_names_keep_what_tells_them_apart():
    names = [f"{'Professional Stainless Steel Kettle ' * 2}{size}" for size in ("1 L", "2 L")]
    results = analysis_of(
        f"Item,Disagree,Neutral,Agree\n{names[0]},1,2,3\n{names[1]},4,5,6\n"
    ).results
    assert rating_counts(results, 0) == [("Agree", 3), ("Neutral", 2), ("Disagree", 1)]
    assert "Steel Kettle Professional…1 L is" in verdict(results).headline


def test_an_item_that_splits_its_raters_is_marked():
    results = analysis_of(
        "Shop,1,2,3,4,5\nSplit,50,0,0,0,50\nCalm,0,0,100,0,0\nLoved,1,0,0,0,99\n"
    ).results
    assert results.is_split.tolist() == [True, False, False]
    assert "opposed camps" in why_this_rank(results, 0)[-1]


def test_two_items_are_compared_whichever_comes_first():
    results = analysis_of(SELLERS).results
    chance, gap, settling = one_against_another(results, 2, 1)
    assert chance == "About a 7 in 10 chance that Bravo is better than Charlie."
    assert gap.startswith("Bravo leads by 1.7 percentage points")
    assert re.fullmatch(r"About \d\d0 more ratings each, .* for Bravo\.", settling)
    assert one_against_another(results, 1, 0)[2].startswith("But Alpha has the better average")
    assert (
        "too close for more ratings"
        in one_against_another(results_of(("A", 9, 10), ("B", 90, 100)), 0, 1)[2]
    )


def test_stability_counts_the_settings_under_which_the_leader_leads():
    # By their formulas: Bravo wins under bayes, laplace and normal (0.9411 to Alpha's 0.9410).
    assert (
        stability(analysis_of(SELLERS).results)
        == "Bravo comes first in 3 of the 8 ways of ranking, and 2nd at worst."
    )
    assert "first in all 8" in stability(results_of(("A", 900, 1000), ("B", 100, 1000)))


def test_the_prior_is_stated_with_where_it_came_from():
    assert "From 4 sellers up" in prior_text(analysis_of(SELLERS).results)
    learned = prior_text(analyse(examples()[1].load()).results)
    assert re.fullmatch(
        r"4\.\d+ stars, worth about [\d.]+ ratings, learned from your 14 restaurants\.", learned
    )


@pytest.mark.parametrize("method", [name for name in RATING_METHODS if name != "normal"])
def test_the_stated_formula_gives_the_score(method):
    results = analysis_of(SELLERS, method_id=method).results
    formula = list(method_facts(results))[2][1].partition(", where")[0]
    value = eval(formula.replace("^", "**"), {"n": 50, "R": 0.96, "SQRT": lambda x: x**0.5})
    assert value == pytest.approx(results.value("score", 1), abs=1e-5)


@pytest.mark.parametrize("items", [3, 6, 12, 400, 3000])
@pytest.mark.parametrize("shape", ["yes_no", "stars"])
@pytest.mark.parametrize("lower_is_better", [False, True])
def test_the_stated_formula_gives_every_score_of_the_default(shape, items, lower_is_better):
    results = analysis_of(table_text(shape, items), lower_is_better=lower_is_better).results
    formula = dict(method_facts(results))[capitalised(results.terms.adjusted)].partition(", where")[
        0
    ]
    count, average, score = (
        results.values(key, results.ranked) for key in ("ratings", "average", "score")
    )
    assert eval(formula, {"n": count, "R": average}) == pytest.approx(score, abs=1e-12)


def test_the_method_test_admits_when_it_cannot_tell():
    assert "no reason to switch" in run_method_test(analysis_of(SELLERS).listing).conclusion
    assert "at least 3 shops" in run_method_test(listing_of(("A", 9, 10), ("B", 1, 1))).conclusion


def test_a_leader_lifted_by_the_prior_does_not_make_the_best_average_uncertain():
    rows = [("New", 0, 5), ("Blue", 30, 1000), ("Green", 41, 1200)]
    outcome = verdict(results_of(*rows, options_by_method={"bayes": {"prior": "neutral"}}))
    assert outcome.sentences[0] == (
        "Green has the highest average, 3.4%, but ranks 2nd: New has 0% from 5 ratings, and gets "
        "the benefit of the doubt."
    )


def test_a_method_called_clearly_worse_above_a_closer_call_is_explained():
    surprising = 0
    for items in (12, 16):
        test = run_method_test(analysis_of(table_text("stars", items)).listing)
        standings = "".join("w" if score.is_clearly_worse else "c" for score in test.scores)
        surprising += "wc" in standings
        assert ("but that may be luck" in test.conclusion) == ("wc" in standings)
        assert (test.scores[0].standing == "Best") == (standings.count("c") == 1)
    assert surprising


@pytest.mark.parametrize("control", "\u202a\u202b\u202d\u202e\u2066\u2067\u2068")
def test_a_name_cannot_reverse_the_sentence_around_it(control):
    results = analysis_of(SELLERS.replace("Bravo", f"Bra{control}vo")).results
    plain = analysis_of(SELLERS).results
    assert verdict(results) == verdict(plain)
    assert one_against_another(results, 1, 2) == one_against_another(plain, 1, 2)
    assert quoted(f"Bra{control}vo") == "“Bravo”"


def test_a_quoted_name_in_hebrew_keeps_to_itself():
    assert quoted("שלום") == "“\u200eשלום\u200e”"


def test_averages_with_no_counts_are_explained():
    cause, cure = obstacle(
        analysis_of(
            "Date,Country,Average rating\n2021-06-01,AR,4.20\n"
            "2021-06-01,AT,3.91\n2021-06-02,AR,4.19\n"
        )
    )
    assert cause.startswith("“Average rating” holds averages, but no column clearly says how")
    assert "Add a column" in cure


def test_a_method_cannot_miss_by_more_than_the_whole_scale():
    settings = analysis_of(SELLERS).project.settings.with_options(
        {"prior_mean": 0.5, "prior_weight": 21}
    )
    scores = run_method_test(analysis_of(SELLERS, **dict(settings)).listing).scores
    assert scores
    assert all(0 < score.low <= score.error <= score.high <= 1 for score in scores)
