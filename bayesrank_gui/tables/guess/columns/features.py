"""The named features of one column: what its header says, and what its cells are like."""

import re
from collections.abc import Sequence

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.measures.amount import Duration
from bayesrank_gui.tables.cells.cell import State, Unit
from bayesrank_gui.tables.cells.packed import lists_of, summaries_of, votes_of
from bayesrank_gui.tables.cells.quantities import quantities_of
from bayesrank_gui.tables.guess.columns.header_model import sound_of
from bayesrank_gui.tables.guess.columns.profiles import MANY_REPEATS, Profile
from bayesrank_gui.tables.guess.columns.weights import holding
from bayesrank_gui.tables.guess.details.expectation import says_expected
from bayesrank_gui.tables.guess.details.measure import says_amount, says_nps
from bayesrank_gui.tables.guess.details.scales import states_its_scale
from bayesrank_gui.tables.headers import grid_question
from bayesrank_gui.tables.vocabulary import event_noun, meaning, tokens, words

MOST_ANSWERS = 11  # As on a scale from 0 to 10.
LONG_TABLE = 20  # Rows, from which a value that never occurs is missed.
_SENTENCE_WORDS = 6
_NAMES_LOOKED_AT, _KNOWN_NAMES = 30, 0.35
_UNRELATED = frozenset(
    {"id", "index", "link", "date", "timestamp", "other", "price", "rank", "spread"}
    | {"group", "demographic", "record"}
)
# In a sentence such as "How was the service on the day?", these say nothing of the cells.
_INCIDENTAL = (_UNRELATED - {"rank"}) | {"comment", "trials", "total", "average", "aspect"}
_SAYS_A_COUNT = {
    f"says_{each}" for each in ("ratings", "trials", "quantity", "total", "positive", "negative")
}
_SAYS_A_LABEL = {f"says_{each}" for each in ("rater", "name", "group", "demographic", "date", "id")}
_GLUED_ID = re.compile(r"[A-Za-z]{3}ID$")
_NUMBERING = ("no", "nr", "num", "number", "#")
_COUNTABLE = {"ratings", "rating", "review", "answer", "trials", "total", "audience", "positive"}
_WORDS_FOR_MEASURES = ("ratings", "positive", "negative")


def features_of(column: Profile) -> frozenset[str]:
    found = header_features(column) | _of_any_cells(column)
    found |= _of_numbers(column) if column.is_numeric else _of_text(column)
    return found | _possible_parts(column, found) | _of_amounts(column)


def _of_any_cells(column: Profile) -> frozenset[str]:
    rows, uses = len(column.present), np.bincount(column.codes + 1)[1:]
    return holding(
        first_column=not column.index,
        long_table=rows >= LONG_TABLE,
        gaps=(column.size < 0.8 * rows and (column.codes < 0).any()) or _has_dashes(column),
        constant=column.distinct == 1 and column.size >= 5,
        two_values=column.distinct == 2,
        few_values=column.distinct <= MOST_ANSWERS,
        unique=column.distinct and column.repeats <= 0.02,
        mostly_unique=0.02 < column.repeats <= MANY_REPEATS,
        repeats=column.repeats > 0,
        three_to_five_values=3 <= column.distinct <= 5,
        over_50_values=column.distinct > 50,
        ten_rows_each=column.repeats >= 0.9,
        one_value=column.distinct == 1,
        few_repeats=0 < column.repeats < 0.15,
        many_repeats=column.repeats >= MANY_REPEATS,
        lone_values=column.repeats > 0 and 2 * (uses == 1).sum() > column.distinct,
        one_value_dominates=column.distinct > 1 and uses.max() > 0.8 * uses.sum(),
        designed=_is_designed(column),
        pairs=_holds_pairs(column),
        lists=_holds_lists(column),
    )


def _of_numbers(column: Profile) -> frozenset[str]:
    values, counts = column.values, column.counts[~np.isnan(column.counts)]
    tops = (top for top in (1, 5, 10, 100) if column.mostly_within(-top, top))
    top = next(tops, None)
    zero_one = np.isin(values, (0, 1)).all()
    labels = holding(
        serial=_is_serial(column),
        numbering=_numbers_the_rows(column, counts),
        years=len(counts) >= 3 and ((counts >= 1900) & (counts <= 2100)).mean() > 0.9,
        unix_times=len(counts) and ((counts > 3e8) & (counts < 3e9)).all(),
        codes=len(counts) > 4 and counts.min() >= 10_000 and counts.max() < 1.5 * counts.min(),
        padded=any(len(text) > 1 and text[0] == "0" and text.isdigit() for text in column.texts),
    )
    return labels | holding(
        numbers=True,
        day_numbers=len(counts) and _are_day_numbers(counts),
        label_number=labels - {"unix_times"} and column.is_counts,
        decimals=column.has_decimals,
        whole=not column.has_decimals,
        points=column.is_points,
        half_points=column.is_points and column.has_decimals and len(values) >= LONG_TABLE,
        shares_of_the_table=len(values) > 3
        and (column.has_decimals or column.has_percent_signs)
        and np.isclose(values.sum(), (1, 100), rtol=0.005).any(),
        zero_one=zero_one,
        yes_no=zero_one,
        has_zeros=(values == 0).any(),
        below_0=(values < 0).mean() > 0.05,
        to_1=top == 1,
        to_5=top == 5,
        to_10=top == 10,
        to_100=top == 100,
        above_100=top is None,
        high=top and np.median(values) > 0.55 * top,
        tied_at_the_bottom=len(counts) and np.mean(counts <= 1) > 0.3,
        long_tail=len(counts) and counts.max() > max(20, 4 * np.median(counts)),
        percent_signs=column.has_percent_signs,
        stars=column.has_stars,
        counted_ratings=column.share(column.numbers.have(Unit.RATINGS)) > 0.5,
    )


