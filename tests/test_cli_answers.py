"""Answers in words that are on no known scale."""

import shlex

GRADES = "Supplier,Result\n" + "".join(
    f"{name},{grade}\n" * count
    for name, counts in (("Ash", (40, 8, 2)), ("Elm", (25, 10, 15)))
    for grade, count in zip(("Prime", "Seconds", "Scrap"), counts, strict=True)
)
COLUMNS = ("--column", "item=Supplier", "--column", "rating=Result")


def test_each_order_that_is_offered_says_which_answer_is_the_best(rank):
    lines = rank.refusal(GRADES, *COLUMNS).splitlines()
    offers = [(line, lines[n + 1]) for n, line in enumerate(lines) if "as the best" in line]
    for (words, options), best, first in zip(
        offers, ("Prime", "Scrap"), ("Ash", "Elm"), strict=True
    ):
        assert best in words
        assert rank(GRADES, *COLUMNS, *shlex.split(options))["item"][0] == first
        assert f"up to “{best}”" in rank.said


def test_degrees_of_severity_are_offered_from_the_worst(rank):
    answers = ["None", "Mild", "Severe", "None", "Moderate"] * 6
    table = "Drug,Pain\n" + "".join(f"{'AB'[n % 2]},{each}\n" for n, each in enumerate(answers))
    assert "--answer Severe --answer Moderate --answer Mild --answer None" in rank.refusal(table)
