"""Someone who uses every feature at random, and remembers what they chose."""

import json
import random
from copy import deepcopy
from dataclasses import dataclass, field

import pandas as pd
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QMenu,
    QMessageBox,
)

from bayesrank_gui.project.saving import saved_file
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.roles import Role, what_is_missing
from tests.project.test_keeping_choices import PANEL
from tests.support import example

TABLES = {
    "contest": example("contest.csv"),
    "judges": PANEL,
    "products": example("products.csv"),
    "agents": "".join(example("agents.csv").splitlines(keepends=True)[::8]),
    "hospitals": example("hospitals.csv"),
    "stores": "".join(example("stores.csv").splitlines(keepends=True)[::8]),
    "couriers": "".join(example("couriers.csv").splitlines(keepends=True)[::4]),
    "asked": "Place,Town,Food,Decor,Votes,Reviews\n"
    + "".join(f"P{n % 7},T{n % 2},4.{n},3.{n},{10 + n * 7},{20 + n * 3}\n" for n in range(9)),
}
CELLS = ["", "0", "3", "4,5", "120", "-", "n/a", "2026-03-01", "2010/11", "<b>x</b>", "=1+1", "96%"]
TYPED = ["", "2", "4", "30", "90%", "2026-05-01 12:00", "2012/13", "soon", "0:25:00"]
EDITS = ["insert_rows", "delete_rows", "leave_out", "merge", "merge_all", "duplicates", "sort_up"]
EDITS += ["column_left", "column_right", "prices", "delete_columns", "clear"]
QUESTIONS = [
    "filter",
    "groups",
    "target",
    "top",
    "carry",
    "turn",
    "pick",
    "outliers",
    "raters",
    "recent_count",
    "periods",
]
OUTPUTS = ["copy_ranking", "copy_summary", "copy_formula", "pdf", "xlsx", "csv"]


@dataclass
class Memory:
    """By header, what was last said of each column, and when."""

    said: dict = field(default_factory=dict)

    def note(self, titles, step, **details):
        for title in titles:
            self.said.setdefault(title, {}).update({d: (step, v) for d, v in details.items()})

    def latest(self, titles, detail):
        found = [self.said[t][detail] for t in titles if detail in self.said.get(t, {})]
        return max(found)[1] if found else None


