"""Fills in what a layout still leaves open once its columns have roles."""

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.measures import AVERAGE, nps
from bayesrank_gui.tables.cells.answers import AnswerScale, answer_key
from bayesrank_gui.tables.cells.cell import State, Unit
from bayesrank_gui.tables.cells.numbers import Numbers
from bayesrank_gui.tables.cells.packed import lists_of, summaries_of
from bayesrank_gui.tables.guess.details import spelling
from bayesrank_gui.tables.guess.details.codes import amount_codes, far_codes, zero_is_called_unrated
from bayesrank_gui.tables.guess.details.criteria import (
    criterion_scales,
    scales_below_total,
    scales_of_points,
)
from bayesrank_gui.tables.guess.details.expectation import expectation_details
from bayesrank_gui.tables.guess.details.measure import (
    amount_details,
    is_nps_by_levels,
    nps_details,
    says_nps,
)
from bayesrank_gui.tables.guess.details.orders import scale_of_answers, scale_of_levels
from bayesrank_gui.tables.guess.details.scales import guess_scale
from bayesrank_gui.tables.guess.details.spelling import rate_base
from bayesrank_gui.tables.guess.details.tops import tops_of
from bayesrank_gui.tables.headers import header_parts
from bayesrank_gui.tables.layout import Layout, Whole
from bayesrank_gui.tables.roles import Role, Shape, what_is_missing
from bayesrank_gui.tables.shapes.answer_cells import answers_met
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.level_rows import level_numbers
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.vocabulary import meaning, words

_STRAY_USES, _STRAY_SHARE = 3, 0.01  # An unknown answer given more often is no typing mistake.
_SHORT_SCALE_RATINGS = 100  # With so many, a top rating that nobody gave was not on offer.


def with_details(sheet: Sheet, layout: Layout) -> Layout:
    """What is already set stays."""
    if what_is_missing(layout.roles):
        return layout
    for step in (
        _measure,
        _spelling,
        _no_answers,
        _scale,
        _measure_of_levels,
        _step,
        expectation_details,
    ):
        layout = layout.changed(**step(Body(sheet, layout)))
    return layout


def with_scale(sheet: Sheet, layout: Layout) -> Layout:
    """For a table that had no ratings to tell its scale by, and may have some now."""
    if layout.scale or layout.answers or what_is_missing(layout.roles):
        return layout
    has_scale = has_number_scale(layout) or layout.shape is Shape.LEVELS
    return with_step(sheet, layout.changed(**_scale(Body(sheet, layout)))) if has_scale else layout


def with_step(sheet: Sheet, layout: Layout) -> Layout:
    """Guessed afresh, for another scale or for rows that were added."""
    layout = layout.changed(step=None)
    return layout if what_is_missing(layout.roles) else layout.changed(**_step(Body(sheet, layout)))


def without_details(sheet: Sheet, layout: Layout) -> Layout:
    """For other columns of ratings. An order that the user gave stays if they use its words."""
    bare = layout.changed(scale=None, step=None, criterion_scales={}, adds_points=False)
    bare = bare.changed(measure=None, good_from=None, whole=None, packing=None, unsigned=())
    if layout.answers and layout.settled and layout.shape and layout.shape.has_single_ratings:
        met = answers_met(Body(sheet, bare))
        known = AnswerScale.of([*layout.answers, layout.no_answers]).level_of
        if met and all(answer_key(answer) in known for answer, _ in met.most_common(3)):
            return bare
    return bare.changed(answers=(), no_answers=())


def is_in_words(body: Body) -> bool:
    cells = [body.rating_cells(column) for column in body.layout.rated_columns]
    numeric, worded = (
        sum(c.are(state).sum() for c in cells) for state in (State.NUMBER, State.TEXT)
    )
    return bool(worded > numeric) and body.layout.packing != "list"


