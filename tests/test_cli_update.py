"""Next month's file, where each file has every rating so far."""

import io
from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pypdf import PdfReader

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.answers.change.update import update_notes
from bayesrank_gui.project.adding.merge import merge_rows
from bayesrank_gui.project.adding.more_files import add_files
from bayesrank_gui.project.editing import edits
from bayesrank_gui.project.narrowing.filter_choices import with_range
from bayesrank_gui.project.narrowing.side_choices import with_price_column, within
from bayesrank_gui.project.reading.interpret import decide, toggle_reversal, with_roles_guessed
from bayesrank_gui.project.saving.opening import open_data
from bayesrank_gui.report.formula import Formulas
from bayesrank_gui.report.parts.columns import all_columns, script_fields
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.sheet import Sheet
from tests.project.test_keeping_choices import PANEL
from tests.support import read_with

JUNE = """Vacuum,Kind,Price,Stars,Reviews
Dyna,Stick,$329,4.6,2140
Sharko,Stick,$190,4.5,860
Eufo,Robot,$149,4.7,100
Bissa,Robot,$219,4.2,5300
Oldy,Robot,$80,3.9,300
"""
JULY = """Exported in July,,,,
reviews,STARS,Vacuum,Kind,Price
2190,4.5,dyna,Stick,$329
900,4.5,Sharko,Stick,$190
200,4.0,Eufo,Robot,$399
5400,4.2,Bissa,Robot,$99
500,4.8,Novo,Stick,$250
"""


@pytest.fixture
def file(tmp_path):
    def write(text, name="july.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def by_name(ranking, column):
    return dict(zip(ranking.item.str.title(), ranking[column].astype(str), strict=True))


def opened(text):
    return with_roles_guessed(open_data(text.encode(), "june.csv").project)


def updated(project, text):
    return add_files(project, [("july.csv", text.encode())]).update.project


def earlier_ranks(project):
    listing = analyse(project).listing
    (column,) = (each for each in all_columns(listing) if each.key == "rank_before")
    return {listing.names[item].title(): column.writer()(item) for item in listing.order.tolist()}


@pytest.mark.parametrize("options", [[], ["--as-periods"], ["--drop-duplicates"]])
def test_running_totals_are_not_added_up_unasked(rank, file, options):
    said = rank.refusal(JUNE, file(JULY), *options).splitlines()
    assert [line.strip() for line in said if line.strip().startswith("--")] == [
        "--update",
        "--pool",
    ]
    assert by_name(rank(JUNE, file(JULY), *options, "--update"), "ratings")["Dyna"] == "2190"
    assert by_name(rank(JUNE, file(JULY), *options, "--pool"), "ratings")["Dyna"] == "4330"


def test_running_totals_in_the_wrong_order_are_not_added_up_either(rank, file):
    assert "from the oldest on" in rank.refusal(JULY, file(JUNE))


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--column=group=Kind"],
        ["--where=Price<200"],
        ["--method=weighted", "--lower-is-better"],
    ],
)
def test_an_update_ranks_each_file_as_it_would_be_ranked_alone(rank, file, options):
    before, alone = (rank(text, *options) for text in (JUNE, JULY))
    ranking, ranks = rank(JUNE, file(JULY), "--update", *options), by_name(before, "rank")
    pd.testing.assert_frame_equal(ranking[alone.columns], alone)
    assert by_name(ranking, "rank_before") == {n: ranks.get(n, "") for n in by_name(alone, "rank")}


def test_an_update_names_the_new_the_gone_and_only_those_that_really_moved(rank, file):
    ranking = rank(JUNE, file(JULY), "--update", "--column=shown=Price")
    # Dyna's 4.6 to 4.5 may be 4.551 to 4.549. Eufo's new ratings average 3.3.
    assert {name: way for name, way in by_name(ranking, "movement").items() if way} == {
        "Eufo": "down"
    }
    assert by_name(ranking, "Price")["Eufo"] == "$399"
    assert "Eufo has clearly got worse since “table.csv”." in rank.said
    assert "Worse: Eufo (100 new ratings at about 3.3, against 4.7 before)." in rank.said
    assert "Novo is new, and Oldy is gone." in rank.said


