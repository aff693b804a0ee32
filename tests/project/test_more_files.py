import io
from dataclasses import fields, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.adding.more_files import add_files
from bayesrank_gui.project.project import Project, ReportOptions, Source
from bayesrank_gui.project.reading.interpret import decide
from bayesrank_gui.project.saving import saved_file
from bayesrank_gui.report.exporting import finished_outline
from bayesrank_gui.tables.cells.dates import dates_of, iso_day, needs_day_order
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.questions import Topic
from bayesrank_gui.tables.reading import read
from tests.support import SELLERS, project_of, table_of

SHOPS = "Shop,Rating,Reviews\nCafé,4.5,10\nDeli,3.5,20\nMart,4.0,40\n"
TICKETS = "Date,Agent,Rating\n01/13/2026,Ann,5\n01/02/2026,Ann,4\n01/20/2026,Bob,2\n"


def adding(old, *texts):
    old = project_of(old) if isinstance(old, str) else old
    data = (text.encode() if isinstance(text, str) else text for text in texts)
    return add_files(old, [(f"{n}.csv", each) for n, each in enumerate(data, 2)])


def items(project):
    reading = read(project.sheet, project.layout)
    assert not len(reading.problems)
    return sorted(table_of(reading))


def days(project):
    found = dates_of(project.sheet.columns[0], project.layout.day_first)
    return [iso_day(day) for day in found[1:]]


def test_a_file_is_matched_whatever_its_order_title_marks_encoding_and_total():
    other = "Bericht März\n\n RE VIEWS;shop;rating\n1.200;Bäckerei Müller;4,25\n300;Grüße;3,0\n"
    addition = adding(SHOPS, (other + "1.500;Total;4,0\n").encode("cp1252"))
    assert (addition.new_rows, addition.every_row.shared_names) == (2, 0)
    new = [("Bäckerei Müller", 1200, 4.25), ("Grüße", 300, 3.0)]
    assert items(addition.every_row.project) == sorted(items(project_of(SHOPS)) + new)


def test_every_choice_is_kept_and_saved_with_the_names_of_the_files():
    old = project_of(SHOPS, method_id="weighted", lower_is_better=True, min_ratings=3)
    layout = old.layout.changed(scale=(0, 6), no_answers=("x",))
    old = replace(old, layout=layout, report=ReportOptions(title="Q3"), source=Source(name="1.csv"))
    new = adding(old, "Shop,Rating,Reviews\nE,4,5\n", "Shop,Rating,Reviews\nF,3,5\n").every_row
    for field in {each.name for each in fields(Project)} - {"sheet", "source"}:
        assert getattr(new.project, field) == getattr(old, field)
    analysis = analyse(saved_file.decode(b"".join(saved_file.encode(new.project))))
    heading = finished_outline(analysis.project, analysis).provenance
    assert heading.endswith("  ·  5 shops, 80 ratings  ·  Source: 1.csv; 2.csv; 3.csv")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Shop,Stars,Votes\nA,4,5\n", "no column headed “Rating” or “Reviews”. Its columns are"),
        ("Shop,Rating,Reviews\n", "no rows under its header"),
        ("", "empty"),
    ],
)
def test_a_file_that_does_not_fit_is_named_with_its_fault(text, message):
    with pytest.raises(TableError, match=f"Could not add “3.csv”.*{message}"):
        adding(SHOPS, SHOPS, text)


def test_summaries_of_the_same_items_can_be_added_up():
    addition = adding(SHOPS, "Shop,Rating,Reviews\ncafé,3.5,30\nDeli,4.5,20\nMart,4.0,40\n")
    joined = addition.every_row
    assert (joined.shared_names, joined.are_same_items) == (3, True)
    assert (addition.repeated_rows, addition.repeats_by_chance) == (1, True)
    assert items(joined.added_up) == [("Café", 40, 3.75), ("Deli", 40, 4.0), ("Mart", 80, 4.0)]


def test_a_rare_shared_name_among_namesakes_is_taken_for_another():
    other = "Shop,Rating,Reviews\nDeli,4,9\nE,4,5\nE,3,6\nF,3,7\nG,2,8\n"
    joined = adding(SHOPS, other).every_row
    assert (joined.shared_names, joined.are_same_items) == (1, False)


def test_one_shared_name_in_two_long_lists_is_taken_for_another():
    first, second = (
        "Film,Rating,Votes\n" + "".join(f"Film {n},4.{n % 9},{n + 9}\n" for n in numbers)
        for numbers in (range(20), range(19, 40))
    )
    joined = adding(first, second).every_row
    assert (joined.shared_names, joined.are_same_items) == (1, False)


def test_rows_are_known_again_in_another_spelling():
    other = "agent;rating;date\nANN;4,0;02.01.2026\nBob;2;20.01.2026\nBob;3;03.02.2026\n"
    addition = adding(TICKETS, other)
    assert (addition.new_rows, addition.repeated_rows) == (3, 2)
    assert days(addition.only_new.project)[2:] == ["2026-01-20", "2026-02-03"]
    for joined in (addition.only_new, addition.repeats_marked):
        assert items(joined.project) == [("Ann", 2, 4.5), ("Bob", 2, 2.5)]


