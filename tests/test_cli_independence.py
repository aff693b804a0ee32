"""Ratings that are not independent, and what a filter borrows, through the command line."""

import re

import numpy as np
import pytest

from bayesrank_gui.analysis.pipeline import analyse, complete
from bayesrank_gui.project.reading.interpret import decide
from bayesrank_gui.project.saving.anonymous import for_export
from bayesrank_gui.report.parts.accounting import note_text
from bayesrank_gui.tables.questions import Choice
from tests.support import read_with

STARS = {"Alder": [5, 4] * 10, "Birch": [4] * 20, "Cedar": [3, 2] * 10, "Damson": [4, 3] * 10}
FAN = "Restaurant,Reviewer,Rating\n" + "".join(
    f"{name},{name} {n},{each}\n" for name, stars in STARS.items() for n, each in enumerate(stars)
)
FAN += "Cedar,Zed,5\n" * 200
SCORES = {"Heron": (2, 8, 9), "Ibis": (8, 7, 8), "Jay": (6, 5, 6), "Kite": (4, 5, 4)}
CORRECTED = "Time,Judge,Team,Score\n2026-11-07 15:30,Ann,Heron,9\n" + "".join(
    f"2026-11-07 14:{t}{j},{judge},{team},{score}\n"
    for t, (team, scores) in enumerate(SCORES.items())
    for j, (judge, score) in enumerate(zip(("Ann", "Ben", "Cy"), scores, strict=True))
)
DAYS = "Variant,Total,Successes\n" + "".join(
    f"A,1000,{a + step}\nB,1000,{b + step}\n"
    for a, b in [(900, 620), (560, 880), (850, 700), (790, 760)]
    for step in (-1, 1)
)


def ranked(rank, text, *options):
    rows = rank(text, *options).to_dict("records")
    return {row["item"]: row for row in rows}, rank.said


def test_one_fan_counts_as_one_reviewer(rank):
    rows, said = ranked(rank, FAN, "--raters", "off")
    cedar = rows["Cedar"]
    assert (cedar["rank"], cedar["ratings"]) == (4, 220)
    assert cedar["average"] == pytest.approx(1050 / 220)
    assert cedar["effective_ratings"] == pytest.approx(21)
    assert cedar["fair_average"] == pytest.approx(55 / 21)
    assert "several ratings of the same restaurant count as one" in said


@pytest.mark.parametrize("options", [("--repeats", "all"), ("--method", "weighted")])
def test_every_repeat_counts_on_request_and_under_a_published_formula(rank, options):
    assert ranked(rank, FAN, *options)[0]["Cedar"]["rank"] == 1


@pytest.mark.parametrize(("options", "average"), [((), 26 / 3), (("--repeats", "together"), 7.25)])
def test_a_judges_later_score_is_a_correction_wherever_its_row_is(rank, options, average):
    heron = ranked(rank, CORRECTED, "--scale", "1..10", "--raters", "off", *options)[0]["Heron"]
    assert (heron["ratings"], heron["average"]) == (4, 7)
    assert heron["fair_average"] == pytest.approx(average, abs=0.25 if options else 1e-6)


def test_separate_visits_that_really_differ_count_nearly_in_full(rank):
    stars = np.random.default_rng(0).integers(1, 6, 1200)
    text = "".join(f"Shop {n % 4},U{n % 120},{each}\n" for n, each in enumerate(stars))
    rows, _ = ranked(rank, f"Shop,Customer,Rating\n{text}")
    assert all(row["effective_ratings"] > 200 for row in rows.values())


@pytest.mark.parametrize("name", ["Anonymous", "A Google user", "Airbnb guest", "anónimo"])
def test_a_placeholder_is_no_rater(rank, name):
    text = FAN.replace("Zed", name)
    rows, said = ranked(rank, text)
    assert rows["Cedar"]["effective_ratings"] == 220
    assert f"“{name}” is not taken for one person" in said
    assert ranked(rank, text, "--placeholders", "raters")[0]["Cedar"]["rank"] == 4


def test_an_export_hides_a_real_name_that_reads_as_a_placeholder():
    project = read_with(FAN.replace("Zed", "Christopher Guest"), "item rater rating")
    shown, hidden = analyse(project), analyse(for_export(project))
    assert "Christopher" not in " ".join(hidden.project.sheet.columns[1].cells)
    said = [note_text(hidden, index) for index in range(len(hidden.reading.notes))]
    assert "A name such as “Anonymous” is not taken for one person." in said
    assert len(said) == len(shown.reading.notes)


