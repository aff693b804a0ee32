"""LibreOffice Calc works out the formulas. `make calc` installs it and runs these."""

import subprocess
from math import nan

import numpy as np
import openpyxl
import pytest
from openpyxl.formula.translate import Translator

from bayesrank_gui.cli.main import run
from tests.report.formula_cases import CASES, case, typed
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


def test_the_sheet_formula_gives_the_rankings_own_scores(tmp_path):
    book, expected = openpyxl.Workbook(), {}
    for name in CASES:
        project, formulas, expected[name] = case(name)
        sheet = book.create_sheet(name)
        for number, row in enumerate(cells_of(project.sheet), 1):
            sheet.append([typed(cell, percent=0.01) for cell in row])
            if number > 1:
                sheet[f"H{number}"] = Translator(formulas.sheet, "H2").translate_formula(
                    f"H{number}"
                )
    done = recalculated(book, tmp_path)
    for name, scores in expected.items():
        found = {
            row[0]: nan if row[7] in ("", None) else row[7] for row in list(done[name].values)[1:]
        }
        assert found == pytest.approx(scores, abs=1e-9, nan_ok=True), name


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
    assert all(cell.startswith("=") for cell in column(alive, "Adjusted rating"))
    done = recalculated(alive, tmp_path)
    for label in ("Adjusted rating", "Wilson bound" if "wilson" in options else "Score"):
        assert column(done, label) == pytest.approx(column(stored, label), abs=1e-9)


def test_changing_the_priors_cells_moves_every_adjusted_rating(tmp_path):
    alive, stored = exported(tmp_path, "restaurants.csv")
    alive["Prior"]["B2"], alive["Prior"]["C2"] = 3, 50
    count, average = (np.array(column(stored, label)) for label in ("Ratings", "Average"))
    moved = column(recalculated(alive, tmp_path), "Adjusted rating")
    assert moved == pytest.approx((count * average + 150) / (count + 50))
