"""The options for games, places and ballots, and those that have no meaning for them."""

from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bayesrank_gui.cli.messages import Refusal, find_column
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.games import with_results_afresh, with_rules
from bayesrank_gui.project.reading.interpret import decide
from bayesrank_gui.tables.cells.results import verdict_key
from bayesrank_gui.tables.game_rules import Code
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.tables.roles import Role, Shape, what_is_missing
from bayesrank_gui.tables.shapes.games.sides import side_columns

DRAW = "draw"
_OF_RATINGS = ["allow_for", "repeats", "row_spread", "wild_values", "measure", "good_from", "scale"]
_OF_RATINGS += ["answer", "no_answer", "out_of", "weight", "reverse", "copies", "update"]


def with_game_options(project: Project, arguments: Namespace, given: Mapping[int, Role]) -> Project:
    """`given` is in the order in which the columns were named."""
    layout = project.layout
    if what_is_missing(layout.roles):  # That is asked about first.
        return project
    if layout.is_contest and (option := next(_meaningless(project, arguments), None)):
        kind = "games" if layout.shape is Shape.GAMES else "places"
        raise Refusal(f"{option} has no meaning for a table of {kind}. Leave it out.")
    if layout.shape is not Shape.GAMES:
        if option := next(
            _typed(arguments, ("home", "means", "first_score", "games", "cells")), None
        ):
            raise Refusal(f"{option} is for a table of games between two sides.")
        return project
    if arguments.home == "on" and {Role.SIDE, Role.VENUE, Role.BEAT}.isdisjoint(layout.roles):
        raise Refusal("--home on needs a first side. Name two with --column side=HEADER.")
    if arguments.home:
        project = replace(project, settings=project.settings.changed(home=arguments.home == "on"))
    project = _in_order_given(project, given)
    if arguments.games:
        if Role.OPPONENT not in layout.roles:
            raise Refusal("--games is for a row for each side, with --column opponent=HEADER.")
        project = with_rules(project, listed_twice=arguments.games == "twice")
    if arguments.cells:
        if Role.BEAT not in layout.roles:
            raise Refusal(
                "--cells is for a square table, with --column beat=HEADER for each rival."
            )
        project = with_rules(project, holds_records=arguments.cells == "records")
    if not (arguments.means or arguments.first_score):
        return project
    if Role.OUTCOME not in layout.roles or Role.WINNER in layout.roles:
        raise Refusal("--means and --first-score need two sides and --column outcome=HEADER.")
    code = _code(project, arguments.means) if arguments.means else None
    crossed = _is_right(project, arguments.first_score) if arguments.first_score else None
    return decide(project, Choice(code=code, crossed=crossed))


def _typed(arguments: Namespace, names: Sequence[str]) -> Iterator[str]:
    return (f"--{name.replace('_', '-')}" for name in names if getattr(arguments, name))


def _meaningless(project: Project, arguments: Namespace) -> Iterator[str]:
    yield from _typed(arguments, _OF_RATINGS)
    if arguments.raters == "on":
        yield "--raters on"
    unused = {Role.EXPECTED, Role.ALLOWED_FOR, Role.CRITERION_NAME}
    yield from (f"--column {role}" for role, _ in arguments.column if role in unused)
    if project.layout.shape is not Shape.GAMES:
        return
    yield from _typed(arguments, ("change_at", "as_periods"))
    if arguments.ask == "outliers":
        yield "--ask outliers"
    if arguments.command == "formula":
        raise Refusal("Games have no formula: each rating depends on those of all the rivals.")
    if arguments.lower_is_better and Role.WINNER in project.layout.roles:
        raise Refusal("Beside a winner and a loser, no score decides. Swap those two instead.")


def _in_order_given(project: Project, given: Mapping[int, Role]) -> Project:
    """Columns that are named from left to right say nothing new, so their headers decide."""
    sides = [column for column, role in given.items() if role is Role.SIDE]
    scores = [column for column, role in given.items() if role in (Role.POINTS, Role.WINS)]
    sides_turn, scores_turn = sides != sorted(sides), scores != sorted(scores)
    if not (sides_turn or scores_turn):
        return project
    rules = project.layout.games
    is_home = True if sides_turn else rules.right_is_home
    right_is_first = sides_turn if len(sides) == 2 else bool(is_home)
    crossed = right_is_first != scores_turn if len(scores) == 2 else None
    return with_results_afresh(project, right_is_home=is_home, crossed=crossed)


def _is_right(project: Project, header: str) -> bool:
    titles, sides = column_titles(project.sheet, project.layout), side_columns(project.layout)
    if (column := find_column(titles, header)) not in sides:
        left, right = (quoted(titles[each]) for each in sides)
        raise Refusal(f"{quoted(header)} is not a side. The sides are {left} and {right}.")
    return column == sides[1]


def _code(project: Project, means: Sequence[tuple[str, str]]) -> Code:
    """A code that is asked about, if one agrees, since that also has the verdicts not named."""
    shares = {
        verdict_key(verdict): 0.5 if side.lower() == DRAW else 1.0 - _is_right(project, side)
        for verdict, side in means
    }
    asked = (choice.code for each in project.questions for choice in each.choices)
    known = [code for code in (*asked, project.layout.games.code) if code and code.left]
    codes = dict.fromkeys([*known, *(code.turned() for code in known)])
    fitting = [c for c in codes if all(c.share(key) == share for key, share in shares.items())]
    if len(fitting) == 1 or (fitting and len(shares) > 1):
        return fitting[0]
    left, right, draw = (tuple(k for k in shares if shares[k] == share) for share in (1, 0, 0.5))
    if not (left and right):
        raise Refusal("Give --means for a win of either side, as in --means 1=HEADER.")
    return Code(left=left, right=right, draw=draw)
