import gc

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from bayesrank_gui.models import recovery
from bayesrank_gui.views.startup import configure
from bayesrank_gui.views.widgets.style import apply_style
from tests.window.user import User


@pytest.fixture(scope="session")
def app(qapp):
    configure(qapp)
    apply_style()
    return qapp


@pytest.fixture
def user(app, qtbot, tmp_path, monkeypatch):
    """Someone at a new window, with settings and recovery files of their own."""
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings")
    )
    monkeypatch.setattr(recovery, "data_folder", lambda: tmp_path / "data")
    gc.disable()  # As in the app, garbage is collected on this thread only.
    before = set(QApplication.topLevelWidgets())
    someone = User(qtbot, monkeypatch)
    yield someone
    QApplication.clipboard().clear()
    for window in someone.windows:
        window.shut_down()
        window.hide()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()
    assert set(QApplication.topLevelWidgets()) <= before
