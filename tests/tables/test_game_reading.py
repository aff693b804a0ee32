"""Tables of games as people keep them, read with their roles given."""

import pytest

from bayesrank_gui.project.editing.edits import set_cell
from bayesrank_gui.project.reading.interpret import decide, with_roles
from bayesrank_gui.tables.questions import Choice, Topic
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.roles import Role, what_is_missing, with_role
from tests.support import project_of

# Ann beats Bo, loses to Cy, and draws with Di.
PAIRS = ["Ann,Bo", "Ann,Cy", "Ann,Di"]
ANNS = [("Ann", "Bo", 1), ("Ann", "Cy", 0), ("Ann", "Di", 0.5)]


def given(text, roles):
    project = project_of(text)
    layout = project.layout.changed(roles=["ignored"] * project.sheet.width)
    layout = layout.changed(body_start=1, header_rows=1)
    return with_roles(type(project)(project.sheet, layout), tuple(map(Role, roles.split())))


def reading_of(project):
    return read(project.sheet, project.layout)


def games(project, *, with_ground=False):
    """Each once, told by the name that sorts first."""
    reading = reading_of(project)
    seen, names = reading.observations, reading.names
    entries = zip(names[seen.item], names[seen.rival], seen.mean, seen.ground, strict=True)
    return sorted(
        game[: 3 + with_ground]
        for game, count in zip(entries, seen.count, strict=True)
        for _ in range(int(count))
        if game[0] < game[1]
    )


def notes(project):
    return " ".join(note.text() for note in reading_of(project).notes)


def with_verdicts(header, verdicts, roles="side side outcome"):
    rows = (f"{pair},{each}" for pair, each in zip(PAIRS, verdicts.split("|"), strict=False))
    return given("\n".join([header, *rows]), roles)


@pytest.mark.parametrize(
    ("header", "verdicts"),
    [
        ("One,Other,Winner", "ann |Cy|draw"),
        ("One,Other,Result", "Ann won by 5 wickets|Cy won by 1 run|Match tied"),
        ("One,Other,Loser", "Bo|Ann|tie"),
        ("Home,Away,FTR", "H|A|D"),
        ("Away,Home,FTR", "A|H|D"),
        ("Visitor,Host,Result", "Away win|Home win|Draw"),
        ("Heim,Gast,Tipp", "1|2|X"),
        ("Gast,Heim,Tipp", "2|1|X"),
        ("Player 2,Player 1,Winner", "2|1|0"),
        ("White,Black,Result", "1-0|0-1|1/2-1/2"),
        ("White,Black,Result", "1|0|0.5"),
        ("White,Black,Winner", "W|B|D"),
        ("Black,White,Winner", "black|white|draw"),
        ("model_a,model_b,winner", "model_a|model_b|tie (bothbad)"),
        ("model_b,model_a,winner", "B|A|tie"),
        ("text_0,text_1,label", "0|1|tie"),
        ("right,left,winner", "R|L|tie"),
        ("One,Other,Choice", "left|right|same"),
        ("One,Other,Result", "W|L|D"),
        ("One,Other,WINorLOSS", "W|L|D"),
        ("One,Other,Losing team", "Bo|Ann|tie"),
        ("Home,Away,away_win", "FALSE|TRUE|draw"),
        ("Home,Away,home_lost", "0|1|0.5"),
        ("Home,Away,home margin", "7|-3|0"),
        ("Local,Visitante,Resultado", "L|V|E"),
        ("One,Other,Sets", "6-4 3-6 7-5|0-6 0-6|6-1 1-6"),
    ],
)
def test_a_verdict_that_is_plain_is_not_asked_about(header, verdicts):
    project = with_verdicts(header, verdicts)
    assert not project.questions
    assert games(project) == ANNS


@pytest.mark.parametrize(
    ("header", "verdicts"),
    [
        ("One,Other,Winner", "0|1|tie"),
        ("One,Other,Result", "1|0|tie"),
        ("One,Other,Result", "1|2|0"),
        ("One,Other,Result", "2|0|1"),
        ("One,Other,Result", "0|1|2"),
        ("One,Other,Result", "-1|1|0"),
        ("One,Other,Result", "red|blue|tie"),
        ("Player 1,Player 2,Winner", "0|1|tie"),
        ("Away,Home,Result", "W|L|D"),
        ("One,Other,WINorLOSS", "1|0|tie"),
        ("Away,Home,Score", "1-2|2-1|0-0"),
    ],
)
def test_a_verdict_that_could_mean_either_side_is_asked_about(header, verdicts):
    project = with_verdicts(header, verdicts)
    (question,) = project.questions
    assert question.topic is Topic.RESULT
    answered = [decide(project, choice) for choice in question.choices]
    assert not any(each.questions for each in answered)
    assert list(map(games, answered)).count(ANNS) == 1


