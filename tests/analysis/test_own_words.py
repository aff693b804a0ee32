import re

import pytest

from bayesrank_gui.analysis.asking.line import ranked_by
from bayesrank_gui.analysis.results.terms import terms_for
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.report.parts.accounting import notes_summary, what_was_read
from bayesrank_gui.report.parts.columns import all_columns, script_fields
from bayesrank_gui.report.parts.facts import method_facts
from bayesrank_gui.report.parts.reasons import rating_counts, why_this_rank
from bayesrank_gui.report.parts.trust import stability
from bayesrank_gui.report.parts.verdict import verdict_of
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import Role
from tests.support import HOSPITALS, SELLERS, analysis_of, project_of, verdict

GAMES = "Team,Wins,Losses\nReds,8,2\nBlues,30,20\n"


@pytest.mark.parametrize(
    ("total", "bad", "one", "measure"),
    [
        ("Operations", "Deaths", "1 operation", "operations without deaths"),
        ("No. of surgeries", "Number of Deaths", "1 surgery", "surgeries without deaths"),
        ("Units shipped", "defects_count", "1 unit", "units without defects"),
        ("Total tickets", "SLA breaches", "1 ticket", "tickets without SLA breaches"),
        ("Batches", "Failed", "1 batch", "batches not counted in “Failed”"),
        ("Patient days", "Falls", "1 patient day", "patient days without falls"),
        ("Orders", "Late orders", "1 order", "orders not counted in “Late orders”"),
        ("Reviews", "Complaints", "1 rating", "ratings without complaints"),
        ("Total", "Loss", "1 case", "cases not counted in “Loss”"),
        ("Fälle", "Todesfälle", "1 case", "cases not counted in “Todesfälle”"),
    ],
)
def test_counted_outcomes_are_named_by_their_headers(total, bad, one, measure):
    terms = terms_for(
        Layout(roles=(Role.ITEM, Role.COUNT, Role.NEGATIVE)), ["Name", total, bad], YES_NO
    )
    assert (terms.count(1), terms.definition) == (one, f"the share of {measure}")


def test_deaths_shown_as_their_complement_say_so():
    analysis = analysis_of(HOSPITALS)
    results = analysis.results
    assert what_was_read(analysis) == "Read 3 hospitals and 1,810 operations, as counts of deaths."
    assert (
        "the share of operations without deaths"
        in verdict_of(analysis_of(HOSPITALS).listing).details
    )
    assert why_this_rank(results, 0)[0].startswith("North has 98% without deaths from 400 oper")
    assert rating_counts(results, 0) == [("Without deaths", 392), ("Deaths", 8)]
    assert [column.label for column in all_columns(analysis.listing)][2:4] == [
        "Operations",
        "Without deaths",
    ]
    assert [field.key for field in script_fields(analysis.listing)][2:4] == [
        "ratings",
        "average",
    ]
    assert dict(method_facts(results))["Sorted by"].endswith("the lowest share of deaths.")


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        (HOSPITALS, "Lake is the clear pick (a higher share of deaths counts as better)"),
        (GAMES, "Blues is the pick (a higher share of “Losses” counts as better)"),
    ],
)
def test_the_most_bad_outcomes_first_is_not_called_lower(text, opening):
    analysis = analysis_of(text, lower_is_better=True)
    assert opening in verdict(analysis.results).headline
    assert "lower" not in what_was_read(analysis)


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
    said = dict(re.findall(r"\b([AB]) [a-z ]*under (?:all )?(\d)", stability(results)))
    assert said == {results.names[i]: str(n) for i, n in zip(results.ranked, firsts, strict=True)}


@pytest.mark.parametrize(
    ("names", "subject"), [("AB", "A and B"), ("ABCD", "The 4 shops that share first place")]
)
def test_equal_leaders_are_spoken_of_together(names, subject):
    results = analysis_of("Shop,Positive,Total\n" + "".join(f"{n},9,10\n" for n in names)).results
    assert stability(results).startswith(f"{subject} are each first or joint first under all ")


def test_the_notes_do_not_say_that_blank_ratings_were_used():
    analysis = analysis_of("Agent,Rating\nTom,4\nTom,\nTom,5\nLena,2\nLena,1\n")
    assert "not counted" in analysis.reading.notes[0].text()
    assert notes_summary(analysis) == "No cell needs correcting."
