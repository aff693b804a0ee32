"""`bayesrank rank --pages`: a private PDF for each item."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.words import counted
from bayesrank_gui.cli.messages import Refusal, say
from bayesrank_gui.core.progress import watched_by
from bayesrank_gui.project.saving import storage
from bayesrank_gui.report.item_pages.batch import Batch, refuse_if_too_long
from bayesrank_gui.report.item_pages.file_names import file_key
from bayesrank_gui.report.item_pages.folder import already_there, clash_text
from bayesrank_gui.tables.errors import TableError


def planned_pages(analysis: Analysis, arguments: Namespace) -> Callable[[], None]:
    """Refuses now whatever can be foreseen, and gives the writing to be done later."""
    folder, output = arguments.pages, arguments.output
    try:
        refuse_if_too_long(analysis, arguments.items)
    except TableError as error:
        raise Refusal(f"{error} Give --where, or --items for the best.") from error
    batch = Batch(analysis.project, analysis, arguments.items)
    names = [file.name for file in batch.files]
    with _writing_in(folder):
        there = already_there(folder, names)
    if there and not arguments.overwrite:
        raise Refusal(
            f"{clash_text(folder, there)} Nothing was written. Give --overwrite to replace "
            f"{'them' if len(there) > 1 else 'it'}, or name another folder."
        )
    is_among = output and output.resolve().parent == folder.resolve()
    if is_among and file_key(output.name) in map(file_key, names):
        raise Refusal(f"One {batch.noun}’s page is called {output.name}. Give -o another name.")
    return partial(_write, batch, folder, there)


def _write(batch: Batch, folder: Path, replaceable: list[str]) -> None:
    from bayesrank_gui.render.pdf import start_without_window  # Late: only drawing needs Qt.
    from bayesrank_gui.render.pdf.item_pages import write_item_pages

    start_without_window()
    if batch.withheld:
        say(batch.withheld)
    with _writing_in(folder), _progress_shown():
        warning = write_item_pages(batch, folder, replaceable)
    if warning:
        say(warning)
    say(f"Wrote {counted(len(batch.files), 'PDF')} in {folder}.")


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Could not write in {folder}. {storage.explain(error)}") from error


@contextmanager
def _progress_shown() -> Iterator[None]:
    """On one line of a terminal, which is wiped at the end. A log gets none."""
    shown = ""

    def show(text: str) -> None:
        nonlocal shown
        if text != shown and sys.stderr.isatty():
            with suppress(OSError):
                print(f"\r{text.ljust(len(shown))}\r", end="", file=sys.stderr, flush=True)
        shown = text

    def watch(done: float | None) -> None:
        if done is not None:
            show(f"Writing the pages: {done:.0%}. Ctrl+C cancels.")

    try:
        with watched_by(watch):
            yield
    finally:
        show("")