def _are_day_numbers(counts: Floats) -> bool:
    """A spreadsheet's serials from about 1955 to 2065, or dates such as 20260305."""
    median = np.median(counts)
    return bool(20_000 < median < 60_000 or 19_000_000 < median < 21_000_000)


def _of_text(column: Profile) -> frozenset[str]:
    texts, scale = column.texts, column.answer_scale
    if column.is_dates or not texts:
        return holding(dates=column.is_dates)
    return holding(
        text=True,
        known_answers=scale,
        yes_no=scale and scale.name == "yes_no",
        few_words=2 <= len(column.answer_uses) <= MOST_ANSWERS and column.repeats > 0,
        like_names=2 * sum(text.istitle() and " " in text for text in texts) > len(texts),
        first_names=are_first_names(list(dict.fromkeys(texts))[:_NAMES_LOOKED_AT]),
        phrases=np.mean([text.count(" ") for text in texts]) > 5,
        like_codes=2 * sum(map(_is_like_a_code, texts)) > len(texts),
        long_text=np.mean(list(map(len, texts))) > 100,
        links=2 * sum("://" in text or "@" in text or text[0] in "[{" for text in texts)
        > len(texts),
    )


def are_first_names(texts: Sequence[str]) -> bool:
    """As "Ann" and "Tomas V." are. No list has every name, so a good many are enough."""
    short = (parts for text in texts if 0 < len(parts := tokens(text[:60])) <= 3)
    known = {parts[0] for parts in short} & words("first_names")
    return len(known) >= max(2, _KNOWN_NAMES * len(texts))


def _possible_parts(column: Profile, found: frozenset[str]) -> frozenset[str]:
    # A column that is still empty, or all errors, goes by its header, so that its cells are marked.
    is_open = column.size <= 1 and not column.is_numeric and "plain" in found
    is_open = is_open and len(column.present) < LONG_TABLE
    is_measure = column.is_numeric and not found & {"pairs", "lists"}
    if is_measure and column.rate_base:
        return holding(could_percent=column.mostly_within(0, column.rate_base))
    is_scored = is_measure and not column.has_percent_signs and "serial" not in found
    # A number that tells rows apart is no count, whatever else its header says.
    is_label = "says_id" in found and found.isdisjoint({"says_quantity", "says_total"})
    is_label |= "numbering" in found and found.isdisjoint(_SAYS_A_COUNT)
    return holding(
        could_name=_could_name(column) and not found & {"dates", "pairs"},
        could_count=(column.is_counts and "pairs" not in found and not is_label) or is_open,
        could_average=(is_scored and column.mostly_within(-10, 100))
        or (is_measure and "asks_nps" in found and column.mostly_within(-100, 100))
        or is_open,
        could_percent=(is_measure and column.mostly_within(0, 100) and not column.has_stars)
        or is_open,
        could_rate=(is_scored and column.mostly_within(-100 if "asks_nps" in found else -10, 1000))
        or "known_answers" in found
        or ("few_words" in found and not ("plain" in found and found & _SAYS_A_LABEL)),
    )


def _could_name(column: Profile) -> bool:
    """Names are text or plain whole numbers. "7 Eleven" is text, and "120 reviews" is not."""
    if not column.is_numeric or column.numbers.mostly_have(Unit.UNKNOWN):
        return bool(column.cells.filled.any())
    return column.is_counts and column.numbers.mostly_have(Unit.NONE)


def _is_designed(column: Profile) -> bool:
    """Whether its values come in runs or equally often, as labels do and ratings do not."""
    codes = column.codes[column.codes >= 0]
    if column.distinct < 2 or column.repeats < 0.5:
        return False
    uses = np.bincount(codes)
    uses, runs = uses[uses > 0], np.count_nonzero(np.diff(codes)) + 1
    is_even = np.ptp(uses) <= 0.1 * uses.max() and (uses.min() > 2 or column.distinct > 2)
    return bool(is_even or (len(codes) >= LONG_TABLE and runs <= 2 * column.distinct))


def _is_like_a_code(text: str) -> bool:
    return len(text) > 5 and " " not in text and sum(map(str.isdigit, text)) > 2


def _has_dashes(column: Profile) -> bool:
    return bool(
        (column.numbers.are(State.BLANK) & column.cells.filled).sum() > 0.05 * len(column.present)
    )


