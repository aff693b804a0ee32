from bayesrank_gui.tables.display import one_line
from tests.support import analysis_of, verdict

START = "Cordless stick vacuum cleaner with two batteries and a wall mount"


def results_of(*names):
    rows = "".join(f"{name}\t{4.9 - place / 20}\t40\n" for place, name in enumerate(names))
    return analysis_of(f"Product\tRating\tReviews\n{rows}").listing.first


def test_names_that_differ_only_past_the_cut_are_told_apart():
    results = results_of(f"{START}, red", f"{START}, blue", f"{START}, blue, large")
    labels = [one_line(results.label(item)) for item in range(3)]
    assert len(set(labels)) == 3
    assert labels[0].endswith("…red")
    assert "…red" in verdict(results).headline


def test_a_long_name_with_no_twin_is_just_cut():
    assert one_line(results_of(START, "Broom").label(0)).endswith("batteries…")
