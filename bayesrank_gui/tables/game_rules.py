"""What the roles of its columns leave open about a table of games."""

from pydantic import BaseModel, ConfigDict


class Code(BaseModel):
    """The verdicts that give a game to the side in the left column, to the other, or to neither."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    left: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    draw: tuple[str, ...] = ()

    def turned(self) -> "Code":
        return Code(left=self.right, right=self.left, draw=self.draw)

    def share(self, key: str) -> float | None:
        """What the left side gets. "+" and "-" stand for any number with that sign."""
        is_number = key.removeprefix("-").replace(".", "", 1).isdecimal() and key != "0"
        for word in (key, "-" if key.startswith("-") else "+") if is_number else (key,):
            for words, share in ((self.left, 1.0), (self.right, 0.0), (self.draw, 0.5)):
                if word in words:
                    return share
        return None


class GameRules(BaseModel):
    """The left side is the one in the earlier column, or else the winner or the row's own.

    Results are all told from there, so that saying who is at home never changes who won.
    What is None follows from the headers and the cells.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    right_is_home: bool | None = None
    crossed: bool | None = None
    """Whether the first of two scores is the right side's."""
    code: Code | None = None
    listed_twice: bool | None = None
    """Whether a game has a row for each of its sides."""
    holds_records: bool | None = None
    """Whether 2-1 in a square table is two wins and a loss, and not the score of one game."""
    lower_wins: bool | None = None
    """As in golf. It turns every result round."""

    def changed(self, **changes: object) -> "GameRules":
        """A validated copy."""
        return self.model_validate({**dict(self), **changes})
