"""Settles what a layout leaves open about its games, and finds what must be asked."""

from bayesrank_gui.tables.cells.results import read_score, result_words
from bayesrank_gui.tables.game_rules import GameRules
from bayesrank_gui.tables.questions import Choice, Question, Topic
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.games.codes import likely_codes, verdicts_met
from bayesrank_gui.tables.shapes.games.headers import (
    are_crossed,
    names_the_loser,
    right_comes_first,
)
from bayesrank_gui.tables.shapes.games.sides import side_columns
from bayesrank_gui.tables.vocabulary import tokens


def score_columns(body: Body) -> list[int]:
    return body.layout.columns(Role.POINTS) or body.layout.columns(Role.WINS)


def has_verdicts(body: Body) -> bool:
    """Beside a winner and a loser, an outcome only tells the draws."""
    return Role.OUTCOME in body.layout.roles and Role.WINNER not in body.layout.roles


def has_scores_in_cells(body: Body) -> bool:
    met = verdicts_met(body).items() if has_verdicts(body) else ()
    return any(read_score(text) and not text.lstrip()[0].isalpha() for text, _ in met)


def rules_in_force(body: Body) -> GameRules:
    """All but `listed_twice`, which takes the results to tell."""
    rules, roles = body.layout.games, body.layout.roles
    titles = [body.titles[column] for column in side_columns(body.layout)]
    rules = rules.changed(right_is_home=_right_is_home(body))
    if rules.crossed is None and len(scores := score_columns(body)) == 2:
        headers = [body.titles[column] for column in scores]
        rules = rules.changed(crossed=are_crossed(headers, titles, is_own=Role.OPPONENT in roles))
    if rules.code is None and has_verdicts(body):
        is_home = bool(rules.right_is_home)
        codes = likely_codes(body, right_is_home=is_home)
        rules = rules.changed(code=next(iter(codes), None))
    if rules.lower_wins is None:
        rules = rules.changed(lower_wins=_says_lower_wins(body, rules, titles))
    return rules


def _right_is_home(body: Body) -> bool:
    if (told := body.layout.games.right_is_home) is not None:
        return told
    titles = [body.titles[column] for column in body.layout.columns(Role.SIDE)]
    return bool(titles) and right_comes_first(titles)


def _says_lower_wins(body: Body, rules: GameRules, sides: list[str]) -> bool:
    """Only a header such as "Loser" over names, or "Strokes" over scores, says so."""
    said = [set(tokens(body.titles[column])) for column in body.layout.rated_columns]
    if has_verdicts(body):
        # A code of yes and no has taken the header into account, and a W is a win under any.
        points_out = rules.code and all(rules.code.share(word) is None for word in ("true", "won"))
        return bool(points_out) and names_the_loser(body.titles[body.column(Role.OUTCOME)], sides)
    is_scored = Role.POINTS in body.layout.roles and Role.WINNER not in body.layout.roles
    return is_scored and all(words & result_words("fewest") for words in said)


def result_doubt(body: Body) -> Question | None:
    """Where the layout does not say how to read a result that could be read in two ways."""
    if not has_verdicts(body):
        return None
    told, is_home = body.layout.games, _right_is_home(body)
    choices: list[Choice] = []
    if told.code is None:
        codes = likely_codes(body, right_is_home=is_home)
        choices = [Choice(code=code) for code in codes]
    # Some write the visitors' score first when they list them first, and some do not.
    if not choices and told.crossed is None and is_home and has_scores_in_cells(body):
        choices = [Choice(crossed=False), Choice(crossed=True)]
    return Question(topic=Topic.RESULT, choices=tuple(choices)) if len(choices) > 1 else None