def test_one_that_leaves_the_filter_or_cannot_be_read_is_not_gone(rank, file):
    rank(JUNE, file(JULY.replace("900,4.5", "900,x")), "--update", "--where=Price<200")
    assert "Oldy is gone." in rank.said
    assert "is new" not in rank.said


def test_the_last_of_three_is_compared_with_the_second(rank, file):
    august = file(JULY.replace("500,4.8", "600,4.8"), "august.csv")
    assert by_name(rank(JUNE, file(JULY), august, "--update"), "rank_before")["Novo"] == "1"


def test_an_update_is_saved_and_can_be_updated_again(rank, file, tmp_path):
    options = "--update", "--column=group=Kind", "--target=4.3"
    rank(JUNE, file(JULY), *options, "-o", saved := tmp_path / "saved.bayesrank")
    pd.testing.assert_frame_equal(rank(saved.read_text("utf-8")), rank(JUNE, file(JULY), *options))
    again = rank(saved.read_text("utf-8"), file(JULY.replace("500,", "600,")), "--update")
    assert list(again.rank_before) == list(again["rank"])
    assert "standing" in again


@pytest.mark.parametrize("suffix", [".pdf", ".xlsx"])
@pytest.mark.parametrize("options", [[], ["--column=group=Kind"]])
def test_a_report_tells_of_the_update(rank, file, tmp_path, qapp, suffix, options):
    filler = [f"Filler {chr(65 + n)},Stick,$5,4.4,{n + 50}" for n in range(20)]
    july = JULY + "".join(
        ",".join(row.split(",")[i] for i in (4, 3, 0, 1, 2)) + "\n" for row in filler
    )
    path = tmp_path / f"report{suffix}"
    rank(JUNE + "\n".join(filler), file(july), "--update", *options, "-o", path)
    if suffix == ".pdf":
        text = " ".join(page.extract_text() for page in PdfReader(path).pages)
    else:
        text = str([list(sheet.values) for sheet in openpyxl.load_workbook(path)])
    assert all(words in "".join(text.split()) for words in ("Earlier", "Worse:Eufo", "Oldy"))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Shop,Rating\nA,4\nA,5\nB,3\nB,2\n",) * 2,
        (JUNE, JUNE.replace(",4.", ",9.").replace(",3.", ",8.")),
    ],
    ids=["reviews", "another scale"],
)
def test_what_cannot_be_updated_is_refused(rank, file, first, second):
    assert "Only a summary" in rank.refusal(first, file(second), "--update")


def test_namesakes_are_followed_by_their_other_columns():
    rows = [
        (n, shop, 3 + i / 10 + (shop == "South"), 50)
        for shop in ("North", "South")
        for i, n in enumerate("ABC")
    ]
    table = pd.DataFrame(rows, columns=["Product", "Shop", "Rating", "Reviews"])
    project = read_with(table.to_csv(index=False), "item ignored average count")
    later = table.assign(Reviews=60)[::-1].to_csv(index=False)
    results = analyse(updated(project, later)).results
    assert results.since.rank_before.tolist() == [1, 2, 3, 4, 5, 6]


def test_namesakes_that_nothing_tells_apart_are_neither_new_nor_followed():
    text = "Film,Rating,Votes\nIt,4.0,50\nIt,3.0,60\nUp,4.5,70\nUs,3.5,80\nElf,2.5,90\nBig,2,40\n"
    listing = analyse(updated(opened(text), text.replace("0\n", "5\n"))).listing
    assert list(update_notes(listing)) == [
        "Not followed, for want of a name of their own: It and It."
    ]


def without_prices(text):
    table = pd.read_csv(io.StringIO(text), skiprows=text.startswith("Exported") * 1)
    return table.drop(columns="Price").to_csv(index=False)


