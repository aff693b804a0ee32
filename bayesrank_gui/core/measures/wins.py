"""Games between two sides. A win is 1 and a draw a half, so the mean is the share won."""

from dataclasses import dataclass

from bayesrank_gui.core.measures.base import Wording
from bayesrank_gui.core.measures.share import Share


@dataclass(frozen=True)
class Wins(Share):
    levels: int = 3
    words: tuple[str, ...] = ("Lost", "Drawn", "Won")

    likelihood = "paired"
    yes_no = False
    is_paired = True

    @property
    def wording(self) -> Wording:
        return Wording(
            unit="game",
            average="share won",
            gap="percentage points",
            has="won",
            heading="Share won",
            definition="the share won, with a draw as half a win",
            estimate="the chance of beating a typical rival",
            record="record",
        )


WINS = Wins()
