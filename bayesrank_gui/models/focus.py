"""The one ranking that the plots and the side panels speak of."""

from dataclasses import dataclass, field

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import short_name
from bayesrank_gui.answers import asked
from bayesrank_gui.core.arrays import NO_ITEMS, Ints


@dataclass(frozen=True, eq=False)
class Focus:
    results: Results | None = None
    selection: Ints = field(default_factory=lambda: NO_ITEMS)
    """The selected items among these results, as they number them."""
    start: int = 0
    """Added to an item of the results, it gives the document's."""
    group: str = ""
    """In an overview, the group's name."""
    is_from_bottom: bool = False

    @property
    def first_item(self) -> int:
        """The first selected one, or else one that the question is about, or the top one."""
        assert self.results
        if len(self.selection):
            return int(self.selection[0])
        if len(flagged := asked(self.results).flagged(self.results)):
            return int(flagged[0])
        if self.results.asks_cut and not self.is_from_bottom:
            return int(self.results.ranked[self.results.top])
        has_last = self.is_from_bottom and len(self.results.ranked)
        return int(self.results.ranked[-1] if has_last else self.results.order[0])

    def placed(self, text: str) -> str:
        """In an overview, says which group a panel speaks of."""
        return f"{text} in {short_name(self.group)}" if self.group else text


def focus_on(listing: Listing | None, selection: Ints, is_from_bottom: bool) -> Focus:
    """In an overview: the group of the first selected item, or else the first group."""
    if not listing:
        return Focus()
    if not listing.is_overview:
        return Focus(listing.first, selection, is_from_bottom=is_from_bottom)
    group = listing.groups[listing.group_numbers(selection[:1])[0] if len(selection) else 0]
    own = selection[(selection >= group.start) & (selection < group.items.stop)]
    return Focus(group.results, own - group.start, group.start, group.label, is_from_bottom)
