"""From the chances of the readings to a guess: a reading, or the next of two short questions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bayesrank_gui.tables.guess.columns.table import ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import weights
from bayesrank_gui.tables.guess.contests.places import placings_in
from bayesrank_gui.tables.guess.readings.options import Option, Options, merged, options_of
from bayesrank_gui.tables.guess.readings.side_roles import spelled_out
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.questions import MOST_CHOICES, Choice, Question, Topic
from bayesrank_gui.tables.roles import (
    BESIDE,
    Role,
    Roles,
    Shape,
    shape_of,
    spread_over,
    what_is_missing,
)
from bayesrank_gui.tables.sheet import OtherSheet, Sheet

SURE = 0.85
_SURE_OF_SUBJECT = 0.97  # A step that is skipped hides its other choices.
_SURE_OF_SHEET, _SHEET_WORTH_OFFERING, _MOST_SHEETS = 0.7, 0.02, 2
_WORTH_OFFERING = 0.001  # Of the likeliest's chance.
_WORTH_COMPARING, _MOST_COMPARED, _MOST_TRIED = 0.005, 8, 14
_WORDS_WORTH_OFFERING = 0.02
_REPETITION = 0.3
_HOPELESS = 1e-4
_NAMED_BY_THE_USER = 0.2  # What is left of the odds that there is nothing to rank.


@dataclass(frozen=True)
class Guess:
    roles: Roles
    """The reading, or as much of one as is clear."""
    question: Question | None = None
    pooled: bool = False


def guess_columns(
    sheet: Sheet,
    layout: Layout,
    given: Mapping[int, Role] | None = None,
    other_sheets: Sequence[OtherSheet] = (),
) -> Guess:
    """`layout` says where the header is, and `given` holds the roles that the user has named."""
    given = given or {}
    if not what_is_missing(list(given.values())):
        return Guess(_as_given(ProfiledTable(sheet, layout, given)))
    table = ProfiledTable(sheet, layout, {i: r for i, r in given.items() if r is not Role.ITEM})
    table.wanted = tuple(sorted(index for index, role in given.items() if role is Role.ITEM))
    options = _with_names_given(options_of(table), table.wanted)
    rivals = other_sheets if BESIDE.issuperset(given.values()) else ()
    elsewhere = sum(each.chance for each in rivals)
    is_right_sheet = 1 - elsewhere >= _SURE_OF_SHEET
    if is_right_sheet and (sure := sure_option(options)):
        if _may_be_shares(sure):
            asked = Question(topic=Topic.SHARES, choices=(sure.choice,))
            return Guess(spread_over(dict.fromkeys(sure.names, Role.ITEM), sheet.width), asked)
        return Guess(sure.choice.roles or (), pooled=bool(sure.choice.pooled))
    sheets = [Choice(sheet=each.name) for each in rivals if each.chance > _SHEET_WORTH_OFFERING]
    choices = _next_step(
        [each for each in options.whole if each.chance > _HOPELESS * options.nothing],
        sheets[:_MOST_SHEETS],
    )
    roles: Mapping[int, Role] = given
    best = merged(options.whole)[0].chance if options.whole else 0.0
    if options.uncounted and options.uncounted[1] > max(best, options.nothing):
        roles = {**options.uncounted[0].roles, **given}
    topic = Topic.NOT_RATINGS if options.nothing > 0.75 else Topic.COLUMNS
    question = Question(topic=topic, choices=tuple(choices)) if choices else None
    return Guess(_clear_part(table, roles, choices, is_uncounted=roles is not given), question)


def sure_option(options: Options) -> Option | None:
    """The likeliest, if it has most of the chance together with those that give the same result."""
    if not options.whole:
        return None
    best, *others = merged(options.whole)
    others = [each for each in others[:_MOST_COMPARED] if each.chance > _WORTH_COMPARING]
    chance, open_chance = best.chance, sum(each.chance for each in others)
    for other in others:  # Comparing reads the sample, so it stops once the outcome is certain.
        if chance < SURE <= chance + open_chance:
            open_chance -= other.chance
            chance += other.chance * best.gives_same_as(other)
    return best if chance >= SURE and not _must_be_confirmed(best) else None


def _must_be_confirmed(option: Option) -> bool:
    """However likely. These would be badly wrong, and too few tables show them to be fitted."""
    is_mostly_unusable = (
        option.reading.ratings is not None
        and option.reading.ratings.count.any()
        and not option.makes_sense
    )
    is_doubtful = not weights("shape", option.candidate.shape).trusts(option.candidate.features)
    return is_doubtful or is_mostly_unusable or option.rows == "once" or option.may_count_twice


def _as_given(table: ProfiledTable) -> Roles:
    roles = dict(table.given)
    nameless = (Shape.SURVEY, Shape.GAMES, Shape.BALLOTS)
    needs_name = shape_of(list(roles.values())) not in nameless
    if placed := [table.columns[i] for i in sorted(roles) if roles[i] is Role.PLACE]:
        needs_name = "placings_across" not in placings_in(placed)
    if needs_name and Role.ITEM not in roles.values() and (name := table.names(roles)):
        roles[name.index] = Role.ITEM
    return spelled_out(table, roles)


def _with_names_given(options: Options, names: tuple[int, ...]) -> Options:
    if not names:
        return options
    kept = [each for each in options.whole if each.names == names]
    if not (own := sum(each.chance for each in kept)):
        return replace(options, whole=[])
    lacking = options.uncounted[1] if options.uncounted else 0.0
    ratings, nothing = 1 - options.nothing - lacking, options.nothing * _NAMED_BY_THE_USER
    total = ratings + nothing + lacking
    whole = [replace(each, chance=each.chance / own * ratings / total) for each in kept]
    return Options(
        whole, nothing / total, options.uncounted and (options.uncounted[0], lacking / total)
    )


def _may_be_shares(option: Option) -> bool:
    """Counts of each star that add up to 100 in every row."""
    features = option.candidate.features
    return {"add_up", "four_rows"} <= features and "shares" not in features and option.makes_sense


def _next_step(options: Sequence[Option], sheets: Sequence[Choice] = ()) -> list[Choice]:
    """What to rank, or by what where that is sure."""
    subjects: dict[tuple[int, ...], list[Option]] = defaultdict(list)
    for each in options:
        subjects[each.subject].append(each)
    chance = {subject: sum(each.chance for each in own) for subject, own in subjects.items()}
    likely = sorted(subjects, key=lambda subject: -chance[subject])
    is_sure = likely and not sheets and chance[likely[0]] >= _SURE_OF_SUBJECT * sum(chance.values())
    if is_sure and (found := list(islice(_offered(subjects[likely[0]]), MOST_CHOICES))):
        return [each.choice for each in found]
    worthy = (
        each for each in likely[:_MOST_TRIED] if chance[each] > _WORTH_OFFERING * chance[likely[0]]
    )
    choices = list(
        islice((c for each in worthy for c in _of_subject(subjects[each])), MOST_CHOICES)
    )
    if sheets:
        return [*choices[: MOST_CHOICES - len(sheets)], *sheets]
    if len(choices) == 1 and choices[0].only_names:
        return _next_step(subjects[choices[0].subject])
    return choices


def _of_subject(options: Sequence[Option]) -> Iterator[Choice]:
    """Its likeliest reading stands for it. Rows with no names have no option to say so alone."""
    if not options[0].names:
        yield from (each.choice for each in islice(_offered(options), 2))
    elif best := next(_offered(options), None):
        has_more = any(
            each.key != best.key and each.chance > _WORTH_OFFERING * best.chance for each in options
        )
        yield best.choice.model_copy(update={"only_names": has_more})


def _offered(options: Sequence[Option]) -> Iterator[Option]:
    """Those that make sense and differ in their result, the likeliest first."""
    ways, met = _varied(merged(options)), list[Option]()
    for each in ways[:_MOST_TRIED]:
        if _is_worth_offering(each, ways[0]) and not any(map(each.gives_same_as, met)):
            met.append(each)
            yield each


def _is_worth_offering(option: Option, best: Option) -> bool:
    if option.chance <= _WORTH_OFFERING * best.chance:
        return False
    if option.reading.needs_order:  # Words in no known order are seldom ratings.
        return option.chance > _WORDS_WORTH_OFFERING * best.chance
    return option.chance > SURE or option.makes_sense


def _varied(options: Sequence[Option]) -> list[Option]:
    """One that only counts a likelier one's ratings in another way falls back."""
    met: Counter[object] = Counter()
    merit = {}
    for each in options:
        rated = frozenset(pair for pair in each.measured if pair[1] is not Role.COUNT)
        merit[each] = each.chance * _REPETITION ** met[rated]
        met[rated] += 1
    return sorted(options, key=lambda each: -merit[each])


def _clear_part(
    table: ProfiledTable,
    roles: Mapping[int, Role],
    choices: Sequence[Choice],
    *,
    is_uncounted: bool,
) -> Roles:
    """While there is no reading: the roles that are known, and the names if all choices agree."""
    agreed = {tuple(i for i in c.subject if c.roles and c.roles[i] is Role.ITEM) for c in choices}
    if Role.ITEM not in roles.values():
        if len(agreed) == 1:
            roles = dict.fromkeys(agreed.pop(), Role.ITEM) | dict(roles)
        elif (is_uncounted or not choices) and (name := table.names(roles)):
            roles = {**roles, name.index: Role.ITEM}
    return spread_over(roles, len(table.columns))
