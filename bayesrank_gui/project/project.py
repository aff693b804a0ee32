"""Everything that the user has entered or chosen. It never changes: an edit makes a new one."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project.chosen import Chosen
from bayesrank_gui.project.scope import Scope
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.questions import Question, Topic
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.sheet import OtherSheet, Sheet

LONGEST_TITLE, LONGEST_NOTE = 120, 600  # What fits on page one of the report.


class ReportOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    title: str = Field("", max_length=LONGEST_TITLE)
    note: str = Field("", max_length=LONGEST_NOTE)
    items: int | None = Field(None, ge=1, le=2_000_000_000)
    """How many of the best items to export. None is all."""
    names_raters: bool = False
    appendix: bool = False


class Source(BaseModel):
    """Where the table came from. `name` is a file's name without its folder, or empty."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str = ""
    sheet: str = ""
    added: tuple["Source", ...] = ()
    """The files whose rows were put under it."""
    columns: tuple[Annotated[int, Field(ge=0, lt=20_000)] | None, ...] | None = None
    """Where each column is in that file, if it is there. None where the places are not known."""
    typed: tuple[NonNegativeInt, ...] = ()
    """The columns that were inserted here."""
    is_turned: bool = False
    """Whether its rows have become columns."""
    is_update: bool = False
    """Whether it has taken the place of the file that was opened."""

    def changed(self, **changes: object) -> "Source":
        return self.model_copy(update=changes)


@dataclass(frozen=True, eq=False)
class Earlier:
    """The table as it stood before an update."""

    rows: Sheet
    """Of data only, in the columns of the project's sheet."""
    name: str = ""
    """Of its file, if it had one."""


@dataclass(frozen=True, eq=False)
class Project:
    sheet: Sheet = field(default_factory=lambda: Sheet.from_rows([]))
    layout: Layout = field(default_factory=Layout)
    settings: Settings = field(default_factory=Settings)
    report: ReportOptions = field(default_factory=ReportOptions)
    source: Source = field(default_factory=Source)
    questions: tuple[Question, ...] = ()
    """What the user has yet to say about the table. Nothing is ranked until there are none."""
    scope: Scope = field(default_factory=Scope)
    chosen: Chosen = field(default_factory=Chosen)
    earlier: Earlier | None = None
    other_sheets: tuple[OtherSheet, ...] = ()
    """They are offered while it is open what to rank, and are not saved."""
    unasked_price: int | None = None
    """A column that the command weighs in its verdict, but was not asked to carry. Not saved."""
    is_anonymous: bool = False
    """For an export that hides its raters. Unranked text may name one, so none is quoted."""

    @property
    def group_column(self) -> int | None:
        """The column that the items are ranked within."""
        return self.layout.column(Role.GROUP) if self.scope.within else None

    @property
    def is_empty(self) -> bool:
        return not self.sheet.width

    def asks(self, topic: Topic) -> bool:
        return any(question.topic is topic for question in self.questions)
