"""Draws the manual's pictures from the examples: `python -m tests.pictures`, on a display."""

import io
from dataclasses import replace
from pathlib import Path

import pandas as pd
from PySide6.QtCore import QPoint, QRect, QTimer
from PySide6.QtWidgets import QApplication

from bayesrank_gui.project.adding.more_files import add_files
from bayesrank_gui.project.saving.examples import examples
from tests.benchmarks.driver import open_window, settle, wait_until
from tests.support import example

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
NARROW = 1130  # Leaves the ranking as wide as the help window's text.


def save(picture, name):
    assert picture.save(str(FOLDER / f"{name}.png"), quality=0)


def show(window, file, size, page="posterior", **settings):
    example = next(each for each in examples() if each.file == file)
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


def update(window):
    """Next month's export of the products, in which one kettle is gone and one has got worse."""
    table = pd.read_csv(io.StringIO(example("products.csv")))
    table["Reviews"] += table.Reviews // 8
    table.loc[table.Product == "Yaffet Kettle", ["Rating", "Reviews"]] = 4.0, 760
    table.loc[table.Product == "Mizzop Kettle"] = "Tarnel Kettle", "Kettles", "$41.99", 4.7, 35
    files = [("july.csv", table.to_csv(index=False).encode())]
    project = window.document.project
    project = replace(project, source=project.source.changed(name="june.csv"))
    window.document.apply("Update", add_files(project, files).update.project)
    window.document.history.setClean()
    settle(window)


def main():
    window = open_window()
    space = window.workspace
    show(window, "headphones.csv", (1366, 810))
    save(window.grab(), "window")
    show(window, "offers.csv", (NARROW, 640), "value")
    space.folding.fold()
    settle(window)
    save(answer(window, space.tabs), "pick")
    show(window, "products.csv", (1366, 740))
    save(answer(window, space.ranking), "groups")
    show(window, "agents.csv", (NARROW, 740))
    save(answer(window, space.ranking), "target")
    show(window, "agents.csv", (1366, 740), "time", ask="change", change_at="2026-07-01")
    save(answer(window, space.tabs), "change")
    show(window, "contest.csv", (1366, 740), "weights")
    save(answer(window, space.tabs), "cut")
    show(window, "hospitals.csv", (1366, 740), "funnel")
    save(answer(window, space.tabs), "funnel")
    show(window, "wards.csv", (1366, 740), "funnel")
    save(answer(window, space.tabs), "allow")
    show(window, "stores.csv", (NARROW, 640))
    save(answer(window, space.ranking), "nps")
    show(window, "couriers.csv", (1366, 740), "ranges", target=26 * 60)
    save(answer(window, space.tabs), "amounts")
    show(window, "chess-club.csv", (1366, 740), "pairs")
    save(answer(window, space.tabs), "games")
    show(window, "products.csv", (NARROW, 700))
    window.document.open_group("Kettles")
    settle(window)
    save_formula(window)
    window.resize(1366, 740)
    update(window)
    save(answer(window, space.ranking), "update")
    window.shut_down()


if __name__ == "__main__":
    main()
