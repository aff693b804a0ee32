"""How a spreadsheet and a database each name a column, and count and add up reviews."""

from collections.abc import Sequence
from dataclasses import dataclass

from bayesrank_gui.tables.headers import column_letter

Ends = tuple[float, float] | None


@dataclass(frozen=True)
class Sheets:
    """For a cell in the first row of data, to be filled down."""

    row: int
    last_row: int

    def value(self, column: int) -> str:
        return f"{column_letter(column)}{self.row}"

    def factor(self, column: int) -> str:
        return self.value(column)

    def or_zero(self, column: int) -> str:
        return self.value(column)

    def share(self, column: int, whole: int, *, has_sign: bool) -> str:
        """A sheet holds 96% as 0.96."""
        return self.value(column) if has_sign or whole == 1 else f"{self.value(column)} / {whole}"

    def given(self, columns: Sequence[int], scale: Ends) -> tuple[str, str]:
        cells = ",".join(map(self.value, columns))
        return f"COUNT({cells})", f"SUM({cells})"

    def of_reviews(
        self, names: int, rating: int, count: int | None, scale: Ends
    ) -> tuple[str, str]:
        """COUNTIF would take a * or a < in a name for a pattern."""
        own = f"({self._all(names)}={self.value(names)})*ISNUMBER({self._all(rating)})"
        own += "" if count is None else f",{self._all(count)}"
        return f"SUMPRODUCT({own})", f"SUMPRODUCT({own},{self._all(rating)})"

    def where_rated(self, count: str, score: str) -> str:
        return f'=IF({count}>0,{score},"")'.replace(" ", "")

    def _all(self, column: int) -> str:
        letter = column_letter(column)
        return f"${letter}${self.row}:${letter}${self.last_row}"


@dataclass(frozen=True)
class Sql:
    """Each column is multiplied by 1.0, or whole numbers would be divided as such."""

    titles: Sequence[str]

    def value(self, column: int) -> str:
        return f"1.0 * {self._name(column)}"

    def factor(self, column: int) -> str:
        """For a product that has its 1.0 already."""
        return self._name(column)

    def or_zero(self, column: int) -> str:
        return f"1.0 * COALESCE({self._name(column)}, 0)"

    def share(self, column: int, whole: int, *, has_sign: bool) -> str:
        whole = 100 if has_sign else whole
        return self._name(column) if whole == 1 else f"{self._name(column)} / {whole}.0"

    def given(self, columns: Sequence[int], scale: Ends) -> tuple[str, str]:
        counts = (self._if_rated(column, scale, "1") for column in columns)
        return f"({' + '.join(counts)})", f"({' + '.join(map(self.or_zero, columns))})"

    def of_reviews(
        self, names: int, rating: int, count: int | None, scale: Ends
    ) -> tuple[str, str]:
        if count is None:
            return f"SUM({self._if_rated(rating, scale, '1')})", f"SUM({self.value(rating)})"
        rated = self._if_rated(rating, scale, self._name(count))
        return f"SUM({rated})", f"SUM({self.value(count)} * {self._name(rating)})"

    def _if_rated(self, column: int, scale: Ends, amount: str) -> str:
        """SQLite imports an empty cell as '', which is not NULL but is worth 0."""
        test = (
            f"{self.value(column)} > 0"
            if scale and scale[0] > 0
            else f"{self._name(column)} IS NOT NULL"
        )
        return f"CASE WHEN {test} THEN {amount} ELSE 0 END"

    def where_rated(self, count: str, score: str) -> str:
        return f"CASE WHEN {count} > 0 THEN {score} END"

    def _name(self, column: int) -> str:
        return '"' + self.titles[column].replace('"', '""') + '"'


Language = Sheets | Sql
