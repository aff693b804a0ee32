"""The levels of answers that grade one word, where their order is certain."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import combinations

from bayesrank_gui.tables.cells.degrees import YES, Graded, Strength, readings

_MOST_ANSWERS = 40
# Questionnaires put these in either order.
_UNORDERED = ({Strength.PLAIN, Strength.QUITE}, {Strength.SOME, Strength.MODERATE})


def graded_levels(uses: Mapping[str, float], *, complete: bool) -> tuple[str, list[list[str]]]:
    """The scale's name, and its levels from the worst. A step that nobody chose is empty."""
    said = _on_commonest_topic(uses) if len(uses) <= _MOST_ANSWERS else {}
    if not said or not _is_certain(said.values()):
        return "", []
    seen = {answer.position for answer in said.values()}
    steps = (_two_sided if _has_two_sides(said.values()) else _one_sided)(seen, complete)
    is_yes_no = len(steps) == 2 and any(answer.topic == YES for answer in said.values())
    levels = [[key for key in said if said[key].position == step] for step in steps]
    return "yes_no" if is_yes_no else "graded", levels


def _on_commonest_topic(uses: Mapping[str, float]) -> dict[str, Graded]:
    read = [(key, *reading) for key in uses for reading in readings(key).items()]
    topics = dict.fromkeys((language, said.topic) for _, language, said in read if said.topic)
    groups = (
        {key: said for key, its, said in read if its == language and said.topic in (topic, "")}
        for language, topic in topics
    )
    return max(groups, key=lambda group: sum(uses[key] for key in group), default={})


def _is_certain(said: Collection[Graded]) -> bool:
    wordings = Counter(position for position, _ in {(a.position, (a.degree, a.form)) for a in said})
    forms = {answer.form for answer in said if answer.position}
    has_bad_word = any(answer.form == "bad" and answer.topic != YES for answer in said)
    sides = ({sign * position for position in wordings} for sign in (1, -1))
    return not (
        any(answer.doubtful for answer in said)
        or max(wordings.values()) > 1
        or any(pair <= side for side in sides for pair in _UNORDERED)
        # A bare "somewhat" or "not at all" may be said of the bad word.
        or (has_bad_word and any(answer.position and not answer.topic for answer in said))
        # Beside a bad word, "me gusta poco" may lie on either side of the middle.
        or (0 in wordings and forms >= {"low", "bad"})
    )


def _has_two_sides(said: Collection[Graded]) -> bool:
    forms = {answer.form for answer in said}
    if "low" in forms:
        return False
    if "bad" in forms or any(answer.position == 0 for answer in said):
        return True
    return "denied" not in forms and any(answer.sided for answer in said)


def _one_sided(seen: set[int], complete: bool) -> list[int]:
    steps = set(seen)
    if min(steps) > 0:
        steps.add(-Strength.UTTER)
    if max(steps) < Strength.PLAIN:
        steps.add(Strength.VERY)
    if len(steps) == 2 and not complete and steps != {-Strength.PLAIN, Strength.PLAIN}:
        steps.add(0)
    return sorted(steps)


def _two_sided(seen: set[int], complete: bool) -> list[int]:
    """The sides have as many steps, though their words may differ."""
    sides = [{sign * step for step in seen if sign * step > 0} for sign in (-1, 1)]
    is_plain_pair = seen == {-Strength.PLAIN, Strength.PLAIN}
    if not (complete or is_plain_pair) or max(map(abs, seen)) >= Strength.VERY:
        for side in sides:
            if max(side, default=0) < Strength.VERY:
                side.add(Strength.VERY)
            if min(side) >= Strength.VERY and not complete and max(map(len, sides)) == 1:
                side.add(Strength.PLAIN)
    longer = max(map(sorted, sides), key=len)
    bad, good = (_filled(sorted(side), longer) for side in sides)
    middle = [0] if 0 in seen or not (complete or is_plain_pair) else []
    return [*(-step for step in reversed(bad)), *middle, *good]


def _filled(side: list[int], model: list[int]) -> list[int]:
    """Each of its steps stands opposite the model's nearest. The gaps match no answer."""
    places = min(
        combinations(range(len(model)), len(side)),
        key=lambda chosen: sum(abs(model[at] - s) for at, s in zip(chosen, side, strict=True)),
    )
    step_at = dict(zip(places, side, strict=True))
    return [step_at.get(at, Strength.UTTER + 1) for at in range(len(model))]
