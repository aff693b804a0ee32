"""What the window paints between a change and its result."""

import sys
import threading

import pytest
from PySide6.QtCore import QEvent, QObject

from bayesrank_gui.models import runner

SHOPS = "Shop\tUp\tDown\nA\t80\t20\nB\t40\t60\nC\t95\t5\n"


class Frames(QObject):
    """For each painting of a widget, whether the results were those of the table."""

    def __init__(self, widget, document):
        super().__init__(widget)
        self.document, self.were_current = document, []
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.were_current.append(self.document.is_current)
        return False


@pytest.fixture
def frames(user):
    user.paste(SHOPS)
    return Frames(user.space.asking, user.document).were_current


def set_target(user):
    user.document.change_settings("Target", user.document.project.settings.changed(target=0.7))
    user.space.asking.update()


def test_the_window_paints_on_while_a_result_is_slow(user, frames, monkeypatch):
    may_go_on, ranked = threading.Event(), runner.ranked
    monkeypatch.setattr(runner, "ranked", lambda each: may_go_on.wait(60) and ranked(each))
    set_target(user)
    user.until(lambda: bool(frames))
    may_go_on.set()
    assert not any(frames)
    user.wait()
    assert user.document.results.target == 0.7


def test_a_bug_in_a_result_is_reported_once(user, frames, monkeypatch):
    errors = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: errors.append(kind))
    monkeypatch.setattr(runner, "ranked", lambda _: 1 / 0)
    set_target(user)
    user.until(lambda: bool(frames and errors))
    assert errors == [ZeroDivisionError]