def rating_values(body: Body) -> tuple[Floats, Floats]:
    """The ratings or averages as numbers, and what any of them are said to be out of."""
    layout, first = body.layout, body.sheet.columns[body.layout.rated_columns[0]]
    if layout.packing == "list":
        return lists_of(first, body.rows)[1], np.empty(0)
    usual = [c for c in layout.rated_columns if body.titles[c] not in layout.criterion_scales]
    columns = usual or layout.rated_columns
    cells: list[Numbers] = [body.rating_cells(column) for column in columns]
    counted = np.ones(len(body.rows), np.bool_)
    if layout.shape is Shape.SUMMARY:
        rating, count = (side[body.rows] for side in summaries_of(first))
        cells, counted = [rating], count.counts() > 0
    elif layout.shape is Shape.AVERAGE:
        counted = body.numbers(body.column(Role.COUNT)).counts() > 0
        counted &= ~cells[0].have(Unit.PERCENT) | cells[0].mostly_have(Unit.PERCENT)
    values = np.concatenate([numbers.ratings(layout.decimal)[counted] for numbers in cells])
    is_packed = layout.shape is Shape.SUMMARY
    tops = [cells[0].field("out_of")] if is_packed else [tops_of(body, c) for c in columns]
    return values[~np.isnan(values)], np.concatenate(tops)


def has_number_scale(layout: Layout) -> bool:
    """Whether its ratings, unless in words, lie between two ends that the table need not state."""
    assert layout.shape
    is_average = layout.shape is Shape.AVERAGE or layout.packing == "average"
    return (is_average or layout.shape.has_single_ratings) and not layout.holds_amounts


def level_details(body: Body) -> dict[str, object]:
    """The scale or the order of answers that the headers of a table of levels give."""
    if numbers := level_numbers(body):
        return {"scale": body.layout.scale or (min(numbers), max(numbers))}
    return {"answers": found.levels if (found := scale_of_levels(body)) else ()}


def _spelling(body: Body) -> dict[str, object]:
    layout = body.layout
    carries = layout.names_carry_down or spelling.names_carry_down(body)
    whole = layout.whole
    if not whole and layout.shape is Shape.PERCENT:
        whole = rate_base(body.titles[body.column(Role.PERCENT)]) or _whole_of_percentages(body)
    elif not whole and layout.shape is Shape.LEVELS and Role.COUNT in layout.roles:
        whole = spelling.whole_of_levels(body)
    return {
        "names_carry_down": carries,
        "pooled": layout.pooled or (carries and layout.shape is not Shape.REVIEWS),
        "unsigned": layout.unsigned
        or tuple(r for r in spelling.signed_counts(body) if _varies(body, r)),
        "packing": None if layout.holds_amounts else layout.packing or spelling.packing(body),
        "whole": whole,
    }


def _varies(body: Body, role: Role) -> bool:
    """One negative number again and again is a code for "missing"."""
    counts = np.concatenate([body.numbers(c).counts() for c in body.layout.columns(role)])
    return len(np.unique(counts[counts < 0])) > 1


def _whole_of_percentages(body: Body) -> Whole | None:
    """Under a header with %, one value above 1 shows that none is a fraction."""
    column, whole = body.column(Role.PERCENT), spelling.whole_of_percentages(body)
    if whole == 1 and "percent" in meaning(body.titles[column]).concepts:
        values = spelling.bare_shares(body.rating_cells(column), body)
        return 100 if ((values > 1) & (values < 10)).any() else 1
    return whole


def _no_answers(body: Body) -> dict[str, object]:
    layout, found = body.layout, list[str]()
    if layout.shape is Shape.PANEL:
        found += [
            answer for answer in _words_met(body) if answer_key(answer) in words("abstention")
        ]
    if layout.holds_amounts:
        found += [f"{code:g}" for code in amount_codes(rating_values(body)[0])]
    is_open = has_number_scale(layout) and not (layout.scale or layout.answers or layout.packing)
    if is_open and not is_in_words(body):
        found += [f"{code:g}" for code in far_codes(rating_values(body)[0])]
        if zero_is_called_unrated(body, layout.rated_columns[0]):
            found.append("0")
    return {"no_answers": tuple(dict.fromkeys([*layout.no_answers, *found]))}


def _words_met(body: Body) -> list[str]:
    columns = body.layout.rated_columns
    cells = (body.sheet.columns[c].at(body.rows[body.numbers(c).are(State.TEXT)]) for c in columns)
    return list(dict.fromkeys(text.strip() for column in cells for text in column))


