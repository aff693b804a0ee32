"""The words for a reading of games, places or ballots: in the line, on a card and in a report."""

from collections.abc import Sequence

from bayesrank_gui.analysis.words import listed, shortened
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.cells.results import read_score, verdict_key
from bayesrank_gui.tables.game_rules import Code
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.tables.roles import Role, Roles
from bayesrank_gui.tables.shapes.games.headers import names_a_home
from bayesrank_gui.tables.shapes.games.sides import side_columns

_SAMPLE_ROWS, _LONGEST = 2000, 24
_WAYS = {
    Role.POINTS: ("higher wins", "lower wins"),
    Role.WINS: ("more is better", "fewer is better"),
    Role.BEAT: ("the row beat the column", "the column beat the row"),
}
_MISSING = {
    Role.ITEM: ("Whose results are these?", "the column that names them as Name"),
    Role.WINNER: ("Who won?", "that column as Winner"),
    Role.LOSER: ("Who lost?", "that column as Loser"),
    Role.SIDE: ("Who met whom?", "two columns of names as Side"),
    Role.OPPONENT: ("Whom did they meet?", "that column as Opponent"),
    Role.OUTCOME: ("Who won?", "one column as Result, or two as Points or Wins"),
    Role.POINTS: ("What did the other side score?", "a second column as Points"),
    Role.WINS: ("How often did each side win?", "two columns as Wins"),
    Role.BEAT: ("Who are the other rivals?", "each one’s column as Rival"),
    Role.CHOICE: ("What are the other choices?", "each one’s column as Choice"),
}


def missing_text(missing: Roles) -> tuple[str, str]:
    """Why there is no ranking yet, and what to do."""
    question, what = _MISSING[missing[0]]
    return question, f"Mark {what}, with the labels under the headers."


def side_titles(project: Project) -> list[str]:
    """The left one and the right one, in quotes."""
    titles = column_titles(project.sheet, project.layout)
    return [quoted(shortened(titles[c], _LONGEST)) for c in side_columns(project.layout)]


def _verdicts(project: Project) -> list[str]:
    """The first few different ones."""
    start, column = project.layout.body_start, project.layout.columns(Role.OUTCOME)[0]
    cells = project.sheet.columns[column].at(slice(start, start + _SAMPLE_ROWS))
    return [text.strip() for text in dict.fromkeys(cells)]


def examples(project: Project, code: Code) -> dict[float, str]:
    """For each share that the left side can get, a verdict of the table's that gives it."""
    shares = ((code.share(verdict_key(text)), text) for text in reversed(_verdicts(project)))
    return {share: text for share, text in shares if share is not None}


def meanings(project: Project, code: Code) -> list[str]:
    """As in "“1” means “White” won"."""
    met, (left, right) = examples(project, code), side_titles(project)
    results = {1.0: f"{left} won", 0.0: f"{right} won", 0.5: "a draw"}
    said = [f"{quoted(met[share])} means {text}" for share, text in results.items() if share in met]
    return said or [f"{quoted(code.left[0])} means {left} won"]


def ways(project: Project) -> tuple[str, str]:
    """Which result is the better one: as the table stands, and turned round."""
    layout = project.layout
    holds, code = layout.roles[layout.rated_columns[0]], layout.games.code
    if holds is not Role.OUTCOME:
        return _WAYS[holds]
    if code is None:
        return _WAYS[Role.POINTS]
    if not code.left:
        return "naming the winner", "naming the loser"
    met, sides = examples(project, code), side_titles(project)
    is_right = 0.0 in met and 1.0 not in met
    verdict = quoted(met.get(0.0 if is_right else 1.0, code.left[0]))
    return f"{verdict} means {sides[is_right]} won", f"{verdict} means {sides[not is_right]} won"


def has_two_scores(layout: Layout) -> bool:
    """In two columns, or in one cell."""
    is_in_cell = Role.OUTCOME in layout.roles and layout.games.code is None
    is_scored = is_in_cell or Role.POINTS in layout.roles or Role.WINS in layout.roles
    return is_scored and Role.WINNER not in layout.roles


