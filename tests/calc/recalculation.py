"""LibreOffice Calc works out the formulas. `make calc` installs it and runs these."""

import subprocess
from math import nan

import numpy as np
import openpyxl
import pytest
from openpyxl.formula.translate import Translator

from bayesrank_gui.cli.main import run
from tests.report.formula_cases import CASES, TRENDING, case, typed
from tests.support import DATA, cells_of

EXAMPLES = DATA.parents[1] / "resources" / "examples"


def recalculated(book, folder):
    """openpyxl saves a formula without its value, so Calc has to find every one."""
    book.save(folder / "given.xlsx")
    profile = f"-env:UserInstallation={(folder.parent / 'calc-profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "xlsx",
        "--outdir",
        folder / "done",
    ]
    subprocess.run([*command, folder / "given.xlsx"], check=True, capture_output=True, timeout=300)
    return openpyxl.load_workbook(folder / "done" / "given.xlsx", data_only=True)


def exported(folder, example, *options):
    assert run(["rank", str(EXAMPLES / example), *options, "-o", str(folder / "out.xlsx")]) == 0
    return (openpyxl.load_workbook(folder / "out.xlsx", data_only=only) for only in (False, True))


def column(book, label):
    header, *rows = book["Ranking"].values
    return [row[header.index(label)] for row in rows]


@pytest.mark.parametrize("stores_text", [False, True])
def test_the_sheet_formula_gives_the_rankings_own_scores(stores_text, tmp_path):
    """Each table starts in C2, with its formula in column A. ZZ has the one meant for A1."""
    book, expected = openpyxl.Workbook(), {}
    for name in CASES:
        project, formulas, expected[name] = case(name)
        sheet, right, misplaced = (
            book.create_sheet(name),
            formulas.for_sheet(corner=(1, 2)),
            formulas.for_sheet(),
        )
        assert formulas.needs_corner, name
        for number, row in enumerate(cells_of(project.sheet), 2):
            for place, cell in enumerate(row, 3):
                sheet.cell(number, place, (cell or None) if stores_text else typed(cell, 0.01))
            if number > 2:
                sheet[f"A{number}"] = Translator(right.text, "A3").translate_formula(f"A{number}")
        sheet["ZZ2"] = misplaced.text
    done = recalculated(book, tmp_path)
    for name, scores in expected.items():
        found = [nan if cell.value in ("", None) else cell.value for cell in done[name]["A"][2:]]
        assert found == pytest.approx(scores, abs=1e-9, nan_ok=True), name
        assert done[name]["ZZ2"].value == "#N/A", name


@pytest.mark.parametrize(
    ("example", "options"),
    [
        ("restaurants.csv", []),
        ("hospitals.csv", ["--method", "wilson"]),
        ("products.csv", ["--column", "group=Category"]),
        ("contest.csv", []),
    ],
)
def test_calc_finds_the_stored_values_of_a_workbook(example, options, tmp_path):
    alive, stored = exported(tmp_path, example, *options)
    done = recalculated(alive, tmp_path)
    for label in ("Adjusted rate", "Wilson bound") if "wilson" in options else ("Adjusted rating",):
        assert all(cell.startswith("=") for cell in column(alive, label))
        assert column(done, label) == pytest.approx(column(stored, label), abs=1e-9)


@pytest.mark.parametrize(
    ("example", "options", "label"),
    [
        ("stores.csv", [], "Adjusted NPS"),
        ("agents.csv", ["--good-from", "4"], "Adjusted rating"),
        ("couriers.csv", ["--column", "group=District"], "Adjusted average"),
        ("depots.csv", [], "Adjusted rate"),
        ("heart-units.csv", [], "Adjusted ratio"),
        ("wards.csv", ["--allow-for", "Risk"], "Adjusted rate"),
    ],
)
def test_calc_finds_the_stored_values_of_each_measure(example, options, label, tmp_path):
    alive, stored = exported(tmp_path, example, *options)
    assert all(cell.startswith("=") for cell in column(alive, label))
    found, expected = (
        [cell if isinstance(cell, float) else cell.total_seconds() for cell in column(book, label)]
        for book in (recalculated(alive, tmp_path), stored)
    )
    assert found == pytest.approx(expected, rel=1e-6)


def test_changing_the_priors_cells_moves_every_adjusted_rating(tmp_path):
    alive, stored = exported(tmp_path, "restaurants.csv")
    alive["Prior"]["B2"], alive["Prior"]["C2"] = 3, 50
    count, average = (np.array(column(stored, label)) for label in ("Ratings", "Average"))
    moved = column(recalculated(alive, tmp_path), "Adjusted rating")
    assert moved == pytest.approx((count * average + 150) / (count + 50))


@pytest.mark.parametrize("options", [[], ["--column", "group=Kind"]])
def test_calc_finds_the_scores_of_items_that_follow_a_trend_or_stand_apart(options, tmp_path):
    rows = "".join(f"T{n},{k},{of},K{n % 2}\n" for n, (k, of) in enumerate(TRENDING) if of)
    (path := tmp_path / "table.csv").write_text(f"Item,Wins,Games,Kind\n{rows}")
    alive, stored = exported(tmp_path, path, *options)
    assert max(cell.count("POWER") for cell in column(alive, "Adjusted rating")) > 2
    found = column(recalculated(alive, tmp_path), "Adjusted rating")
    assert found == pytest.approx(column(stored, "Adjusted rating"), abs=1e-9)
