"""Judges, criteria and time, as they are met in the window."""

import csv
import io
from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication

from bayesrank_gui.project.editing.edits import set_cell
from bayesrank_gui.project.reading.interpret import set_role
from bayesrank_gui.tables.roles import Role
from tests.support import SELLERS
from tests.tables.test_copies import OWN_WORDS, reviews
from tests.test_cli_criteria import courses
from tests.window.test_asking import popup, type_in_popup

CRITERIA = ["Originality", "Design", "Feasibility", "Presentation"]
HARSHNESS = {"Zelda": -2, "Yusuf": -2, "Xena": 0, "Wim": 0, "Vera": 1, "Udo": 2}


def contest():
    """Entry H is as good as any, and drew the two harsh judges."""
    random, judges, rows = np.random.default_rng(3), list(HARSHNESS), []
    for entry in range(24):
        merit = random.normal(5.5, 0.7, 4) + (2 if entry == 7 else 0)
        drawn = judges[:2] if entry == 7 else random.choice(judges, 3, replace=False)
        for judge in drawn:
            scores = (merit + HARSHNESS[judge] + random.normal(0, 0.4, 4)).round().clip(1, 10)
            rows.append([f"Entry {chr(65 + entry)}", judge, *scores.astype(int)])
    return pd.DataFrame(rows, columns=["Entry", "Judge", *CRITERIA])


def tickets(spelling="%Y-%m-%d"):
    """Six agents, of whom Flo falls from 4.5 to 2.5 in July."""
    random = np.random.default_rng(0)
    dates = pd.to_datetime([f"2026-{m:02}-{d:02}" for m in range(4, 10) for d in range(1, 13)])
    table = pd.DataFrame(
        [(date, agent) for date in dates for agent in ("Al", "Bo", "Cy", "Di", "Ed", "Flo")],
        columns=["Date", "Agent"],
    )
    fell = (table.Agent == "Flo") & (table.Date >= "2026-07-01")
    table["Rating"] = random.integers(4, 6, len(table)) - 2 * fell
    return table.assign(Date=table.Date.dt.strftime(spelling))


def pasted(user, table):
    user.paste(table.to_csv(sep="\t", index=False))
    return user


def notes(user):
    return [label.text() for label in user.space.verdict.notes.labels if label.isVisible()]


def export(user, kind, path, prepare=lambda dialog: None):
    user.will_pick(path)
    user.will_answer("Export…", prepare)
    user.choose(kind)
    if kind == "pdf":
        return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())
    if kind == "csv":
        return path.read_text("utf-8-sig")
    return " ".join(str(list(sheet.values)) for sheet in openpyxl.load_workbook(path))


def test_a_table_with_no_use_for_them_shows_none_of_it(user):
    user.paste(SELLERS)
    assert not user.space.verdict.notes.isVisible()
    for command in ("raters", "recent_count", "periods", "tab_weights", "tab_raters", "tab_time"):
        assert not user.window.menus.actions[command].isVisible()


def test_judges_are_allowed_for_until_one_click_turns_that_off(user):
    table = contest()
    pasted(user, table)
    assert notes(user)[0] == "Harsh and lenient judges are allowed for."
    assert user.ranked()[0][0] == "Entry H"
    assert "two judges score" in user.space.why.text.text()
    user.click(user.space.verdict.notes.links[0])
    assert notes(user)[0] == "Harsh and lenient judges are not allowed for."
    assert "Fair average" not in user.space.ranking.ranking.labels
    assert user.ranked()[0][0] != "Entry H"
    user.press("Ctrl+Z")
    assert user.ranked()[0][0] == "Entry H"


def test_another_method_stays_as_published_until_it_is_turned_on(user):
    table = contest()
    pasted(user, table)
    user.document.change_settings("", user.document.project.settings.changed(method_id="average"))
    user.wait()
    plain = table.set_index("Entry")[CRITERIA].mean(axis=1).groupby("Entry").mean()
    assert user.ranked()[0][0] == plain.idxmax()
    user.choose("raters")
    assert user.ranked()[0][0] == "Entry H"


