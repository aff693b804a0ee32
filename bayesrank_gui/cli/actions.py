"""What `bayesrank rank`, `check` and `methods` do."""

import sys
from argparse import Namespace
from pathlib import Path

from bayesrank_gui.analysis.method_trial import run_method_test
from bayesrank_gui.analysis.pipeline import Analysis, complete, with_chances
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text.method import method_sentence
from bayesrank_gui.analysis.text.table import omissions, what_was_read
from bayesrank_gui.analysis.text.verdict import verdict
from bayesrank_gui.cli.inputs import read_inputs
from bayesrank_gui.cli.loading import Refusal, load_analysis
from bayesrank_gui.cli.messages import say
from bayesrank_gui.core.methods import METHODS
from bayesrank_gui.project import saved_file, storage
from bayesrank_gui.report.delimited import PIPE, delimited_text
from bayesrank_gui.report.files import write_csv, write_workbook
from bayesrank_gui.report.summary import cut_tie, exported_items
from bayesrank_gui.report.terminal import aligned, ranking_table

_SUFFIXES = (".csv", ".xlsx", ".pdf", saved_file.SUFFIX)
_MOST_PROBLEMS = 20


def rank(arguments: Namespace) -> None:
    output: Path | None = arguments.output
    suffix = output.suffix.lower() if output else ".csv"
    if suffix not in _SUFFIXES:
        raise Refusal(f"The name after -o must end in {', '.join(_SUFFIXES)}.")
    data = read_inputs(arguments, output)
    analysis, _ = load_analysis(data, arguments)
    del data
    analysis = complete(analysis) if suffix in (".pdf", ".xlsx") else with_chances(analysis)
    results = analysis.results
    assert results is not None
    _say_what_was_read(analysis)
    say(f"{method_sentence(results)}\n{verdict(results).headline}")
    if tie := cut_tie(results, analysis.project.report.items):
        say(tie)
    if output:
        try:
            _write(analysis, results, output, suffix)
        except OSError as error:
            raise Refusal(f"Could not write {output}. {storage.explain(error)}") from error
    elif sys.stdout.isatty():
        sys.stdout.writelines(ranking_table(results, exported_items(analysis, results)))
    else:
        pieces = delimited_text(results, exported_items(analysis, results), PIPE)
        sys.stdout.buffer.writelines(piece.encode() for piece in pieces)


def check(arguments: Namespace) -> None:
    analysis, results = load_analysis(read_inputs(arguments), arguments)
    _say_what_was_read(analysis)
    test = run_method_test(results)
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
        print(f"{method.id}: {method.label}\n  {method.explanation}")
        controls = method.options.controls()
        for name, field in method.options.model_fields.items():
            about = controls[name].tip if name in controls else field.description
            print(f"  --set {name}={str(field.default).lower()}\n      {about}")
        print()
    print("Every method:\n  --set disagreement=none")
    print("      How much raters disagree (phi, up to 1), where the table has only averages.")


def _say_what_was_read(analysis: Analysis) -> None:
    say("\n".join([what_was_read(analysis), _columns_used(analysis)]))
    for text in omissions(analysis, _MOST_PROBLEMS):
        say(text)


def _columns_used(analysis: Analysis) -> str:
    layout, titles = analysis.project.layout, analysis.reading.titles
    parts = []
    for role in dict.fromkeys(layout.roles):
        if role != "ignored":
            first, *rest = (titles[column] for column in layout.columns(role))
            parts.append(f"{role}={first}" + (f" and {len(rest)} more" if rest else ""))
    sheet = analysis.project.source.sheet
    return f"Columns: {'; '.join(parts)}." + (f" Sheet: {sheet}." if sheet else "")


def _write(analysis: Analysis, results: Results, path: Path, suffix: str) -> None:
    """Qt is imported only where it is needed: for the system's decimal mark, and to draw."""
    if suffix == ".csv":
        from bayesrank_gui.render.region import decimal_mark

        write_csv(analysis, results, path, decimal_mark())
    elif suffix == ".xlsx":
        write_workbook(analysis, results, path)
    elif suffix == ".pdf":
        from bayesrank_gui.render.pdf import write_pdf_without_window

        write_pdf_without_window(analysis, results, path)
    else:
        storage.save_project(analysis.project, path)
