"""Whether lower ratings are the better ones."""

import re
from collections.abc import Iterable

import numpy as np

from bayesrank_gui.core.measures import nps
from bayesrank_gui.tables.cells.answers import answer_key, known_scale, says_how_much
from bayesrank_gui.tables.cells.cell import Unit
from bayesrank_gui.tables.guess.details.measure import is_less_better
from bayesrank_gui.tables.guess.details.placings import are_placings
from bayesrank_gui.tables.headers import header_parts, level_in_header, words_of_level
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.vocabulary import Meaning, fold, meaning, tokens, words

_KEY = re.compile(r"(?<![\w.])(\d{1,2}) ?(?:=|:|-|–|being|is|means) ?([^\d,;()\[\]]{2,40})")
_BEST_WORDS = re.compile(r"(?:the |your |am )?(best|most favou?rite|favou?rite|highest|besten?)\b")
_WORST_WORDS = re.compile(r"(?:the |your |am )?(worst|least|lowest|schlechtesten?)\b")
_MOST_LABELLED = 30
_SHORT_HEADER = 4


def lower_is_better(body: Body) -> bool | None:
    """None where that is in doubt."""
    layout = body.layout
    if layout.shape is Shape.YES_NO or layout.packing == "votes":
        return False  # The roles say which count is the good one.
    if layout.shape is Shape.RATE:
        concepts = meaning(title := body.titles[body.column(Role.EVENTS)]).concepts
        is_harm = "negative" in concepts or not words("mishaps").isdisjoint(tokens(title))
        is_good = "positive" in concepts
        return None if is_harm == is_good else is_harm
    if layout.holds_amounts:
        said = {is_less_better(body.titles[column]) for column in layout.rated_columns}
        return said.pop() if len(said) == 1 else None
    if layout.measure == nps.CHOICE.id:
        return False
    if layout.shape in (Shape.REVIEWS, Shape.SURVEY) and not (layout.scale or layout.answers):
        return False  # The user will put the answers in order, from worst to best.
    parts = header_parts(body.sheet, layout)
    headers = [" ".join(parts[column]) for column in layout.rated_columns]
    if (keyed := _from_labels(_labelled_numbers(body, headers))) is not None:
        return keyed
    answers = {word for level in layout.answers for word in level}
    if layout.shape is Shape.LEVELS or (answers and not says_how_much(answers)):
        return False
    is_graded = (
        layout.scale and layout.scale[1] <= 6 and not words("grades").isdisjoint(tokens(headers[0]))
    )
    if is_graded and _is_mostly_low(body):
        return None
    if len(headers) == 1:
        return _from_header(meaning(headers[0]), body)
    if all(re.search(r"\brank", fold(header)) for header in headers):
        return True
    is_doubtful = all(is_bad(meaning(header)) for header in headers) or _holds_placings(body)
    return None if is_doubtful else False


def _holds_placings(body: Body) -> bool:
    """Whether each rater used 1, 2, 3 and so on, which may be places or points."""
    columns = body.layout.rated_columns
    if body.layout.shape not in (Shape.PANEL, Shape.SURVEY):
        return False
    by_column = np.array([body.rating_cells(column).ratings() for column in columns])
    return are_placings(by_column if body.layout.shape is Shape.PANEL else by_column.T)


def _from_header(said: Meaning, body: Body) -> bool | None:
    is_good = not said.concepts.isdisjoint(("positive", "rating"))
    if "rank" in said.concepts and not is_good:
        # Places do not crowd the top of a scale, but stars headed "Rank" do.
        return True if not said.unknown and _is_mostly_low(body, 0.6) else None
    if not is_bad(said):
        is_known = is_good or said.concepts & {"score", "ratings"}
        return False if is_known or not _is_low_rate(body) else None
    if "positive" in said.concepts or _scores_a_fault(said):
        return None
    is_plain = not said.unknown and said.length <= _SHORT_HEADER and "thing" not in said.concepts
    return True if is_plain or (not is_good and _is_low_rate(body)) else None


def _scores_a_fault(said: Meaning) -> bool:
    """A scorecard gives its best "Defect score" for the fewest defects. Pain is scored as it is."""
    return "negative" in said.concepts and not said.concepts.isdisjoint(("score", "rating"))


def is_likely_merit(body: Body) -> bool:
    """Where the direction is in doubt, whether high is more likely to be good."""
    said = (meaning(body.titles[column]) for column in body.layout.rated_columns)
    is_scored = all(map(_scores_a_fault, said)) and not body.layout.holds_amounts
    return is_scored and not _is_mostly_low(body)


def _is_low_rate(body: Body) -> bool:
    layout = body.layout
    is_share = layout.shape is Shape.PERCENT or layout.packing in ("percent", "part")
    return (is_share or layout.scale == (0, 1) or len(layout.answers) == 2) and _is_mostly_low(body)


def _is_mostly_low(body: Body, below: float = 0.5) -> bool:
    ratings = read(body.sheet, body.layout.without(Role.EXPECTED)).ratings
    return ratings is not None and bool(ratings.count @ ratings.mean < below * ratings.count.sum())


def is_bad(said: Meaning) -> bool:
    return not said.concepts.isdisjoint(("negative", "harm"))


def _labelled_numbers(body: Body, headers: list[str]) -> Iterable[tuple[float, str]]:
    """From level headers such as "1 (very good)", or "1 = best" in a header or a cell."""
    if body.layout.shape is Shape.LEVELS:
        titles = (body.titles[column] for column in body.layout.columns(Role.LEVEL))
        return [(found[0], words_of_level(t)) for t in titles if (found := level_in_header(t))]
    if body.layout.answers:
        return []
    texts = headers[:1]
    for index in body.layout.rated_columns:
        distinct = body.sheet.columns[index].distinct[1]
        if len(distinct) <= _MOST_LABELLED and not body.numbers(index).mostly_have(Unit.STARS):
            texts += [text.replace("(", "=") for text in distinct if text[:1].isdigit()]
    return [(float(n), label) for text in texts for n, label in _KEY.findall(fold(text[:500]))]


def _from_labels(labelled: Iterable[tuple[float, str]]) -> bool | None:
    """None unless the labels say which end is the good one."""
    numbers = {answer_key(re.sub(r" (?:and|to|und|bis)$", "", s.strip())): n for n, s in labelled}
    for key, number in numbers.items():
        for pattern, is_best in ((_BEST_WORDS, True), (_WORST_WORDS, False)):
            if number <= 1 and pattern.match(key):
                return is_best
    known = known_scale({key: 1 for key in numbers if known_scale({key: 1})})
    pairs = [
        (n, known.level_of[key]) for key, n in numbers.items() if known and key in known.level_of
    ]
    if known and len(pairs) == 1 and pairs[0][0] == 1 and known.size > 2:
        return 2 * pairs[0][1] > known.size - 1
    return bool(np.cov(np.transpose(pairs))[0, 1] < 0) if len(pairs) >= 2 else None
