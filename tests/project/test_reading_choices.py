import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.adding.paste import Combination, pasted_text
from bayesrank_gui.project.editing.copies import toggle_duplicates
from bayesrank_gui.project.editing.quirks import Quirks, quirks_of
from bayesrank_gui.project.editing.search import next_cell
from bayesrank_gui.project.reading import choices
from bayesrank_gui.project.reading.details import (
    answers_best_first,
    codes_in,
    codes_text,
    with_no_answers,
    with_order,
)
from bayesrank_gui.project.reading.interpret import decide
from bayesrank_gui.project.reading.parts import OPPOSITE, Parts, kinds_for, parts_of
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.roles import Role, repeats_a_role
from tests.support import SELLERS, project_of, table_of

PLACES = (
    "Place,Town,site_rating,site_review_count,critic_average_score,critic_count\n"
    "Ash,York,4.5,120,7.5,2\nElm,York,4.0,80,8.5,4\nFir,Bath,3.5,60,6.5,1\nOak,Bath,4.2,300,9.1,3\n"
)
CALLBACKS = "Team,Callback rate,Calls\nNorth,4%,200\nSouth,9%,300\nWest,6%,150\n"


def shown(project):
    return parts_of(project.layout.roles)


def table(project):
    return table_of(read(project.sheet, project.layout))


def places():
    roles = (Role.ITEM, Role.GROUP, Role.AVERAGE, Role.COUNT, Role.IGNORED, Role.IGNORED)
    return decide(project_of(PLACES), Choice(roles=roles))


def test_the_count_and_the_scale_follow_the_average():
    project = choices.rank_by(places(), shown(places()), [4])
    assert shown(project) == Parts((0,), (4,), Role.AVERAGE, 5)
    assert (project.layout.scale, project.layout.roles[1]) == ((1, 10), Role.GROUP)


def test_ranking_a_category_adds_its_rows_up():
    project = choices.rank_names(places(), shown(places()), [1])
    assert sorted(table(project)) == [("Bath", 360, 4.083333), ("York", 200, 4.3)]


def test_a_count_that_the_user_picked_stays():
    project = project_of("Zed,Xa,Xb,Xc\nA,4.5,100,3.5\nB,3.5,20,4.1\nC,3.1,120,2.2\n")
    project = choices.rank_by(project, Parts((0,)), [1])
    assert shown(project) == Parts((0,), (1,), Role.AVERAGE)
    project = choices.pair_with(project, shown(project), 2, against=False)
    assert shown(choices.rank_by(project, shown(project), [3])) == Parts(
        (0,), (3,), Role.AVERAGE, 2
    )


def test_the_direction_stays_with_its_column():
    project = decide(places(), Choice(lower_is_better=True))
    assert choices.hold(project, shown(project), Role.RATING).settings.lower_is_better
    assert not choices.rank_by(project, shown(project), [4]).settings.lower_is_better


def test_two_ticked_columns_can_be_good_against_bad():
    project = project_of("Shop,Up,Down,Stars,Reviews\nA,20,10,4.5,100\nB,100,2,3.5,80\n")
    project = choices.rank_by(project, Parts((0,)), [1, 2])
    assert shown(project) == Parts((0,), (1,), Role.POSITIVE, 2, is_against=True)
    assert parts_of(project.layout.roles, [2]) == Parts(
        (0,), (2,), Role.NEGATIVE, 1, is_against=True
    )


def test_ratings_with_several_things_they_could_be_of_are_asked_about():
    rows = (f"{'ABC'[n % 3]},{'PQRS'[n % 4]}x,{n % 5 + 1}\n" for n in range(60))
    project = choices.rank_by(project_of("Shop,Product,Rating\n" + "".join(rows)), Parts(), [2])
    (question,) = project.questions
    assert {parts_of(choice.roles) for choice in question.choices} == {
        Parts((0,), (2,), Role.RATING),
        Parts((1,), (2,), Role.RATING),
    }


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.data())
def test_whatever_is_picked_is_obeyed(data):
    project, columns = places(), st.integers(0, 5)
    for _ in range(5):
        before = shown(project)
        part = data.draw(st.sampled_from(["names", "rated", "columns", "rows", "holds", "partner"]))
        if part == "names":
            names = tuple(sorted(data.draw(st.sets(columns, min_size=1, max_size=2))))
            project = choices.rank_names(project, before, names)
            assert shown(project).names == names
        elif part == "rated" or not before.rated:
            rated = tuple(sorted(data.draw(st.sets(columns, min_size=1, max_size=3))))
            project = choices.rank_by(project, before, rated)
            after = parts_of(project.layout.roles, rated)
            assert rated in (after.rated, tuple(sorted([*after.rated, after.partner or 0])))
        elif part == "columns":
            project = choices.rank_columns(project, before.rated)
            assert shown(project) == Parts((), before.rated, Role.ANSWERS)
        elif part == "rows":
            project = choices.rank_rows(project, before)
            assert shown(project).ranks_rows
        elif part == "holds":
            kind = data.draw(st.sampled_from(kinds_for(before.rated)))
            project = choices.hold(project, before, kind)
            assert {project.layout.roles[column] for column in before.rated} == {kind}
        elif before.holds in (Role.RATING, Role.AVERAGE, Role.PERCENT, *OPPOSITE):
            column = data.draw(columns.filter(lambda c, b=before: c not in (*b.names, *b.rated)))
            project = choices.pair_with(project, before, column, against=False)
            assert shown(project).partner == column
        assert not repeats_a_role(project.layout.roles)
        assert analyse(project).project.layout.shape


