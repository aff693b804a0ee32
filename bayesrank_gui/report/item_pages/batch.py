"""Which files there are to write, and the words that all their pages share. Any thread."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results.filters import filter_text
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.stages.carried import source_rows
from bayesrank_gui.analysis.words import counted, first_few, plural, short_name
from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.saving.anonymous import rater_names
from bayesrank_gui.report.exporting import finished_results
from bayesrank_gui.report.item_pages.content import Columns, ListPages
from bayesrank_gui.report.item_pages.file_names import file_names
from bayesrank_gui.report.item_pages.page import ItemPage
from bayesrank_gui.report.item_pages.privacy import Names
from bayesrank_gui.report.item_pages.trends import trends_by_group
from bayesrank_gui.report.outline import usual_title
from bayesrank_gui.tables.cells.dates import written_day
from bayesrank_gui.tables.display import isolated, one_line
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.names import name_key
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.vocabulary import meaning

MOST_PAGES = 10_000
_MOST_QUOTED = 3
_OF_PEOPLE = {"rater", "name", "link"}


@dataclass(frozen=True)
class ItemFile:
    name: str
    items: tuple[int, ...]
    """The listing's numbers for one item, in each group where it has a page."""


def refuse_if_too_long(analysis: Analysis, most: int | None = None) -> None:
    """It needs no chances, so it can come before the wait for those."""
    listing, reading = analysis.listing, analysis.reading
    if (count := len(listing.best(most) if listing and most else reading.names)) > MOST_PAGES:
        raise TableError(
            f"That would be {counted(count, 'page')}, and the limit is {MOST_PAGES:,}. "
            f"Filter the table to fewer {plural(reading.noun)} first."
        )


class Batch:
    def __init__(self, project: Project, latest: Analysis, most: int | None = None) -> None:
        """For all items, or so many of the best of each group."""
        report = project.report.model_copy(update={"names_raters": False})
        analysis, listing = finished_results(replace(project, report=report), latest)
        refuse_if_too_long(analysis, most)
        assert analysis.adjusted
        self._analysis, self._listing, self.noun = analysis, listing, listing.first.noun
        self._names = names = Names(
            (self.noun, analysis.narrowed.whole.names.tolist()),
            (listing.first.terms.rater, rater_names(project)),
        )
        self._title, self._note = one_line(report.title), report.note.strip()
        self._usual_title = usual_title(analysis.project, listing.first)
        self._filter = _private_filter(project, analysis, names)
        self._today = written_day((date.today() - date(1970, 1, 1)).days)
        columns, trends = Columns(listing), dict(trends_by_group(analysis.adjusted, listing))
        is_grouped = listing.group_title is not None
        self._lists = {
            group.start: ListPages(group, columns, names, trends.get(group.start), is_grouped)
            for group in listing.groups
        }
        self._rows = _rows_of_namesakes(analysis)
        self.files = _files(analysis, listing, most)

    @property
    def withheld(self) -> str:
        """Tells the user of any of their own words that some pages go without."""
        said = []
        for part, text, fate in (
            ("title", self._title, "have the usual title"),
            ("note", self._note, "go without the sentences that do"),
        ):
            if found := list(dict.fromkeys(self._names.others_in(text))):
                named = first_few([*map(quoted, found[:_MOST_QUOTED])], len(found))
                said.append(
                    f"The {part} names {named}, so other {plural(self.noun)}’ pages {fate}."
                )
        return " ".join(said)

    @property
    def names(self) -> list[str]:
        return [self._listing.names[file.items[0]] for file in self.files]

    def pages(self, file: ItemFile) -> list[ItemPage]:
        return [self._page(item) for item in file.items]

    def _page(self, item: int) -> ItemPage:
        narrowed, names, name = self._analysis.narrowed, self._names, self._listing.names[item]
        group = narrowed.group_of[item]
        basis = [self._today]
        if (header := self._listing.group_title) is not None:
            parts = header, narrowed.group_names[group] or "(blank)"
            basis.append(": ".join(short_name(names.masked(part, name)) for part in parts))
        if self._rows[item] > 0:
            basis.append(f"Row {self._rows[item]:.0f} of the table")
        titles, units = (self._title, self._usual_title), self._listing.first.terms.units
        shown = f"{self.noun.capitalize()} {name}" if name.isdecimal() else one_line(name)
        page = ItemPage(
            isolated(shown),
            title=next((t for t in titles if t and not names.others_in(t, name)), "Results"),
            basis="  ·  ".join(filter(None, (*basis, self._filter))),
            note=names.without_others(self._note, name),
            headline=f"{short_name(shown)} has no {units}, and so no rank.",
        )
        pages = self._lists.get(start := int(narrowed.group_starts[group]))
        return pages.filled(page, item - start) if pages else page


def _files(analysis: Analysis, listing: Listing, most: int | None) -> list[ItemFile]:
    """In the table's order, so that namesakes keep their files however the ranking moves."""
    narrowed, by_origin = analysis.narrowed, defaultdict[int, list[int]](list)
    for item in sorted(listing.best(most).tolist()) if most else range(len(listing.names)):
        by_origin[int(narrowed.origin[item])].append(item)
    origins = sorted(by_origin)
    names = file_names([narrowed.whole.names[origin] for origin in origins])
    return [
        ItemFile(name, (*(i for i in items if listing.value("ratings", i) > 0),) or (items[0],))
        for name, items in zip(names, map(by_origin.__getitem__, origins), strict=True)
    ]


def _rows_of_namesakes(analysis: Analysis) -> Floats:
    """For each item. Nothing else would tell the sender whose page is whose."""
    reading, origin = analysis.reading, analysis.narrowed.origin
    keys = list(map(name_key, reading.names))
    uses = Counter(key for key, _ in set(zip(keys, origin.tolist(), strict=True)))
    return np.where([uses[key] > 1 for key in keys], source_rows(reading), 0)


def _private_filter(project: Project, analysis: Analysis, names: Names) -> str:
    """A condition that may name someone is only owned up to."""
    titles, roles = analysis.reading.titles, project.layout.roles
    filters, noun = project.scope.filters, analysis.reading.noun
    of_rows = [each for each in filters if roles[each.column] is not Role.ITEM]
    told = [
        each
        for each in of_rows
        if roles[each.column] is not Role.RATER
        and not meaning(titles[each.column]).concepts & _OF_PEOPLE
        and not any(map(names.others_in, (titles[each.column], *each.values)))
    ]
    said = (
        filter_text(told, titles),
        f"Some {'other ' * bool(told)}rows are left out." * (told != of_rows),
        f"Only some of the {plural(noun)} are compared." * (len(of_rows) < len(filters)),
    )
    return " ".join(filter(None, said))
