"""Sets the report as loosely as it can be on the fewest pages, with no nearly empty last one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bayesrank_gui.render.pdf.figures import Figure, Purpose
from bayesrank_gui.render.pdf.flow import Block
from bayesrank_gui.render.pdf.pages import (
    WHOLE_NAMES,
    Spacing,
    appendix,
    figure_blocks,
    first_page,
    later_pages,
)
from bayesrank_gui.render.pdf.paging import Page, ends_well, fullness, paginate, with_full_tail
from bayesrank_gui.report.outline import Outline

_SPACINGS = (
    Spacing(size=11, padding=6, later_padding=3, small=10, gap=7, section=20),
    Spacing(size=11, padding=4, later_padding=3, small=10, gap=5, section=18),
    Spacing(size=10, padding=3, later_padding=2.5, small=9, gap=5, section=16),
    Spacing(size=10, padding=2, later_padding=2, small=9, gap=4, section=14),
)
_OF_LONG_LISTS = _SPACINGS[2]
_NAME_LINES = (WHOLE_NAMES, 3, 2)
_MOST_ON_PAGE_ONE, _LONG_LIST = 60, 300  # Rows. A long list is not worth setting four times.


class _Faults(NamedTuple):
    """Of one way to set the report, the worst first."""

    overflows_page_one: bool
    cuts_names: int
    pages: int
    ends_badly: bool
    answers_late: bool
    """Whether the plot that answers the question misses page one."""
    has_small_type: bool
    lacks_plot: bool


def pages_of(outline: Outline, figures: Sequence[Figure]) -> list[Page]:
    own = [figure for figure in figures if figure.purpose is not Purpose.APPENDIX]
    _, pages = min(_settings(outline, own), key=lambda setting: setting[0])
    pages = with_full_tail(pages)
    if asked := [figure for figure in figures if figure.purpose is Purpose.APPENDIX]:
        pages += with_full_tail(paginate(list(appendix(outline, asked, _SPACINGS[0]))))
    return pages


def _settings(outline: Outline, figures: list[Figure]) -> Iterator[tuple[_Faults, list[Page]]]:
    rows = sum(len(table.items) for table in outline.answers)
    is_long = len(outline.rest.items if outline.rest else ()) > _LONG_LIST
    shared = list(later_pages(outline, _OF_LONG_LISTS)) if is_long else []
    can_fit = rows <= _MOST_ON_PAGE_ONE
    is_spare = any(figure.purpose is Purpose.SPARE for figure in figures)
    for spacing in _SPACINGS if can_fit else [_OF_LONG_LISTS]:
        first, cuts = _first_page(outline, spacing, _NAME_LINES if can_fit else ())
        plot = [block for figure in figures for block in figure_blocks(outline, figure, spacing)]
        later = shared or list(later_pages(outline, spacing))
        for shown in (plot, []) if is_spare and not is_long else (plot,):
            pages = paginate([*first, *shown, *later])
            faults = _Faults(
                overflows_page_one=fullness(first) > 1,
                cuts_names=cuts,
                pages=len(pages),
                ends_badly=not ends_well(pages),
                answers_late=not is_spare and bool(plot) and fullness([*first, *plot]) > 1,
                has_small_type=spacing.size < _SPACINGS[0].size,
                lacks_plot=not shown,
            )
            yield faults, pages


def _first_page(
    outline: Outline, spacing: Spacing, name_lines: Sequence[int]
) -> tuple[list[Block], int]:
    """Long names give up lines until all fits on the page, if it can. Also how often they did."""
    for cuts, most_lines in enumerate(name_lines):
        if fullness(blocks := list(first_page(outline, spacing, most_lines))) <= 1:
            return blocks, cuts
    return list(first_page(outline, spacing, WHOLE_NAMES)), 0
