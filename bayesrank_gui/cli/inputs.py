"""The files named on the command line, read as one table."""

import os
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from bayesrank_gui.analysis.asking.adding import (
    RUNNING_TOTALS,
    absent_columns,
    repeats,
    scales_differ,
    shared_names,
    unmatched_columns,
)
from bayesrank_gui.analysis.words import counted, listed
from bayesrank_gui.cli.messages import say
from bayesrank_gui.project.adding.addition import Addition
from bayesrank_gui.project.adding.more_files import add_files, update_from_files
from bayesrank_gui.project.editing.copies import Joined, with_names_compared
from bayesrank_gui.project.narrowing.periods import as_periods, can_be_periods, period_column
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.interpret import with_roles_guessed
from bayesrank_gui.project.saving import saved_file, storage
from bayesrank_gui.project.saving.opening import read_bytes
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.limits import MOST_BYTES
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role, what_is_missing


def read_inputs(arguments: Namespace, output: Path | None = None) -> list[bytes]:
    files = [arguments.file, *arguments.more]
    contents = [_read(file) for file in files]
    # A saved project may be saved over itself, since it keeps every cell and gains none.
    may_be_replaced = output is None or (_is_project(output) and not arguments.more)
    for file, data in zip(files, contents, strict=True):
        if output and not may_be_replaced and _is_input(output, file, data):
            raise TableError("That would overwrite the table being ranked. Give -o another name.")
    return contents


def with_more_files(
    first: Project, contents: Sequence[bytes], arguments: Namespace, given: Mapping[int, Role]
) -> Project:
    """`given` holds the roles that the user has named."""
    if not contents:
        if arguments.as_periods:
            raise TableError("--as-periods needs a file for each period, so two or more.")
        if arguments.update:
            raise TableError("--update needs the earlier file and then the later one.")
        return first
    names = ["standard input" if file == "-" else Path(file).name for file in arguments.more]
    files = zip(names, contents, strict=True)
    if arguments.update:
        if what_is_missing(first.layout.roles):  # That is asked about first.
            return first
        update = update_from_files(first, files, arguments.encoding)
        say(f"Updated with {quoted(names[-1])}. {unmatched_columns(update)}".strip())
        return update.project
    addition = add_files(first, files, arguments.encoding, may_update=not arguments.pool)
    if addition.update and addition.counts_twice:
        raise TableError(_asking_about_totals(addition.update.newest == len(names) - 1))
    if addition.other_scale and not arguments.scale:
        raise TableError(f"{scales_differ(addition)} If they are on one scale, give --scale.")
    say(f"Added {counted(addition.new_rows, 'row')} from {listed(list(map(quoted, names)))}.")
    _say_remarks(addition, arguments.drop_duplicates)
    joined = addition.repeats_marked if arguments.drop_duplicates else addition.every_row
    if what_is_missing(first.layout.roles):  # The other files may settle what the first did not.
        layout = first.layout.changed(roles=joined.project.layout.roles)
        guessed = with_roles_guessed(replace(joined.project, layout=layout), given)
        joined = with_names_compared(guessed, joined.table)
    if arguments.as_periods:
        return _as_periods(joined)
    if period_column(first) is not None:
        say("The new rows belong to no period, unless you give --as-periods.")
    return _with_names_settled(joined)


def _asking_about_totals(is_in_order: bool) -> str:
    update = ["  Rank the last, and compare it with the one before.", "    --update"]
    reorder = ["  To rank the newest, name the files from the oldest on, and give --update."]
    pool = ["  Each file has ratings of its own. Count them all.", "    --pool"]
    return "\n".join([RUNNING_TOTALS, *(update if is_in_order else reorder), *pool])


def _as_periods(joined: Joined) -> Project:
    project = joined.project
    if what_is_missing(project.layout.roles):  # That is asked about first.
        return project
    if not can_be_periods(project):
        title = column_titles(project.sheet, project.layout)[project.layout.roles.index(Role.DATE)]
        raise TableError(
            f"--as-periods is for tables with no dates, and these have {quoted(title)}. Leave "
            "it out, or set that column aside with --column ignored=HEADER."
        )
    return as_periods(joined)


def _say_remarks(addition: Addition, drops_repeats: bool) -> None:
    if addition.repeated_rows:
        kept = "They are counted again, unless you give --drop-duplicates."
        say(f"{repeats(addition)} {'They are left out.' if drops_repeats else kept}")
    if addition.absent:
        say(absent_columns(addition))


def _with_names_settled(joined: Joined) -> Project:
    if joined.are_same_items:
        say(f"{shared_names(joined)} Rows with the same name are added up.")
        return joined.added_up
    if joined.shared_names:
        say(f"{shared_names(joined)} They are ranked separately, unless you give --pool.")
    return joined.project


def _read(file: str) -> bytes:
    try:
        return sys.stdin.buffer.read(MOST_BYTES + 1) if file == "-" else read_bytes(Path(file))
    except OSError as error:
        raise TableError(f"Could not read {file}. {storage.explain(error)}") from error


def _is_project(path: Path) -> bool:
    suffixes = {path.suffix.lower(), Path(os.path.realpath(path)).suffix.lower()}
    return suffixes == {saved_file.SUFFIX}


def _is_input(output: Path, file: str, data: bytes) -> bool:
    try:
        if file == "-":  # A pipe does not say which file it came from.
            return output.stat().st_size == len(data) and output.read_bytes() == data
        return output.samefile(file)
    except OSError:  # One of them is no file.
        return False
