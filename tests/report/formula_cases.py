"""A table of each shape that has a formula on its own columns. Each has an item with no ratings."""

import re
from dataclasses import replace
from math import nan

import pytest

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.report.formula import Formulas
from tests.support import read_with

AVERAGES = 'Item,"The ""avg""",order\nA,5,3\nB,4,120\nC,,0\nD,3,41\nE,4,7\n'
VOTES = "Item,Up,Down\nA,10,0\nB,48,2\nC,0,0\nD,0,3\nE,7,\n"
REVIEWS = "Item,Rating\nA*,5\nAb,3\nA*,4\nC,\nAb,1\n<3,2\nA*,5\n"
NO_NUMBERS = ("-", "n/a", "x", "many")
# Thinly rated items do worse, and one much-rated item is far from the rest.
TRENDING = [(4 + n % 2, 5) for n in range(40)] + [(1955 + n % 9, 2000) for n in range(40)]
TRENDING += [(0, 0), (40, 80)]
CASES = {
    "trend-and-apart": (
        "Item,Wins,Games\n" + "".join(f"T{n},{k},{of}\n" for n, (k, of) in enumerate(TRENDING)),
        "item positive count",
        {},
    ),
    "trend-and-apart-in-stars": (
        "Item,3 stars,2 stars,1 star\n"
        + "".join(f"T{n},{k},0,{of - k}\n" for n, (k, of) in enumerate(TRENDING)),
        "item level level level",
        {},
    ),
    "average": (AVERAGES, "item average count", {}),
    "laplace": (AVERAGES, "item average count", {"method_id": "laplace"}),
    "weighted": (AVERAGES, "item average count", {"method_id": "weighted"}),
    "plain": (AVERAGES, "item average count", {"method_id": "average"}),
    "votes": (VOTES, "item positive negative", {}),
    "wilson": (VOTES, "item positive negative", {"method_id": "wilson"}),
    "wilson-lowest": (
        VOTES,
        "item positive negative",
        {"method_id": "wilson", "lower_is_better": True},
    ),
    "minus-signs": ("Item,Up,Down\nA,9,-1\nB,40,-7\nC,0,0\n", "item positive negative", {}),
    "wins": ("Item,Games,Wins\nA,10,7\nB,0,0\nC,31,12\n", "item count positive", {}),
    "deaths": ("Item,Cases,Deaths\nA,400,8\nB,0,0\nC,1200,66\n", "item count negative", {}),
    "percent": ("Item,Share,Reviews\nA,100%,10\nB,96%,50\nC,,0\n", "item percent count", {}),
    "bare-percent": ("Item,Share,Reviews\nA,100,10\nB,96,50\nC,,0\n", "item percent count", {}),
    "levels": (
        "Item,3 stars,2 stars,1 star\nA,5,1,\nB,0,0,0\nC,9,30,4\n",
        "item level level level",
        {},
    ),
    "shares": (
        "Item,3 stars,2 stars,1 star,N\nA,60%,30%,11%,50\nB,20%,20%,60%,5\nC,,,,0\n",
        "item level level level count",
        {},
    ),
    "reviews": (REVIEWS, "item rating", {}),
    "counted-reviews": (
        "Item,Rating,Times\nA,5,7\nA,2,1\nB,4,3\nB,,9\nC,3,0\n",
        "item rating count",
        {},
    ),
    "judges": (
        "Item,Ann,Bo,Cy\nA,7,8,\nB,,,\nC,3,9,6\n",
        "item judge judge judge",
        {"raters": False},
    ),
    "below-zero": (
        "Item,Rating\nA,-2\nA,-1\nB,2\nB,-2\nC,\nD,-2\nE,-1\n",
        "item rating",
        {"method_id": "weighted"},
    ),
    "spellings": ("Item,Rating\nAb,5\nab ,3\nAB,4\nC,\nÉté,1\nEte,5\nÉté,2\n", "item rating", {}),
    "dashes": ("Item,Up,Down\nA,10,-\nB,48,2\nC,-,-\nD,-,3\n", "item positive negative", {}),
    "dashes-in-levels": (
        "Item,3 stars,2 stars,1 star\nA,5,1,-\nB,-,-,-\nC,9,30,4\n",
        "item level level level",
        {},
    ),
    "bad-averages": (
        "Item,Stars,N\nA,5,3\nB,,120\nC,,0\nD,45,41\nE,4,7\nF,3,9\nG,2,30\nH,4,many\n",
        "item average count",
        {},
    ),
    "blank-wins": ("Item,Games,Wins\nA,10,7\nB,0,0\nC,31,\nD,8,0\n", "item count positive", {}),
    "words-among-reviews": (REVIEWS + "Ab,n/a\nAb,99\nA*,-\n", "item rating", {}),
    "absent-judges": (
        "Item,Ann,Note,Bo,Cy\nA,7,5,8,x\nB,,1,-,\nC,3,2,9,6\n",
        "item judge ignored judge judge",
        {"raters": False},
    ),
    "300-judges": (
        "\n".join(
            ",".join([name, *(cell(judge) for judge in range(300))])
            for name, cell in (
                ("Item", "J{}".format),
                ("A", lambda judge: str(judge % 7 + 1)),
                ("B", lambda judge: ""),
                ("C", lambda judge: str(judge % 10 + 1) * (judge % 3 > 0)),
            )
        ),
        "item" + " judge" * 300,
        {"raters": False},
    ),
    "nps": ("Item,NPS\nA,10\nB,7\nA,9\nC,\nB,3\nD,8\nA,0\n", "item rating", {}),
    "nps-counts": (
        "Item,Promoters,Passives,Detractors\nA,5,1,2\nB,0,0,0\nC,9,30,4\n",
        "item level level level",
        {},
    ),
    "nps-scores": ("Item,NPS,N\nA,17,90\nB,-40,5\nC,,0\n", "item average count", {}),
    "amounts": (
        "Item,Sales\nA,120\nB,340\nA,-15\nC,\nB,290\nD,210\nA,80\nD,260\n",
        "item rating",
        {},
    ),
    "rates": (
        "Item,Accidents,Miles\nA,3,12000\nB,0,0\nC,31,40000\nD,0,900\nE,9,30000\n",
        "item events exposure",
        {},
    ),
    "expected-counts": (
        "Item,Deaths,Expected\nA,3,7\nB,0,0\nC,31,14\nD,0,2\nE,29,30\n",
        "item events expected",
        {},
    ),
    "blank-events": (
        "Item,Deaths,Expected\nA,3,7\nB,0,0\nC,31,14\nD,,2\nE,29,30\n",
        "item events expected",
        {},
    ),
    "expected-shares": (
        "Item,Cases,Deaths,Expected rate\nA,100,3,7%\nB,0,0,5%\nC,700,31,2%\nE,500,29,6%\n",
        "item count negative expected",
        {},
    ),
    "odd-headers": (
        'Item,"a`b]c",  "N, of.\nreviews"\nA,5,3\nB,4,120\nC,,0\n'.replace("  ", ""),
        "item average count",
        {},
    ),
}


