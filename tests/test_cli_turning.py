"""A table that runs across says that it was turned, and the user has the last word."""

from bayesrank_gui.cli.main import run

ACROSS = ",Tea,Coffee,Cocoa\nYes,30,20,10\nNo,10,20,30\n"
UNKNOWN = "Zed,Tea,Coffee\nQa,30,20\nQb,40,50\n"
AS_IT_STANDS = ("--column", "item=A", "--column", "positive=Tea", "--column", "negative=Coffee")
TURNED = ("--turn", "--column", "item=Zed", "--column", "positive=Qa", "--column", "count=Qb")


def counts(found):
    return dict(zip(found["item"], found["ratings"], strict=True))


def test_a_guessed_turn_is_told_and_can_be_refused(rank):
    assert counts(rank(ACROSS)) == {"Tea": 40, "Coffee": 40, "Cocoa": 40}
    assert "turned round" in rank.said
    assert "--no-turn" in rank.said
    assert counts(rank(ACROSS, "--turn")) == {"Tea": 40, "Coffee": 40, "Cocoa": 40}
    assert counts(rank(ACROSS, "--no-turn", *AS_IT_STANDS)) == {"Yes": 50, "No": 30}
    assert "turned round" not in rank.said


def test_a_forced_turn_holds_for_added_files(rank, tmp_path):
    assert counts(rank(UNKNOWN, *TURNED)) == {"Tea": 40, "Coffee": 50}
    (more := tmp_path / "more.csv").write_text("Zed,Milk,Soda\nQa,3,2\nQb,7,9\n")
    assert counts(rank(UNKNOWN, more, *TURNED)) == {"Tea": 40, "Coffee": 50, "Milk": 7, "Soda": 9}


def test_a_question_says_that_the_table_is_turned(rank):
    assert "turned round" in rank.refusal(UNKNOWN, "--turn")


def test_a_saved_table_is_turned_back(rank, tmp_path, capsys):
    rank(ACROSS, "-o", saved := tmp_path / "drinks.bayesrank")
    assert run(["rank", str(saved), "--no-turn", *AS_IT_STANDS]) == 0
    out, said = capsys.readouterr()
    assert "Yes" in out
    assert "turned round" not in said
