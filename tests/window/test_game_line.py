"""Games and places, read and changed from the line at the top."""

import numpy as np

LEAGUE = (
    "Qa\tQb\tQc\tQd\tQe\nAnn\tBo\t3\t1\t0\nBo\tCy\t2\t0\t0\nCy\tAnn\t0\t1\t1\nBo\tAnn\t1\t2\t1\n"
)
ANN_FIRST = ["Ann", "Bo", "Cy"]


def order(user):
    return [name for name, *_ in user.ranked()]


def tick(user, part, *texts):
    user.click(part)
    for text in texts:
        user.click_entry(text, on_box=True)
    user.press("Return")


def as_league(user):
    user.paste(LEAGUE)
    line = user.space.line
    user.pick(line.names, "Qa")
    tick(user, line.names, "Qb")
    tick(user, line.rated, "Qc", "Qd")
    user.pick(line.holds, "each side’s points")
    return line


def test_two_names_and_two_numbers_can_be_said_to_be_games(user):
    line = as_league(user)
    assert line.sentence == "Rank Qa and Qb by Qc and Qd as each side’s points higher wins"
    assert order(user) == ANN_FIRST
    user.pick(line.result, "lower wins")
    assert order(user) == ANN_FIRST[::-1]
    user.press("Ctrl+Z")
    user.click(line.more)
    assert not user.space.details.ratings.isVisible()
    user.pick(line.game_rows, "“Qb” first")
    assert order(user) == ANN_FIRST
    user.pick(line.pairing, "“Qc” for “Qb”")
    assert order(user) == ANN_FIRST[::-1]


def test_a_code_is_asked_about_and_can_be_turned_round(user):
    line = as_league(user)
    user.pick(line.rated, "Qe")
    assert line.result.is_open
    user.click(user.card("“0” means “Qa” won"))
    assert line.sentence == "Rank Qa and Qb by Qe as the result “0” means “Qa” won"
    assert order(user) == ANN_FIRST
    user.pick(line.result, "“0” means “Qb” won")
    assert order(user) == ANN_FIRST[::-1]


def test_either_side_can_be_the_winner(user):
    line = as_league(user)
    user.pick(line.rated, "Qb")
    assert line.sentence == "Rank Qa and Qb by Qb as the winner"
    assert ("Bo", 3, 0.3333) in user.ranked()


def test_two_spellings_of_a_side_are_merged(user):
    user.paste("Winner\tLoser\nAnn\tBo\nAnn\tCy\nAnne\tCy\nBo\tCy\nAnn\tBo\n")
    names = user.document.reading().names.tolist()
    user.document.select(np.array([names.index("Anne"), names.index("Ann")]))
    user.choose("merge")
    assert user.ranked()[0] == ("Ann", 4, 1)


def test_a_column_can_be_said_to_hold_places(user):
    user.paste("Zed\tQa\nAnn\t1\nBo\t2\nAnn\t1\nBo\t3\n")
    line = user.space.line
    user.pick(line.names, "Zed")
    user.pick(line.rated, "Qa")
    user.pick(line.holds, "places")
    assert line.sentence == "Rank Zed by Qa as places lowest first"
    assert user.ranked() == [("Ann", 2, 1), ("Bo", 2, 2.5)]