def test_repeated_names_and_exact_duplicates_are_counted():
    project = project_of("Shop,Rating,Reviews\nA,4.5,10\na ,4.0,30\nB,3.5,9\nB,3.5,9\nC,3.1,5\n")
    project = decide(project, Choice(roles=(Role.ITEM, Role.AVERAGE, Role.COUNT)))
    assert quirks_of(project) == Quirks(repeats=2, duplicates=1)
    assert quirks_of(toggle_duplicates(project)) == Quirks(repeats=1, dropped=1)
    assert quirks_of(toggle_duplicates(toggle_duplicates(project))) == quirks_of(project)
    assert quirks_of(project_of(SELLERS)) == Quirks()


def test_a_code_for_no_answer_mends_a_guessed_scale_and_keeps_a_typed_one():
    project = project_of("Dish,Rating\nSoup,4\nSoup,20\nSoup,5\nStew,2\nStew,20\nStew,20\n")
    project = decide(project, Choice(roles=(Role.ITEM, Role.RATING)))
    assert project.layout.scale == (0, 20)
    mended = with_no_answers(project, ("20",))
    assert (mended.layout.scale, table(mended)) == ((1, 5), [("Soup", 2, 4.5), ("Stew", 1, 2)])
    assert with_no_answers(decide(project, Choice(scale=(0, 7))), ("20",)).layout.scale == (0, 7)


@pytest.mark.parametrize("codes", [(), ("99", "-1"), ("No, never",), ("No, never", "99")])
def test_a_list_of_codes_survives_being_shown(codes):
    assert codes_in(codes_text(codes), codes) == codes


def test_an_order_starts_from_the_numbers_in_the_answers_and_keeps_the_direction():
    rows = "Soup,Tier 2 zog\nSoup,Tier 3 zib\nStew,Tier 1 zap\nStew,Tier 1 zap\nStew,Tier 3 zib\n"
    project = decide(project_of("Dish,Verdict\n" + rows), Choice(roles=(Role.ITEM, Role.RATING)))
    best_first = answers_best_first(project, analyse(project).reading)
    assert best_first == ["Tier 3 zib", "Tier 2 zog", "Tier 1 zap"]
    for is_lower in (False, True):
        ordered = with_order(decide(project, Choice(lower_is_better=is_lower)), best_first, [])
        analysis = analyse(ordered)
        assert analysis.results.names[analysis.results.ranked[0]] == "Soup"
        assert answers_best_first(ordered, analysis.reading) == best_first


def test_rows_can_be_added_to_a_table_that_is_not_read_yet():
    text = "Shop,Up,Down,Stars,Reviews\nA,20,10,4.5,100\nB,100,2,3.5,80\n"
    old = choices.rank_by(project_of(text), Parts((0,)), [3])
    old = choices.pair_with(old, shown(old), None, against=False)
    both = pasted_text(text.replace("A,", "C,"), "", old, (1, 0)).content
    assert isinstance(both, Combination)
    assert (both.addition.every_row.project.sheet.height, both.addition.repeated_rows) == (5, 1)


def test_a_replacing_table_is_asked_about_unless_that_was_answered():
    def replaced(old):
        return pasted_text(CALLBACKS.replace("4%", "5%"), "", old, (1, 0)).content.replaced

    asked = project_of(CALLBACKS)
    assert replaced(asked).questions == asked.questions != ()
    answered = replaced(decide(asked, Choice(lower_is_better=True)))
    assert (answered.questions, answered.settings.lower_is_better) == ((), True)


def test_the_search_goes_row_by_row_and_round_again():
    project = project_of(SELLERS)
    assert next_cell(project, "0", (1, 1)) == (1, 2)
    assert next_cell(project, "ALPHA", (3, 2)) == (1, 0)
    assert next_cell(project, "Seller", (1, 0)) is next_cell(project, "", (1, 0)) is None
