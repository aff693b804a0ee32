from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from bayesrank_gui.models.document import Files
from bayesrank_gui.project.reading.interpret import set_header, set_role
from bayesrank_gui.project.saving import saved_file
from bayesrank_gui.tables.roles import Role
from tests.support import SELLERS, project_of

EMPTY = ["", "", ""]


def test_a_blank_table_is_typed_in_as_in_a_spreadsheet(user):
    user.click(user.window.welcome.blank_button)
    user.type("Alpha\t100%\t10\nBravo\t96%\t50\n")
    assert user.cells() == [["Alpha", "100%", "10"], ["Bravo", "96%", "50"], EMPTY]
    assert user.ranking("Adjusted rating") == ["94.2%", "91.7%"]


def test_a_result_that_arrives_does_not_disturb_the_typing(user):
    user.paste(SELLERS)
    user.press("Right")
    user.type("bad\n8")
    assert QApplication.focusWidget().text() == "8"
    user.press("Esc")
    assert user.cells()[1] == ["Bravo", "96%", "50"]


def test_a_bad_cell_is_marked_listed_and_jumped_to(user):
    user.paste(SELLERS.replace("96%", "196%"))
    assert user.ranking("Seller") == ["Charlie", "Alpha"]
    assert "outside 0% to 100%" in user.space.data.model().index(1, 1).data(
        Qt.ItemDataRole.ToolTipRole
    )
    assert user.window.status.attention.text() == "1 row needs attention"
    user.click(user.window.status.attention)
    user.click_cell(user.space.tabs.notes, 0, 0)
    user.type("96%\n")
    assert user.ranking("Seller")[0] == "Bravo"
    assert not user.window.status.attention.isVisible()


def test_ranges_are_cut_pasted_and_cleared(user):
    user.paste(SELLERS.replace("Alpha", "=A1"))
    user.press("Shift+Right", "Shift+Right", "Ctrl+X")
    assert QApplication.clipboard().text() == "'=A1\t100%\t10\n"
    user.press("Ctrl+End", "Home", "Ctrl+V")
    assert user.cells() == [
        EMPTY,
        ["Bravo", "96%", "50"],
        ["Charlie", "93%", "200"],
        ["=A1", "100%", "10"],
        EMPTY,
    ]
    user.press("Up", "Shift+Up", "Del")
    assert [row[0] for row in user.cells()] == ["", "", "", "=A1", ""]


def test_a_decimal_comma_pasted_into_cells_is_not_split(user):
    user.paste("Shop\tRating\tReviews\nA\t4.5\t10\n")
    user.press("Right")
    user.paste("3,5\n2,5\n")
    assert user.cells() == [["A", "3,5", "10"], ["", "2,5", ""], EMPTY]


def test_a_whole_table_pasted_over_data_asks_what_to_do(user):
    user.paste(SELLERS)
    user.will_answer("Cancel")
    user.paste(SELLERS + "Delta\t50%\t2\n")
    assert len(user.cells()) == 4
    user.will_answer("Add only new rows")
    user.paste(SELLERS + "Delta\t50%\t2\n")
    assert "Your data already has 3 of them" in user.dialog_texts[-1]
    assert [row[0] for row in user.cells()] == ["Alpha", "Bravo", "Charlie", "Delta", ""]


def test_rows_are_inserted_left_out_and_deleted(user):
    user.paste(SELLERS)
    user.press("Ctrl+L")
    assert user.ranking("Seller") == ["Bravo", "Charlie"]
    user.press("Down", "Ctrl+-", "Ctrl+=")
    assert [row[0] for row in user.cells()] == ["Alpha", "", "Charlie", ""]
    history = user.document.history
    assert [history.text(i) for i in range(history.count())] == [
        "Paste table",
        "Leave rows out",
        "Delete rows",
        "Insert rows",
    ]


def test_a_role_is_changed_in_the_header(user):
    user.paste("Shop\tUp\tDown\nA\t9\t1\nB\t2\t8\n")
    header = user.space.data.header
    user.click(
        header.viewport(), QPoint(header.sectionViewportPosition(2) + 15, header.height() - 10)
    )
    user.press("Up", "Return")
    assert user.document.project.layout.roles == (Role.ITEM, Role.IGNORED, Role.POSITIVE)
    assert user.space.verdict.headline.text() == "What is “Down” out of?"


def test_columns_are_inserted_renamed_and_deleted(user):
    user.paste(SELLERS)
    user.choose("column_left")
    user.will_answer("Rename", lambda dialog: dialog.findChild(QLineEdit).setText("City"))
    user.choose("rename")
    assert user.space.data.data.titles == ["City", "Seller", "% positive", "Reviews"]
    user.choose("delete_columns")
    assert user.cells()[0] == ["Alpha", "100%", "10"]


def test_the_models_keep_qts_rules(user, qtmodeltester):
    user.paste(SELLERS + "Bad\tx\t1\n")
    for view in (user.space.data, user.space.ranking, user.space.tabs.notes):
        qtmodeltester.check(view.model())
        user.press("Ctrl+-", "Ctrl+Z", "Ctrl+Z")
        assert view.model().rowCount() == 0
        user.press("Ctrl+Y")


def test_any_series_of_edits_undone_restores_the_start(user):
    document, table, actions = user.document, user.space.data, user.window.menus.actions
    start = project_of(SELLERS + "alpha\t50%\t4\n")
    cells = st.sampled_from(["", "5", "4,5", "80%", "x", "Alpha", "-1"])
    commands = [
        "insert_rows",
        "delete_rows",
        "leave_out",
        "merge_all",
        "column_right",
        "clear",
        "sort_up",
        "sort_down",
        "undo",
        "redo",
    ]

    def snapshot():
        return b"".join(saved_file.encode(document.project))

    class Editing(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            document.load(start, Files())
            self.before = snapshot()

        @rule(row=st.integers(0, 7), column=st.integers(0, 4))
        def move(self, row, column):
            table.go_to(row, column % table.data.columnCount())

        @rule(text=cells)
        def type(self, text):
            table.data.setData(table.currentIndex(), text)

        @rule(row=st.tuples(cells, cells))
        def paste(self, row):
            QApplication.clipboard().setText("\t".join(row))
            actions["paste"].trigger()

        @rule(name=st.sampled_from(commands))
        def command(self, name):
            actions[name].trigger()

        @rule(column=st.integers(0, 2), role=st.sampled_from(Role))
        def role(self, column, role):
            document.apply("Change role", set_role(document.project, [column], role))

        @rule(row=st.integers(0, 3))
        def header(self, row):
            document.apply("Change header row", set_header(document.project, row))

        @rule(method=st.integers(0, 5), step=st.integers(0, 200))
        def method(self, method, step):
            user.space.method.method_box.activated.emit(method)
            for option in user.space.method.sliders.values():
                option.slider.setValue(step)

        @rule()
        def look(self):
            user.wait()

        def teardown(self):
            after, steps = snapshot(), document.history.index()
            document.history.setIndex(0)
            assert snapshot() == self.before
            assert user.cells()[:-1] == [start.sheet.row(r) for r in range(1, 5)]
            document.history.setIndex(steps)
            assert snapshot() == after

    run_state_machine_as_test(Editing, settings=settings(max_examples=40, stateful_step_count=20))