def test_what_the_user_left_out_or_typed_in_is_kept():
    project = with_price_column(edits.leave_out(opened(without_prices(JUNE)), np.array([2]), True))
    project = edits.paste_block(project, 1, 4, Sheet.from_rows([["100"], ["50"], ["150"], ["900"]]))
    project = with_range(project, 4, ["", "200"])
    for _ in range(2):
        project = updated(project, without_prices(JULY))
        assert set(earlier_ranks(project)) == {"Eufo", "Dyna"}


def test_the_prices_of_the_earlier_file_do_not_pass_for_new_ones(rank, file):
    july = file(JULY.replace("Price", "Price (USD)"))
    assert set(rank(JUNE, july, "--update", "--column=shown=Price").Price) == {""}
    assert "no “Price”, which is left empty. New, and not used: “Price (USD)”." in rank.said
    assert "“Price” holds no numbers" in rank.refusal(JUNE, july, "--update", "--where=Price<200")


@pytest.mark.parametrize(("cells", "share"), [((96, 90), "B2/100"), ((0.96, 0.9), "B2+")])
def test_after_an_update_the_formula_fits_the_newer_file(cells, share):
    project = opened("Seller,Positive share,Reviews\nA,96%,500\nB,89%,300\n")
    analysis = analyse(
        updated(project, "Seller,Positive share,Reviews\nA,{},520\nB,{},330\n".format(*cells))
    )
    assert f"C2*{share}" in Formulas(analysis, analysis.listing).for_sheet().text
    assert analysis.results.change.before == pytest.approx([0.96, 0.89])


def test_one_count_that_was_pruned_does_not_hide_running_totals(rank, file):
    assert "--update" in rank.refusal(JUNE, file(JULY.replace("900,", "700,")))


def test_a_late_judge_is_an_update(rank, file):
    early = "\n".join(line.rpartition(",")[0] for line in PANEL.splitlines())
    assert "--update" in rank.refusal(early, file(PANEL))
    assert set(rank(early, file(PANEL), "--update").ratings) == {4}


def test_the_weights_and_reversals_of_criteria_are_kept():
    text = "Hotel,Clean,Noise,Reviews\nA,4.5,4.0,{0}\nB,4.0,2.0,{0}\nC,4.8,4.9,{0}\n"
    project = toggle_reversal(
        read_with(text.format(100), "item criterion criterion count"), "Noise"
    )
    project = replace(project, settings=project.settings.changed(weights={"Clean": 1, "Noise": 3}))
    after = updated(project, text.format(120).replace("Noise", "NOISE"))
    assert earlier_ranks(after) == {"B": "1", "A": "2", "C": "3"}
    assert (after.settings.weights["NOISE"], after.layout.reversed_criteria) == (3, ("NOISE",))


def test_edits_after_an_update_reach_the_earlier_table():
    project = updated(opened(JUNE), JULY)
    ranks = earlier_ranks(project)
    project = edits.rename_column(
        edits.insert_columns(edits.delete_columns(project, [3]), 0, 2), 3, "Mean"
    )
    assert earlier_ranks(edits.sort_rows(project, 2, descending=True)) == ranks
    merged = merge_rows(project, read(project.sheet, project.layout), [np.array([3, 5])])
    results = analyse(merged).results
    assert results.since.states.added[list(results.names).index("Sharko")] == 140


def test_what_is_handed_on_from_an_earlier_analysis_changes_no_result():
    project = updated(opened(JUNE), JULY)
    analysis = analyse(project)
    for change in (
        lambda p: replace(p, settings=p.settings.with_options({"prior_weight": 900.0})),
        lambda p: edits.set_cell(p, 4, 1, "4.7"),
        lambda p: decide(p, Choice(lower_is_better=True)),
        lambda p: within(p, 3),
        lambda p: with_range(p, 4, ["240", "300"]),
    ):
        analysis = analyse(project := change(project), analysis)
        kept, fresh = (script_fields(each.listing) for each in (analysis, analyse(project)))
        items = analysis.listing.order
        np.testing.assert_equal(*([list(f.values[items]) for f in each] for each in (kept, fresh)))
