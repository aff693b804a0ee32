import pytest

from tests.support import analysis_of, table_of


@pytest.mark.parametrize(("good", "bad"), [("Yes", "No"), ("👍", "👎")])
def test_answers_in_the_first_column_are_not_taken_for_headers(good, bad):
    answers = f"{good},{bad},{good}\n{good},{good},{bad}\n{bad},{good},{bad}\n{good},{bad},{bad}"
    reading = analysis_of(f"Tea,Coffee,Cocoa\n{answers}").reading
    assert table_of(reading) == [("Tea", 4, 0.75), ("Coffee", 4, 0.5), ("Cocoa", 4, 0.25)]


def test_answers_beside_their_counts_are_headers():
    reading = analysis_of(",Tea,Coffee,Cocoa\nYes,30,20,10\nNo,10,20,30").reading
    assert table_of(reading) == [("Tea", 40, 0.75), ("Coffee", 40, 0.5), ("Cocoa", 40, 0.25)]