def test_days_that_differ_make_no_clear_pick(rank):
    rows, said = ranked(rank, DAYS, "--pool")
    assert (rows["A"]["ratings"], rows["A"]["average"]) == (8000, 0.775)
    # Student's range, from the eight days alone.
    days = np.array([0.9, 0.56, 0.85, 0.79] * 2)
    width = rows["A"]["high"] - rows["A"]["low"]
    assert width == pytest.approx(2 * 2.36 * days.std(ddof=1) / 8**0.5, rel=0.25)
    assert "clear pick" not in said
    assert "rows differ more than luck explains" in said
    assert "clear pick" in ranked(rank, DAYS, "--pool", "--row-spread", "off")[1]


def test_one_good_rating_is_no_clear_loss(rank):
    rows, said = ranked(rank, "Seller,Positive,Total\nNew,1,1\nOld,970,1000\n", "--top", "1")
    assert rows["Old"]["p_best"] > 0.9
    assert "No seller is safely in" in said


SELLERS = "Seller,Category,Positive,Total\nS0,Pets,4,4\nS1,Pets,12,12\nS2,Pets,285,300\n" + "".join(
    f"S{n},Toys,{97 + n % 5 - 2},100\n" for n in range(3, 100)
)


def test_a_filter_borrows_from_the_whole_table(rank):
    rows, said = ranked(rank, SELLERS, "--where", "Category=Pets")
    assert rows["S0"]["estimate"] == pytest.approx(0.965, abs=0.015)
    assert "learned from these rows and your whole table" in said


@pytest.mark.parametrize(
    ("text", "only", "options"),
    [
        (SELLERS, "Seller=S0", ("--target", "0.9")),
        (SELLERS, "Seller=S0", ("--where", "Category=Pets")),
        (SELLERS, "Seller=S0", ("--column", "group=Category", "--method", "weighted")),
        (CORRECTED, "Team=Ibis", ("--scale", "1..10")),
        (DAYS, "Variant=B", ("--pool",)),
    ],
    ids=["target", "another filter", "groups", "judges", "days"],
)
def test_a_filter_on_the_names_only_hides_rows(rank, text, only, options):
    name = only.partition("=")[2]
    alone, among = (ranked(rank, text, *options, *more)[0] for more in (("--where", only), ()))
    assert list(alone) == [name]
    for key in alone[name].keys() & {"estimate", "low", "high", "p_target", "effective_ratings"}:
        assert alone[name][key] == among[name][key]


@pytest.mark.parametrize("level", ["0.8", "0.95", "0.99"])
def test_a_call_on_a_target_has_the_whole_range_on_its_side(rank, level):
    text = "".join(f"S{n},{120 + n},200\n" for n in range(70))
    rows, _ = ranked(rank, f"Seller,Positive,Total\n{text}", "--target", "0.78", "--level", level)
    by_call = {
        call: [r for r in rows.values() if r["standing"] == call] for call in ("meets", "misses")
    }
    assert min(row["low"] for row in by_call["meets"]) >= 0.78
    assert max(row["high"] for row in by_call["misses"]) <= 0.78


def test_a_subject_that_every_school_finds_harder_is_no_noise(rank):
    rates = {"Maths": -0.9, "Art": 1.2, "History": 0.3, "French": 0}
    text = "School,Subject,Total,Successes\n" + "".join(
        f"{school},{subject},2000,{round(2000 / (1 + np.exp(-level - ease)))}\n"
        for school, level in zip("ABCD", (1.3, 1, 0.9, 0.6), strict=True)
        for subject, ease in rates.items()
    )
    said = ranked(
        rank, text, "--pool", "--column", "item=School", "--column", "positive=Successes"
    )[1]
    assert "A is the clear pick" in said
    assert "differ more than luck" not in said


