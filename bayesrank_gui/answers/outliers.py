"""Who is out of line."""

from collections.abc import Iterator

from bayesrank_gui.analysis.adjustments import adjusted_average
from bayesrank_gui.analysis.columns import WORD, Field, ResultColumn, Tone, worded
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.outliers import (
    BETTER,
    IN_LINE,
    MAYBE_BETTER,
    MAYBE_WORSE,
    WORSE,
)
from bayesrank_gui.analysis.results.ranking import Explained, Results
from bayesrank_gui.analysis.words import capitalised, counted, first_few, is_or_are, listed
from bayesrank_gui.answers.base import (
    Answer,
    Excerpt,
    Verdict,
    excerpt_of,
    headline_names,
    named_in_groups,
    noun_in_groups,
    one_or_all,
)
from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.tables.problems import quoted

CALLS = {WORSE: "worse", MAYBE_WORSE: "maybe worse", MAYBE_BETTER: "maybe better", BETTER: "better"}
TONES: dict[int, Tone] = {
    WORSE: "bad",
    MAYBE_WORSE: "warning",
    IN_LINE: "faint",
    MAYBE_BETTER: "faint",
    BETTER: "good",
}
_MOST_NAMED = 4
_PLAINLY_OFF = 0.5  # Of a ratio from 1, past which one decimal says it all.
_LOOK_OUT_OF_LINE = "{} {} out of line, but {} could explain that."
_ALLOW_FIRST = "Compare like with like: allow for {} before you blame or praise anyone."
_RULE = (
    "It takes an average outside the funnel's outer limits, which luck passes in at most one list "
    "in ten, and a likely range that leaves out the overall figure. The first alone gives a maybe."
)


def _verdict(results: Results) -> Verdict | None:
    if len(results.ranked) < 2:
        return None
    worse, maybe, better = map(results.outliers.called, (WORSE, MAYBE_WORSE, BETTER))
    overall, total = _overall(results), counted(len(results.ranked), results.noun)
    if results.explained:
        return _explained(results, results.explained, worse)
    praise = f"Clearly better than the rest: {_named(results, better)}." if len(better) else ""
    if not len(worse) + len(maybe):
        if len(better):
            return Verdict(f"None of the {total} is out of line for the worse.", (praise,), True)
        cause = "The usual differences" if results.outliers.funnel.between else "Luck"
        within = f"{cause} could explain how far each is from {overall}."
        return Verdict(
            f"None of the {total} is clearly out of line{_allowing(results)}.", (within,), True
        )
    items, verb = (worse, is_or_are(len(worse))) if len(worse) else (maybe, "may be")
    doubt = (
        f"Possibly out of line too: {_named(results, maybe)}." if len(worse) and len(maybe) else ""
    )
    if names := headline_names(results, items):
        own = results.terms.labelled(listed([_figure(results, item) for item in items]))
        if not results.terms.label:
            own = f"{adjusted_average(results) or results.terms.average} {own}"
        if results.measure.reference is None:
            own += f", against {_figure(results)} overall"
        headline = f"{names} {verb} out of line{_allowing(results)}: {own}."
        return Verdict(headline, (_caution(results), doubt, praise))
    headline = f"{len(items):,} of {total} {verb} out of line with {overall}{_allowing(results)}."
    return Verdict(headline, (f"Furthest out: {_named(results, items)}.", _caution(results)))


def _explained(results: Results, found: Explained, worse: Ints) -> Verdict:
    count, title = len(found.items), quoted(found.title)
    names = headline_names(results, found.items) or counted(count, results.noun)
    return Verdict(
        _LOOK_OUT_OF_LINE.format(names, _look(found.items), title),
        (
            _ALLOW_FIRST.format(title),
            f"Worse either way: {_named(results, worse)}." if len(worse) else "",
        ),
    )


def _overview(listing: Listing) -> Verdict:
    count, noun = len(listing.gathered(_worse)), noun_in_groups(listing)
    if listing.explained:
        title = quoted(listing.explained.title)
        excused = listing.gathered(
            lambda each: each.explained.items if each.explained else NO_ITEMS
        )
        return Verdict(
            _LOOK_OUT_OF_LINE.format(counted(len(excused), noun), _look(excused), title),
            (
                _ALLOW_FIRST.format(title),
                f"Worse either way: {named_in_groups(listing, _worse)}." if count else "",
            ),
        )
    if not count:
        return Verdict(f"No {noun} is clearly worse than the rest of its group.", is_clear=True)
    verb = "is out of line in its" if count == 1 else "are out of line in their"
    named = f"Clearly worse: {named_in_groups(listing, _worse)}."
    return Verdict(f"{counted(count, noun)} {verb} group.", (named, _caution(listing.first)))


