"""The answers to the user's questions. A new one is a file here and an entry in `ANSWERS`."""

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.answers import change, cut, games, outliers, pick, target, value
from bayesrank_gui.answers.base import Answer, Level

ANSWERS = (
    target.ANSWER,
    cut.ANSWER,
    outliers.ANSWER,
    change.ANSWER,
    games.ANSWER,
    value.ANSWER,
    pick.ANSWER,
)
"""In the order in which they may take the headline."""


def answers_to(results: Results) -> list[Answer]:
    return [answer for answer in ANSWERS if answer.applies(results)]


def asked(results: Results) -> Answer:
    """The answer to the question in force."""
    return next(answer for answer in ANSWERS if answer.id == results.question)


def starts_with_worst(results: Results) -> bool:
    return asked(results).starts_with_worst(results)


def looks_past_leaders(results: Results) -> bool:
    return any(answer.looks_past_leaders(results) for answer in answers_to(results))


def level_in(results: Results) -> Level | None:
    return next(filter(None, (answer.level(results) for answer in answers_to(results))), None)
