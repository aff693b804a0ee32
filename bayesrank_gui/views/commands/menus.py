"""Builds the menus and the toolbar from the table of commands, and keeps them enabled to suit."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from bayesrank_gui.models.recent import recent_files
from bayesrank_gui.project.narrowing.side_choices import spare_columns
from bayesrank_gui.project.saving.examples import examples
from bayesrank_gui.views.commands import listing
from bayesrank_gui.views.commands.files import FileCommands
from bayesrank_gui.views.commands.listing import Command, Entry, Key
from bayesrank_gui.views.commands.shell import Shell
from bayesrank_gui.views.widgets import style
from bayesrank_gui.views.widgets.parts import button, holder, literal, row

_APPEARANCES: dict[style.Appearance, str] = {
    "system": "Follow the &System",
    "light": "&Light",
    "dark": "&Dark",
}


def _shortcuts(keys: Sequence[Key | str]) -> list[QKeySequence]:
    """Without repeats, which Qt would take for an ambiguity."""
    bound = (
        QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)]
        for key in keys
    )
    return list({each.toString(): each for group in bound for each in group}.values())


class Menus(QObject):
    def __init__(
        self, window: QMainWindow, shell: Shell, files: FileCommands, table: dict[str, list[Entry]]
    ) -> None:
        super().__init__(window)
        self._window, self._shell, self._files = window, shell, files
        self.actions: dict[str, QAction] = {}
        self._commands: list[Command] = []
        for title, entries in table.items():
            menu = window.menuBar().addMenu(title)
            for entry in entries:
                self._add(menu, entry)
        self._tools = {
            name: button(text, self.actions[name].trigger) for name, text in listing.TOOLBAR.items()
        }
        for tool in self._tools.values():
            tool.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._place_tools()
        space = shell.workspace
        # Elsewhere, Alt+Down opens a drop-down list.
        self.actions["role"].setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        space.data.addAction(self.actions["role"])
        space.folding.strip.addAction(self.actions["role"])
        space.data.customContextMenuRequested.connect(
            partial(self._pop_up, listing.CELL_MENU, space.data.viewport())
        )
        space.ranking.customContextMenuRequested.connect(
            partial(self._pop_up, listing.RANKING_MENU, space.ranking.viewport())
        )
        space.data.header.customContextMenuRequested.connect(self._pop_up_for_column)
        row_numbers = space.data.verticalHeader()
        row_numbers.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        row_numbers.customContextMenuRequested.connect(self._pop_up_for_row)
        shell.document.project_changed.connect(self._enable)
        shell.document.analysed.connect(self._enable)
        self._enable()

    def _place_tools(self) -> None:
        """Beside the menus, unless the system shows those outside the window, as macOS does."""
        window, tools = self._window, self._tools.values()
        if window.menuBar().isNativeMenuBar():
            self._toolbar = holder(row(*tools, None, spacing=6, margins=(8, 5, 8, 0)))
            bar = window.addToolBar("Toolbar")
            bar.setMovable(False)
            bar.toggleViewAction().setVisible(False)
            bar.addWidget(self._toolbar)
        else:
            self._toolbar = holder(row(*tools, spacing=6, margins=(0, 0, 2, 0)))
            window.menuBar().setCornerWidget(self._toolbar)

    def _add(self, menu: QMenu, entry: Entry) -> None:
        history = self._shell.document.history
        if isinstance(entry, Command):
            self.actions[entry.id] = action = menu.addAction(entry.text)
            action.setShortcuts(_shortcuts(entry.keys))
            action.triggered.connect(partial(self._run, entry))
            self._commands.append(entry)
        elif entry in ("undo", "redo"):
            make = history.createUndoAction if entry == "undo" else history.createRedoAction
            self.actions[entry] = action = make(self, f"&{entry.capitalize()}")
            action.setShortcuts(
                _shortcuts((Key.Undo,) if entry == "undo" else (Key.Redo, "Ctrl+Y"))
            )
            action.triggered.disconnect()  # Like any command, it first ends the typing in a cell.
            step = history.undo if entry == "undo" else history.redo
            action.triggered.connect(partial(self._run, Command(entry, action.text(), step)))
            menu.addAction(action)
        elif entry == "recent":
            self.recent = menu.addMenu("Open &Recent")
            self.recent.aboutToShow.connect(self._list_recent)
        elif entry == "examples":
            listing = menu.addMenu("&Examples")
            for example in examples():
                listing.addAction(example.title, partial(self._files.open_example, example))
        elif entry == "theme":
            self._add_themes(menu.addMenu("&Theme"))
        else:
            menu.addSeparator()

    def _run(self, command: Command) -> None:
        self._shell.workspace.data.finish_editing()
        command.run()

    def _add_themes(self, menu: QMenu) -> None:
        group = QActionGroup(self)
        for appearance, text in _APPEARANCES.items():
            self.actions[appearance] = action = menu.addAction(
                text, partial(style.choose_appearance, appearance)
            )
            action.setCheckable(True)
            action.setChecked(appearance == style.chosen_appearance())
            group.addAction(action)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in recent_files():
            self.recent.addAction(
                literal(f"{path.name}  ({path.parent})"), partial(self._files.open, path)
            )
        if self.recent.isEmpty():
            self.recent.addAction("No recent files").setEnabled(False)

    def _enable(self) -> None:
        project, listing = self._shell.document.project, self._shell.document.analysis.listing
        has_table = not project.is_empty
        has = {
            "nothing": True,
            "table": has_table,
            "ranking": has_table and bool(listing and listing.ranked_count),
            "spare column": bool(spare_columns(project)),
            "group": project.group_column is not None and project.scope.opened is not None,
        }
        for command in self._commands:
            self.actions[command.id].setEnabled(has[command.needs])
            if command.wording:
                self.actions[command.id].setText(command.wording())
            if command.has_use:
                self.actions[command.id].setVisible(command.has_use())
        for name, tool in self._tools.items():
            tool.setEnabled(self.actions[name].isEnabled())

    def _pop_up_for_column(self, point: QPoint) -> None:
        table = self._shell.workspace.data
        if (column := table.header.logicalIndexAt(point)) >= 0:
            table.setFocus()
            if (
                column not in table.selected_columns()
                or len(table.selected_columns()) == table.data.columnCount()
            ):
                table.selectColumn(column)
            self._pop_up(listing.COLUMN_MENU, table.header, point)

    def _pop_up_for_row(self, point: QPoint) -> None:
        table = self._shell.workspace.data
        if (index := table.verticalHeader().logicalIndexAt(point)) >= 0:
            table.setFocus()
            if index not in table.selected_rows(or_current=False):
                table.selectRow(index)
            self._pop_up(listing.CELL_MENU, table.verticalHeader(), point)

    def _pop_up(self, names: Sequence[str | None], over: QWidget, point: QPoint) -> None:
        menu = QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name in names:
            if name:
                menu.addAction(self.actions[name])
            else:
                menu.addSeparator()
        menu.popup(over.mapToGlobal(point))