@pytest.mark.parametrize("verdicts", ["W 3-1|L 3-1|T 1-1", "1|0|0.5", "V|D|N", "S|N|U", "3|0|1"])
def test_beside_an_opponent_the_verdict_is_the_rows_own(verdicts):
    project = with_verdicts("Team,Opponent,Result", verdicts, "item opponent outcome")
    assert games(project) == ANNS


def test_an_edit_does_not_change_what_the_other_verdicts_mean():
    project = set_cell(with_verdicts("One,Other,Result", "H|A|D"), 1, 2, "B")
    assert games(project) == ANNS[1:]
    assert len(reading_of(project).problems) == 1


@pytest.mark.parametrize(
    ("header", "scores", "ground"),
    [
        ("Home,Away,HG,AG", "2,1|0,3|1,1", 1),
        ("Home,Away,away_score,home_score", "1,2|3,0|1,1", 1),
        ("Visitor,Home,PTS,PTS", "2,1|0,3|1,1", -1),
        ("Away,Home,FTHG,FTAG", "1,2|3,0|1,1", -1),
        ("team1,team2,score2,score1", '987,"1,204"|3,0|1 (4),1 (3)', 1),
        ("One,Other,Strokes 1,Strokes 2", "70,72|71,69|70,70", 1),
    ],
)
def test_two_columns_of_points(header, scores, ground):
    project = with_verdicts(header, scores, "side side points points")
    assert games(project, with_ground=True) == [(*game, ground) for game in ANNS]


def test_the_lower_score_can_win():
    project = with_verdicts("A,B,x,y", "1,2|3,0|1,1", "side side points points")
    turned = decide(project, Choice(lower_is_better=True))
    assert games(turned) == ANNS
    assert not turned.settings.lower_is_better


def test_a_neutral_ground_gives_no_edge():
    project = with_verdicts("A,B,r,neutral", "H,TRUE|A,FALSE|D,", "side side outcome venue")
    assert [game[3] for game in games(project, with_ground=True)] == [0, 1, 1]
    project = with_verdicts("A,B,r,neutral", "H,Y|A,N|D,N", "side side outcome venue")
    assert [game[3] for game in games(project, with_ground=True)] == [0, 1, 1]
    project = with_verdicts("A,B,r,at", "W,@|L,|D,N", "item opponent outcome venue")
    assert [game[3] for game in games(project, with_ground=True)] == [-1, 1, 0]


def test_counts_of_wins_and_draws():
    project = given("A,B,a,d,b\nAnn,Bo,2,1,1\nBo,Cy,0,0,0", "side side wins draws wins")
    assert [game[2] for game in games(project)] == [0, 0.5, 1, 1]


def test_a_draw_beside_a_winner_is_no_win():
    expected = [("Ann", "Bo", 1), ("Ann", "Cy", 0.5)]
    assert games(with_verdicts("W,L,Draw", "no|yes", "winner loser outcome")) == expected
    assert games(with_verdicts("W,L,Score", "2-1|1-1", "winner loser outcome")) == expected
    assert games(with_verdicts("W,L,a,b", "2,1|1,1", "winner loser points points")) == expected


def test_names_match_across_the_columns():
    project = given("W,L,n\nAnn,bo ,2\nBo,ANN,1\nBo,Ann,1", "winner loser count")
    assert games(project) == [("Ann", "Bo", share) for share in (0, 0, 1, 1)]


def test_what_was_not_played_is_a_note_and_no_problem():
    rows = ["Ann,Bo,2,1", "Cy,Di,,", "Di,Cy,P,P", "Ann,BYE,1,0", "Bo,bo,1,0"]
    project = given("\n".join(["H,A,x,y", *rows]), "side side points points")
    assert reading_of(project).names.tolist() == ["Ann", "Bo"]
    assert not len(reading_of(project).problems)
    assert all(part in notes(project) for part in ("2 games have no result", "bye", "both sides"))


