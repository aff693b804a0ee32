"""Where an item stands, in the words of the answers and with nobody else's name."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from math import isnan

from bayesrank_gui.analysis.adjustments import ADJUSTMENTS
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import ordinal
from bayesrank_gui.answers import answers_to
from bayesrank_gui.answers.chance import by_chance
from bayesrank_gui.tables.sheet import texts

_STAND_IN = re.compile("\ue000(\\d+)\ue001")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z\ue000])")


class Standing:
    """The answers are given stand-ins for the names, so whatever they come to say is checked."""

    def __init__(self, results: Results, screen: Callable[[str, str], str]) -> None:
        """`screen` takes a sentence and an item's name, and hides any other that it quotes."""
        stand_ins = texts(f"\ue000{item}\ue001" for item in range(len(results.names)))
        self._results, self._nameless = results, replace(results, names=stand_ins)
        self._answers, self._alike, self._screen = answers_to(results), by_chance(results), screen

    def verdict(self, item: int) -> list[str]:
        """Sentences, of which the first is the headline."""
        results, answers = self._nameless, self._answers
        name, terms = results.label(item), results.terms
        if not results.value("ratings", item):
            return self._own([f"{name} has no {terms.units}, and so no rank."], item)
        if isnan(results.value("rank", item)):
            least = terms.count(results.settings.min_ratings)
            return self._own([f"{name} is not ranked, having fewer than {least}."], item)
        said = [
            *(answer.reason(results, item) for answer in answers),
            self._rank(item),
            *(answer.rank_remark(results, item) for answer in answers),
            self._alike,
        ]
        average = results.show("average", item)
        count = terms.count(results.value("ratings", item))
        plain = f"{name} {terms.wording.has} {average} from {count}."
        return self._own(said, item) or self._own([plain], item)

    def adjustments(self, item: int) -> list[str]:
        """What lies between the plain average and the one that the method starts from."""
        return self._own((each.reason(self._nameless, item) for each in ADJUSTMENTS), item)

    def _rank(self, item: int) -> str:
        results = self._nameless
        if len(results.ranked) < 2:
            return ""
        rank, low, high = (results.value(key, item) for key in ("rank", "rank_low", "rank_high"))
        text = f"{results.label(item)} ranks {ordinal(rank)} of {len(results.ranked):,}"
        if low < high:
            text += f", and could truly be {ordinal(low)} to {ordinal(high)}"
        return f"{text}."

    def _own(self, said: Iterable[str], item: int) -> list[str]:
        name, label = self._results.names[item], self._results.label(item)
        return [
            _STAND_IN.sub(lambda _: label, self._screen(sentence, name))
            for text in said
            for sentence in _SENTENCE_END.split(text)
            if sentence and {*_STAND_IN.findall(sentence)} <= {str(item)}
        ]