def _allowing(results: Results) -> str:
    mix = results.adjustments.mix
    return f", allowing for {quoted(mix.mixing.title)}" if mix and mix.mixed else ""


def _look(items: Ints) -> str:
    return "looks" if len(items) == 1 else "look"


def _worse(results: Results) -> Ints:
    return results.outliers.called(WORSE)


def _caution(results: Results) -> str:
    is_allowed_for = results.measure.reference is not None or results.adjustments.mixes
    cause = (
        "" if results.terms.are_ratings or is_allowed_for else ": harder cases can also cause this"
    )
    return f"Find out why before you blame anyone{cause}."


def _figure(results: Results, item: int | None = None) -> str:
    """The average that was judged: one item's, or that of all."""
    value = results.overall_average if item is None else results.value("fair_average", item)
    is_far = results.measure.reference is not None and abs(value - 1) > _PLAINLY_OFF
    return results.measure.show(value, 1) if is_far else results.digits.write(value)


def _overall(results: Results) -> str:
    if results.measure.reference is not None:
        return f"the {results.terms.events} expected"
    return f"the overall {results.terms.average} of {_figure(results)}"


def _named(results: Results, items: Ints) -> str:
    named = [f"{results.label(item)} ({_figure(results, item)})" for item in items[:_MOST_NAMED]]
    return first_few(named, len(items))


def _brief(results: Results) -> str:
    if len(results.ranked) < 2:
        return ""
    counts = {word: len(results.outliers.called(call)) for call, word in CALLS.items()}
    said = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)
    return f"{said or 'none out of line'} · overall {_figure(results)}"


def _reason(results: Results, item: int) -> str:
    if len(results.ranked) < 2 or not results.value("rank", item) > 0:
        return ""
    call, name = int(results.outliers.by_item(len(results.names))[item]), results.label(item)
    overall = _overall(results)
    if call == IN_LINE:
        return f"{name} is not clearly out of line with {overall}."
    if (found := results.explained) and item in found.items:
        return _LOOK_OUT_OF_LINE.format(name, "looks", quoted(found.title))
    verb, side = "is" if call in (WORSE, BETTER) else "may be", "worse" if call < 0 else "better"
    level = overall if results.measure.reference is None else "expected"
    return f"{name} {verb} out of line: {side} than {level}."


def _columns(listing: Listing) -> Iterator[ResultColumn]:
    results = listing.first
    calls = listing.joined(lambda each: each.outliers.by_item(len(each.names)))
    words = CALLS | {IN_LINE: "no"}
    yield ResultColumn(
        "Out of line",
        "Further from the overall figure than luck explains (outside the funnel's outer limits).",
        (Field("verdict", worded(calls, words), WORD, calls),),
        is_for_scripts=False,
        tones={capitalised(words[call]): tone for call, tone in TONES.items()},
    )
    if results.settings.ask == "outliers":
        sure = worded(calls, {call: CALLS[call] for call in (WORSE, BETTER)})
        yield ResultColumn("Out of line", "", (Field("out_of_line", sure, WORD),), is_idle=True)


def _excerpts(results: Results) -> Iterator[Excerpt]:
    if len(worst := results.outliers.called(WORSE, MAYBE_WORSE)):
        yield excerpt_of("Out of line, the furthest first", worst)


ANSWER = Answer(
    applies=lambda results: results.question == "outliers",
    id="outliers",
    question=lambda _: "Who is out of line?",
    verdict=one_or_all(_verdict, _overview),
    brief=_brief,
    reason=_reason,
    facts=lambda _: [("Out of line", _RULE)],
    columns=_columns,
    file_order=50,
    flagged=_worse,
    excerpts=_excerpts,
    plot=lambda results: "funnel" if len(results.rated) > 1 else "",
    last_plotted=lambda results: len(results.ranked),
    looks_past_leaders=lambda _: True,
    starts_with_worst=lambda _: True,
)
