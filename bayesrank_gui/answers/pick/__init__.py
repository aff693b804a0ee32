"""Which to pick. It answers where nothing else was asked."""

from math import isnan

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import a_chance, counted, first_few, percent_chance
from bayesrank_gui.answers.base import (
    Answer,
    Verdict,
    groups_text,
    one_or_all,
    record,
    with_their_groups,
)
from bayesrank_gui.answers.pick.headline import (
    IN_THE_RUNNING,
    has_clear_leader,
    lead_text,
    pick_headline,
    tie_text,
    will_do,
)
from bayesrank_gui.answers.pick.surprises import best_average, why_not_best_average
from bayesrank_gui.answers.value import level_on_price, trade
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.vocabulary import words

_MOST_NAMED = 4


def _verdict(results: Results) -> Verdict:
    ranked = results.contenders
    name = results.label(ranked[0])
    if len(ranked) == 1:
        return Verdict(f"{name} is the only ranked {results.noun}, so there is no contest.")
    surprise = why_not_best_average(results)
    if not results.has_chances:
        lead = f"{name} ranks first" if len(results.leaders) == 1 else tie_text(results)
        return Verdict(f"{lead}.", (surprise,))
    if found := results.explained:
        then = (
            "the lead is not clear"
            if found.leader == ranked[0]
            else f"{results.label(found.leader)} ranks first"
        )
        advice = f"Compare like with like: with {quoted(found.title)} allowed for, {then}."
        return Verdict(pick_headline(results), (advice, *trade(results)))
    if level := level_on_price(results):
        return Verdict(level, (*trade(results), surprise))
    headline, is_clear = pick_headline(results), has_clear_leader(results)
    rival = "" if results.prices else _rival(results, surprise)
    return Verdict(headline, (*trade(results), surprise, rival), is_clear)


def _rival(results: Results, surprise: str) -> str:
    """The likeliest to be best in the leader's place. `surprise` may have told of it already."""
    first, others = int(results.ranked[0]), results.contenders[1:]
    if len(results.leaders) > 1 or will_do(results):  # With no one leader, there is no rival.
        return ""
    chances = results.values("p_best", others)
    if chances.max() < IN_THE_RUNNING:
        return f"{results.label(others[0])} comes second, with {record(results, others[0])}."
    rival = int(others[chances.argmax()])
    name, chance = results.label(rival), f"{a_chance(chances.max())} of being the best"
    is_thin = 2 * results.value("ratings", rival) <= results.value("ratings", first)
    if surprise and rival == best_average(results):
        return f"{'With so little to go on, ' if is_thin else ''}{name} still has {chance}."
    return f"The closest rival is {name}, with {record(results, rival)} and {chance}."


def _overview(listing: Listing) -> Verdict:
    within = groups_text(listing)
    if not listing.has_chances:
        return Verdict(f"The leaders of the {within}.")
    Results.find_ranges([group.results for group in listing.groups])
    clear = [group for group in listing.groups if has_clear_leader(group.results)]
    named = with_their_groups([(group, group.results.ranked[0]) for group in clear[:_MOST_NAMED]])
    alone = sum(len(group.results.ranked) == 1 for group in listing.groups)
    few = f"{counted(alone, 'group')} {'have' if alone > 1 else 'has'}"
    thin = f"{few} only one ranked {listing.first.noun}." if alone else ""
    if listing.explained:
        explained = [group for group in listing.groups if group.results.explained]
        title = quoted(listing.explained.title)
        return Verdict(
            f"{title} could explain the lead in {len(explained):,} of the {within}.",
            (
                f"Allow for {title} before you pick.",
                f"Clearly leading: {first_few(named, len(clear))}." if clear else thin,
            ),
        )
    if not clear:
        title = quoted(listing.group_title or "")
        return Verdict(
            f"No group in {title} has a clear leader: take the first of each as the best bet.",
            (thin,),
        )
    leading = f"Clearly leading: {first_few(named, len(clear))}."
    if len(clear) == len(listing.groups):
        return Verdict(f"Each of the {within} has a clear leader.", (leading,), is_clear=True)
    return Verdict(
        f"{len(clear):,} of the {within} {'have' if len(clear) > 1 else 'has'} a clear leader.",
        (leading, thin or "In any other, the first is only the best bet."),
    )


def _chance_of_best(results: Results, item: int) -> str:
    chance = results.value("p_best", item)
    if results.question != "pick" or results.explained or len(results.ranked) < 2 or isnan(chance):
        return ""
    return f"The chance of being the best is {percent_chance(chance)}."


def _question(results: Results) -> str:
    are_people = results.noun in words("people") or (results.rivalry and results.noun == "player")
    return f"{'Who' if are_people else 'Which'} is best?"


ANSWER = Answer(
    applies=lambda _: True,
    id="pick",
    question=_question,
    verdict=one_or_all(_verdict, _overview),
    brief=lambda results: lead_text(results) if results.question in ("pick", "cut") else "",
    rank_remark=_chance_of_best,
)
