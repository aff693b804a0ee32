"""Finishing places and ballots."""

from tests.support import table_of
from tests.tables.test_game_reading import given, notes, reading_of


def test_places_are_averaged_and_the_lowest_comes_first():
    rows = ["Ann,1st", "Bo,T2", "Cy,=2", "Bo,1.", "ann,2", "Cy,DNF", "Di,soon"]
    project = given("\n".join(["Runner,Place", *rows]), "item place")
    reading = reading_of(project)
    assert table_of(reading)[:3] == [("Ann", 2, 1.5), ("Bo", 2, 1.5), ("Cy", 1, 2)]
    assert project.settings.lower_is_better
    assert reading.problems.rows.tolist() == [7]
    assert "This result is no place" in notes(project)


def test_a_grid_of_five_places_is_neither_stars_nor_a_panel():
    reading = reading_of(given("Name,J1,J2\nAnn,1,2\nBo,5,\nCy,2,1", "item place place"))
    assert table_of(reading) == [("Ann", 2, 1.5), ("Bo", 1, 5), ("Cy", 2, 1.5)]
    assert reading.observations.rater is None
    assert reading.ratings.measure.with_unit("1.5") == "a mean place of 1.5"


def test_many_places_are_drawn_in_whole_runs():
    seen = reading_of(given("Name,Place\nAnn,1\nAnn,2\nAnn,3\nAnn,11", "item place")).observations
    bars = seen.measure.bars(seen.mean, seen.count)
    assert bars[::-1] == [("1–2", 2), ("3–4", 1), ("5–6", 0), ("7–8", 0), ("9–10", 0), ("11", 1)]


def test_one_first_choice_does_not_beat_many_second_ones():
    project = given("First,Second\nTea,Milk\nCola,Milk\nSoda,Milk", "choice choice")
    places = {name: place for name, _, place in table_of(reading_of(project))}
    assert places == {"Milk": 2, **dict.fromkeys(["Tea", "Cola", "Soda"], round(8 / 3, 6))}
    assert "places left over" in notes(project)


def test_choices_follow_their_headers_and_skip_gaps_and_repeats():
    text = "3rd,2nd,1st,n\nCy,Bo,Ann,2\nAnn,,Bo,1\nAnn,Cy,Cy,1"
    reading = reading_of(given(text, "choice choice choice count"))
    assert sorted(table_of(reading)) == [("Ann", 4, 1.5), ("Bo", 4, 2), ("Cy", 4, 2.5)]
    assert len(reading.problems) == 1


def test_a_row_for_each_voter_and_a_column_for_each_item():
    reading = reading_of(given("Tea,Milk,Soda\n1,2,3\n,1,", "place place place"))
    assert table_of(reading) == [("Tea", 2, 1.75), ("Milk", 2, 1.5), ("Soda", 2, 2.75)]
