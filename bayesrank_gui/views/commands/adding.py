"""Adds files to the open table, and asks what a pasted table and a file both need asked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from bayesrank_gui.analysis.asking.adding import (
    RUNNING_TOTALS,
    remarks_on,
    shared_names,
    unmatched_columns,
)
from bayesrank_gui.analysis.words import counted
from bayesrank_gui.project.adding.addition import Addition
from bayesrank_gui.project.adding.more_files import add_files
from bayesrank_gui.project.editing.copies import Joined
from bayesrank_gui.project.narrowing.periods import as_periods, can_be_periods, period_column
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.saving.opening import read_bytes
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.views.commands.shell import OPENABLE, Shell, reason_for
from bayesrank_gui.views.widgets.parts import ask

UPDATE = "Update"


def named_files(paths: Sequence[Path]) -> str:
    return quoted(paths[0].name) if len(paths) == 1 else counted(len(paths), "file")


def ways_to_add(addition: Addition) -> dict[str, tuple[str, Joined]]:
    """For each button, the step's name and its outcome. The likeliest is first."""
    if not addition.repeated_rows:
        return {"&Add to my data": ("Add rows", addition.every_row)}
    every = {"&Add all rows": ("Add rows", addition.every_row)}
    if addition.repeated_rows == addition.new_rows:
        return every
    fresh = {"Add only &new rows": ("Add new rows", addition.only_new)}
    return every | fresh if addition.repeats_by_chance else fresh | every


def with_update(
    ways: dict[str, tuple[str, Joined]], addition: Addition
) -> dict[str, tuple[str, Joined]]:
    """It comes first where adding the rows would count ratings twice."""
    if not ((update := addition.update) and update.shared):
        return ways
    label = "Up&date" if update.newest >= 0 else "&Compare with it"
    way = {label: (UPDATE, Joined(update.project))}
    return way | ways if addition.counts_twice else ways | way


def with_update_remark(remarks: list[str], addition: Addition) -> str:
    """Running totals make the other remarks beside the point."""
    if not ((update := addition.update) and update.shared):
        return " ".join(remarks)
    does = "Update ranks only the newest table, with all your choices, and shows what has changed."
    if update.newest < 0:
        does = "Your table is the newer, so it stays, and can be compared with the other."
    start = RUNNING_TOTALS if addition.counts_twice else " ".join(remarks)
    return f"{start}\n\n{does} {unmatched_columns(update)}".rstrip()


def apply_joined(shell: Shell, step: str, joined: Joined) -> bool:
    """One step in Undo, unless the user cancels."""
    project = joined.project
    if joined.shared_names:
        ways = _ways_with_names(joined)
        question = f"{shared_names(joined)} Should rows with the same name be added up?"
        if (answer := ask(shell.window, question, list(ways))) is None:
            return False
        project = list(ways.values())[answer].project
    shell.cancel_opening()
    shell.document.apply(step, project)
    shell.workspace.expect_question()
    return True


def _ways_with_names(joined: Joined) -> dict[str, Joined]:
    together = {"Add them &up": Joined(joined.added_up)}
    apart = {"Rank them &separately": Joined(joined.project)}
    return together | apart if joined.are_same_items else apart | together


def _read(path: Path) -> tuple[str, bytes]:
    try:
        return path.name, read_bytes(path)
    except (TableError, OSError) as error:
        raise TableError(f"Could not add {quoted(path.name)}. {reason_for(error)}") from error


class AddCommands:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._document = shell, shell.document

    def choose_and_add(self) -> None:
        self.add(self._shell.choose_sources("Add a File", OPENABLE))

    def add(self, paths: Sequence[Path]) -> None:
        if not paths:
            return
        shell = self._shell
        shell.workspace.data.finish_editing()
        before, paths = self._document.project, [path.absolute() for path in paths]
        shell.jobs.start(
            f"Reading {named_files(paths)}",
            lambda: add_files(before, map(_read, paths)),
            partial(self._offer, before, paths),
            lambda error: shell.notice.warn(reason_for(error)),
            destination=self._document,
            must_wait=shell.is_user_busy,
        )

    def mention_lost(self, before: Project) -> None:
        """After the first file has been read again, in another way."""
        if before.source.added:
            self._shell.notice.warn("The files that you added are no longer in the table.")

    def _offer(self, before: Project, paths: list[Path], addition: Addition) -> None:
        shell, document = self._shell, self._document
        if document.project is not before:  # It was edited meanwhile, and that must not be lost.
            self.add(paths)
            return
        if not (way := self._chosen(paths, addition)) or not apply_joined(shell, *way):
            return
        step, joined = way
        document.files = replace(document.files, added_from=(*document.files.added_from, *paths))
        rows = addition.new_rows - (addition.repeated_rows if joined is addition.only_new else 0)
        done = "Updated with" if step == UPDATE else f"Added {counted(rows, 'row')} from"
        shell.notice.hide()
        shell.status.flash(f"{done} {named_files(paths)}.")

    def _chosen(self, paths: list[Path], addition: Addition) -> tuple[str, Joined] | None:
        """The step's name and its outcome."""
        remarks, every = remarks_on(addition), addition.every_row
        step = "Add file" if len(paths) == 1 else "Add files"
        ways = {label: joined for label, (_, joined) in ways_to_add(addition).items()}
        if every.shared_names and (not remarks or addition.counts_twice):
            remarks, ways = [shared_names(every)], _ways_with_names(every)  # One question serves.
        if can_be_periods(every.project):
            label = "Add as the next &period" if len(paths) == 1 else "Add as the next &periods"
            later = {label: Joined(as_periods(every))}
            ways = ways | later if period_column(every.project) is None else later | ways
            remarks.append("There are no dates, so a file with ratings of its own can be a period.")
        if not (remarks or addition.counts_twice):
            return step, every
        steps = with_update({label: (step, joined) for label, joined in ways.items()}, addition)
        verb = "has" if len(paths) == 1 else "have"
        start = f"{named_files(paths)} {verb} {counted(addition.new_rows, 'row')}."
        is_same = addition.repeated_rows == addition.new_rows and not addition.repeats_by_chance
        is_unwise = (is_same and not addition.counts_twice) or addition.other_scale is not None
        question = f"{start} {with_update_remark(remarks, addition)}"
        answer = ask(self._shell.window, question, list(steps), prefers_cancel=is_unwise)
        return None if answer is None else list(steps.values())[answer]
