"""What the user's region expects of an export. Reading a table never depends on this."""

from PySide6.QtCore import QLocale

_LETTER_PAPER = {"US", "CA", "MX", "PH", "CL", "CO", "VE", "PR", "CR", "GT", "PA", "SV", "NI"}


def decimal_mark() -> str:
    return "," if QLocale().decimalPoint() == "," else "."


def list_separator() -> str:
    """Swiss Excel writes a point, and yet parts its columns with semicolons."""
    is_swiss = QLocale.territoryToCode(QLocale().territory()) in ("CH", "LI")
    return ";" if is_swiss or decimal_mark() == "," else ","


def uses_letter_paper() -> bool:
    return QLocale.territoryToCode(QLocale().territory()) in _LETTER_PAPER
