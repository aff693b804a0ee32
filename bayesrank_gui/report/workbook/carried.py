"""Cells carried from the user's table, as numbers and dates wherever that loses nothing."""

import re
from typing import NamedTuple

from bayesrank_gui.analysis.stages.carried import Carried
from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.tables.cells.amounts import currency_in
from bayesrank_gui.tables.cells.dates import written_days
from bayesrank_gui.tables.sheet import Column

_SERIAL_OF_1970, _FIRST_SURE_SERIAL = 25569, 61  # Before March 1900, spreadsheets disagree.
_AVERAGED = " on average"
_WRITTEN = re.compile(rf"(-?[0-9](?:[0-9.,' \xa0\u202f]*[0-9])?) ?(%|\+|{_AVERAGED})?")
_PLAIN = re.compile(r"-?(0|[1-9][0-9]{0,10})(?:\.([0-9]{1,10}))?")
_CODE = re.compile(r"0[0-9]+")


class Typed(NamedTuple):
    value: float
    code: str
    """Excel's, for the number format."""


def typed_cells(carried: Carried, day_first: bool | None) -> dict[str, Typed]:
    """By their text. Any other cell stays text."""
    column = Column(carried.cells)
    cells: list[str] = column.cells.tolist()
    if (days := written_days(column, day_first)) is not None:
        return _dates(cells, days + _SERIAL_OF_1970)
    if carried.amounts is None or any(map(_CODE.fullmatch, cells)):  # 007 makes 123 an ID too.
        return {}
    amounts = dict(zip(cells, carried.amounts.tolist(), strict=True))
    is_percent = any(cell.endswith("%") for cell in amounts)
    found = {
        cell: _number(cell, amount, carried.currency, is_percent=is_percent)
        for cell, amount in amounts.items()
    }
    return {cell: typed for cell, typed in found.items() if typed}


def _dates(cells: list[str], serials: Floats) -> dict[str, Typed]:
    code = "yyyy-mm-dd hh:mm" if (serials % 1 > 0).any() else "yyyy-mm-dd"
    pairs = zip(cells, serials.tolist(), strict=True)
    return {cell: Typed(serial, code) for cell, serial in pairs if serial >= _FIRST_SURE_SERIAL}


def _number(cell: str, amount: float, usual_currency: str, *, is_percent: bool) -> Typed | None:
    """It is shown much as it was written: "1,000+" keeps its plus."""
    currency = currency_in(cell)
    if not (written := _WRITTEN.fullmatch(cell.replace(currency, "").strip())):
        return None
    digits, suffix = re.sub(r"[' \xa0\u202f]", "", written[1]), written[2] or ""
    # Either mark may part the thousands. The amount says which was meant.
    forms = digits.replace(",", ""), digits.replace(".", "").replace(",", ".")
    plain = filter(None, map(_PLAIN.fullmatch, forms[: 1 if suffix == _AVERAGED else 2]))
    found = next((m for m in plain if suffix == _AVERAGED or float(m[0]) == amount), None)
    if not found:
        return None
    decimals = "." + "0" * len(found[2]) if found[2] else ""
    words = f'"{suffix}"' if suffix not in ("", "%") else ""
    if suffix == "%" or (is_percent and suffix == _AVERAGED):
        return Typed(amount / 100, f"0{decimals}%{words}")
    if currency := currency or usual_currency:
        number = f"#,##0{decimals}{words}"
        is_after = currency[-1].isalpha() or cell.endswith(currency)
        return Typed(amount, f'{number} "{currency}"' if is_after else f'"{currency}"{number}')
    is_grouped = len(written[1]) > len(found[0])
    return Typed(amount, f"{'#,##0' if is_grouped else '0'}{decimals}{words}")
