"""The score as a formula for the user's own sheet or query, with the values in use.

A formula on the table's own columns is given only once it has been worked out on every row.
"""

from dataclasses import dataclass, replace

from bayesrank_gui.analysis.method_words import method_name, score_label
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.words import listed
from bayesrank_gui.core.arrays import NO_ITEMS
from bayesrank_gui.core.estimate.shrinkage import number
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.report.formula.score import score_expression, score_inputs
from bayesrank_gui.report.formula.sums import (
    Sums,
    Way,
    name_column,
    number_columns,
    sums_in,
    ways_for,
)
from bayesrank_gui.report.formula.trying import SheetValues, SqlValues, why_not, wrong_rows
from bayesrank_gui.report.formula.writing import DATABASES, Database, SheetWriter, SqlWriter, Text
from bayesrank_gui.report.parts.sheet_columns import sheet_columns, sheet_inputs
from bayesrank_gui.report.terminal import printable
from bayesrank_gui.tables.cells.cell import Unit
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.headers import column_letter
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body

_LONGEST_IN_A_SHEET, _MOST_NAMED = 8192, 6
_TURNED = "Your table was turned round to be ranked, so its own rows are not the items."
_IN_ENGLISH = (
    "Its functions have their English names. Excel or Calc in another language needs its own, "
    "such as WENN or SI for IF."
)


@dataclass(frozen=True)
class Formula:
    text: str
    notes: tuple[str, ...]


