import numpy as np
import pytest

from bayesrank_gui.project.reading.interpret import decide
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.sheet import Mark
from tests.support import project_of


def skipped(project):
    rows = np.flatnonzero(project.sheet.marks == Mark.TOTAL)
    return [next(filter(None, project.sheet.row(row))) for row in rows]


def test_every_subtotal_of_a_long_table_is_found():
    random, lines = np.random.default_rng(0), ["Shop,Up,Down"]
    for group in range(6000):
        votes = random.integers(1, 90, (3, 2))
        lines += [f"Shop {group}-{n},{up},{down}" for n, (up, down) in enumerate(votes)]
        lines.append(f"Area {group} total,{votes[:, 0].sum()},{votes[:, 1].sum()}")
    assert skipped(project_of("\n".join(lines))) == [f"Area {n} total" for n in range(6000)]


def test_totals_of_subtotals_are_found():
    rows = "A,5,1\nB,2,2\nOslo total,7,3\nC,1,1\nD,3,1\nBergen total,4,2\nNorway total,11,5\n"
    rows += "E,9,1\nF,1,6\nRome total,10,7\nG,2,2\nH,1,2\nBari total,3,4\n"
    rows += "Italy total,13,11\nTotal,24,16"
    assert len(skipped(project_of(f"Shop,Up,Down\n{rows}"))) == 7


def test_a_total_may_head_its_group():
    text = "Shop,Up,Down\nNorth total,7,3\nA,5,1\nB,2,2\nSouth total,13,5\nC,9,1\nD,4,4\n"
    assert skipped(project_of(text)) == ["North total", "South total"]


@pytest.mark.parametrize(("average", "totals"), [(4.0, ["All Saints"]), (4.9, [])])
def test_every_number_must_agree(average, totals):
    text = f"Shop,Rating,Reviews\nZara,4.1,30\nGap,3.9,20\nAll Saints,{average},50\nNext,4.4,77\n"
    assert skipped(project_of(text)) == totals


@pytest.mark.parametrize("name", ["Mean Girls", "Total Recall", "Average Joe", "All"])
@pytest.mark.parametrize("place", [2, 6])
def test_a_single_review_is_never_a_total_for_its_name(name, place):
    rows = ["Up,4", "Heat,3", "Up,5", "Heat,4", "Up,4", "Heat,4"]
    rows.insert(place, f"{name},4")
    assert skipped(project_of("\n".join(["Film,Stars", *rows]))) == []


@pytest.mark.parametrize("row", ["Average,4", "Total,24"])
def test_a_closing_line_under_reviews_is_skipped(row):
    text = f"Film,Stars\nUp,4\nHeat,3\nUp,5\nHeat,4\nUp,4\nHeat,4\n{row}"
    assert skipped(project_of(text)) == row.split(",")[:1]


def test_a_total_that_nearly_adds_up_is_asked_about():
    project = project_of("Shop,Up,Down\nA,50,10\nB,20,20\nC,30,5\nTotal,104,36\n")
    (question,) = project.questions
    answered = [decide(project, choice) for choice in question.choices]
    assert [len(read(each.sheet, each.layout).names) for each in answered] == [3, 4]
    assert not any(each.questions for each in answered)