class Walk:
    def __init__(self, user, seed, folder, monkeypatch):
        self.user, self.choose, self.folder = user, random.Random(seed), folder
        self.step, self.trail, self.memory = 0, [], Memory()
        self._memories = {}
        monkeypatch.setattr(
            QFileDialog, "getOpenFileNames", lambda *_: ([str(folder / "next.csv")], "")
        )
        self._dialogs = QTimer(user.window, interval=5, timeout=self._answer_dialog)
        self._dialogs.start()
        (folder / "first.csv").write_text(list(TABLES.values())[seed % len(TABLES)], "utf-8")
        user.open(folder / "first.csv")
        self._remember()

    @property
    def project(self):
        return self.user.document.project

    @property
    def titles(self):
        return column_titles(self.project.sheet, self.project.layout)

    @property
    def rated(self):
        return [self.titles[column] for column in self.project.layout.rated_columns]

    def go(self, steps):
        ways = [self.say_direction, self.say_scale, self.say_codes, self.weigh, self.reverse] * 2
        ways += [self.tick, self.tick, self.change_line, self.change_role, self.answer, self.answer]
        ways += [self.edit, self.edit, self.type_cell, self.rename, self.ask, self.ask, self.look]
        ways += [self.undo, self.undo, self.reopen, self.add_file, self.hand_over, self.method]
        ways += [self.follow_note, self.change_question, self.change_question]
        for self.step in range(1, steps + 1):
            self.user.space.line.more.setChecked(True)
            way, before = self.choose.choice(ways), self.project
            if not self.user.document.results and self.choose.random() < 0.6:
                way = self.answer if self.user.space.question.isVisible() else self.undo
            self.trail.append(way.__name__)
            way()
            self.user.wait()
            print(
                self.step, self.trail[-1], self.user.space.line.sentence, self.project.layout.scale
            )
            may_change = self.undo, self.ask, self.method, self.reopen, self.add_file
            if way not in (*may_change, self.follow_note, self.change_question):
                self._check_questions_stand(before)
            self._check_memory()
            self._remember()

    def say_direction(self):
        text = self.choose.choice(["highest first", "lowest first"])
        if self.user.space.line.direction.isVisible():
            self.user.pick(self.user.space.line.direction, text)
            assert self.user.space.line.direction.value == text
            is_lower = self.project.settings.lower_is_better
            self.memory.note(self.rated, self.step, order=(self._kinds(), is_lower))
            if len(self.rated) == 1:
                self.memory.note(self.rated, self.step, reversed=False)

    def say_scale(self):
        top, layout = self.user.space.details.ratings.high, self.project.layout
        if top.isVisible():
            sharing = [title for title in self.rated if title not in layout.criterion_scales]
            self.user.fill_in(top, 11 + self.step)
            self.memory.note(sharing, self.step, top=11 + self.step)

    def say_codes(self):
        codes, code = self.user.space.details.ratings.codes, str(900 + self.step)
        if codes.isVisible():
            self.user.fill_in(codes, code)
            self.memory.note(self.rated, self.step, codes=(code,))

    def weigh(self):
        page = self.user.space.tabs.pages["weights"]
        if rows := [name for name in page.rows if name in self.rated]:
            self.user.choose("tab_weights")
            name, value = self.choose.choice(rows), 11 + self.step
            is_top = page.rows[name].top.isVisible() and self.choose.random() < 0.5
            self.user.fill_in(page.rows[name].top if is_top else page.rows[name].field, value)
            self.memory.note([name], self.step, **{"top" if is_top else "weight": value})

    def reverse(self):
        if criteria := [each for each in self._criteria() if each.name in self.rated]:
            one = self.choose.choice(criteria)
            self.user.pick(self.user.space.line.direction, f"Reverse “{one.label}”")
            self.memory.note([one.name], self.step, reversed=not one.is_reversed)

    def tick(self):
        self.user.click(self.user.space.line.rated)
        self.user.click_entry(self.choose.choice([*self.titles, *self.rated * 3]), on_box=True)
        self._finish_popups(is_done=True)

    def change_line(self):
        parts = [*self.user.space.line.parts, *self.user.space.details.sides.parts.values()]
        parts = [p for p in parts if p.isVisible() and p is not self.user.space.line.direction]
        self.user.click(self.choose.choice(parts))
        self._finish_popups()

    def change_role(self):
        self._go_to_a_cell()
        self.user.choose("role")
        self._finish_popups()

    def answer(self):
        if self.user.space.question.isVisible():
            self.user.click(self.choose.choice(self.user.space.question.cards))

    def edit(self):
        self._go_to_a_cell()
        before, column = self.titles, self.user.space.data.current_column()
        self.trail.append(command := self.choose.choice(EDITS))
        self._run(command)
        self.user.space.data.finish_editing()
        if len(self.titles) < len(before):
            self.memory.said.pop(before[column], None)
        # A column with no header is called by its letter, which has just changed.
        self.memory.said = {
            t: s for t, s in self.memory.said.items() if t in self.project.sheet.row(0)
        }

    def type_cell(self):
        self._go_to_a_cell()
        table = self.user.space.data
        table.model().setData(table.currentIndex(), self.choose.choice(CELLS))

    def rename(self):
        self._go_to_a_cell()
        old = self.titles[column := self.user.space.data.current_column()]
        if self.project.layout.roles[column] is not Role.LEVEL:
            self._run("rename")
            self.memory.said[self.titles[column]] = self.memory.said.pop(old, {})

    def ask(self):
        self.trail.append(command := self.choose.choice(QUESTIONS))
        self._run(command)
        self._finish_popups()

    def change_question(self):
        if (control := self.user.space.verdict.question).isVisible():
            self.user.click(control)
            self._finish_popups()

    def follow_note(self):
        links = [link for link in self.user.space.verdict.notes.links if link.isVisible()]
        if links:
            self.user.click(self.choose.choice(links))
            self._finish_popups()

    def look(self):
        document, space = self.user.document, self.user.space
        self._run(
            self.choose.choice([name for name in self.user.window.menus.actions if "tab_" in name])
        )
        if (listing := document.analysis.listing) and listing.group_title:
            document.open_group(self.choose.choice([None, *(g.name for g in listing.groups)]))
        elif listing:
            self.user.click_cell(space.ranking, self.choose.randrange(2), 1)

    def method(self):
        box = self.user.space.method.method_box
        box.activated.emit(self.choose.randrange(box.count()))

    def undo(self):
        self._run(self.choose.choice(["undo", "undo", "undo", "redo"]))
        self.memory = deepcopy(self._memories.get(self.project, Memory()))

    def reopen(self):
        if self.user.document.results:  # Or undo could not lead back to a ranking.
            before = b"".join(saved_file.encode(self.project))
            self.user.will_pick(path := self.folder / f"{self.step}.bayesrank")
            self._run("save_as")
            self.user.open(path)
            assert self.user.document.files.saved_at == path
            assert json.loads(b"".join(saved_file.encode(self.project))) == json.loads(before)

    def add_file(self):
        header, *rows = (self.project.sheet.row(row) for row in range(self.project.sheet.height))
        table = pd.DataFrame(rows, columns=header).iloc[1:40].copy()
        for column in self.project.layout.columns(Role.COUNT):
            table.iloc[:, column] = [
                str(int(n) + 1) if n.isdecimal() else n for n in table.iloc[:, column]
            ]
        table.to_csv(self.folder / "next.csv", index=False)
        before, titles = self.project.settings, self.titles
        self._run("add")
        renamed = dict(zip(titles, self.titles, strict=False))  # A second "Period" gets its letter.
        self.memory.said = {renamed.get(t, t): said for t, said in self.memory.said.items()}
        follows = {"change_at": None, "ask": None}  # A new period or an update asks what changed.
        assert self.project.settings.changed(**follows) == before.changed(**follows)

    def hand_over(self):
        self.trail.append(command := self.choose.choice(OUTPUTS))
        self.user.will_pick(self.folder / f"{self.step}.{command}")
        self._run(command)

    def _run(self, command):
        action = self.user.window.menus.actions[command]
        if action.isEnabled() and action.isVisible():
            self.user.choose(command)

    def _go_to_a_cell(self):
        sheet, table = self.project.sheet, self.user.space.data
        self.user.space.folding.enter()
        table.go_to(self.choose.randrange(1, sheet.height + 1), self.choose.randrange(sheet.width))
        if self.choose.random() < 0.3:
            self.user.press("Shift+Down")

    def _finish_popups(self, *, is_done=False):
        for _ in range(3):
            if not (popup := QApplication.activePopupWidget()):
                return
            if isinstance(popup, QMenu):
                self.choose.choice(
                    [each for each in popup.actions() if each.isCheckable()]
                ).trigger()
                popup.close()
            elif hasattr(popup, "fields"):
                self.choose.choice(popup.fields).setText(self.choose.choice(TYPED))
                QTest.keyClick(popup.fields[0], Qt.Key.Key_Return)
            else:
                if not is_done:
                    popup.list.setCurrentRow(self.choose.randrange(popup.list.count()))
                    QTest.keyClick(popup.list, Qt.Key.Key_Space)
                if popup.isVisible():
                    QTest.keyClick(popup.list, Qt.Key.Key_Return)
            self.user.wait()
        if popup := QApplication.activePopupWidget():
            popup.close()

    def _answer_dialog(self):
        if not isinstance(dialog := QApplication.activeModalWidget(), QDialog):
            return
        if isinstance(dialog, QMessageBox):
            buttons = [b for b in dialog.buttons() if b.text().replace("&", "") != "Cancel"]
            # Later, since this timer does not come round again while the next dialog is open.
            QTimer.singleShot(0, self.choose.choice([*buttons, buttons[0]]).click)
            return
        if hasattr(dialog, "name"):
            dialog.name.setText(f"Part {self.step}x")
        dialog.accept()

    def _kinds(self):
        """Whether the columns count good or bad outcomes, which is itself a direction."""
        return tuple(sorted({Role.POSITIVE, Role.NEGATIVE} & set(self.project.layout.roles)))

    def _criteria(self):
        results = self.user.document.results
        return [c for c in results.criteria if c.share is not None] if results else []

    def _remember(self):
        self._memories[self.project] = deepcopy(self.memory)

    def _check_questions_stand(self, before):
        kept = {
            "method_id",
            "options_by_method",
            "ask",
            "target",
            "top",
            "raters",
            "repeats",
            "row_spread",
            "half_life",
            "change_at",
        }
        units = {
            (each.measure, each.good_from, Role.EXPECTED in each.roles)
            for each in (before.layout, self.project.layout)
        }
        allowed = [before.settings, *([before.settings.without_units()] if len(units) > 1 else [])]
        new = self.project.settings.model_dump(include=kept)
        assert new in [each.model_dump(include=kept) for each in allowed]
        if self.project.sheet.width >= before.sheet.width:
            old, new = (
                [(c.test, c.values) for c in p.scope.filters] for p in (before, self.project)
            )
            assert old == new
        if self.project.scope.opened is not None and self.trail[-1] != "look":
            old, new = (p.layout.column(Role.GROUP) for p in (before, self.project))
            is_same = old == new or self.project.sheet.width != before.sheet.width
            assert is_same

    def _check_memory(self):
        layout, rated, memory = self.project.layout, self.rated, self.memory
        for title in rated:  # A column that has counted outcomes since then has another direction.
            order = memory.said.get(title, {}).get("order")
            if order and order[1][0] != self._kinds():
                del memory.said[title]["order"]
        if what_is_missing(layout.roles):
            return
        is_turned = len(rated) == 1 and memory.latest(rated, "reversed")
        if order := memory.latest(rated, "order"):
            assert (self.project.settings.lower_is_better == order[1]) != bool(is_turned)
        if codes := memory.latest(rated, "codes"):
            assert layout.no_answers == codes
        for criterion in self._criteria():
            said = {d: memory.latest([criterion.name], d) for d in ("reversed", "top", "weight")}
            assert criterion.is_reversed == bool(said["reversed"]) or said["reversed"] is None
            assert said["top"] in (None, criterion.scale.high) or criterion.scale.bands
            assert said["weight"] in (None, self.project.settings.weights.get(criterion.name))
        tops = {memory.latest([title], "top") for title in rated}
        if (
            len(tops) == 1
            and None not in tops
            and layout.scale
            and not self._criteria()
            and self.user.document.results
        ):
            assert layout.scale[1] in tops