@pytest.mark.parametrize("options", [(), ("--where", "Judge!=Cy"), ("--column", "group=Hall")])
def test_a_correction_of_one_criterion_keeps_the_judges_other_scores(rank, options):
    rows = [
        f"{judge},{team},Hall {t % 2},{score},{10 - t - j}\n"
        for t, (team, scores) in enumerate(SCORES.items())
        for j, (judge, score) in enumerate(zip(("Ann", "Ben", "Cy"), scores, strict=True))
    ]
    text = f"Judge,Team,Hall,Design,Impact\n{''.join(rows)}"
    options = "--scale", "1..10", "--raters", "off", "--column", "item=Team", *options
    retyped = ranked(rank, text.replace("Hall 0,2,10", "Hall 0,9,10"), *options)[0]["Heron"]
    corrected = ranked(rank, f"{text}Ann,Heron,Hall 0,9,\n", *options)[0]["Heron"]
    assert corrected["fair_average"] == pytest.approx(retyped["average"])


@pytest.mark.parametrize(("fall", "movement"), [(0, ""), (0.35, "down")])
def test_a_change_must_stand_out_from_how_the_days_differ(rank, fall, movement):
    rates = np.random.default_rng(0).normal(0.75, 0.08, (28, 4))
    rates[14:, 0] -= fall
    text = "Date,Variant,Total,Successes\n" + "".join(
        f"2026-02-{day + 1:02},{name},1000,{rate * 1000:.0f}\n"
        for day, row in enumerate(rates)
        for name, rate in zip("ABCD", row, strict=True)
    )
    rows, _ = ranked(rank, text, "--pool", "--change-at", "2026-02-15")
    assert [rows[name]["movement"] for name in "ABCD"] == [movement, "", "", ""]
    found = complete(
        analyse(decide(read_with(text, "date item count positive"), Choice(pooled=True)))
    )
    assert bool(found.findings.change) == bool(movement)


def shared_days(lead, first_day_of_b=0):
    """Rates that rise over a fortnight, for both variants alike."""
    random, rates = np.random.default_rng(0), np.linspace(0.03, 0.08, 14)
    return "Date,Variant,Total,Successes\n" + "".join(
        f"2026-03-{day + 1:02},{name},5000,{random.binomial(5000, rate * gain)}\n"
        for day, rate in enumerate(rates)
        for name, gain in (("A", 1), ("B", lead))
        if name == "A" or day >= first_day_of_b
    )


def test_days_that_are_good_for_all_widen_the_ranges_and_leave_the_order_clear(rank):
    rows, said = ranked(rank, shared_days(1.2), "--pool")
    assert "B is the clear pick" in said
    error = np.linspace(0.03, 0.08, 14).std(ddof=1) / 14**0.5
    assert rows["A"]["high"] - rows["A"]["low"] == pytest.approx(2 * 2.16 * error, rel=0.2)


def test_a_variant_that_only_ran_on_better_days_is_no_clear_pick(rank):
    assert "clear pick" not in ranked(rank, shared_days(1, first_day_of_b=2), "--pool")[1]


def test_a_sheet_sent_again_with_one_score_changed_does_not_count_its_judges_twice(rank):
    rows = [
        f"{judge},{team},{score}\n"
        for team, scores in SCORES.items()
        for judge, score in zip(("Ann", "Ben", "Cy"), scores, strict=True)
    ]
    text = "".join(["Judge,Team,Score\n", *rows, "Ann,Heron,9\n", *rows[1:]])
    found, _ = ranked(rank, text, "--scale", "1..10", "--raters", "off")
    assert found["Ibis"]["effective_ratings"] < 3.5


def test_one_thinly_rated_flop_makes_no_trend_and_is_not_taken_for_perfect(rank):
    text = "Seller,Rating,Reviews\nA,4.8,900\nB,4.8,1200\nC,4.7,350\nD,4.8,500\nE,1.0,2\nF,5.0,3\n"
    assert "with few ratings" not in ranked(rank, text)[1]
    text = "Seller,Rating,Reviews\nA,5.0,1200\nB,5.0,300\nC,5.0,30\nD,1.0,1\n"
    assert ranked(rank, text)[0]["D"]["estimate"] < 4.7


def test_a_rate_beyond_the_outer_limit_is_named_though_its_range_is_wide(rank):
    rank("Hospital,Operations,Deaths\nA,500,10\nB,600,13\nC,450,8\nD,550,11\nE,40,6\nF,10,0\n")
    assert re.search("E (is|may be) out of line", rank.said)
