"""The command line's arguments."""

import argparse
from functools import partial
from pathlib import Path
from typing import get_args

from bayesrank_gui import __version__
from bayesrank_gui.cli.messages import PROGRAM
from bayesrank_gui.core.estimate.methods import METHOD_BY_ID
from bayesrank_gui.core.settings import Counting
from bayesrank_gui.report.formula.writing import DATABASES
from bayesrank_gui.tables.layout import Whole
from bayesrank_gui.tables.roles import Role

AMOUNT = "amount"
"""As a role: ratings, or averages beside a count, that have no scale."""


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=PROGRAM, description="Rank rated items by the evidence behind each rating."
    )
    parser.add_argument("--version", action="version", version=f"BayesRank {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    rank = commands.add_parser("rank", help="rank the items in a table")
    check = commands.add_parser("check", help="test how well each method predicts hidden ratings")
    formula = commands.add_parser("formula", help="print the score as a formula for a sheet or SQL")
    formula.add_argument(
        "--for", dest="language", choices=["excel", "sheets", *DATABASES], help="only this"
    )
    commands.add_parser("methods", help="list the methods and their options")
    for command in (rank, check, formula):
        _add_input(command)
    add = rank.add_argument
    add("-o", "--output", type=Path, metavar="OUT", help="a .csv, .xlsx, .pdf or .bayesrank file")
    add("--pages", type=Path, metavar="FOLDER", help="write a private PDF for each item there")
    add("--overwrite", action="store_true", help="let --pages replace files of the same names")
    add("--title", help="the title of the report")
    add("--note", help="a note under the title")
    add("--name-raters", action="store_true", default=None, help="list them in a PDF or workbook")
    add("--appendix", action="store_true", default=None, help="add more charts to a PDF")
    add("--items", type=int, metavar="N", help="write only the best N items, of each group")
    return parser


def _add_input(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    repeated = partial(add, action="append", default=[])
    add("file", metavar="FILE", help="a table, a saved project, or - for standard input")
    add("more", nargs="*", default=[], metavar="FILE", help="more tables with the same headers")
    add("--as-periods", action="store_true", help="each FILE is a period, in tables with no dates")
    add(
        "--update",
        action="store_true",
        help="each FILE is a later state of one summary; rank the last",
    )
    add("--method", choices=METHOD_BY_ID, metavar="ID", help=", ".join(METHOD_BY_ID))
    repeated("--set", type=_pair, metavar="KEY=VALUE", help=f"an option; see `{PROGRAM} methods`")
    repeated(
        "--column",
        type=_pair,
        metavar="ROLE=HEADER",
        help=f"ROLE is one of {', '.join([*Role, AMOUNT])}",
    )
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--encoding", metavar="NAME", help="of a text file whose letters come out wrong")
    turn = partial(command.add_mutually_exclusive_group().add_argument, dest="turn", default=None)
    turn("--turn", action="store_true", help="swap the table's rows and columns")
    turn("--no-turn", action="store_false", help="never swap them")
    add("--header-row", type=int, metavar="N", help="the row with the headers, or 0 for none")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--scale", type=_scale, metavar="LOW..HIGH", help="the ends of the scale, such as 1..5")
    repeated("--answer", metavar="WORD", help="an answer in words; repeat from worst to best")
    repeated("--no-answer", metavar="WORD", help="a word or number for no answer")
    add("--out-of", type=int, choices=get_args(Whole), help="what a bare share is out of")
    measure = command.add_mutually_exclusive_group().add_argument
    measure("--measure", choices=["nps", "average"], help="Net Promoter Score, or the plain mean")
    measure("--good-from", metavar="X", help="rank by the share of ratings of X or more")
    direction = partial(
        command.add_mutually_exclusive_group().add_argument, dest="lower_is_better", default=None
    )
    direction("--lower-is-better", action="store_true", help="put the lowest first")
    direction("--higher-is-better", action="store_false", help="put the highest first")
    add("--pool", action="store_true", help="add up the rows that share a name")
    add("--drop-duplicates", action="store_true", help="leave out rows that repeat another exactly")
    repeated("--skip-row", type=int, metavar="N", help="a row of the sheet that is a total")
    repeated("--keep-row", type=int, metavar="N", help="a row of the sheet that is not")
    add("--min-ratings", type=int, metavar="N", help="do not rank items with fewer ratings")
    add("--level", type=float, help="the probability that a range holds (default 0.95)")
    _add_questions(command)
    _add_fairness(command)
    _add_games(command)


def _add_games(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--home", choices=["on", "off"], help="allow for the edge of the home or first side")
    add(
        "--means",
        action="append",
        default=[],
        type=_pair,
        metavar="VERDICT=HEADER",
        help="the side that a verdict such as 1 gives the game to, or draw",
    )
    add("--first-score", metavar="HEADER", help="the side whose points come first in 2-1")
    add("--cells", choices=["scores", "records"], help="2-1 in a square table: one game, or three")
    add("--games", choices=["once", "twice"], help="how often each is listed, beside an opponent")


def _add_fairness(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--raters", choices=["on", "off"], help="allow for harsh and lenient raters")
    add("--repeats", choices=get_args(Counting), help="which of a rater's ratings of an item count")
    add("--row-spread", choices=["on", "off"], help="allow for added rows that differ")
    add("--wild-values", choices=["tame", "count"], help="an amount far beyond all others")
    add("--copies", choices=["skip", "count"], help="reviews that are copies of earlier ones")
    add("--placeholders", choices=["nobody", "raters"], help="what names such as Anonymous are")
    add("--allow-for", metavar="HEADER", help="allow for the mix of this column, such as a risk")
    add("--weight", action="append", default=[], type=_weight, metavar="H=W", help="of a criterion")
    add("--reverse", action="append", default=[], metavar="H", help="a criterion where low is good")
    add("--half-life", type=_half_life, metavar="auto|DAYS", help="recent ratings count more")
    add("--change-at", metavar="DATE", help="compare before that day with from it on")


def _add_questions(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add(
        "--where",
        action="append",
        default=[],
        metavar="HEADER=VALUE",
        help="only these rows; also != < <= > >=, for numbers and dates",
    )
    order = partial(
        command.add_mutually_exclusive_group().add_argument, dest="day_first", default=None
    )
    order("--day-first", action="store_true", help="03/04/2026 is 3 April")
    order("--month-first", action="store_false", help="03/04/2026 is 4 March")
    add("--ask", choices=["pick", "outliers"], help="which is best, or who is out of line")
    add("--top", type=int, metavar="K", help="the cut, and K for p_top (default 10, or 3 under 30)")
    add("--target", metavar="X", help="as the table writes it; for yes/no 0.9 or 90%%")
    value = partial(command.add_mutually_exclusive_group().add_argument, metavar="HEADER")
    value("--value-by", help="mark the best value by this column, of which less is better")
    value("--value-by-more", help="the same for a column of which more is better")
    add("--source-row", action="store_true", help="carry each item's row number along")


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write {text!r} as NAME=VALUE")
    return key.strip().lower(), value


def _weight(text: str) -> tuple[str, str]:
    """A header may itself hold an equals sign."""
    name, equals, weight = text.rpartition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write {text!r} as CRITERION=WEIGHT")
    return name, weight


def _half_life(text: str) -> str:
    text = text.strip().lower().replace(",", ".")
    if text not in ("auto", "off") and not text.replace(".", "", 1).isdecimal():
        raise argparse.ArgumentTypeError(f"write {text!r} as a number of days, auto or off")
    return text


def _scale(text: str) -> tuple[float, float]:
    try:
        low, high = map(float, text.split(".."))
    except ValueError:
        raise argparse.ArgumentTypeError(f"write {text!r} as LOW..HIGH, such as 1..5") from None
    return low, high
