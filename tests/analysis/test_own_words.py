import re

import pytest
from scipy import stats

from bayesrank_gui.analysis.asking.line import ranked_by
from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.report.parts.accounting import notes_summary
from bayesrank_gui.report.parts.columns import all_columns, script_fields
from bayesrank_gui.report.parts.facts import method_facts
from bayesrank_gui.report.parts.reasons import rating_counts, why_this_rank
from bayesrank_gui.report.parts.trust import stability
from tests.support import HOSPITALS, SELLERS, analysis_of, project_of, read_with, verdict

GAMES = "Team,Wins,Losses\nReds,8,2\nBlues,30,20\n"


@pytest.mark.parametrize(
    ("total", "bad", "one", "measure"),
    [
        ("Operations", "Deaths", "1 operation", "operations with deaths"),
        ("No. of surgeries", "Number of Deaths", "1 surgery", "surgeries with deaths"),
        ("Units shipped", "defects_count", "1 unit", "units with defects"),
        ("Total tickets", "SLA breaches", "1 ticket", "tickets with SLA breaches"),
        ("Batches", "Failed", "1 batch", "batches with failures"),
        ("Patient days", "Falls", "1 patient day", "patient days with falls"),
        ("Orders", "Late orders", "1 order", "orders counted as “Late orders”"),
        ("Reviews", "Complaints", "1 rating", "ratings with complaints"),
        ("Total", "Loss", "1 case", "cases counted as “Loss”"),
        ("Fälle", "Todesfälle", "1 case", "cases counted as “Todesfälle”"),
    ],
)
def test_counted_outcomes_are_named_by_their_headers(total, bad, one, measure):
    project = read_with(f"Name,{total},{bad}\nA,50,2\nB,60,9\n", "item count negative")
    terms = analyse(project).results.terms
    assert (terms.count(1), terms.definition) == (one, f"the share of {measure}")


def test_deaths_are_shown_as_themselves():
    analysis = analysis_of(HOSPITALS)
    results = analysis.results
    assert why_this_rank(results, 0)[0].startswith("North has 2% deaths from 400 operations")
    assert rating_counts(results, 0) == [("Deaths", 8), ("The rest", 392)]
    shown = {column.label: column.writer()(0) for column in all_columns(analysis.listing)[2:5]}
    assert shown == {"Operations": "400", "Deaths": "8", "Rate": "2.0%"}
    assert dict(method_facts(results))["Sorted by"] == "Adjusted rate, lowest first."


def test_programs_still_get_the_share_without_deaths():
    fields = {field.key: field.values for field in script_fields(analysis_of(HOSPITALS).listing)}
    assert fields["average"][0] == pytest.approx(392 / 400)
    assert fields["estimate"][0] == pytest.approx(393 / 402)
    assert [fields["low"][0], fields["high"][0]] == pytest.approx(stats.beta.interval(0.95, 393, 9))


def test_the_most_bad_outcomes_first_is_said_to_be_so():
    outcome = verdict(analysis_of(HOSPITALS, lower_is_better=True).results)
    assert outcome.headline.startswith("Lake is the clear pick")
    assert outcome.sentences[0] == "A higher share of deaths counts as better here."


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (HOSPITALS, "“Hospital” by “Deaths” as bad outcomes out of “Operations”, lowest"),
        (GAMES, "“Team” by “Wins” as good outcomes against “Losses”, highest"),
        (SELLERS, "“Seller” by “% positive” as a percentage of “Reviews”, highest"),
        (
            "Shop,Rating\nA,4\nA,5\nB,2\nB,1\n",
            "“Shop” by “Rating” as one rating in each row, highest",
        ),
        (
            "Shop,1,2,3,4,5\nA,5,0,1,7,50\nB,0,3,9,2,0\n",
            "“Shop” by “1”, “2” and 3 more columns as counts of each answer, highest",
        ),
    ],
)
def test_a_report_can_name_the_columns_of_a_ranking(text, sentence):
    assert ranked_by(project_of(text), None, 3) == f"Ranks {sentence} first."


@pytest.mark.parametrize("rows", [("A,1,1", "B,5,7"), ("B,5,7", "A,1,1")])
def test_a_tie_gives_the_record_of_each_leader(rows):
    # Both have (k + 1) / (n + 2) = 2/3, but A has the better average and B the better lower bound.
    results = analysis_of("\n".join(["Shop,Positive,Total", *rows]), method_id="laplace").results
    firsts = (results.ranks_by_method(results.ranked) == 1).sum(axis=1)
    said = dict(re.findall(r"\b([AB]) [a-z ]*in (?:all )?(\d)", stability(results)))
    assert said == {results.names[i]: str(n) for i, n in zip(results.ranked, firsts, strict=True)}


@pytest.mark.parametrize(
    ("names", "subject"), [("AB", "A and B"), ("ABCD", "The 4 shops that share first place")]
)
def test_equal_leaders_are_spoken_of_together(names, subject):
    results = analysis_of("Shop,Positive,Total\n" + "".join(f"{n},9,10\n" for n in names)).results
    assert stability(results).startswith(f"{subject} each come first or joint first in all ")


def test_the_notes_do_not_say_that_blank_ratings_were_used():
    analysis = analysis_of("Agent,Rating\nTom,4\nTom,\nTom,5\nLena,2\nLena,1\n")
    assert "not counted" in analysis.reading.notes[0].text()
    assert notes_summary(analysis) == "No cell needs correcting."
