"""Every command of the window, as a table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from PySide6.QtGui import QKeySequence

from bayesrank_gui.views.commands.clipboard import ClipboardCommands
from bayesrank_gui.views.commands.data import DataCommands
from bayesrank_gui.views.commands.exports import ExportCommands
from bayesrank_gui.views.commands.files import FileCommands
from bayesrank_gui.views.commands.item_pages import ItemPageCommands
from bayesrank_gui.views.fairness import switches
from bayesrank_gui.views.ranking.pages import PAGES
from bayesrank_gui.views.workspace import Workspace

Key = QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    id: str
    text: str
    run: Callable[[], object]
    keys: tuple[Key | str, ...] = ()
    needs: Literal["nothing", "table", "ranking", "spare column", "group"] = "table"
    has_use: Callable[[], bool] | None = None
    """Where this says no, the command is left out of its menu."""
    wording: Callable[[], str] | None = None
    """Its text, where that follows the table."""


Entry = Command | str | None
"""A string names a part that the window supplies, and None is a separator."""


@dataclass(frozen=True)
class Commands:
    """Those who carry the commands out."""

    files: FileCommands
    exports: ExportCommands
    item_pages: ItemPageCommands
    clipboard: ClipboardCommands
    data: DataCommands
    workspace: Workspace
    quit: Callable[[], None]
    show_help: Callable[[], None]
    show_about: Callable[[], None]


def menu_table(window: Commands) -> dict[str, list[Entry]]:
    files, exports, clipboard, data = window.files, window.exports, window.clipboard, window.data
    space, ask = window.workspace, window.workspace.asking.ask
    question = space.verdict.question
    are_apart = partial(switches.are_ratings_apart, space.document)
    return {
        "&File": [
            Command("new", "&New", files.new, (Key.New,), "nothing"),
            Command("open", "&Open…", files.choose_and_open, (Key.Open,), "nothing"),
            Command("add", "A&dd a File…", files.adding.choose_and_add),
            "recent",
            "examples",
            None,
            Command("save", "&Save", files.save, (Key.Save,)),
            Command("save_as", "Save &As…", files.save_as, (Key.SaveAs, "Ctrl+Shift+S")),
            None,
            Command("pdf", "Export &PDF…", partial(exports.export, "PDF"), ("Ctrl+E",), "ranking"),
            Command(
                "csv", "Export &CSV…", partial(exports.export, "CSV"), ("Ctrl+Shift+E",), "ranking"
            ),
            Command(
                "xlsx", "Export E&xcel Workbook…", partial(exports.export, "XLSX"), (), "ranking"
            ),
            Command(
                "pages",
                "",
                window.item_pages.export,
                (),
                "ranking",
                wording=window.item_pages.wording,
            ),
            Command("plot", "Save P&lot…", exports.save_plot, (), "ranking"),
            Command("print", "Prin&t…", exports.print_report, (Key.Print, "Ctrl+P"), "ranking"),
            None,
            Command("quit", "&Quit", window.quit, (Key.Quit, "Ctrl+Q"), "nothing"),
        ],
        "&Edit": [
            "undo",
            "redo",
            None,
            Command("cut", "Cu&t", clipboard.cut, (Key.Cut,)),
            Command("copy", "&Copy", clipboard.copy, (Key.Copy,)),
            Command("paste", "&Paste", clipboard.paste, (Key.Paste,), "nothing"),
            Command("clear", "C&lear Cells", data.clear_cells, (Key.Delete, "Backspace")),
            None,
            Command(
                "copy_ranking",
                "Copy Ran&king",
                clipboard.copy_ranking,
                ("Ctrl+Shift+C",),
                "ranking",
            ),
            Command("copy_summary", "Copy Su&mmary", clipboard.copy_summary, (), "ranking"),
            Command(
                "copy_formula", "Copy &Formula…", clipboard.copy_formula, (), "ranking", are_apart
            ),
            Command("copy_plot", "Copy Pl&ot", exports.copy_plot, (), "ranking"),
            None,
            Command("find", "&Search", space.focus_search, (Key.Find,)),
            Command("deselect", "Select &Nothing", space.clear_selection, ("Esc",)),
        ],
        "&Data": [
            Command("insert_rows", "&Insert Rows", data.insert_rows, ("Ctrl++", "Ctrl+=")),
            Command("delete_rows", "&Delete Rows", data.delete_rows, ("Ctrl+-",)),
            Command("leave_out", "&Leave Out or Include Rows", data.toggle_left_out, ("Ctrl+L",)),
            Command("merge", "&Merge Selected Rows", data.merge_selected),
            Command("merge_all", "Merge Rows with the &Same Name", data.merge_namesakes),
            Command("duplicates", "Leave Out or Include D&uplicates", data.toggle_duplicates),
            None,
            Command("filter_column", "Filter b&y This Column…", space.filter_by_column),
            Command("role", "What the Column H&olds…", data.choose_role, ("Alt+Down",)),
            Command("rename", "Re&name Column…", data.rename_column),
            Command("column_left", "Insert Column Le&ft", partial(data.insert_column, 0)),
            Command("column_right", "Insert Column Ri&ght", partial(data.insert_column, 1)),
            Command("prices", "Add a &Price Column", space.folding.add_prices),
            Command("delete_columns", "Delete &Columns", data.delete_columns),
            Command("swap", "S&wap Rows and Columns", data.swap),
            None,
            Command("sort_up", "Sort &Ascending", partial(data.sort, False)),
            Command("sort_down", "Sort D&escending", partial(data.sort, True)),
            None,
            Command("reading", "&How the Table Is Read", space.toggle_details, ("Ctrl+R",)),
        ],
        "&Ranking": [
            Command("filter", "&Filter…", partial(ask, "filter"), ("Ctrl+Shift+L",)),
            Command(
                "groups",
                "Rank Within &Groups…",
                partial(ask, "groups"),
                ("Ctrl+G",),
                "spare column",
            ),
            Command(
                "all_groups", "&Back to All Groups", space.asking.back.click, ("Alt+Left",), "group"
            ),
            None,
            Command("pick", "Which Is B&est?", partial(question.ask, "pick"), (), "ranking"),
            Command("top", "Who Makes the &Cut?…", question.ask_cut, ("Ctrl+K",), "ranking"),
            Command(
                "target", "Who Meets a &Target?…", question.ask_target, ("Ctrl+Shift+T",), "ranking"
            ),
            Command(
                "outliers",
                "Who Is Out of &Line?",
                partial(question.ask, "outliers"),
                (),
                "ranking",
                are_apart,
            ),
            Command(
                "periods",
                "Compare Two &Periods…",
                question.ask_periods,
                has_use=partial(switches.can_compare_periods, space.document),
            ),
            None,
            Command(
                "raters",
                "&Allow for Raters, or Stop",
                partial(switches.turn_raters, space.document),
                has_use=partial(switches.has_raters, space.document),
            ),
            Command(
                "home",
                "Allow for the &Home Side’s Edge, or Stop",
                partial(switches.turn_home, space.document),
                has_use=partial(switches.has_first_side, space.document),
            ),
            Command(
                "recent_count",
                "&Recent Ratings Count More…",
                space.ask_half_life,
                has_use=partial(switches.has_real_dates, space.document),
            ),
            None,
            Command("carry", "Carry C&olumns…", partial(ask, "columns"), (), "ranking"),
            Command("turn", "&Worst or Best First", partial(ask, "turn"), ("Ctrl+B",), "ranking"),
        ],
        "&View": [
            Command("data", "Show or Hide Your &Data", space.folding.toggle, ("Ctrl+T",)),
            None,
            *(
                Command(
                    f"tab_{page.id}",
                    page.name,
                    partial(space.show_page, page.id),
                    page.keys,
                    has_use=partial(space.tabs.has_use, page),
                )
                for page in PAGES
            ),
            None,
            Command("zoom", "Reset &Zoom", space.tabs.reset_zoom, ("Ctrl+0",), "ranking"),
            Command("next_pane", "&Next Pane", space.focus_next_pane, ("F6",)),
            Command(
                "previous_pane", "&Previous Pane", partial(space.focus_next_pane, -1), ("Shift+F6",)
            ),
            None,
            "theme",
        ],
        "&Help": [
            Command("help", "&User Guide", window.show_help, ("F1", Key.HelpContents), "nothing"),
            Command("about", "&About BayesRank", window.show_about, (), "nothing"),
        ],
    }


TOOLBAR = {
    "open": "Open",
    "paste": "Paste",
    "save": "Save",
    "pdf": "Export PDF",
    "xlsx": "Export Excel",
    "csv": "Export CSV",
}
CELL_MENU = (
    "cut",
    "copy",
    "paste",
    "clear",
    None,
    "insert_rows",
    "delete_rows",
    "leave_out",
    "merge",
)
COLUMN_MENU = (
    "sort_up",
    "sort_down",
    "filter_column",
    None,
    "role",
    "rename",
    "column_left",
    "column_right",
    "delete_columns",
)
RANKING_MENU = ("copy", "copy_ranking", None, "leave_out", "merge")
