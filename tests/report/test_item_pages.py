"""What each item's page says, set against the table and the team's own ranking."""

import io
import re
import unicodedata
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.answers import ANSWERS
from bayesrank_gui.core.progress import Cancelled, watched_by
from bayesrank_gui.project.project import ReportOptions, Source
from bayesrank_gui.project.scope import Condition, Scope
from bayesrank_gui.render.pdf.item_pages import write_item_pages
from bayesrank_gui.report.item_pages.batch import Batch
from bayesrank_gui.report.item_pages.file_names import file_names
from bayesrank_gui.report.item_pages.privacy import Names
from bayesrank_gui.tables.errors import TableError
from tests.deciding import tickets
from tests.support import HOSPITALS, SELLERS, example, project_of, read_with

pytestmark = pytest.mark.usefixtures("qapp")

AGENTS = ("Quorra Vexley", "Zoë Plimsoll", "Ximena", "Wulfric Oddny", "Yevgenia Krol", "Ulu-Baz")
JUDGES = ("Jorvik", "Hesper Lunt", "Gwenllian")


def batch_of(project):
    return Batch(project, analyse(project))


def pages_by_name(project):
    batch = batch_of(project)
    return {page.name: page for file in batch.files for page in batch.pages(file)}


def figures_of(page):
    return {cell.label: cell.text for cell in page.figures}


def ticket_table(**settings):
    return project_of(tickets().to_csv(index=False), **settings)


def all_text(path):
    """Of its pages, its metadata and its name."""
    reader = PdfReader(path)
    texts = [page.extract_text() for page in reader.pages]
    hidden = [*reader.metadata.values(), reader.root_object["/Metadata"].get_data().decode()]
    return " ".join(" ".join([*texts, *hidden, path.name]).split())


def bare(text):
    return re.sub(r"[^a-z]", "", unicodedata.normalize("NFKD", text).lower())


@st.composite
def mention(draw):
    name = draw(st.sampled_from(AGENTS + JUDGES))
    forms = name, name.upper(), name.lower(), unicodedata.normalize("NFD", name), f"{name}’s"
    return draw(st.sampled_from([*forms, *name.split(), name.replace(" ", "_")]))


@settings(max_examples=25)
@given(
    st.integers(2, len(AGENTS)),
    st.lists(mention(), min_size=6, max_size=6),
    st.sampled_from([{}, {"target": 6}, {"top": 1}]),
    st.sets(st.sampled_from(["items", "raters", "desk", "groups"])),
    st.randoms(use_true_random=True),
)
def test_no_file_holds_another_name(tmp_path_factory, size, said, question, narrowed, random):
    agents, desks = AGENTS[:size], [f"Desk of {said[0]}", "North", "South"]
    rows = [
        (agent, judge, desk, f"2026-0{month}-01", random.randint(1, 10), random.randint(1, 10))
        for agent in agents
        for judge in JUDGES
        for month, desk in enumerate(desks * 2, 1)
    ]
    headers = ["Agent", "Judge", "Desk", "Date", f"Style by {said[1]}", "Pace"]
    table = pd.DataFrame(rows, columns=headers).to_csv(index=False)
    project = read_with(table, "item rater group date criterion criterion")
    filters = {
        "items": Condition(column=0, test="!=", values=(agents[-1],)),
        "raters": Condition(column=1, test="=", values=JUDGES[:2]),
        "desk": Condition(column=2, test="=", values=tuple(desks[:2])),
    }
    project = replace(
        project,
        settings=project.settings.changed(**question),
        scope=Scope(
            filters=[filters[key] for key in filters if key in narrowed],
            within="groups" in narrowed,
        ),
        source=Source(name=f"{said[2]}.xlsx", sheet=said[3]),
        report=ReportOptions(
            title=f"Review by {said[4]}", note=f"Well done, {said[5]}! Thanks.", names_raters=True
        ),
    )
    folder = tmp_path_factory.mktemp("pages")
    write_item_pages(batch_of(project), folder, ())
    assert {p.stem for p in folder.iterdir()} == set(agents[: size - ("items" in narrowed)])
    for path in folder.iterdir():
        text = bare(all_text(path))
        others = [name for name in agents + JUDGES if name != path.stem]
        assert not [word for name in others for word in name.split() if bare(word) in text]
        assert bare(path.stem) in text
        assert "thanks" in text


