"""Why a table was not ranked, with the options that would settle it."""

import re
import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence

from bayesrank_gui.analysis.asking.cards import Card
from bayesrank_gui.analysis.asking.contests import examples
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.cli.arguments import AMOUNT
from bayesrank_gui.cli.games import DRAW
from bayesrank_gui.cli.messages import list_titles
from bayesrank_gui.core.measures import amount
from bayesrank_gui.project.narrowing.filtering import DayOrderUnknown
from bayesrank_gui.project.project import Project
from bayesrank_gui.report.parts.accounting import omissions
from bayesrank_gui.report.parts.obstacles import obstacle
from bayesrank_gui.tables.guess.details.orders import likely_order
from bayesrank_gui.tables.headers import column_letter
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import BESIDE, MEASURES, Role, rated_columns, what_is_missing
from bayesrank_gui.tables.shapes.games.sides import side_columns
from bayesrank_gui.tables.vocabulary import fold

_LONGEST_TITLE = 40
_PLAIN = re.compile(r"[\w=./+-]+")
_VARIABLE = re.compile(r"%([A-Za-z_]\w*)(?=%)")
# Between double quotes, these mean one thing to cmd and another to PowerShell.
_DISPUTED = re.compile(rf'[$`"“”„]|\\$|{_VARIABLE.pattern}')
_SINGLE_QUOTE = re.compile("['‘’‚‛]")


def why_unranked(analysis: Analysis) -> str:
    project, reading = analysis.project, analysis.reading
    lines = [" ".join(obstacle(analysis) or ())]
    for card in analysis.cards:
        lines += [
            f"  {card.title}. {card.how}.",
            *_lines(_options(card, project, reading.titles)),
        ]
    if isinstance(analysis.narrowed.trouble, DayOrderUnknown):
        orders = ("The day is first.", "--day-first"), ("The month is first.", "--month-first")
        return "\n".join([*lines, *(f"  {words}\n    {option}" for words, option in orders)])
    missing = what_is_missing(project.layout.roles)
    if missing and project.sheet.height > 1:
        flags = " or ".join(
            f"--column {role}=HEADER" for role in (*missing, *[AMOUNT] * (Role.RATING in missing))
        )
        start = "Or name" if analysis.cards else "Name"
        lines.append(f"{start} a column with {flags}. {list_titles(reading.titles)}")
    elif reading.needs_order and not analysis.cards:
        order = likely_order(reading.answers, project.layout)
        lines.append("  Put these from worst to best, or change one to --no-answer.")
        for answers in (order, order[::-1]):
            lines.append(f"  With {quoted(answers[-1])} as the best:")
            lines += _lines(_option("--answer", answer) for answer in answers)
    elif not analysis.cards and analysis.narrowed.passes is None and not analysis.narrowed.trouble:
        lines += omissions(analysis, 10)
    return "\n".join(lines)


def allowing_hint(analysis: Analysis, listing: Listing) -> str:
    if not (found := listing.explained):
        return ""
    option = _option("--allow-for", _reference(analysis.reading.titles, found.column))
    return f"To allow for it, add {' or '.join(shell_lines(option))}"


def _options(card: Card, project: Project, titles: Sequence[str]) -> Iterator[list[str]]:
    choice, layout = card.choice, project.layout
    if choice.sheet:
        yield _option("--sheet", choice.sheet)
    if choice.only_names:
        naming = choice.naming.items()
        yield from (["--column", f"{role}={_reference(titles, index)}"] for index, role in naming)
        return
    roles = choice.roles or (layout.roles if choice.measure == amount.CHOICE.id else ())
    for index, role in enumerate(roles):
        if role not in BESIDE - {Role.EXPECTED} and (
            role is not Role.CRITERION or index in rated_columns(roles)
        ):
            name = AMOUNT if card.holds_amounts and role in MEASURES else role
            yield ["--column", f"{name}={_reference(titles, index)}"]
    if choice.code or choice.crossed is not None:
        left, right = (_reference(titles, index) for index in side_columns(layout))
        sides = {1.0: left, 0.0: right, 0.5: DRAW}
        met = examples(project, choice.code) if choice.code else {}
        yield from (_option("--means", f"{met[s]}={side}") for s, side in sides.items() if s in met)
        if choice.crossed is not None:
            yield _option("--first-score", right if choice.crossed else left)
    if choice.pooled:
        yield ["--pool"]
    if choice.drops_duplicates:
        yield ["--drop-duplicates"]
    yield from (["--skip-row", str(row + 1)] for row in choice.skipped_rows)
    yield from (["--keep-row", str(row + 1)] for row in choice.kept_rows)
    yield from (_option("--no-answer", code) for code in choice.no_answers or ())
    if choice.scale:
        yield _option("--scale", f"{choice.scale[0]:g}..{choice.scale[1]:g}")
    if choice.measure and not card.holds_amounts:
        yield ["--measure", choice.measure]
    if choice.whole:
        yield ["--out-of", str(choice.whole)]
    yield from (_option("--reverse", name) for name in choice.reversed_criteria or ())
    if choice.reversed_criteria == ():
        yield ["--higher-is-better"]
    if choice.lower_is_better is not None:
        yield ["--lower-is-better" if choice.lower_is_better else "--higher-is-better"]


def _reference(titles: Sequence[str], index: int) -> str:
    """A column's header, or its letter where that is long, odd or would find another column."""
    keys, letter = [fold(title) for title in titles], column_letter(index)
    is_clear = keys.index(keys[index]) == index and titles[index].isprintable()
    is_clear &= '"' not in titles[index]  # Windows PowerShell drops these, however quoted.
    if is_clear and (len(titles[index]) <= _LONGEST_TITLE or letter.lower() in keys):
        return titles[index]
    return str(index + 1) if letter.lower() in keys else letter


def _option(name: str, value: str) -> list[str]:
    """A value that starts with a minus sign would pass for an option."""
    return [f"{name}={value}"] if value.startswith("-") else [name, " ".join(value.split())]


def _lines(options: Iterable[list[str]]) -> list[str]:
    return [f"    {line}" for line in shell_lines([part for option in options for part in option])]


def shell_lines(parts: Sequence[str]) -> list[str]:
    return windows_lines(parts) if sys.platform == "win32" else [shlex.join(parts)]


def windows_lines(parts: Sequence[str]) -> list[str]:
    """One line that both of Windows' shells take, or else a line for each."""
    for_cmd = " ".join(map(_for_cmd, parts))
    if not any(map(_DISPUTED.search, parts)):
        return [for_cmd]
    for_powershell = " ".join(map(_for_powershell, parts))
    return [f"In Command Prompt: {for_cmd}", f"In PowerShell: {for_powershell}"]


def _for_cmd(part: str) -> str:
    if _PLAIN.fullmatch(part):
        return part
    # A program reads backslashes before a quote in pairs, and two quotes as one.
    text = re.sub(r'(\\+)(?="|$)', r"\1\1", part).replace('"', '""')
    # cmd fills in %NAME% even between quotes, but it knows no variable called "NAME".
    return '"{}"'.format(_VARIABLE.sub(r'%"\1"', text))


def _for_powershell(part: str) -> str:
    return part if _PLAIN.fullmatch(part) else "'{}'".format(_SINGLE_QUOTE.sub(r"\g<0>\g<0>", part))