@pytest.mark.parametrize("written", ["03/02/2026\n14/02/2026", "46056\n46067", "3 Feb 26\n14.2.26"])
def test_each_files_dates_keep_their_meaning(written):
    other = "Date,Agent,Rating\n" + "".join(f"{day},Bob,3\n" for day in written.split("\n"))
    project = adding(TICKETS, other).every_row.project
    assert days(project) == ["2026-01-13", "2026-01-02", "2026-01-20", "2026-02-03", "2026-02-14"]


def test_one_file_does_not_settle_the_order_of_anothers_dates():
    unclear = "Date,Agent,Rating\n01/02/2026,Ann,4\n01/03/2026,Ann,5\n01/04/2026,Bob,2\n"
    project = adding(unclear, "Date,Agent,Rating\n14.02.2026,Bob,3\n").every_row.project
    assert needs_day_order(project.sheet.columns[0])


@pytest.mark.parametrize(
    ("old", "cell", "share"),
    [
        (("96%", "90%"), "0.8", 0.8),
        (("96", "90"), "0.8", 0.8),
        (("0.96", "0.9"), "80", 0.8),
        (("0.5%", "1.5%"), "0.8", 0.008),
        (("4", "6"), "0.4", 0.004),
    ],
)
def test_a_bare_share_is_read_in_the_light_of_the_old_ones(old, cell, share):
    header = "Seller,% positive,Reviews\n"
    addition = adding(header + "A,{},1000\nB,{},2000\n".format(*old), f"{header}C,{cell},1000\n")
    assert items(addition.every_row.project)[-1] == ("C", 1000, share)


def test_a_chosen_decimal_mark_does_not_spoil_a_file_with_the_other():
    old = project_of(SHOPS)
    old = replace(old, layout=old.layout.changed(decimal="."))
    project = adding(old, "Shop;Rating;Reviews\nZ;4,25;1.200\n").every_row.project
    assert items(project)[-1] == ("Z", 1200, 4.25)


def test_ratings_on_another_scale_are_noticed_in_either_order():
    tens = "Shop,Rating,Reviews\n" + "".join(f"T{n},{7 + n / 2},9\n" for n in range(5))
    fives = SHOPS + "Hall,4.2,8\nYard,3.9,7\n"
    assert adding(fives, tens).other_scale[1] == 10
    assert adding(tens, fives).other_scale[1] == 5
    assert adding(tens, "Shop,Rating,Reviews\nPoor,4.5,9\n").other_scale is None


def test_a_guessed_scale_takes_in_a_zero():
    project = adding(TICKETS, "Date,Agent,Rating\n01/21/2026,Bob,0\n").every_row.project
    assert items(project)[-1] == ("Bob", 2, 1.0)


def test_a_star_that_only_the_new_file_has_is_counted():
    old = "Shop,2 stars,3 stars,4 stars,5 stars\nA,0,0,5,5\nB,1,0,0,1\n"
    other = "Shop,1 star,2 stars,3 stars,4 stars,5 stars\nC,3,0,0,0,1\nD,0,1,0,1,0\n"
    expected = [("A", 10, 4.5), ("B", 2, 3.5), ("C", 4, 2.0), ("D", 2, 3.0)]
    assert items(adding(old, other).every_row.project) == expected


def test_a_doubtful_total_in_the_new_file_is_asked_about():
    other = "Shop,Rating,Reviews\nE,4,100\nF,3,100\nTotal,3.5,205\n"
    project = adding(SHOPS, other).every_row.project
    (question,) = project.questions
    assert question.topic is Topic.TOTAL
    assert [name for name, *_ in items(decide(project, question.choices[0]))][-3:] == [
        *("E", "F", "Mart")
    ]


def test_a_missing_date_column_is_mentioned():
    assert adding(TICKETS, "Agent,Rating\nCy,3\n").absent == ("Date",)


def test_the_sheet_that_fits_is_taken_from_a_workbook():
    book, data = Workbook(), io.BytesIO()
    for sheet, text in ((book.active, SELLERS), (book.create_sheet("Shops"), SHOPS)):
        for line in text.replace("\t", ",").splitlines():
            sheet.append(line.split(","))
    book.save(data)
    addition = adding(SHOPS, data.getvalue())
    assert addition.repeated_rows == 3
    assert addition.every_row.project.source.added == (Source(name="2.csv", sheet="Shops"),)


@given(st.lists(st.tuples(st.sampled_from("ABC"), st.integers(1, 5)), min_size=6), st.data())
def test_overlapping_exports_add_up_to_the_whole(reviews, data):
    rows = [f"{100 + n},Pot {name},{stars}\n" for n, (name, stars) in enumerate(reviews)]
    first = "Review id,Product,Rating\n1,Pot A,1\n2,Pot A,5\n3,Pot B,2\n4,Pot B,4\n"
    end = data.draw(st.integers(0, len(rows)))
    start = data.draw(st.integers(0, min(end, len(rows) - 1)))
    old = project_of(first)
    parts = ["Review id,Product,Rating\n" + "".join(p) for p in (rows[:end], rows[start:]) if p]
    addition = adding(old, *parts)
    assert addition.repeated_rows == end - start
    every = [("A", 1), ("A", 5), ("B", 2), ("B", 4), *reviews]
    stars = {name: [s for n, s in every if n == name] for name, _ in sorted(every)}
    expected = [(f"Pot {n}", len(s), pytest.approx(sum(s) / len(s))) for n, s in stars.items()]
    assert items(addition.only_new.project) == expected