@pytest.mark.parametrize(
    ("text", "own", "found"),
    [
        ("Ann Lee did well", "Ann", ["Ann Lee"]),
        ("Ann Lee did well", "Ann Lee", []),
        ("Ann did well", "Ann Lee", ["Ann"]),
        ("Annual results. A good year for the top 12", "B", []),
        ("B and entry 12 tied", "A", ["B", "entry 12"]),
        ("山田さんが一位", "A", ["山田"]),
        ("The final round", "A", []),
        ("Thanks to J. Okafor", "A", ["Okafor"]),
    ],
)
def test_names_are_told_from_other_words(text, own, found):
    entries = ["Ann", "Ann Lee", "A", "B", "12", "山田", "The Kite"]
    assert Names(("entry", entries), ("judge", ["Jide Okafor"])).others_in(text, own) == found


def test_a_header_keeps_a_word_that_it_shares_with_a_name_by_chance():
    names = Names(("entry", ["Zest Hub", "B", "Kite"]), ("judge", ["Mark Okafor"]))
    labels = ["Zest", "Class B", "Mark", "Okafor’s pick", "Like Zest Hub"]
    assert [names.masked(x, "Kite") for x in labels] == [*labels[:3], "…’s pick", "Like …"]
    assert names.without_others("Hello. Mark was strict.\nZest won! Bye", "Kite") == "Hello. Bye"


def test_a_sentence_of_an_answer_that_names_another_is_left_out(monkeypatch):
    def reason(results, item):
        return f"{results.label(item)} is fine. {results.label(results.ranked[0])} leads."

    answers = [replace(ANSWERS[-1], applies=lambda _: True, reason=reason)]
    monkeypatch.setattr("bayesrank_gui.answers.ANSWERS", answers)
    pages = pages_by_name(project_of(SELLERS))
    assert pages["Alpha"].headline == "Alpha is fine."
    assert "leads" not in pages["Alpha"].details
    assert pages["Bravo"].details.startswith("Bravo leads.")


def test_a_name_that_is_also_a_word_leaves_the_verdict_whole():
    page = pages_by_name(project_of(SELLERS.replace("Alpha", "Target"), target=0.5))["Bravo"]
    assert "the target of 50%" in page.headline


def test_each_page_agrees_with_the_table_and_with_the_ranking(rank):
    table = tickets()
    ranking = rank(table.to_csv(index=False), "--target", "3.7").set_index("item")
    assert set(ranking.standing) == {"meets", "misses", "unclear"}
    for name, page in pages_by_name(ticket_table(target=3.7)).items():
        own, row = table[table.Agent == name], ranking.loc[name]
        assert [n for _, n in page.counts.bars] == [
            (own.Rating == s).sum() for s in range(5, 0, -1)
        ]
        assert figures_of(page)["Average"] == f"{own.Rating.mean():.2f}"
        assert re.fullmatch(rf"{row['rank']:.0f}\w\w of 6", figures_of(page)["Rank"])
        assert [call.text for call in page.calls] == [row.standing.capitalize()]
        span = page.span
        marks = [mark.value for mark in (span.low, span.estimate, span.high, span.overall)]
        assert marks == pytest.approx([row.low, row.estimate, row.high, table.Rating.mean()])
        assert [goal.value for goal in span.goals] == [3.7]


def test_the_trend_is_the_items_own_beside_the_lists():
    table = pd.read_csv(io.StringIO(example("stores.csv")))
    score = (table.iloc[:, -1] >= 9) * 100.0 - (table.iloc[:, -1] <= 6) * 100.0
    months, is_own = table.Date.str[:7], table.Store == "Harbour"
    trend = pages_by_name(project_of(example("stores.csv")))["Harbour"].trend
    assert trend.average == pytest.approx(score[is_own].groupby(months).mean().tolist())
    assert trend.overall == pytest.approx(score.groupby(months).mean().tolist())


