"""Where an item stands, in the words of the answers and with nobody else's name."""

import re
from collections.abc import Iterable
from dataclasses import replace
from math import isnan

from bayesrank_gui.analysis.adjustments import ADJUSTMENTS
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import capitalised, ordinal
from bayesrank_gui.answers import answers_to, asked
from bayesrank_gui.answers.chance import are_alike, by_chance
from bayesrank_gui.core.decide.target import MEETS, MISSES
from bayesrank_gui.report.item_pages.privacy import Names
from bayesrank_gui.tables.sheet import texts

_STAND_IN = re.compile("\ue000(\\d+)\ue001")
_OVERALL = re.compile(r"(?<=the overall ).*\d.*")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z\ue000])")


class Standing:
    """The answers are given stand-ins for the names, so whatever they come to say is checked."""

    def __init__(self, results: Results, names: Names, *, is_pooled: bool) -> None:
        """Unless the list `is_pooled`, its figure and the cut's would tell another's."""
        stand_ins = texts(f"\ue000{item}\ue001" for item in range(len(results.names)))
        self._results, self._nameless = results, replace(results, names=stand_ins)
        self._names, self._is_pooled, self._alike = names, is_pooled, _alike(results)
        self._asked = asked(results)
        self._answers = answers_to(results)

    def verdict(self, item: int) -> list[str]:
        """Sentences, of which the first is the headline."""
        results, answers = self._nameless, self._answers
        name, terms = results.label(item), results.terms
        if not results.value("ratings", item):
            return self._own([f"{name} has no {terms.units}, and so no rank."], item)
        if isnan(results.value("rank", item)):
            least = terms.count(results.settings.min_ratings)
            return self._own([f"{name} is not ranked, having fewer than {least}."], item)
        reason = self._asked.reason(results, item)
        remarks = [answer.rank_remark(results, item) for answer in answers]
        if not self._is_pooled:
            reason = _OVERALL.sub("figure.", reason) if results.question == "outliers" else reason
            remarks = [_SENTENCE_END.split(remark)[0] for remark in remarks]
        asides = (answer.reason(results, item) for answer in answers if answer is not self._asked)
        rank, true_rank = self._rank(item)
        said = [reason, rank, *remarks, true_rank, self._alike, *asides]
        average = results.show("average", item)
        count = terms.count(results.value("ratings", item))
        plain = f"{name} {terms.wording.has} {average} from {count}."
        return self._own(said, item) or self._own([plain], item)

    def adjustments(self, item: int) -> list[str]:
        """What lies between the plain average and the one that the method starts from."""
        return self._own((each.reason(self._nameless, item) for each in ADJUSTMENTS), item)

    def _rank(self, item: int) -> tuple[str, str]:
        """As it is, and as it may truly be."""
        results = self._nameless
        if len(results.ranked) < 2:
            return "", ""
        rank, low, high = (results.value(key, item) for key in ("rank", "rank_low", "rank_high"))
        if isnan(low):
            low = high = rank
        span = f"{ordinal(low)} to {ordinal(high)}" if low < high else ordinal(low)
        return (
            f"{results.label(item)} ranks {ordinal(rank)} of {len(results.ranked):,}.",
            "" if low == high == rank else f"The true rank is likely {span}.",
        )

    def _own(self, said: Iterable[str], item: int) -> list[str]:
        name, label = self._results.names[item], self._results.label(item)
        return [
            _STAND_IN.sub(lambda _: label, self._names.masked_in_quotes(sentence, name))
            for text in said
            for sentence in _SENTENCE_END.split(text)
            if sentence and {*_STAND_IN.findall(sentence)} <= {str(item)}
        ]


def _alike(results: Results) -> str:
    """That a rank means little, unless the question has told some of the items apart."""
    if results.question in ("outliers", "change") or not are_alike(results):
        return ""
    calls = () if results.target is None else results.values("standing", results.ranked)
    return "" if MEETS in calls and MISSES in calls else f"{capitalised(by_chance(results))}."
