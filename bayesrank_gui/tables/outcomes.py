"""Which of two outcomes a table counts."""

from collections.abc import Sequence

from bayesrank_gui.core.measures import AVERAGE
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.vocabulary import meaning, tokens, words


def counts_mishaps(layout: Layout, titles: Sequence[str]) -> bool:
    """Whether it is about deaths or defects, which are read as the share without them."""
    if layout.shape is Shape.YES_NO and (bad := layout.column(Role.NEGATIVE)) is not None:
        return Role.POSITIVE not in layout.roles or _is_mishap(titles[bad])
    is_one_answer = layout.shape is Shape.REVIEWS and Role.CRITERION not in layout.roles
    is_either_or = (
        is_one_answer and len(layout.answers) == 2 and layout.measure in (None, AVERAGE.id)
    )
    # The ladder of yes and no also lists "rejected", whichever of its words the table uses.
    return (
        is_either_or and "no" not in layout.answers[0] and any(map(_is_mishap, layout.answers[0]))
    )


def _is_mishap(text: str) -> bool:
    is_denied = "positive" in meaning(text).concepts
    return not (is_denied or words("mishaps").isdisjoint(tokens(text)))