def test_the_criteria_and_the_cut_are_those_of_the_ranking(rank):
    ranking = rank(example("contest.csv"), "--top", "5").set_index("item")
    for name, page in pages_by_name(project_of(example("contest.csv"), top=5)).items():
        printed = [float(row.own.text) for row in page.criteria.rows]
        criteria = ["Originality", "Design", "Feasibility", "Presentation"]
        assert printed == pytest.approx(ranking.loc[name, criteria].tolist(), abs=0.0051)
        assert sum(printed) / 4 == pytest.approx(float(page.criteria.total.own.text), abs=0.011)
        (cut,) = page.span.goals
        assert (page.span.estimate.value >= cut.value) == (ranking.loc[name, "rank"] <= 5)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_figure_for_the_list_needs_four_items(size):
    table = tickets()
    table = table[table.Agent.isin(sorted(set(table.Agent))[:size])]
    page = pages_by_name(project_of(table.to_csv(index=False), top=1))["Ada"]
    shown = page.span.overall, page.span.goals, pd.notna(page.trend.overall).any()
    assert list(map(bool, shown)) == [size == 4] * 3
    assert bool(page.footnote) == (size < 4)


@pytest.mark.parametrize(("more", "is_told"), [("", False), ("Vale\t300\t14\n", True)])
def test_among_a_few_no_sentence_gives_another_figure_away(more, is_told):
    lake = pages_by_name(project_of(HOSPITALS + more, ask="outliers"))["Lake"]
    assert "line" in lake.headline
    assert bool(re.search(r"\d", lake.headline)) == is_told
    assert ("Deaths", 21) in lake.counts.bars
    assert figures_of(lake)["Operations"] == "210"
    assert "10.0%" in figures_of(lake).values()
    lake = pages_by_name(project_of(HOSPITALS + more, top=1))["Lake"]
    assert ("missed by" in lake.details) == is_told


def test_an_item_in_several_groups_has_one_file_with_its_standing_in_each(rank, tmp_path):
    table, options = example("agents.csv"), ("--column", "group=Channel")
    ranking = rank(table, *options).set_index(["item", "group"])
    rank(table, *options, "--pages", tmp_path / "out")
    assert len(list((tmp_path / "out").iterdir())) == 14
    texts = [page.extract_text() for page in PdfReader(tmp_path / "out/Agent Birch.pdf").pages]
    for channel, text in zip(("Chat", "Email", "Phone"), texts, strict=True):
        text = " ".join(text.split())
        assert f"Channel: {channel}" in text
        assert re.search(rf"\b{ranking.loc['Agent Birch', channel]['rank']:.0f}\w\w of 14", text)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("hospitals.csv", ()),
        ("couriers.csv", ("--target", "0:30:00")),
        ("talks.csv", ("--good-from", "Very good")),
        ("suppliers.csv", ("--lower-is-better", "--method", "wilson", "--top", "2")),
        ("offers.csv", ()),
        ("contest.csv", ("--title", "Prize " * 20, "--note", "A line\n" * 80, "--target", "6")),
    ],
)
def test_every_measure_gives_one_page_each(rank, tmp_path, name, options):
    ranking = rank(example(name), *options)
    assert rank(example(name), *options, "--pages", tmp_path / "out") is None
    paths = list((tmp_path / "out").iterdir())
    assert len(paths) == len(ranking)
    assert {len(PdfReader(path).pages) for path in paths} == {1}
    assert sum("Likely range" in all_text(path) for path in paths) == (ranking.ratings > 0).sum()


def test_the_unranked_and_namesakes_are_told_so():
    table = "Seller,Good,Bad\nAnn,30,3\nBo,2,0\nCy,0,0\nAnn,10,9\n"
    batch = batch_of(project_of(table, min_ratings=5))
    pages = {file.name: batch.pages(file)[0] for file in batch.files}
    assert pages["Bo.pdf"].headline == "Bo is not ranked, having fewer than 5 ratings."
    assert "Rank" not in figures_of(pages["Bo.pdf"])
    assert pages["Cy.pdf"].headline == "Cy has no ratings, and so no rank."
    assert pages["Ann.pdf"].basis.endswith("Row 2 of the table")
    assert pages["Ann (2).pdf"].basis.endswith("Row 5 of the table")


def test_the_filter_title_and_note_apply(rank, tmp_path):
    table, words = tickets(), ("--title", "Spring review", "--note", "Thank you. Flo leads.")
    rank(table.to_csv(index=False), "--where", "Topic=Login", *words, "--pages", tmp_path / "out")
    assert "The note names “Flo”" in rank.said
    text, own = all_text(tmp_path / "out/Ada.pdf"), table.query("Agent=='Ada' & Topic=='Login'")
    for part in ("Spring review", "Thank you.", "“Topic” is “Login”", f"The {len(own)} ratings"):
        assert part in text
    assert "leads" not in text
    assert "Flo leads." in all_text(tmp_path / "out/Flo.pdf")


