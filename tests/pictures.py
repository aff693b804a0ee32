"""Draws the manual's pictures from the examples: `python -m tests.pictures`, on a display."""

from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QTimer
from PySide6.QtWidgets import QApplication

from bayesrank_gui.project.examples import examples
from tests.benchmarks.driver import open_window, settle, wait_until

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
NARROW = 1130  # Leaves the ranking as wide as the help window's text.


def save(picture, name):
    assert picture.save(str(FOLDER / f"{name}.png"), quality=0)


def show(window, file, size, page="posterior", **settings):
    (example,) = (each for each in examples() if each.file == file)
    window.resize(*size)
    window.files.open_example(example)
    settle(window)
    if settings:
        project = window.document.project
        window.document.change_settings("Ask", project.settings.changed(**settings))
        window.document.history.setClean()
        settle(window)
    window.workspace.show_page(page)
    settle(window)
    window.setFocus()
    settle(window)


def answer(window, last):
    """From the headline down to this pane."""
    space = window.workspace
    start = space.verdict.mapTo(window, QPoint(-6, -5))
    right = space.verdict.mapTo(window, QPoint(space.verdict.width() + 5, 0)).x()
    bottom = last.mapTo(window, QPoint(0, last.height() + 5)).y()
    return window.grab(QRect(start, QPoint(right, bottom)))


def save_formula(window):
    def save_and_close():
        wait_until(QApplication.activeModalWidget)
        dialog = QApplication.activeModalWidget()
        save(dialog.grab(), "formula")
        dialog.reject()

    window.menus.actions["copy_formula"].trigger()
    QTimer.singleShot(1000, save_and_close)
    wait_until(lambda: not window.jobs.running)


def main():
    window = open_window()
    space = window.workspace
    show(window, "restaurants.csv", (1366, 740))
    save(window.grab(), "window")
    show(window, "offers.csv", (NARROW, 640), "value")
    save(answer(window, space.tabs), "pick")
    show(window, "products.csv", (NARROW, 740))
    save(answer(window, space.ranking), "groups")
    show(window, "agents.csv", (NARROW, 740))
    window.menus.actions["turn"].trigger()
    settle(window)
    save(answer(window, space.ranking), "target")
    show(window, "agents.csv", (NARROW, 700), "time", target=None, change_at="2026-07-01")
    save(answer(window, space.tabs), "change")
    show(window, "contest.csv", (1366, 740), "weights")
    save(answer(window, space.tabs), "cut")
    show(window, "hospitals.csv", (1366, 740), "funnel")
    window.menus.actions["turn"].trigger()
    settle(window)
    save(answer(window, space.tabs), "funnel")
    show(window, "products.csv", (NARROW, 700))
    window.document.open_group("Kettles")
    settle(window)
    save_formula(window)
    window.shut_down()


if __name__ == "__main__":
    main()
