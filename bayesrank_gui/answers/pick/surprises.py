"""What a reader would find puzzling: a best average that loses."""

from bayesrank_gui.analysis.adjustments import phrases_in
from bayesrank_gui.analysis.adjustments.rivals import UNEVEN_FROM
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import ordinal
from bayesrank_gui.answers.base import record


def range_width(results: Results, item: int) -> float:
    return results.value("high", item) - results.value("low", item)


def best_average(results: Results) -> int:
    items = results.contenders
    averages, lower = results.values("average", items), results.settings.lower_is_better
    return int(items[averages.argmin() if lower else averages.argmax()])


def _allowances(results: Results) -> str:
    return " and ".join(each.once for each in phrases_in(results) if each.once)


def why_not_best_average(results: Results) -> str:
    """Why the best plain average did not win."""
    item, leader = best_average(results), int(results.ranked[0])
    rank, average = results.value("rank", item), results.value("average", item)
    if rank == 1:
        return ""
    name, lower = results.label(item), results.settings.lower_is_better
    shared = (results.values("average", results.ranked) == average).sum() > 1
    opening = f"{name} {'shares' if shared else 'has'} the {'lowest' if lower else 'highest'} "
    opening += f"{results.terms.average}, {results.digits.short(average)}, but"
    count, leader_count = (results.value("ratings", each) for each in (item, leader))
    own_fair, leader_fair = (results.value("fair_average", each) for each in (item, leader))
    if results.ratings.plain and (own_fair > leader_fair if lower else own_fair < leader_fair):
        return f"{opening} ranks {ordinal(rank)} once {_allowances(results)}."
    if rivalry := results.rivalry:
        is_easy = rivalry.schedule[item] < rivalry.schedule[leader] - UNEVEN_FROM
        is_thin = 2 * count <= leader_count
        causes = [f"from only {results.terms.count(count)}"] if is_thin else []
        causes += [f"against weaker opponents than {results.label(leader)}"] if is_easy else []
        if causes:
            return f"{opening} {' and '.join(causes)}, and so ranks {ordinal(rank)}."
        return f"{opening} ranks {ordinal(rank)} once who met whom is allowed for."
    # The leader gained more, or lost less, on the way from average to score.
    gain, leader_gain = (
        (results.value("score", each) - results.value("fair_average", each)) * (-1 if lower else 1)
        for each in (item, leader)
    )
    if leader_gain > -gain:
        return (
            f"{opening} ranks {ordinal(rank)}: {results.label(leader)} has "
            f"{record(results, leader)}, and gets the benefit of the doubt."
        )
    if count < leader_count:
        return f"{opening} from only {results.terms.count(count)}, and so ranks {ordinal(rank)}."
    is_unsure = range_width(results, item) > range_width(results, leader)
    reason = "that is less certain" if is_unsure else "the method marks that down"
    return f"{opening} ranks {ordinal(rank)}, as {reason}."
