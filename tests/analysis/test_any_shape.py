"""The same data gets the same answer to each question, however its table is laid out."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from bayesrank_gui.analysis.mirroring import translated
from bayesrank_gui.analysis.pipeline import analyse, complete
from bayesrank_gui.answers import asked
from bayesrank_gui.project.narrowing.side_choices import within
from bayesrank_gui.report.parts.columns import shown_columns
from bayesrank_gui.report.parts.verdict import verdict_of
from tests.deciding import tickets
from tests.support import analysis_of, by_first_choices, project_of

RISKS = {"Ash": 0.03, "Birch": 0.035, "Cedar": 0.04, "Damson": 0.045, "Elm": 0.04, "Fir": 0.13}
QUESTIONS = {
    "suggested": {},
    "pick": {"ask": "pick"},
    "cut": {"top": 2},
    "target": {"target": 0.06},
    "change": {"change_at": "2026-07-01"},
}
WORDED = ("verdict", "cut", "standing", "movement")


def patients():
    random, rows = np.random.default_rng(5), []
    for day in ("2026-03-01", "2026-09-01"):
        for name, risk in RISKS.items():
            risk *= 4 if (name, day) == ("Ash", "2026-09-01") else 1
            rows += [(name, day, died) for died in random.random(500) < risk]
    return pd.DataFrame(rows, columns=["Hospital", "Date", "Died"])


def shapes(by):
    cases = patients()[[*by, "Died"]]
    sums = cases.groupby(by).Died.agg(Operations="size", Deaths="sum").reset_index()
    rest = sums[by]
    return {
        "yes and no": cases.assign(Died=np.where(cases.Died, "Yes", "No")),
        "ones and zeros": cases.assign(Died=cases.Died.astype(int)),
        "words": cases[by].assign(Outcome=np.where(cases.Died, "Died", "Survived")),
        "counts": sums,
        "both counts": rest.assign(Survived=sums.Operations - sums.Deaths, Died=sums.Deaths),
        "rate": rest.assign(
            **{"Death rate": (sums.Deaths / sums.Operations).map("{:.2%}".format)},
            Operations=sums.Operations,
        ),
    }


def answer(frame, question):
    project = by_first_choices(project_of(frame.to_csv(index=False)))
    shown = translated(project.settings, project).changed(**QUESTIONS[question], row_spread=False)
    listing = complete(analyse(replace(project, settings=translated(shown, project)))).listing
    results, columns = listing.first, shown_columns(listing)
    return {
        "question": results.question,
        "plot": asked(results).plot(results),
        "named": [name for name in RISKS if name in verdict_of(listing).headline],
        "order": results.names[results.ranked].tolist(),
        "rates": results.values("estimate", results.ranked).round(4).tolist(),
        "calls": [list(map(c.writer(), results.ranked)) for c in columns if c.key in WORDED],
    }


@pytest.mark.parametrize("question", QUESTIONS)
def test_deaths_get_one_answer(question):
    tables = shapes(["Hospital", "Date"] if question == "change" else ["Hospital"])
    found = {shape: answer(frame, question) for shape, frame in tables.items()}
    assert found == dict.fromkeys(tables, found["counts"])
    assert found["counts"]["question"] == question.replace("suggested", "outliers")
    assert max(found["counts"]["rates"]) < 0.15
    expected = {"suggested": ["Fir"], "target": ["Fir"], "change": ["Ash"]}
    assert set(expected.get(question, [])) <= set(found["counts"]["named"])


@pytest.mark.parametrize("question", [{}, {"ask": "outliers"}, {"top": 2}, {"target": 3.5}])
def test_stars_get_one_answer_from_reviews_and_from_their_counts(question):
    reviews = tickets()[["Agent", "Rating"]]
    counts = pd.crosstab(reviews.Agent, reviews.Rating).add_suffix(" stars").reset_index()
    one, other = (
        verdict_of(analysis_of(each.to_csv(index=False), **question).listing)
        for each in (reviews, counts)
    )
    assert one == other


def test_groups_get_the_question_of_the_whole_list():
    cases = patients().assign(Category=lambda rows: np.where(rows.Hospital < "D", "North", "South"))
    cases = cases[cases.Date < "2026-07"][["Hospital", "Category", "Died"]]
    project = project_of(cases.assign(Died=cases.Died.astype(int)).to_csv(index=False))
    outcome = verdict_of(complete(analyse(within(project, 1))).listing)
    assert outcome.headline == "1 hospital is out of line in its group."
    assert outcome.sentences[0] == "Clearly worse: Fir in South."
