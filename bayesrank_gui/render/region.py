"""What the user's region expects of an export. Reading a table never depends on this."""

from PySide6.QtCore import QLocale

_LETTER_PAPER = {"US", "CA", "MX", "PH", "CL", "CO", "VE", "PR", "CR", "GT", "PA", "SV", "NI"}


def decimal_mark() -> str:
    return "," if QLocale().decimalPoint() == "," else "."


def spreadsheet_marks() -> tuple[str, str]:
    """The decimal mark, and what parts columns or arguments. Swiss Excel has a point and a ;."""
    is_swiss = QLocale.territoryToCode(QLocale().territory()) in ("CH", "LI")
    return decimal_mark(), ";" if is_swiss or decimal_mark() == "," else ","


def uses_letter_paper() -> bool:
    return QLocale.territoryToCode(QLocale().territory()) in _LETTER_PAPER