def _measure(body: Body) -> dict[str, object]:
    layout = body.layout
    if layout.answers or not has_number_scale(layout):
        return {}
    values = np.empty(0) if is_in_words(body) else rating_values(body)[0]
    return nps_details(body, values) or amount_details(body, values)


def _measure_of_levels(body: Body) -> dict[str, object]:
    """The average, where nothing speaks for another."""
    layout = body.layout
    if layout.measure or not (layout.scale or layout.answers):
        return {}
    question = header_parts(body.sheet, layout)[layout.rated_columns[0]]
    is_asked = (
        layout.shape is Shape.LEVELS and layout.scale == (0, 10) and says_nps(" ".join(question))
    )
    return {"measure": nps.CHOICE.id if is_asked or is_nps_by_levels(body) else AVERAGE.id}


def _scale(body: Body) -> dict[str, object]:
    layout = body.layout
    if layout.answers:
        return {}
    if layout.shape is Shape.LEVELS:
        return level_details(body)
    if not has_number_scale(layout):
        return {}
    assert layout.shape
    single = layout.shape.has_single_ratings
    if single and is_in_words(body):
        return _known_answers(body)
    values, out_of = rating_values(body)
    if not len(values) or (layout.scale and layout.criterion_scales):
        return {}
    has_criteria = not {Role.CRITERION, Role.CRITERION_NAME}.isdisjoint(layout.roles)
    if layout.scale:
        parts = scales_below_total(body, layout.scale[1], single=single) if has_criteria else {}
        return _with_own(layout.scale, parts)
    if has_criteria and (points := scales_of_points(body)):
        return _with_own_on_widest(points) | {"adds_points": True}
    own = criterion_scales(body, single=single) if has_criteria else {}
    if own and layout.naming_column is not None:
        return _with_own_on_widest(own)
    if all(body.titles[column] in own for column in layout.rated_columns):
        return _with_own(max(own.values(), key=lambda ends: ends[1]), own)
    if own:
        values, out_of = rating_values(Body(body.sheet, layout.changed(criterion_scales=own)))
    title = next(body.titles[c] for c in layout.rated_columns if body.titles[c] not in own)
    low, high = guess_scale(values, out_of, title, single=single)
    is_short = (
        single and high == 5 and values.max(initial=0) in (2, 3, 4) and not (out_of == 5).any()
    )
    if is_short and len(values) >= _SHORT_SCALE_RATINGS and "5" not in title:
        high = float(values.max())
    return _with_own((low, high), own)


def _step(body: Body) -> dict[str, object]:
    layout = body.layout
    if layout.step or not (layout.scale and layout.shape and layout.shape.has_single_ratings):
        return {}
    values = rating_values(Body(body.sheet, layout.changed(criterion_scales={})))[0]
    given = np.unique(values[(values >= layout.scale[0]) & (values <= layout.scale[1])])
    if layout.scale == (-1, 1) and set(given) <= {-1, 1}:
        return {"step": "sign"}
    return {"step": "half" if (given % 1).any() else "whole"}


def _with_own(scale: tuple[float, float], own: dict[str, tuple[float, float]]) -> dict[str, object]:
    return {
        "scale": scale,
        "criterion_scales": {k: ends for k, ends in own.items() if ends != scale},
    }


def _with_own_on_widest(own: dict[str, tuple[float, float]]) -> dict[str, object]:
    """The table's scale takes in every one, as it must where one column holds them all."""
    lows, highs = zip(*own.values(), strict=True)
    return _with_own((min(lows), max(highs)), own)


def _known_answers(body: Body) -> dict[str, object]:
    """Nothing, so that the user is asked for the order, if an answer in real use is unknown."""
    met, no_answers = answers_met(body), body.layout.no_answers
    scale, skipped = scale_of_answers(met, no_answers), set(map(answer_key, no_answers))
    if scale is None:
        return {"scale": None}
    unknown = [a for a in met if answer_key(a) not in scale.level_of.keys() | skipped]
    nones = [answer for answer in unknown if answer_key(answer) == "none"]
    most = max(_STRAY_USES, _STRAY_SHARE * met.total())
    if any(met[answer] >= most for answer in unknown if answer not in nones):
        return {"scale": None}
    return {"scale": None, "answers": scale.levels, "no_answers": (*no_answers, *nones)}