def test_a_score_that_became_a_date_is_a_problem():
    problems = reading_of(with_verdicts("A,B,Score", "1-0|02-Jan|0-0")).problems
    assert problems.rows.tolist() == [2]
    assert "turned into a date" in problems.explain(0, "02-Jan")


def test_a_game_with_a_row_for_each_side_counts_once():
    rows = ["Ann,Bo,1,2", "Bo,Ann,2,1", "Ann,Cy,3,0", "Cy,Ann,0,3", "Di,Ann,1,1", "Ann,Di,1,1"]
    text = "\n".join(["Team,Opp,Against,For", *rows, "Bo,Zed,0,1"])
    assert games(given(text, "item opponent points points")) == [*ANNS, ("Bo", "Zed", 1)]


def test_return_matches_are_not_merged():
    rows = ["Ann,Bo,W", "Bo,Ann,L", "Ann,Cy,W", "Cy,Ann,W", "Bo,Cy,D", "Cy,Bo,L"]
    assert len(games(given("\n".join(["P,Opp,R", *rows]), "item opponent outcome"))) == 6
    dated = "P,Opp,R,Date\nAnn,Bo,W,2026-01-05\nBo,Ann,L,2026-02-05"
    assert len(games(given(dated, "item opponent outcome date"))) == 2


@pytest.mark.parametrize(
    "text",
    [
        ",Ann,Bo,Cy,Di\nAnn,-,1,0,½\nBo,0,-,,\nCy,1,,-,\nDi,0.5,,,-",
        ",Di,Cy,Bo,Ann\nAnn,0.5,0,1,0\nBo,0,0,0,0\nCy,0,0,0,1\nDi,0,0,0,0.5\nTotal,0.5,0,1,1.5",
        "Player,1,2,3,4\nAnn,X,1,0,=\nBo,0,X,,\nCy,1,,X,\nDi,=,,,X",
        "Home,ANN,B,C,D\nAnn,—,2–1,,0–0\nBo,,—,,\nCy,3–0,,—,\nDi,,,,—",
        ",Ann,Bo,Cy,Di\nAnn,,2:1,0:3,1:1\nBo,1:2,,,\nCy,3:0,,,\nDi,1:1,,,",
    ],
)
def test_a_square_table(text):
    project = given(text, "item beat beat beat beat")
    assert games(project) == ANNS
    assert not len(reading_of(project).problems)


@pytest.mark.parametrize(
    "roles",
    ["winner loser ignored", "side side outcome", "item opponent outcome", "item beat beat"],
)
def test_a_table_with_no_rows_yet(roles):
    assert games(given("a,b,c\n", roles)) == []


def test_a_square_table_of_records_counts_every_game():
    names = ["Ann", "Bo", "Cy", "Di", "Ed"]
    cell = {-1: "0-1", 0: "", 1: "2-0"}
    rows = [[name, *(cell[(c > r) - (c < r)] for c in range(5))] for r, name in enumerate(names)]
    project = given("\n".join(map(",".join, [["Home", *names], *rows])), "item" + " beat" * 5)
    assert [game[2] for game in games(project)] == [1] * 30


def test_in_a_square_of_mostly_nil_nil_those_pairs_never_met():
    names, cell = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"], {-1: "1-2", 0: "", 1: "2-1"}
    rows = [[name, *(cell.get(c - r, "0-0") for c in range(6))] for r, name in enumerate(names)]
    project = given("\n".join(map(",".join, [["Tag", *names], *rows])), "item" + " beat" * 6)
    assert reading_of(project).ratings.count.tolist() == [3, 6, 6, 6, 6, 3]


def test_two_columns_can_be_sides_and_a_third_takes_the_place_of_one():
    roles = (Role.ITEM, Role.AVERAGE, Role.COUNT, Role.IGNORED)
    for column, role in enumerate([Role.SIDE] * 3):
        roles = with_role(roles, [column], role)
    assert roles[:3] == (Role.IGNORED, Role.SIDE, Role.SIDE)
    assert what_is_missing(with_role(roles, [3], Role.POINTS)) == (Role.POINTS,)
    assert not what_is_missing(with_role(roles, [3], Role.OUTCOME))
