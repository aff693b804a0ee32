"""Harsh and lenient raters, from the table to the exports."""

import json
import re
import zipfile

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

from bayesrank_gui.analysis.adjustments.raters import move_text
from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.cli.main import run
from bayesrank_gui.project.adding.more_files import add_files
from bayesrank_gui.project.reading.interpret import with_roles_guessed
from bayesrank_gui.project.saving.opening import open_data
from bayesrank_gui.report.exporting import finished_outline
from bayesrank_gui.report.parts.rater_rows import rater_rows
from tests.contests import JUDGES, assert_close, assert_same, contest, scores, text
from tests.support import DATA, analysis_of

FRAME = scores()
TABLE = text(FRAME)
PANEL = FRAME.pivot(index="Entry", columns="Judge", values="Score").reset_index()
SURVEY = FRAME.pivot(index="Judge", columns="Entry", values="Score").reset_index()
VOTES = FRAME.drop(columns="Score").assign(Recommend=np.where(FRAME.Score > 6, "Yes", "No"))
AS_ROWS = ("--column=item=Entry", "--column=rating=Score")


def test_raters_offsets_are_those_of_a_dense_mixed_model():
    analysis = analysis_of(TABLE)
    model, rows = analysis.adjusted.fit.model, rater_rows(analysis)
    entries, judges = (pd.get_dummies(FRAME[name]).astype(float) for name in ("Entry", "Judge"))
    design = np.column_stack([np.ones(len(FRAME)), entries, judges])
    variances = [np.inf] + [model.of_items] * 24 + [model.of_raters] * 8
    normal = design.T @ design + np.diag(model.of_noise / np.array(variances))
    offsets = pd.Series(np.linalg.solve(normal, design.T @ FRAME.Score)[-8:], judges.columns)
    assert rows.names.tolist() == offsets.sort_values().index.tolist()
    assert rows.offset == pytest.approx(offsets.sort_values().to_numpy(), abs=1e-4)
    assert rows.ratings.tolist() == FRAME.Judge.value_counts()[rows.names].tolist()


def test_a_rater_column_a_column_for_each_judge_and_a_survey_rank_alike(rank):
    ranking = rank(TABLE)
    assert "Some judges are harsher than others, and that is allowed for." in rank.said
    assert_close(ranking, "average", FRAME.groupby("Entry").Score.mean())
    for table in (PANEL, SURVEY):
        assert_close(rank(text(table)), "score", ranking.set_index("item").score)


def test_raters_off_ranks_as_a_table_with_no_raters(rank):
    assert_same(rank(TABLE, "--raters=off"), rank(text(FRAME.drop(columns="Judge"))))


@pytest.mark.parametrize("method", ["laplace", "weighted", "normal", "wilson", "average"])
def test_other_methods_stay_as_published_until_asked(rank, method):
    table, option = text(VOTES), f"--method={method}"
    plain = rank(table, option)
    assert_same(plain, rank(table, option, "--raters=off"))
    allowed = rank(table, option, "--raters=on")
    assert not np.allclose(allowed.score, plain.score)
    assert allowed[["fair_average", "low", "high"]].stack().between(0, 1).all()


@pytest.mark.parametrize("judges", [[f"Guest {n}" for n in range(len(FRAME))], ""])
def test_raters_who_rate_once_or_are_unknown_change_nothing(rank, judges):
    ranking = rank(text(FRAME.assign(Judge=judges)), *AS_ROWS, "--column=rater=Judge")
    assert "harsher" not in rank.said
    assert_same(ranking.score, rank(TABLE, "--raters=off").score)


def test_one_rater_changes_nothing(rank):
    table = text(FRAME.assign(Judge="Zelda"))
    ranking = rank(table, *AS_ROWS, "--column=rater=Judge")
    assert "no rating is corrected" in rank.said
    assert_same(ranking.score, rank(TABLE, "--raters=off").score)


def test_separate_panels_are_pointed_out(rank):
    rank(text(FRAME.assign(Judge=FRAME.Judge + FRAME.Class)))
    assert "The judges form two panels that share no entry" in rank.said


def test_a_filter_to_one_judge_keeps_that_judges_offset(rank):
    ranking = rank(TABLE, "--where=Judge=Zelda")
    assert (ranking.fair_average > ranking.average + 0.3).all()


@pytest.mark.parametrize("method", ["bayes", "laplace", "weighted", "normal", "average"])
def test_a_group_is_ranked_as_a_filter_to_it(rank, method):
    table = contest()
    table.loc[::7, "Look"] = np.nan
    options = f"--method={method}", "--raters=on", "--weight=Taste=3", "--target=6"
    groups = rank(text(table), *options, "--column=group=Class")
    alone = rank(text(table), *options, "--where=Class=B")
    assert_same(groups[groups.group == "B"].drop(columns="group"), alone)


@pytest.mark.parametrize("lower_is_better", [False, True])
def test_a_move_is_told_from_the_rank_without_the_allowance(lower_is_better):
    results = analysis_of(TABLE, lower_is_better=lower_is_better).results
    plain = analysis_of(TABLE, lower_is_better=lower_is_better, raters=False).results
    for item in results.ranked.tolist():
        said, before = move_text(results, item), plain.value("rank", item)
        gain = before - results.value("rank", item)
        opening = rf"{'Up' if gain > 0 else 'Down'} {abs(gain):.0f} places?, from {before:.0f}\D"
        assert re.match(opening, said) if gain else not said
        if side := re.search("(lower|higher) than most", said):
            assert ((side[1] == "lower") == (gain > 0)) != lower_is_better