AWKWARD = "CON|nul.txt|com1 .x|LPT²|.|..|| |a/b|a\\b|a:b|a_b|A_B|é|e\u0301|É|x|x.|x (2)|-rf|ß|SS"


@given(st.lists(st.sampled_from([*AWKWARD.split("|"), "한" * 300, "y" * 999]) | st.text()))
def test_file_names_are_safe_and_distinct(names):
    files = file_names(names)
    assert len({unicodedata.normalize("NFD", file).casefold() for file in files}) == len(names)
    for file in files:
        assert re.fullmatch(r'[^-. ][^<>:"/\\|?*\x00-\x1f]*(?<![. ])\.pdf', file)
        assert not re.match(r"(con|prn|aux|nul|com[\d²]|lpt[\d²]) *\.", file, re.I)
        assert len(unicodedata.normalize("NFD", file).encode()) < 120


def test_a_name_keeps_its_own_file_beside_numbered_namesakes():
    assert file_names(["x", "X", "x (2)"]) == ["x.pdf", "X (3).pdf", "x (2).pdf"]


def test_nothing_is_overwritten_unasked(rank, tmp_path):
    (folder := tmp_path / "out").mkdir()
    (old := folder / "Charlie.pdf").write_text("mine")
    said = rank.refusal(SELLERS, "--pages", folder, "-o", folder / "all.csv")
    assert "“Charlie.pdf”" in said
    assert "--overwrite" in said
    assert (list(folder.iterdir()), old.read_text()) == ([old], "mine")
    rank(SELLERS, "--pages", folder, "-o", folder / "all.csv", "--overwrite")
    assert {p.name for p in folder.iterdir()} == {
        "Alpha.pdf",
        "Bravo.pdf",
        "Charlie.pdf",
        "all.csv",
    }
    assert "Charlie" in all_text(old)


def test_what_cannot_be_written_is_refused_first(rank, tmp_path):
    folder = tmp_path / "out"
    assert "another name" in rank.refusal(SELLERS, "--pages", folder, "-o", folder / "alpha.pdf")
    assert "not a folder" in rank.refusal(SELLERS, "--pages", rank.path)
    (folder / "Charlie.pdf").mkdir(parents=True)
    assert "not a plain file" in rank.refusal(SELLERS, "--pages", folder, "--overwrite")
    assert [path.name for path in folder.iterdir()] == ["Charlie.pdf"]


def test_a_very_long_list_is_refused_unless_it_is_cut_short(rank, tmp_path):
    table = "Seller,Good,Bad\n" + "".join(f"S{n},{n % 50},3\n" for n in range(10_001))
    assert "Filter the table" in rank.refusal(table, "--pages", tmp_path / "out")
    assert not (tmp_path / "out").exists()
    rank(table, "--pages", tmp_path / "out", "--items", "2")
    assert len(list((tmp_path / "out").iterdir())) == 2


def test_cancelling_leaves_the_folder_as_it_was(tmp_path):
    (old := tmp_path / "Ada.pdf").write_text("last month")

    def cancel_halfway(done):
        if done and done > 0.5:
            raise Cancelled

    batch = batch_of(ticket_table())
    for folder in (tmp_path, tmp_path / "new"):
        with pytest.raises(Cancelled), watched_by(cancel_halfway):
            write_item_pages(batch, folder, ["Ada.pdf"])
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "last month")


def test_a_file_that_turns_up_meanwhile_is_kept(tmp_path):
    batch, late = batch_of(ticket_table()), tmp_path / "Flo.pdf"
    with pytest.raises(TableError), watched_by(lambda _: late.write_text("mine")):
        write_item_pages(batch, tmp_path, ())
    assert (list(tmp_path.iterdir()), late.read_text()) == ([late], "mine")


def test_only_a_terminal_is_shown_progress(rank, tmp_path, monkeypatch):
    rank(SELLERS, "--pages", tmp_path / "log")
    assert "\r" not in rank.said
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    rank(SELLERS, "--pages", tmp_path / "terminal")
    assert "Writing the pages: 67%" in rank.said