def test_the_comparison_gives_each_method_the_ranks_that_choosing_it_does(user):
    results = pasted(user, contest()).document.results
    items = np.arange(len(results.names))
    compared = dict(zip(results.alternatives, results.ranks_by_method(items).T, strict=True))
    user.document.change_settings("", results.settings.changed(method_id="average"))
    user.wait()
    plain = user.document.results
    assert plain.values("rank", items).tolist() == compared["Average"].tolist()
    bayes = plain.ranks_by_method(items)[:, plain.alternatives.index("Bayesian")]
    assert bayes.tolist() == compared["Bayesian"].tolist() != compared["Average"].tolist()


def test_each_judge_is_listed_with_a_range_that_holds_their_harshness(user):
    pasted(user, contest()).press("Ctrl+J")
    assert user.space.tabs.bar.tabText(user.space.tabs.bar.currentIndex()) == "Judges"
    model = user.space.tabs.pages["raters"].table.model()
    rows = [[model.index(r, c).data() for c in range(7)] for r in range(model.rowCount())]
    assert {rows[0][0], rows[1][0]} == {"Zelda", "Yusuf"}
    for name, _, _, _, span, _, agreement in rows:
        low, high = map(float, span.split(" to "))
        assert low - 0.1 < HARSHNESS[name] - np.mean(list(HARSHNESS.values())) < high + 0.1
        assert float(agreement) > 0


def test_an_organiser_weighs_the_criteria_and_exports_a_top_ten_that_says_why(user, tmp_path):
    table = contest()
    pasted(user, table).press("Ctrl+Shift+W")
    page = user.space.tabs.pages["weights"]
    page.rows[CRITERIA[0]].field.setFocus()
    page.rows[CRITERIA[0]].field.selectAll()
    user.type("40\t30\t20\t10\n")
    shares = dict(zip(CRITERIA, (40, 30, 20, 10), strict=True))
    by_hand = sum(
        share / 100 * np.array(user.ranking(f"{name} {share}% (adjusted)"), float)
        for name, share in shares.items()
    )
    assert by_hand == pytest.approx(np.array(user.ranking("Adjusted rating"), float), abs=0.01)
    totals = (table[CRITERIA] @ [0.4, 0.3, 0.2, 0.1]).groupby(table.Entry).mean()
    assert {name: mean for name, _, mean in user.ranked()} == pytest.approx(dict(totals), abs=1e-4)
    assert [row.share.text() for row in page.rows.values()] == ["40%", "30%", "20%", "10%"]
    assert "Entry H" in page.tipping.text()
    report = export(user, "pdf", tmp_path / "ten.pdf", lambda dialog: dialog.best.click())
    assert "40% “Originality”" in report
    assert "Entry H (1st) Up" in report
    rows = list(csv.DictReader(io.StringIO(export(user, "csv", tmp_path / "ten.csv"))))
    assert len(rows) == 10
    assert "The two judges score" in rows[0]["Allowing for the judges"]


def test_a_slider_moves_the_total_and_is_one_step_in_undo(user):
    table = contest()
    before = pasted(user, table).ranked()
    user.press("Ctrl+Shift+W", "Right", "Right", "Right")
    weights = np.array([40, 25, 25, 25]) / 115
    totals = (table[CRITERIA] @ weights).groupby(table.Entry).mean()
    assert {name: mean for name, _, mean in user.ranked()} == pytest.approx(dict(totals), abs=1e-4)
    user.press("Ctrl+Z")
    assert user.ranked() == before


@pytest.mark.parametrize("kind", ["pdf", "xlsx"])
def test_a_report_names_no_judge_unless_that_is_ticked(user, tmp_path, kind):
    pasted(user, contest())
    user.press("Ctrl+Shift+L", "Down", "Return", "Ctrl+A", "Space", "Return")
    assert user.space.asking.parts["filter"].value == "Judge: not Udo"
    quiet = export(user, kind, tmp_path / f"quiet.{kind}")
    user.choose("copy_ranking")
    assert not any(name in quiet + QApplication.clipboard().text() for name in HARSHNESS)
    named = export(user, kind, tmp_path / f"named.{kind}", lambda d: d.names_raters.click())
    assert all(name in named for name in HARSHNESS)


def test_a_clear_change_is_mentioned_unasked_and_one_click_shows_it(user):
    table = tickets()
    pasted(user, table)
    assert notes(user)[0] == "1 agent clearly changed since 1 July 2026."
    user.click(user.space.verdict.notes.links[0])
    assert user.space.verdict.headline.text() == "Flo has clearly got worse since 1 July 2026."
    assert user.ranking("Real change") == ["Worse", "", "", "", "", ""]
    flo = table[table.Agent == "Flo"]
    assert user.space.tabs.plot.ys == pytest.approx(flo.groupby(flo.Date.str[:7]).Rating.mean())