def test_check_says_whether_the_allowance_helps(tmp_path, capsys):
    (path := tmp_path / "contest.csv").write_text(text(contest()), "utf-8")
    assert run(["check", str(path)]) == 0
    assert "Allowing for harsh judges clearly helps." in capsys.readouterr().err


def names_in(path):
    if path.suffix == ".pdf":
        said = " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())
    else:
        with zipfile.ZipFile(path) as book:
            said = "".join(book.read(name).decode() for name in book.namelist())
    assert "Cake 23" in said
    return {name for name in JUDGES if name in said}


WITH_IDS = FRAME.assign(**{"Judge ID": FRAME.Judge.map(JUDGES.index), "Email": FRAME.Judge + "@x"})
BY_JUDGE = WITH_IDS[["Judge", "Judge ID", "Email", "Entry", "Score"]]


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (FRAME, ["--where=Judge!=Zelda"]),
        (
            PANEL.replace(1, "absent?"),
            ["--where=Zelda!=3", *(f"--column=judge={j}" for j in JUDGES)],
        ),
        (SURVEY, ["--skip-row=3"]),
        (BY_JUDGE, [*AS_ROWS, "--column=rater=Judge ID", "--skip-row=3", "--where=Email!=Zelda@x"]),
    ],
)
def test_an_export_has_the_same_ranking_and_names_no_rater(rank, tmp_path, table, options):
    path = tmp_path / "ranking.xlsx"
    ranking = rank(text(table), *options)
    rank(text(table), *options, "-o", path)
    assert not names_in(path)
    with zipfile.ZipFile(path) as book:
        cells = re.findall("<v>(.*?)</v>", book.read("xl/worksheets/sheet2.xml").decode())
    assert all(np.isclose(list(map(float, cells)), x, atol=1e-6).any() for x in ranking.estimate)


@pytest.mark.parametrize("suffix", [".xlsx", ".pdf"])
def test_a_report_names_raters_and_their_files_only_when_asked(rank, tmp_path, qapp, suffix):
    (own := tmp_path / "scores_Zelda.csv").write_text(text(FRAME[FRAME.Judge == "Zelda"]), "utf-8")
    rest, path = text(FRAME[FRAME.Judge != "Zelda"]), tmp_path / f"ranking{suffix}"
    rank(rest, own, "--scale=1..10", "-o", path)
    assert not names_in(path)
    rank(rest, own, "--scale=1..10", "-o", path, "--name-raters")
    assert names_in(path) == set(JUDGES)


def test_a_format_1_survey_is_adjusted_only_when_asked(rank):
    saved = json.loads((DATA / "format-1" / "survey-in-words.bayesrank").read_text("utf-8"))
    rows = [line.split(",") for line in text(SURVEY).splitlines()]
    layout = {"roles": ["ignored"] + ["answers"] * 24, "body_start": 1, "header_rows": 1}
    saved |= {"columns": list(zip(*rows, strict=True)), "layout": layout | {"scale": [1, 10]}}
    saved |= {"skipped_rows": {}, "settings": {}}
    assert_same(rank(json.dumps(saved)), rank(text(SURVEY), "--raters=off"))
    assert_same(rank(json.dumps(saved), "--raters=on"), rank(text(SURVEY)))


FULL_NAMES = FRAME.assign(Judge=FRAME.Judge + " Okoro")[["Entry", "Judge", "Score"]]


@pytest.mark.parametrize("suffix", [".xlsx", ".pdf"])
def test_a_report_that_hides_raters_quotes_no_skipped_text_and_no_bad_cell(
    rank, tmp_path, qapp, suffix
):
    table = f'"{", ".join(JUDGES)}",,\n{text(FULL_NAMES)}'
    table += (
        f"Cake 1,{JUDGES[0]} Okoro,ask {JUDGES[1]}\nCake 2,{JUDGES[0]} Okoro,{JUDGES[2]} left\n"
    )
    table += f"\nSource: {JUDGES[3]},,\n"
    rank(table, f"--no-answer={JUDGES[2]} left", "-o", path := tmp_path / f"ranking{suffix}")
    assert not names_in(path)
    assert f"ask {JUDGES[1]}" in rank.said


@pytest.mark.parametrize(
    ("names", "source"),
    [
        (["Zelda.csv"], "a file"),
        (["zeldascores.csv"], "a file"),
        (["cakes.csv"], "cakes.csv"),
        (["ZO.csv", "the new judge.csv"], "2 files"),
    ],
)
def test_a_report_that_hides_raters_names_no_file_that_could_be_theirs(names, source):
    data = text(FULL_NAMES).encode()
    project = with_roles_guessed(open_data(data, names[0]).project)
    if names[1:]:
        project = add_files(project, [(names[1], data)]).every_row.project
    assert finished_outline(project, analyse(project)).provenance.endswith(f"Source: {source}")


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (text(FULL_NAMES) + "Chair: Zelda Okoro,,\n", []),
        (text(FULL_NAMES.rename(columns={"Score": "Score (Zelda chairs)"})), ["--column=rating=C"]),
        (
            text(PANEL.assign(**{"Zelda's remark": "nice"})),
            ["--where=Zelda's remark=nice", *(f"--column=judge={j}" for j in JUDGES)],
        ),
        (
            text(PANEL),
            [
                "--where=Zelda!=3",
                "--column=ignored=Zelda",
                *(f"--column=judge={j}" for j in JUDGES if j != "Zelda"),
            ],
        ),
    ],
    ids=["footer", "header", "filter", "unticked"],
)
def test_a_hidden_rater_is_not_named_by_a_header_or_a_footer(rank, tmp_path, table, options):
    rank(table, *options, "-o", path := tmp_path / "ranking.xlsx")
    assert not names_in(path)
