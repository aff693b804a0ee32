"""Notes on how a table was read. Each is a kind and its values, and is put into words last."""

from enum import Enum
from typing import NamedTuple

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.tables.problems import quoted

_REPEATS = "This repeats an earlier row word for word."
_COUNTS_AGAIN = "Each counts again, unless you leave out duplicates."
_SUCH_A_NAME = "A name such as “Anonymous”"


class NoteKind(Enum):
    """Its words, and then any others for an export that must not quote unranked text."""

    TITLE = "Skipped as a title: {}.", "Skipped as a title."
    LEFT_OUT = "Left out by choice: {}.", "Left out by choice."
    TOTAL = "Skipped as a total: {}.", "Skipped as a total."
    NOTE = "Skipped as a note: {}.", "Skipped as a note."
    HEADER = "Skipped as a repeated header: {}.", "Skipped as a repeated header."
    MAXIMA = "Taken for the highest possible scores: {}.", "Taken for the highest possible scores."
    HIDDEN = "Left out as hidden in the workbook: {}.", "Left out as hidden in the workbook."
    DUPLICATE = "Left out as a duplicate: {}.", "Left out as a duplicate."
    MORE_LEFT_OUT = ("{} more rows are left out.",)
    CODES = ("Taken to mean no answer: {}.",)
    CODES_IN_WORDS = "Taken to mean no answer: {}.", "Some words are taken to mean no answer."
    GAP = ("{} of the {} cells for ratings is blank or no answer, and is not counted.",)
    GAPS = ("{} of the {} cells for ratings are blank or no answer, and are not counted.",)
    EMPTY_COUNTS = ("Empty cells in {} count as 0.",)
    DOUBTFUL_COUNT = ("{} is taken to be the number of ratings.",)
    COPY = ("One row is a copy of another, and is not counted.",)
    COPIES = ("{} rows are copies of earlier ones, and are not counted.",)
    COUNTED_COPY = ("One row is a copy of another, and counts again.",)
    COUNTED_COPIES = ("{} rows are copies of earlier ones, and count again.",)
    REPEAT = (f"{_REPEATS} {_COUNTS_AGAIN}",)
    TWO_REPEATS = (f"{_REPEATS} So does one more. {_COUNTS_AGAIN}",)
    REPEATS = (f"{_REPEATS} So do {{}} more. {_COUNTS_AGAIN}",)
    NOBODY = "{} is not taken for one person.", f"{_SUCH_A_NAME} is not taken for one person."
    SOMEBODY = "{} is taken for one person.", f"{_SUCH_A_NAME} is taken for one person."
    NO_TOTAL = ("{} counts as an item, since it is not the sum of the other rows.",)
    NUMBERED = ("No column names the items, so they are numbered: {} is row {} of the sheet.",)
    NAMED_ABOVE = ("Rows with no name belong to the item named above them.",)
    SPELLINGS = (
        "{} spellings of {} differ only in case, spacing or letter form, and count as one item.",
    )
    MORE_SPELLINGS = ("{} more names have several such spellings.",)
    NAMESAKES = ("{} rows are named {}. They are ranked separately.",)
    MORE_NAMESAKES = ("{} more names are shared by several rows.",)
    CRITERIA_ARE_COLUMNS = ("The criteria are columns here, so {} names none.",)
    TOO_MANY_CRITERIA = (
        "{} has more than {} different values, so they are not taken for criteria.",
    )
    SWAPPED_DATES = (
        "A spreadsheet seems to have swapped the day and the month in {} cells of {}. "
        "They are swapped back, so this one is {}.",
    )
    STRAY_DATE = ("{} is far later than the other dates, and makes all their ratings old.",)
    UNPLAYED_GAME = ("One game has no result, and is not counted.",)
    UNPLAYED_GAMES = ("{} games have no result, and are not counted. This is the first.",)
    BYE = ("One row has a bye or no opponent yet, and is not counted.",)
    BYES = ("{} rows have a bye or no opponent yet, and are not counted. This is the first.",)
    OWN_RIVAL = ("One row has the same name on both sides, and is not counted.",)
    OWN_RIVALS = (
        "{} rows have the same name on both sides, and are not counted. This is the first.",
    )
    LISTED_TWICE = ("A game that has a row for each of its sides counts once.",)
    RIVALS_IN_ORDER = ("The columns are taken to be the same sides as the rows, in their order.",)
    NO_PLACE = ("This result is no place, and is not counted.",)
    NO_PLACES = ("{} results such as “DNF” are no places, and are not counted. This is the first.",)
    PLACES_LEFT_OVER = ("Whatever a ballot leaves out gets the mean of the places left over.",)

    @property
    def counts_whole_table(self) -> bool:
        """Its number is then wrong for a part of the rows."""
        more = NoteKind.MORE_LEFT_OUT, NoteKind.MORE_SPELLINGS, NoteKind.MORE_NAMESAKES
        unused = NoteKind.UNPLAYED_GAMES, NoteKind.BYES, NoteKind.OWN_RIVALS, NoteKind.NO_PLACES
        return self in (*more, *unused, NoteKind.GAP, NoteKind.GAPS, NoteKind.SWAPPED_DATES)


class Note(NamedTuple):
    kind: NoteKind
    values: tuple[int | str | tuple[str, ...], ...] = ()
    """Counts, and texts from the table."""
    row: int | None = None

    def text(self, *, is_private: bool = False) -> str:
        words: str = self.kind.value[-1 if is_private else 0]
        return words.format(*map(_written, self.values))


def counted_note(rows: Ints, one: NoteKind, several: NoteKind) -> list[Note]:
    """One note for all these rows, which points to the first."""
    return [Note(several if len(rows) > 1 else one, (len(rows),), int(row)) for row in rows[:1]]


def _written(value: int | str | tuple[str, ...]) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(quoted, value))
    return quoted(value) if isinstance(value, str) else f"{value:,}"
