"""What a reader would find puzzling: a best average that loses, or a rival from far down."""

from bayesrank_gui.analysis.adjustments import phrases_in
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import ordinal, percent_chance


def outsider_remark(results: Results, leader: int, rival: int) -> str:
    """What to say, after the name, of a rival whose chance is out of line with its rank."""
    chance, rank = results.value("p_best", rival), results.value("rank", rival)
    leading = results.value("p_best", leader)
    is_likeliest = chance > leading and percent_chance(chance) != percent_chance(leading)
    if not is_likeliest and (rank <= 2 or chance < 0.8 * leading):
        return ""
    opening = "is still likelier to be the best" if is_likeliest else "still has such a good chance"
    count, leader_count = (results.value("ratings", item) for item in (rival, leader))
    if range_width(results, rival) <= range_width(results, leader):
        if is_likeliest and count > leader_count:
            return f"{opening}, once the number of {results.terms.units} is taken into account."
        return f"{opening}." if is_likeliest else ""
    fewer = count < leader_count
    reason = f"with only {results.terms.count(count)}" if fewer else "with a wider range"
    span = results.terms.labelled(f"{results.show('low', rival)} to {results.show('high', rival)}")
    truth = f"the true {results.terms.rating}"
    return f"{opening} because, {reason}, {truth} could be anywhere from {span}."


def range_width(results: Results, item: int) -> float:
    return results.value("high", item) - results.value("low", item)


def best_average(results: Results) -> int:
    averages, lower = results.values("average", results.ranked), results.settings.lower_is_better
    return int(results.ranked[averages.argmin() if lower else averages.argmax()])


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
    score, leading = results.digits.apart(*(results.value("score", i) for i in (item, leader)))
    count, leader_count = (results.value("ratings", each) for each in (item, leader))
    own_fair, leader_fair = (results.value("fair_average", each) for each in (item, leader))
    if results.ratings.plain and (own_fair > leader_fair if lower else own_fair < leader_fair):
        return f"{opening} ranks {ordinal(rank)} once {_allowances(results)}."
    # The leader gained more, or lost less, on the way from average to score.
    gain, leader_gain = (
        (results.value("score", each) - results.value("fair_average", each)) * (-1 if lower else 1)
        for each in (item, leader)
    )
    if leader_gain > -gain:
        few = f", with only {results.terms.count(leader_count)}," if leader_count < count else ""
        return (
            f"{opening} {results.label(leader)}{few} gets the benefit of the doubt and counts as "
            f"{leading}. So {name} ranks {ordinal(rank)}, with {score}."
        )
    if count < leader_count:
        reason = f"from only {results.terms.count(count)}"
    elif range_width(results, item) > range_width(results, leader):
        reason = "is less certain"
    else:
        reason = "is marked down further by the method"
    return f"{opening} {reason}, and so counts as {score} and ranks {ordinal(rank)}."