class Formulas:
    def __init__(self, analysis: Analysis, listing: Listing, *, as_in_csv: bool = False) -> None:
        """A score that is no such formula is a `TableError` that says why.

        The command's CSV has the share without a bad outcome, and the window its rate.
        """
        self._gives_rest = as_in_csv and listing.first.terms.is_mirrored
        self._analysis, self._listing, self._results = analysis, listing, listing.first
        if listing.is_overview and len(listing.groups) > 1:
            raise TableError("Each group has a formula of its own. Open one, or filter to it.")
        if not self._score(Sums(Text("n"), Text("t"), Text("n"))):
            score, method = score_label(listing.first) or "score", method_name(listing.first)
            raise TableError(
                f"The {score.lower()} of the {method} takes more than a count and an average, so "
                "it has no short formula. Rank by the adjusted rating of the recommended method, "
                "and ask again."
            )
        self._body = body = Body(analysis.project.sheet, analysis.project.layout)
        self._names, numbers = name_column(body), number_columns(body)
        self._used = sorted({*numbers} if self._names is None else {*numbers, self._names})
        self._in_sheet = self._first_right(SheetValues(body), ways_for(body))
        values = SqlValues(body)
        # Some databases import an empty cell as 0, which only a careful formula passes over.
        has_gaps = not all(values.filled(column).all() for column in numbers)
        self._in_sql = self._first_right(
            values, [w for w in ways_for(body) if w.is_careful or not has_gaps]
        )

    @property
    def notes(self) -> tuple[str, ...]:
        """Those that hold for every language."""
        results, rows = self._results, self._listing.filter_text
        order = "lowest" if results.settings.lower_is_better != self._gives_rest else "highest"
        notes = [f"Put the {order} first. With no {results.terms.units}, there is no score."]
        if least := results.settings.min_ratings:
            notes.append(f"Leave out those with fewer than {results.terms.count(least)}.")
        if rows:
            notes.append(f"Its numbers suit only the filtered rows. {rows}")
        if results.prior.is_fitted or results.prior.origin == "overall":
            notes.append(
                "Its numbers come from today's table, so fetch it again when that has changed much."
            )
        return tuple(notes)

    @property
    def needs_corner(self) -> bool:
        """Whether it is not known where the table stands in the user's sheet."""
        known = self._analysis.project.source.columns
        is_placed = known is not None and None not in (known[column] for column in self._used)
        return isinstance(self._in_sheet, Way) and not is_placed

    def for_sheet(
        self, decimal: str = ".", separator: str = ",", corner: tuple[int, int] = (0, 0)
    ) -> Formula:
        """`corner` is the row and the column of the table's first cell, where that is needed."""
        way, body, header = self._in_sheet, self._body, None
        if isinstance(way, Way):
            writer = self._sheet_writer(corner if self.needs_corner else None)
            text = self._written(writer, sums_in(writer, body, way, self._results))
            notes = [self._where(writer)]
            if "SUMPRODUCT" in text and way.is_careful:
                notes.append("In Excel 2019 or older, enter it with Ctrl+Shift+Enter.")
            header = self._header_test(writer) if self.needs_corner else None
            if len(text) + len(header or "") > _LONGEST_IN_A_SHEET - len("=IF(,,NA())"):
                way, header = "A formula on your own rows would be too long for Excel.", None
        if isinstance(way, str):
            labels, used = self._export_columns()
            writer = SheetWriter({column: column for column in used})
            text = self._of_export(writer, used, self._results.measure.sheet_unit)
            places = listed([f"{quoted(labels[each])} in {column_letter(each)}" for each in used])
            notes = [
                way,
                f"So the sheet’s formula is for row 2 of the exported workbook, with {places}.",
            ]
        text = text.replace(",", separator).replace(".", decimal)
        if header:
            text = f"IF({header}{separator}{text}{separator}NA())"
            notes.append("If your columns are elsewhere, it shows #N/A.")
        return Formula(f"={text}", (*notes, _IN_ENGLISH) if separator == ";" else tuple(notes))

    def for_sql(self, database: Database) -> Formula:
        way, body = self._in_sql, self._body
        names = {column: _column_name(body, column) for column in self._used}
        if isinstance(way, Way) and (nameless := [c for c in names if not names[c]]):
            way = f"{quoted(body.titles[nameless[0]])} has no header of its own to go by."
        if isinstance(way, str):
            writer = SqlWriter(database, dict(enumerate(score_inputs(self._listing))))
            text = self._of_export(writer, [0, 1], has_rest=self._results.terms.is_mirrored)
            return Formula(text, (way, "So the SQL takes the columns of the command line’s CSV."))
        writer, notes = SqlWriter(database, names), []
        if self._names is not None:
            notes.append(f"In SQL, add GROUP BY {self._grouping(writer, self._names, way)}.")
        if any(body.numbers(c).have(Unit.PERCENT).any() for c in body.layout.columns(Role.PERCENT)):
            notes.append("In SQL, it takes 96% to be stored as 96.")
        notes.append("In a database the columns must hold numbers, and NULL where there is none.")
        if database is DATABASES["sql"]:
            notes.append("MySQL, BigQuery and SQL Server each need their own formula.")
        return Formula(
            self._written(writer, sums_in(writer, body, way, self._results)), tuple(notes)
        )

    def _first_right(self, values: SheetValues | SqlValues, ways: list[Way]) -> Way | str:
        """Or why none is."""
        if self._analysis.project.source.is_turned:
            return _TURNED
        wrong = NO_ITEMS
        for way in [] if self._results.weighs_by_spread else ways:
            checkpoint()
            if not len(wrong := wrong_rows(self._analysis, values, way)):
                return way
        return why_not(self._analysis, self._results, self._body, wrong)

    def _score(self, sums: Sums[Text]) -> str:
        values = number(self._results.prior_mean), number(self._results.prior.weight)
        return score_expression(self._results, str(sums.count), str(sums.total), *values) or ""

    def _written(self, writer: SheetWriter | SqlWriter, sums: Sums[Text], unit: float = 1) -> str:
        if not self._results.prior.shrinkage.is_plain:  # It divides by the count alone.
            sums = replace(sums, count=writer.real(sums.count))
        score = self._score(sums)
        score = f"1 - ({score})" if self._gives_rest else score
        return writer.where_rated(sums.rated, score if unit == 1 else f"({score}) / {unit:g}")

    def _export_columns(self) -> tuple[list[str], list[int]]:
        """The workbook's labels, and which are the count and the average."""
        columns = sheet_columns(self._listing, self._analysis.project.layout)
        fields = [(c.label, f.key) for c in columns for f in c.fields]
        labels, keys = map(list, zip(*fields, strict=True))
        return labels, list(map(keys.index, sheet_inputs(self._listing)))

    def _of_export(
        self,
        writer: SheetWriter | SqlWriter,
        used: list[int],
        unit: float = 1,
        *,
        has_rest: bool = False,
    ) -> str:
        """`unit` is what 1 stands for in the export."""
        count, average = used
        total = writer.real(writer.value(count) * writer.value(average))
        total = writer.value(count) - total if has_rest else total
        total = total if unit == 1 else total * writer.number(unit)
        return self._written(writer, Sums(writer.value(count), total, writer.value(count)), unit)

    def _sheet_writer(self, corner: tuple[int, int] | None) -> SheetWriter:
        known, (top, left) = self._analysis.project.source.columns, corner or (0, 0)
        letters = {c: c + left if corner or not known else known[c] or 0 for c in self._used}
        return SheetWriter(
            letters, top + self._body.layout.body_start + 1, top + self._body.sheet.height
        )

    def _where(self, writer: SheetWriter) -> str:
        titles = self._body.titles
        places = [f"{quoted(titles[c])} in {column_letter(to)}" for c, to in writer.letters.items()]
        places[_MOST_NAMED:] = ["so on"] if len(places) > _MOST_NAMED else []
        return (
            f"In a sheet, put it in row {writer.row} and fill it down. It expects {listed(places)}."
        )

    def _header_test(self, writer: SheetWriter) -> str | None:
        """Other columns could give scores that look right, so it checks one header."""
        for column in reversed(self._used):
            name = _column_name(self._body, column)
            if 0 < len(name) < 255 and name.isprintable() and name == name.strip():
                cell = f"${column_letter(writer.letters[column])}${writer.row - 1}"
                return '{}&""="{}"'.format(cell, name.replace('"', '""'))
        return None

    def _grouping(self, writer: SqlWriter, names: int, way: Way) -> str:
        name = (
            f"LOWER(TRIM({writer.value(names)}))" if way.tidies_names else str(writer.value(names))
        )
        every = self._analysis.narrowed.whole.names
        # MySQL takes Cafe and Café for one name.
        is_blurred = writer.database is DATABASES["mysql"] and not "".join(every).isascii()
        return f"CAST({name} AS BINARY)" if is_blurred else name


def _column_name(body: Body, column: int) -> str:
    """The header as it is written, line breaks and all. Empty where it names no one column."""
    if not body.layout.header_rows:
        return ""
    header = body.sheet.row(body.layout.body_start - 1)
    name = header[column]
    return name if name.strip() and header.count(name) == 1 and printable(name) == name else ""
