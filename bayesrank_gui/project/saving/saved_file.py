"""The .bayesrank file: JSON that holds only data. docs/file-format.md describes it."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from bayesrank_gui.core.progress import chunks
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project.chosen import Chosen
from bayesrank_gui.project.project import Earlier, Project, ReportOptions, Source
from bayesrank_gui.project.saving import format_1, format_2
from bayesrank_gui.project.scope import Scope
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.limits import check_shape
from bayesrank_gui.tables.questions import Question
from bayesrank_gui.tables.roles import repeats_a_role
from bayesrank_gui.tables.sheet import Mark, Sheet, texts

SUFFIX = ".bayesrank"
FORMAT_VERSION = 3
_SIGNATURE = re.compile(rb'\s*\{.{0,200}?"format"\s*:\s*"bayesrank"', re.DOTALL)
_MarkName = Literal["left_out", "total", "note", "hidden", "duplicate", "header", "maxima"]


class _Heading(BaseModel):
    format: Literal["bayesrank"]
    version: int


class _Cells(BaseModel):
    model_config = ConfigDict(extra="forbid")

    skipped_rows: dict[_MarkName, list[int]]
    columns: list[list[str]]

    @property
    def height(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    @model_validator(mode="after")
    def _is_a_table(self) -> Self:
        is_even = all(len(column) == self.height for column in self.columns)
        if not is_even or not all(
            0 <= row < self.height for row in chain(*self.skipped_rows.values())
        ):
            raise ValueError("its rows do not fit together")
        return self

    def sheet(self) -> Sheet:
        sheet = Sheet.from_columns(map(texts, self.columns))
        check_shape(sheet.height, sheet.width)
        for name, rows in self.skipped_rows.items():
            sheet = sheet.marked(np.array(rows, np.intp), Mark[name.upper()])
        return sheet


class _Earlier(_Cells):
    name: str = ""


class _Saved(_Heading, _Cells):
    source: Source
    layout: Layout
    settings: Settings
    report: ReportOptions
    questions: tuple[Question, ...] = ()
    scope: Scope = Scope()
    chosen: Chosen = Chosen()
    earlier: _Earlier | None = None

    @model_validator(mode="before")
    @classmethod
    def _brought_up_to_date(cls, saved: object) -> object:
        if isinstance(saved, dict) and saved.get("version") == 1:
            return format_1.renamed_keys(saved)
        return saved

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        layout, width = self.layout, len(self.columns)
        choices = [choice for question in self.questions for choice in question.choices]
        rows = chain(*(choice.skipped_rows + choice.kept_rows for choice in choices))
        every_roles = [layout.roles, *(c.roles for c in choices if c.roles is not None)]
        columns = chain(
            self.scope.columns, self.source.typed, *(each.columns for each in self.chosen.said)
        )
        if (
            self.version < 1
            or any(len(roles) != width or repeats_a_role(roles) for roles in every_roles)
            or len(self.source.columns or self.columns) != width
            or len((self.earlier or self).columns) != width
            or not layout.header_rows <= layout.body_start <= self.height
            or any(column >= width for column in columns)
            or any(not 0 <= row < self.height for row in rows)
        ):
            raise ValueError("its parts do not fit together")
        return self


def is_saved_project(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


def encode(project: Project) -> Iterator[bytes]:
    """In pieces, so that a large project never holds up other threads."""
    head = {
        "format": "bayesrank",
        "version": FORMAT_VERSION,
        **{
            part: getattr(project, part).model_dump(mode="json")
            for part in ("source", "layout", "settings", "scope", "report")
        },
        "chosen": project.chosen.model_dump(mode="json", exclude_none=True),
        "questions": [
            each.model_copy(update={"choices": own}).model_dump(mode="json", exclude_defaults=True)
            for each in project.questions
            if (own := tuple(choice for choice in each.choices if not choice.sheet))
        ],
    }
    yield b"{\n" + _members(head)
    if earlier := project.earlier:
        yield b'"earlier": {\n' + _members({"name": earlier.name})
        yield from _cells(earlier.rows)
        yield b"},\n"
    yield from _cells(project.sheet)
    yield b"}\n"


def _members(values: Mapping[str, object]) -> bytes:
    lines = (
        f'"{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in values.items()
    )
    return "".join(lines).encode()


def _cells(sheet: Sheet) -> Iterator[bytes]:
    marked = {m.name.lower(): np.flatnonzero(sheet.marks == m).tolist() for m in Mark if m}
    yield _members({"skipped_rows": marked}) + b'"columns": ['
    for index, column in enumerate(sheet.columns):
        yield b",\n[" if index else b"\n["
        for part in chunks(sheet.height, 10_000):
            cells = json.dumps(column.at(part).tolist(), ensure_ascii=False)[1:-1]
            yield ((", " if part.start else "") + cells).encode()
        yield b"]"
    yield b"\n]"


def decode(data: bytes) -> Project:
    try:
        if (version := _Heading.model_validate_json(data).version) > FORMAT_VERSION:
            raise TableError(
                f"This file was saved by a newer BayesRank (format {version}). "
                "Update BayesRank to open it."
            )
        saved = _Saved.model_validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        detail = f"a wrong value at {where}" if where else "it is incomplete or inconsistent"
        raise TableError(f"This BayesRank file is damaged: {detail}.") from error
    earlier = Earlier(saved.earlier.sheet(), saved.earlier.name) if saved.earlier else None
    parts = (saved.layout, saved.settings, saved.report, saved.source, saved.questions)
    project = Project(saved.sheet(), *parts, saved.scope, saved.chosen, earlier)
    if saved.version == 1:
        project = format_1.with_guesses_stored(project)
    return format_2.with_choices_noted(project) if saved.version <= 2 else project
