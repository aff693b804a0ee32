"""Tables put under an open one, pasted or from files, with what the user should know of them."""

from dataclasses import dataclass, replace

import numpy as np

from bayesrank_gui.core.arrays import Bools, Ints
from bayesrank_gui.project.adding.joint_scale import Ends, other_scale, widened
from bayesrank_gui.project.adding.respelling import respelled
from bayesrank_gui.project.adding.updating import Update
from bayesrank_gui.project.editing.copies import (
    Joined,
    has_summary_rows,
    met_before,
    row_kinds,
    with_names_compared,
)
from bayesrank_gui.project.editing.edits import insert_columns, paste_block, with_names_written
from bayesrank_gui.project.narrowing.periods import period_column
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.interpret import guessed_again
from bayesrank_gui.project.reading.matching import Place
from bayesrank_gui.tables.guess.details.doubts import total_doubt
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.questions import Topic
from bayesrank_gui.tables.roles import BESIDE, Role, what_is_missing
from bayesrank_gui.tables.sheet import Mark, Sheet, blank_texts

_OFTEN_ALIKE = 0.1  # Where this share of the old rows repeat each other, new ones will by chance.


@dataclass(frozen=True)
class Addition:
    every_row: Joined
    only_new: Joined
    repeats_marked: Joined
    """As `only_new`, with the repeats there but left out."""
    new_rows: int
    repeated_rows: int
    repeats_by_chance: bool
    """Whether they may be other ratings all the same, as where a row is a name and a number."""
    absent: tuple[str, ...]
    """Headers of columns beside the ranking that a new table leaves empty."""
    other_scale: Ends | None
    update: Update | None = None
    """Where the new tables could take the old one's place."""

    @property
    def counts_twice(self) -> bool:
        """Whether the tables are running totals, and leaving out repeats would not mend that."""
        if not (update := self.update) or not update.is_likely:
            return False
        return update.has_grown or update.shared > self.repeated_rows


@dataclass(frozen=True, eq=False)
class Growing:
    """The arrays have an entry for each row of the sheet."""

    project: Project
    table: Ints
    """0 for the rows that were there, 1 for those of the first new table, and so on."""
    is_repeat: Bools
    may_be_total: Bools
    repeats_by_chance: bool = False
    absent: tuple[str, ...] = ()
    other_scale: Ends | None = None

    @classmethod
    def of(cls, old: Project) -> "Growing":
        height = old.sheet.height
        return cls(old, np.zeros(height, np.intp), np.zeros(height, np.bool_), _doubted(old))

    def with_table(self, new: Project, place: Place) -> "Growing":
        """`new` has been read with the old table's roles, if that has any yet."""
        old, start = self.project, new.layout.body_start
        project = _appended(old, respelled(old, with_names_written(new), place), place)
        project = replace(project, layout=widened(old, project))
        rows, kinds = _data_rows(project), row_kinds(project, place.values())
        before, after = rows[rows < old.sheet.height], rows[rows >= old.sheet.height]
        known = kinds[before[~self.is_repeat[before]]]
        added = new.sheet.height - start
        is_repeat = np.append(self.is_repeat, np.zeros(added, np.bool_))
        is_repeat[after] = met_before(known, kinds[after])
        are_alike = len(np.unique(known)) < (1 - _OFTEN_ALIKE) * len(known)
        if old.layout.is_contest and Role.DATE not in old.layout.roles:
            # Two sides meet again, with the same result. A whole table does not recur by chance.
            are_alike = is_repeat[after].sum() < min(len(known), len(after))
        return Growing(
            project,
            np.append(self.table, np.full(added, self.table.max(initial=0) + 1)),
            is_repeat,
            np.append(self.may_be_total, _doubted(new)[start:]),
            are_alike and not has_summary_rows(old),
            tuple(dict.fromkeys([*self.absent, *_absent(old, place)])),
            self.other_scale or other_scale(old, new),
        )

    def finished(self) -> Addition:
        sheet, repeats = self.project.sheet, np.flatnonzero(self.is_repeat)
        everything, fresh = np.arange(sheet.height), np.flatnonzero(~self.is_repeat)
        every_row = only_new = marked = self._joined(sheet, everything)
        if len(repeats):
            only_new = self._joined(sheet.take(fresh), fresh)
            marked = self._joined(sheet.marked(repeats, Mark.DUPLICATE), everything)
        new_rows = int(np.count_nonzero(self.table[_data_rows(self.project)]))
        # Among summaries of the same items for another month, one may well be unchanged.
        is_update = only_new.are_same_items and only_new.shared_names > len(repeats)
        remarks = (self.repeats_by_chance or is_update, self.absent, self.other_scale)
        return Addition(every_row, only_new, marked, new_rows, len(repeats), *remarks)

    def _joined(self, sheet: Sheet, rows: Ints) -> Joined:
        """`rows` are the ones that `sheet` has."""
        others = tuple(q for q in self.project.questions if q.topic is not Topic.TOTAL)
        project = replace(self.project, sheet=sheet, questions=others)
        project = guessed_again(project) if others else project
        doubted = np.flatnonzero(self.may_be_total[rows] & (project.sheet.marks == Mark.NONE))
        is_open = what_is_missing(self.project.layout.roles)
        if not is_open and (question := total_doubt(doubted.tolist())):
            project = replace(project, questions=(question, *project.questions))
        return with_names_compared(project, self.table[rows])


def _appended(old: Project, new: Project, place: Place) -> Project:
    """Columns that the old table lacks are added to it, so that no cell is lost."""
    extra = [column for column in range(new.sheet.width) if column not in place]
    project = insert_columns(with_names_written(old), old.sheet.width, len(extra))
    if extra and old.layout.header_rows:
        titles = column_titles(new.sheet, new.layout)
        header = Sheet.from_rows([[titles[column] for column in extra]])
        project = paste_block(project, old.layout.body_start - 1, old.sheet.width, header)
    source = {to: origin for origin, to in place.items()} | dict(enumerate(extra, old.sheet.width))
    body = new.sheet.take(slice(new.layout.body_start, None))
    block = Sheet.from_columns(
        body.columns[source[column]].cells if column in source else blank_texts(body.height)
        for column in range(project.sheet.width)
    )
    project = paste_block(project, old.sheet.height, 0, block)
    sheet = Sheet(project.sheet.columns, np.append(old.sheet.marks, body.marks))
    layout = project.layout
    if not what_is_missing(old.layout.roles):
        layout = layout.changed(
            roles=[*old.layout.roles, *(new.layout.roles[column] for column in extra)],
            unsigned=tuple(dict.fromkeys([*layout.unsigned, *new.layout.unsigned])),
        )
    return replace(project, sheet=sheet, layout=layout, source=old.source.changed(columns=None))


def _data_rows(project: Project) -> Ints:
    """Those that are left out count too: the user would not want them back through a new file."""
    sheet = project.sheet
    is_data = np.any([column.filled for column in sheet.columns], axis=0) & ~sheet.totals_and_notes
    return np.flatnonzero(is_data & (np.arange(sheet.height) >= project.layout.body_start))


def _doubted(project: Project) -> Bools:
    rows = [q.choices[0].skipped_rows for q in project.questions if q.topic is Topic.TOTAL]
    return np.isin(np.arange(project.sheet.height), rows)


def _absent(old: Project, place: Place) -> list[str]:
    titles, found = column_titles(old.sheet, old.layout), set(place.values())
    beside = (i for i, role in enumerate(old.layout.roles) if role in BESIDE - {Role.IGNORED})
    return [titles[index] for index in beside if index not in found and index != period_column(old)]