def pairing(project: Project, *, crossed: bool) -> str:
    """Whose the first of two scores is."""
    layout, side = project.layout, side_titles(project)[crossed]
    if Role.OUTCOME in layout.roles:
        return f"the first number for {side}"
    title = column_titles(project.sheet, layout)[layout.rated_columns[0]]
    return f"{quoted(shortened(title, _LONGEST))} for {side}"


def home_text(project: Project, *, right_is_home: bool) -> str:
    titles = column_titles(project.sheet, project.layout)
    has_home = names_a_home([titles[column] for column in side_columns(project.layout)])
    return f"{side_titles(project)[right_is_home]} {'at home' if has_home else 'first'}"


def listing_text(*, listed_twice: bool) -> str:
    return "two rows for each game" if listed_twice else "one row for each game"


def cells_text(*, holds_records: bool) -> str:
    return "2-1 as two wins and a loss" if holds_records else "2-1 as the score of one game"


def games_sentence(project: Project) -> str:
    """All that the ranking of a table of games rests on."""
    layout, titles = project.layout, column_titles(project.sheet, project.layout)
    rules = layout.games

    def named(columns: Sequence[int]) -> str:
        return listed([quoted(titles[column]) for column in columns])

    sides = side_columns(layout)
    if Role.BEAT in layout.roles:
        way = ways(project)[bool(rules.lower_wins)]
        text = f"Ranks {named(sides)} by a square table, which says how often {way}"
        if rules.holds_records is not None:
            text += f", with {cells_text(holds_records=rules.holds_records)}"
        return f"{text}."
    if Role.WINNER in layout.roles:
        return f"Ranks by games in which {named(sides[:1])} beat {named(sides[1:])}."
    clauses = [f"Ranks {named(sides)} by their games, as told in {named(layout.rated_columns)}"]
    if rules.code and rules.code.left:
        code = rules.code.turned() if rules.lower_wins else rules.code
        clauses.append(f"where {listed(meanings(project, code))}")
    elif rules.lower_wins:
        way = ways(project)[True]
        clauses.append(way if rules.code else f"where {way}")
    if rules.crossed:
        clauses.append(f"with {pairing(project, crossed=True)}")
    return f"{', '.join(clauses)}."


def how_text(layout: Layout, titles: Sequence[str]) -> str:
    """For a card."""
    holds, count = layout.roles[layout.rated_columns[0]], layout.column(Role.COUNT)
    if count is not None:
        what = {Role.PLACE: "results", Role.CHOICE: "ballots"}.get(holds, "games")
        return f"{quoted(titles[count])} says how many {what} each row stands for"
    if holds is Role.PLACE and Role.ITEM not in layout.roles:
        return "Each row puts them in order"
    if Role.OPPONENT in layout.roles and holds is not Role.WINS:
        return f"Each row is a game against {quoted(titles[layout.columns(Role.OPPONENT)[0]])}"
    return {
        Role.WINS: "Each row counts the wins of both sides",
        Role.BEAT: "Each cell says how the row did against the column",
        Role.PLACE: "Each cell is a place, with 1 the best",
        Role.CHOICE: "Each row is one ballot, from its first choice on",
    }.get(holds, "Each row is one game")


def result_question(project: Project) -> tuple[str, str]:
    titles = column_titles(project.sheet, project.layout)
    title = quoted(titles[project.layout.rated_columns[0]])
    if project.questions[0].choices[0].code:
        return f"Which side does {title} say won?", "Tables use these codes in more than one way."
    return f"Whose score comes first in {title}?", "The home side is not the first in the row."


def result_choice(project: Project, choice: Choice) -> tuple[str, str]:
    if choice.code:
        first, *rest = meanings(project, choice.code)
        return first, listed(rest) or "Any other verdict is the other side’s win"
    side = side_titles(project)[bool(choice.crossed)]
    wins = (text for text in _verdicts(project) if (s := read_score(text)) and s[0] > s[1])
    return f"That of {side}", f"So {quoted(next(wins, '2-1'))} means {side} won"
