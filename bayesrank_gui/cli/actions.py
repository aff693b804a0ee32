"""What `bayesrank rank`, `check`, `formula` and `methods` do."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bayesrank_gui.analysis.adjustments.criteria import tipping_text
from bayesrank_gui.analysis.asking.contests import games_sentence
from bayesrank_gui.analysis.method_words import ranking_method
from bayesrank_gui.analysis.pipeline import Analysis, with_chances
from bayesrank_gui.analysis.results.findings import find
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.terms import Terms
from bayesrank_gui.analysis.trials.methods import run_method_test
from bayesrank_gui.cli.arguments import AMOUNT
from bayesrank_gui.cli.inputs import read_inputs
from bayesrank_gui.cli.loading import load_analysis
from bayesrank_gui.cli.messages import TURN_BACK, Refusal, say
from bayesrank_gui.cli.questions import allowing_hint
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.estimate.methods import METHODS
from bayesrank_gui.project.saving import saved_file, storage
from bayesrank_gui.report.delimited import PIPE, Dialect, delimited_text, spreadsheet_csv
from bayesrank_gui.report.exporting import finished_results, write_csv, write_workbook
from bayesrank_gui.report.formula import Formula, Formulas
from bayesrank_gui.report.formula.writing import DATABASES
from bayesrank_gui.report.outline import outline_of
from bayesrank_gui.report.parts.accounting import omissions, what_was_read
from bayesrank_gui.report.parts.excerpts import tie_warning
from bayesrank_gui.report.parts.facts import adjustments_text
from bayesrank_gui.report.parts.verdict import verdict_of
from bayesrank_gui.report.terminal import aligned, printable, ranking_table
from bayesrank_gui.tables.names import JOINT
from bayesrank_gui.tables.roles import MEASURES, PAIRED, Role

_SUFFIXES = (".csv", ".xlsx", ".pdf", saved_file.SUFFIX)
_MOST_PROBLEMS = 20
_USUAL_LANGUAGES = {"excel": "Excel", "sheets": "Google Sheets", "sql": "SQL"}


def rank(arguments: Namespace) -> None:
    output: Path | None = arguments.output
    suffix = output.suffix.lower() if output else ".csv"
    if suffix not in _SUFFIXES:
        raise Refusal(f"The name after -o must end in {', '.join(_SUFFIXES)}.")
    analysis, _ = load_analysis(read_inputs(arguments, output), arguments)
    _say_what_was_read(analysis)
    write_pages = None
    if arguments.pages:
        from bayesrank_gui.cli.item_pages import planned_pages  # Late: few runs need it.

        write_pages = planned_pages(analysis, arguments)
    if suffix in (".pdf", ".xlsx"):
        analysis, _ = finished_results(analysis.project, analysis)
    analysis = with_chances(analysis)
    listing = analysis.listing
    assert listing is not None
    outcome, tie = verdict_of(listing), tie_warning(listing, analysis.project.report.items)
    method = f"{ranking_method(listing)} {adjustments_text(listing)}".strip()
    news = [text for text in outcome.sentences if text != listing.unjudged_text]
    said = [method, outcome.headline, *news, tie, allowing_hint(analysis, listing)]
    for text in dict.fromkeys([*said, _tipping(analysis, listing)]):
        if text:
            say(text)
    if output:
        try:
            _write(analysis, listing, output, suffix)
        except OSError as error:
            raise Refusal(f"Could not write {output}. {storage.explain(error)}") from error
    if write_pages:
        write_pages()
    elif not output:
        _print_ranking(analysis, listing)


def _print_ranking(analysis: Analysis, listing: Listing) -> None:
    if sys.stdout.isatty():
        sys.stdout.writelines(ranking_table(listing, _items(analysis, listing)))
    else:
        pieces = _for_programs(analysis, listing, PIPE)
        sys.stdout.buffer.writelines(piece.encode() for piece in pieces)


def formula(arguments: Namespace) -> None:
    analysis, listing = load_analysis(read_inputs(arguments), arguments)
    formulas = Formulas(analysis, listing, as_in_csv=True)
    _say_what_was_read(analysis)
    languages = [arguments.language] if arguments.language else list(_USUAL_LANGUAGES)
    written = [_formula_in(formulas, language) for language in languages]
    notes = dict.fromkeys(note for each in written for note in each.notes)
    say("\n".join([ranking_method(listing), *notes, *formulas.notes]))
    for language, each in zip(languages, written, strict=True):
        label = "" if arguments.language else f"{_USUAL_LANGUAGES[language]}: "
        print(label + printable(each.text))


def _formula_in(formulas: Formulas, language: str) -> Formula:
    if language in DATABASES:
        return formulas.for_sql(DATABASES[language])
    from bayesrank_gui.render.region import spreadsheet_marks

    return formulas.for_sheet(*spreadsheet_marks())


def _items(analysis: Analysis, listing: Listing) -> Ints:
    return listing.best(analysis.project.report.items)


def _for_programs(analysis: Analysis, listing: Listing, dialect: Dialect) -> Iterator[str]:
    asked = tuple(each for each in listing.carried if each.column != analysis.project.unasked_price)
    own = listing if asked == listing.carried else replace(listing, carried=asked)
    return delimited_text(own, _items(analysis, listing), dialect)


def _tipping(analysis: Analysis, listing: Listing) -> str:
    adjusted = analysis.adjusted
    if not (adjusted and adjusted.table.weights):
        return ""
    return tipping_text(
        listing.first, analysis.findings or find(analysis.project, adjusted, listing)
    )


def check(arguments: Namespace) -> None:
    analysis, listing = load_analysis(read_inputs(arguments), arguments)
    _say_what_was_read(analysis)
    test = run_method_test(listing, analysis.adjusted)
    for trial in test.adjustments:
        say(trial.text)
    if not test.scores:
        raise Refusal(test.conclusion)
    rows = [["method", "error", "low", "high", "standing"]] + [
        [s.method_id, *(f"{value:.6g}" for value in (s.error, s.low, s.high)), s.standing]
        for s in test.scores
    ]
    say(f"{test.procedure}\nErrors are root mean squares, with 95% ranges.\n{test.conclusion}")
    terminal = sys.stdout.isatty()
    sys.stdout.writelines(aligned(rows, {0, 4}) if terminal else (",".join(r) + "\n" for r in rows))


def methods(arguments: Namespace) -> None:
    for method in METHODS:
        print(f"{method.id}: {method.label}\n  {Terms().filled(method.explanation)}")
        controls = method.options.controls()
        for name, field in method.options.model_fields.items():
            about = Terms().filled(controls[name].tip) if name in controls else field.description
            print(f"  --set {name}={str(field.default).lower()}\n      {about}")
        print()
    print("Every method:\n  --set disagreement=none")
    print("      How much raters disagree (phi, up to 1), where the table has only averages.")


def _say_what_was_read(analysis: Analysis) -> None:
    cure = f" {TURN_BACK}" if analysis.project.source.is_turned else ""
    say("\n".join([what_was_read(analysis) + cure, _columns_used(analysis)]))
    rules = analysis.project.layout.games
    has_code = rules.code and rules.code.left
    if rules.crossed or rules.lower_wins or has_code or rules.holds_records is not None:
        say(games_sentence(analysis.project))
    if analysis.listing and analysis.listing.filter_text:
        say(f"{analysis.listing.filter_text} {analysis.listing.unjudged_text}".strip())
    for text in omissions(analysis, _MOST_PROBLEMS):
        say(text)


def _columns_used(analysis: Analysis) -> str:
    layout, titles = analysis.project.layout, analysis.reading.titles
    parts = []
    for role in dict.fromkeys(layout.roles):
        columns = [c for c in layout.columns(role) if c != analysis.project.unasked_price]
        if role != "ignored" and columns:
            first, *rest = (titles[column] for column in columns)
            name = AMOUNT if layout.holds_amounts and role in MEASURES else role
            if role is Role.ITEM:
                first, rest = JOINT.join([first, *rest]), []
            elif role in PAIRED:
                first, rest = " and ".join([first, *rest]), []
            parts.append(f"{name}={first}" + (f" and {len(rest)} more" if rest else ""))
    sheet = analysis.project.source.sheet
    return f"Columns: {'; '.join(parts)}." + (f" Sheet: {sheet}." if sheet else "")


def _write(analysis: Analysis, listing: Listing, path: Path, suffix: str) -> None:
    """Qt is imported only where it is needed: for the system's decimal mark, and to draw."""
    if suffix == ".csv":
        from bayesrank_gui.render.region import spreadsheet_marks

        dialect = spreadsheet_csv(*spreadsheet_marks())
        write_csv(_for_programs(analysis, listing, dialect), path)
    elif suffix == ".xlsx":
        write_workbook(outline_of(analysis, listing), path)
    elif suffix == ".pdf":
        from bayesrank_gui.render.pdf import write_pdf_without_window

        if warning := write_pdf_without_window(outline_of(analysis, listing), path):
            say(warning)
    else:
        storage.save_project(analysis.project, path)
