"""A table of each shape that has a formula on its own columns. Each has an item with no ratings."""

from dataclasses import replace

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.interpret import with_roles
from bayesrank_gui.report.formula import formulas_for
from bayesrank_gui.tables.roles import Role
from tests.support import project_of

AVERAGES = 'Item,"The ""avg""",order\nA,5,3\nB,4,120\nC,,0\nD,3,41\nE,4,7\n'
VOTES = "Item,Up,Down\nA,10,0\nB,48,2\nC,0,0\nD,0,3\nE,7,\n"
REVIEWS = "Item,Rating\nA*,5\nAb,3\nA*,4\nC,\nAb,1\n<3,2\nA*,5\n"
CASES = {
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
}


def case(name):
    """The project, its formulas, and each item's score as the ranking has it."""
    text, roles, settings = CASES[name]
    project = with_roles(project_of(text), tuple(map(Role, roles.split())))
    project = replace(project, settings=project.settings.changed(**settings), questions=())
    analysis = analyse(project)
    results = analysis.results
    scores = {name: results.value("score", item) for item, name in enumerate(results.names)}
    assert len(results.rated) == len(scores) - 1
    return project, formulas_for(analysis, analysis.listing), scores


def typed(cell, percent=1):
    """As a database or a sheet holds it: a whole number wherever it can be one."""
    if cell.endswith("%"):
        return int(cell[:-1]) * percent
    return int(cell) if cell.lstrip("-").isdecimal() else cell or None
