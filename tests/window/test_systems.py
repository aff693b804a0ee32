"""What differs on macOS, and a start with no console."""

import json
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QMenuBar, QPushButton, QWidget

from bayesrank_gui.views.main_window import MainWindow
from tests.support import SELLERS

START_AND_REPORT = """
import json, sys
report, sys.stdout, sys.stderr = sys.stdout, None, None
from PySide6.QtWidgets import QApplication
from bayesrank_gui import app
from bayesrank_gui.views import startup
def start_windows(file):
    print(json.dumps(QApplication.arguments()), file=report, flush=True)
    sys.exit()
startup.start_windows = start_windows
app.main()
"""


def test_qt_knows_the_arguments_so_that_it_does_not_open_them_again(tmp_path):
    (script := tmp_path / "launcher.py").write_text(START_AND_REPORT)
    output = subprocess.check_output([sys.executable, script, "café.csv"])
    assert json.loads(output) == [str(script), "café.csv"]


def test_the_toolbar_is_in_the_window_where_the_menus_are_not(user, monkeypatch):
    monkeypatch.setattr(QMenuBar, "isNativeMenuBar", lambda _: True)
    user.turn_to(MainWindow())
    user.window.menuBar().hide()
    user.paste(SELLERS)
    shown = {each.text() for each in user.window.findChildren(QPushButton) if each.isVisible()}
    assert {"Open", "Paste", "Save", "Export PDF", "Export CSV"} <= shown


@pytest.mark.parametrize(("system", "key"), [("darwin", "Cmd"), ("win32", "Ctrl")])
def test_the_hint_names_the_systems_key_for_selecting_another(user, monkeypatch, system, key):
    user.paste(SELLERS)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        user.click_cell(user.space.ranking, 0, 1)
    hints = [each.accessibleName() for each in user.window.findChildren(QWidget)]
    assert f"{key}+click another to compare the two." in hints


def test_the_window_is_built_without_pandas_or_scipys_parts():
    code = """
import sys
from PySide6.QtWidgets import QApplication
from bayesrank_gui.views.startup import MainWindow
app, window = QApplication([]), MainWindow()
window.show()
app.processEvents()
print(*{"pandas", "scipy.special", "scipy.sparse", "pyqtgraph"} & sys.modules.keys())
window.shut_down()
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == []
