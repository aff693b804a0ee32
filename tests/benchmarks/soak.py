"""10,000 random edits, pastes, undos and method changes in the real window. Linux only."""

import gc
import random
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from bayesrank_gui.core.estimate.methods import METHODS
from tests.benchmarks.common import Report, table_text
from tests.benchmarks.driver import open_window, paste, settle, wait_until

STEPS, WARM_UP, MOST_GROWTH_MB = 10_000, 2000, 15
CELLS = [
    "",
    "0",
    "7",
    "120",
    "4,5",
    "1e9",
    "-3",
    "n/a",
    "<b>x</b>",
    "=1+1",
    "東京",
    "96%",
    "Item 3",
]


def resident_mb():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def step(window, choose):
    space, actions = window.workspace, window.menus.actions
    table, model = space.data, space.data.data
    table.setFocus()
    table.go_to(choose.randrange(1, model.rowCount() + 1), choose.randrange(model.columnCount()))
    roll = choose.random()
    if roll < 0.3:
        model.setData(table.currentIndex(), choose.choice(CELLS))
    elif roll < 0.4:
        table.go_to(choose.randrange(1, model.rowCount() + 1), 1)
        paste(
            window, "\n".join(f"{choose.randrange(99)}\t{choose.randrange(99)}" for _ in range(3))
        )
    elif roll < 0.6:
        actions[choose.choice(["undo", "undo", "redo"])].trigger()
    elif roll < 0.7:
        space.method.method_box.activated.emit(choose.randrange(len(METHODS)))
    elif roll < 0.8:
        for option in list(space.method.sliders.values())[: choose.randrange(1, 4)]:
            option.slider.setValue(choose.randrange(201))
    elif roll < 0.9:
        names = ["insert_rows", "delete_rows", "leave_out", "sort_up", "clear", "merge_all"]
        actions[choose.choice(names)].trigger()
    else:
        space.tabs.show_page(choose.choice(list(space.tabs.pages)))


if __name__ == "__main__":
    errors = []
    sys.excepthook = lambda *error: (errors.append(error), sys.__excepthook__(*error))
    main_window, chooser, memory = open_window(), random.Random(1), {}
    paste(main_window, table_text("yes_no", 300, "\t"))
    settle(main_window)
    main_window.document.history.clear()
    for number in range(1, STEPS + 1):
        step(main_window, chooser)
        if number % 50 == 0:
            settle(main_window)
        elif number % 3 == 0:
            wait_until(lambda: main_window.document.is_current)
        QApplication.processEvents()
        if number in (WARM_UP, STEPS):
            memory[number] = resident_mb()
    main_window.shut_down()
    report, growth = Report(), memory[STEPS] - memory[WARM_UP]
    report.table("Soak", "Work", "Exceptions", f"Memory after {WARM_UP:,} steps", "At the end")
    cells = (len(errors), f"{memory[WARM_UP]:.0f} MB", f"{memory[STEPS]:.0f} MB")
    report.row(f"{STEPS:,} random steps", *cells, met=not errors and growth < MOST_GROWTH_MB)
    report.finish()