def _is_serial(column: Profile) -> bool:
    head = column.counts[~np.isnan(column.counts)][:20]
    if column.index and column.is_points and head.min(initial=2) > 1:
        return False  # A few scores may run 5, 6, 7, 8 by chance.
    is_long_enough = len(head) > 3 or (len(head) == 3 and head[0] <= 1 and not column.index)
    return is_long_enough and bool((np.diff(head) == 1).all()) and column.repeats < MANY_REPEATS


def _numbers_the_rows(column: Profile, counts: Floats) -> bool:
    """In any order. So many counts, so close together, would repeat each other."""
    is_distinct = len(counts) >= LONG_TABLE and column.repeats <= 0.02
    return bool(is_distinct and np.ptp(counts) <= 1.5 * column.table_rows)


def _holds_pairs(column: Profile) -> bool:
    """A rating and a count in each cell: "4.5 (120)", "+48 / -2" or "48/50"."""
    if not column.is_numeric and not column.is_dates:
        splits = (summaries_of, votes_of)
        return any(
            column.share(split(column.cells)[1].are(State.NUMBER)) >= 0.5 for split in splits
        )
    out_of = column.numbers.field("out_of")
    are_parts = (column.ratings <= out_of) & (column.numbers.field("places") == 0)
    if column.share(are_parts) >= 0.7 and len(set(out_of[out_of > 0])) > 1:
        return True
    has_words = column.share(column.numbers.have(Unit.NONE)) < 1
    return has_words and column.share(summaries_of(column.cells)[1].are(State.NUMBER)) >= 0.5


def _holds_lists(column: Profile) -> bool:
    """Not just pairs, which may be decimals, nor numbers in the thousands."""
    if column.is_dates or not column.size or not np.isnan(column.ratings[column.present]).any():
        return False
    place, values = lists_of(column.cells, np.flatnonzero(column.present))
    sizes = np.bincount(place, minlength=column.size)
    return bool((sizes > 0).mean() > 0.9 and (sizes > 2).mean() > 0.2 and values.max() <= 100)


def header_features(column: Profile) -> frozenset[str]:
    said, concepts = column.meaning, column.meaning.concepts
    is_sentence = said.length >= _SENTENCE_WORDS
    if is_sentence:
        concepts -= _INCIDENTAL
    elif column.says(*_WORDS_FOR_MEASURES) and not column.is_dates:
        concepts -= {"date"}  # "Reviews this year", "Passed first time".
    if said.length > 1 and tokens(column.title)[-1] in _NUMBERING and not concepts & _COUNTABLE:
        concepts = concepts - {"negative", "quantity"} | {"id"}  # "Team No", "Shop #".
    if not concepts and _GLUED_ID.search(column.title) and column.distinct > MOST_ANSWERS:
        concepts = frozenset({"id"})
    if (
        said.length == 1
        and tokens(column.title)[-1] in _NUMBERING
        and not column.index
        and column.says("negative")
    ):
        concepts = frozenset({"index"})  # "No.", which numbers the rows.
    if tokens(column.title) == ["code"] and column.is_points and column.repeats:
        concepts = frozenset({"aspect"})  # As at a hackathon.
    if concepts & {"group", "demographic", "date"}:
        concepts -= {"rater"}  # "Customer segment" names nobody.
    if column.rate_base:
        concepts = concepts - {"trials", "total", "quantity", "other"} | {"percent"}
    kind, chance = sound_of(column.title)
    heard = {f"says_{concept}" for concept in concepts} | (
        {f"sounds_{kind}"} if chance > 0.5 else set()
    )
    return frozenset(heard) | holding(
        by_sound=concepts and not meaning(column.title).concepts,
        says_unrelated=concepts & _UNRELATED,
        rate_base=column.rate_base,
        asks_nps=says_nps(column.title),
        names_amount=says_amount(column.title),
        names_events=any(map(event_noun, tokens(column.title))),
        names_exposure=not words("exposure").isdisjoint(tokens(column.title)),
        names_case_mix=not words("case_mix").isdisjoint(tokens(column.title)),
        names_expected=says_expected(column.title),
        names_observed=not words("observed").isdisjoint(tokens(column.title)),
        says_overall=not words("overall").isdisjoint(tokens(column.title)),
        states_a_top=states_its_scale(column.values, np.empty(0), column.title)
        if len(column.values)
        else False,
        says_per="per" in tokens(column.title),
        no_header=not column.title,
        unknown_header=column.title and not concepts,
        plain=concepts and not said.unknown,
        qualified=concepts and said.unknown,
        vague=concepts and said.unknown >= 3,
        sentence=is_sentence,
        in_a_grid=grid_question(column.title),
    )


def _of_amounts(column: Profile) -> frozenset[str]:
    found = quantities_of(column.cells, None)
    is_read = not column.is_dates and column.share(~np.isnan(found.values)) > 0.8
    is_duration = isinstance(found.measure, Duration)
    return holding(
        could_amount=is_read and column.distinct > 2,
        durations=is_read and is_duration,
        money=is_read and found.measure.prefix,
    )