def test_a_half_life_is_set_from_the_keyboard_and_can_be_turned_off(user):
    table = tickets()
    pasted(user, table).choose("recent_count")
    user.press("Down", "Down", "Return")
    flo = table[table.Agent == "Flo"]
    weights = 0.5 ** ((pd.Timestamp("2026-09-12") - pd.to_datetime(flo.Date)).dt.days / 30)
    assert user.ranking("Recent average")[-1] == f"{np.average(flo.Rating, weights=weights):.2f}"
    assert user.ranking("Counts as")[-1] == f"{weights.sum():.0f}"
    assert user.ranking("Ratings")[-1] == "72"
    user.click(user.space.verdict.notes.links[0])
    assert "Recent average" not in user.space.ranking.ranking.labels


def test_the_order_of_day_and_month_is_asked_when_dates_are_first_used(user):
    pasted(user, tickets("%d/%m/%Y")).choose("periods")
    with user.hurrying():
        user.click_entry("03/04/2026 is 3 April")
        type_in_popup(user, "soon\n")
        assert "is not a date" in popup().hint.text()
        popup().fields[0].clear()
        type_in_popup(user, "2026-Q3\n")
    assert user.ranking("Real change")[0] == "Worse"


def test_a_bad_date_is_marked_and_costs_its_row_only_while_dates_are_in_use(user):
    table = tickets()
    table.loc[5, "Date"] = "soon"
    pasted(user, table)
    assert user.space.data.data.has_problem(6, 0)
    assert user.ranked()[-1][:2] == ("Flo", 72)
    user.click(user.space.verdict.notes.links[0])
    assert user.ranked()[-1][:2] == ("Flo", 71)


def test_a_word_among_numbered_periods_costs_only_its_row(user):
    table = tickets()
    table["Period"] = np.where(table.pop("Date") < "2026-07", "1", "2")
    project = pasted(user, table).document.project
    project = set_role(project, [2], Role.DATE)
    user.document.apply("", replace(project, settings=project.settings.changed(change_at="2")))
    user.document.edit_sheet("", lambda before: set_cell(before, 1, 2, "July"))
    user.wait()
    assert len(user.document.analysis.reading.problems) == 1
    assert user.ranking("Real change")[0] == "Worse"


def test_the_test_of_methods_also_tries_the_allowance_for_judges(user):
    pasted(user, contest()).press("Ctrl+6", "Space")
    page = user.space.tabs.pages["method_test"]
    assert page.adjustments.text().startswith("Allowing for harsh judges seems to help")


def test_a_row_for_each_patient_gets_the_funnel(user):
    rows = (f"Hospital {n % 5}\t{int(n % 17 == 0)}\n" for n in range(200))
    user.paste("Hospital\tDied\n" + "".join(rows))
    tabs = user.space.tabs
    assert tabs.bar.isTabVisible(list(tabs.pages).index("funnel"))


def test_a_criterion_is_reversed_by_a_card_and_turned_back_in_the_line(user):
    frame = courses(-1)
    user.paste(frame.to_csv(index=False, sep="\t"))
    user.click(user.card("“Quality”, “Clarity” and “Difficulty”"))
    user.click(user.card("Low is better"))
    first = frame[frame.Course == "Course 0"].iloc[:, 1:].mean()

    def average():
        return next(mean for name, _, mean in user.ranked() if name == "Course 0")

    assert average() == pytest.approx((first.sum() + 6 - 2 * first.Difficulty) / 3, abs=1e-4)
    assert user.space.tabs.pages["weights"].rows["Difficulty"].name.text().endswith("(reversed)")
    user.pick(user.space.line.direction, "Reverse “Difficulty”")
    assert average() == pytest.approx(first.mean(), abs=1e-4)


def test_reviews_that_repeat_word_for_word_are_left_out_in_one_click(user):
    user.paste(reviews(OWN_WORDS + OWN_WORDS[:4]))
    notes = user.space.verdict.notes
    assert notes.labels[0].text() == "4 rows repeat another word for word."
    user.click(notes.links[0])
    assert user.document.results.ratings.count.sum() == 30
    assert notes.isHidden()
    user.press("Ctrl+Z")
    assert user.document.results.ratings.count.sum() == 34
