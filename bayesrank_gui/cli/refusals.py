"""A refusal, and finding the column that an option names."""

from collections.abc import Sequence

from bayesrank_gui.cli.questions import list_titles
from bayesrank_gui.tables.headers import column_letter
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.vocabulary import fold


class Refusal(Exception):
    """Its message is for the user."""


def find_column(titles: Sequence[str], header: str) -> int:
    """By its header, or else by its letter or number."""
    for names in (
        [fold(title) for title in titles],
        [column_letter(index).lower() for index in range(len(titles))],
        [str(index + 1) for index in range(len(titles))],
    ):
        if fold(header) in names:
            return names.index(fold(header))
    raise Refusal(f"No column is headed {quoted(header)}. {list_titles(titles)}")
