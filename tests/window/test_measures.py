"""Choosing a measure in the line at the top."""

import pytest

from tests.support import example

STARS = "Agent\tRating\n" + "".join(f"Ada\t{a}\nBen\t{b}\n" for a, b in ["45", "45", "43", "43"])


def test_top_boxes_are_chosen_in_the_line_and_undone(user):
    user.paste(STARS + "Ben\t1\n")
    line = user.space.line
    user.click(line.more)
    user.pick(line.measure, "The share of 5")
    assert user.ranked() == [("Ben", 5, 0.4), ("Ada", 4, 0)]
    assert "taking the share of 5" in line.sentence
    user.press("Ctrl+Z")
    assert user.ranked() == [("Ada", 4, 4), ("Ben", 5, 3.4)]


def test_nps_gives_way_to_the_average_of_the_answers(user):
    user.paste("Store\tNPS\n" + "Calm\t8\n" * 5 + "Keen\t10\n" * 4 + "Keen\t0\n")
    assert dict(each[::2] for each in user.ranked()) == {"Keen": 60, "Calm": 0}
    user.pick(user.space.line.measure, "The average")
    assert dict(each[::2] for each in user.ranked()) == {"Keen": 8, "Calm": 8}


def test_a_prior_is_typed_as_a_duration(user):
    user.paste(example("couriers.csv"))
    field = user.space.method.sliders["prior_mean"].field
    user.fill_in(field, "45:00")
    assert user.document.results.prior_mean == pytest.approx(2700)
    assert field.text() == "0:45:00"


def test_methods_that_need_a_scale_cannot_be_chosen_for_amounts(user):
    user.paste(example("couriers.csv"))
    model = user.space.method.method_box.model()
    hides = user.space.method.method_box.view().isRowHidden
    listed = [model.item(row) for row in range(model.rowCount()) if not hides(row)]
    closed = [each.text() for each in listed if not each.isEnabled()]
    assert [text.split("’")[0].split("'")[0].split()[0] for text in closed] == ["Laplace", "Wilson"]