def case(name):
    """The project, its formulas, and the score of each row's item as the ranking has it."""
    text, roles, settings = CASES[name]
    project = read_with(text, roles)
    analysis = analyse(replace(project, settings=project.settings.changed(**settings)))
    results, items = analysis.results, analysis.reading.item_of_row[1:]
    scores = [nan if item < 0 else results.value("score", item) for item in items]
    assert len(results.rated) == len(results.names) - 1
    return analysis.project, Formulas(analysis, analysis.listing), scores


def query(formula):
    """A row's number and its score. Rows that share a name give the first one's."""
    grouping = re.search("GROUP BY (.+?)\\.$", "\n".join(formula.notes), re.M)
    if grouping:
        return f"SELECT MIN(line), {formula.text} FROM t GROUP BY {grouping[1]}"
    return f"SELECT line, {formula.text} FROM t"


def check_scores(found, expected):
    """`found` has a row's number, from 0, and its score."""
    found = {int(line): nan if score is None else float(score) for line, score in found}
    assert found == pytest.approx({line: expected[line] for line in found}, abs=1e-9, nan_ok=True)
    assert {round(score, 8) for score in expected if score == score} <= {
        round(s, 8) for s in found.values()
    }


def typed(cell, percent=1):
    """As a database or a sheet holds it: a whole number wherever it can be one."""
    if cell.endswith("%"):
        return int(cell[:-1]) * percent
    return int(cell) if cell.lstrip("-").isdecimal() else cell or None
