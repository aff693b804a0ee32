"""Which of a workbook's sheets holds what its owner would rank."""

from collections.abc import Sequence

from bayesrank_gui.tables.guess.columns.table import ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import Score, chances_of, holding, weights
from bayesrank_gui.tables.guess.orientation import unassigned_layout
from bayesrank_gui.tables.guess.readings.options import Options, merged, options_of
from bayesrank_gui.tables.roles import shape_of
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.vocabulary import fold, words

_CLEARLY, _LIKELY, _HARDLY = 0.85, 0.4, 0.05
_FEW_ROWS, _MUCH_SHORTER = 5, 5


def sheet_chances(samples: Sequence[Sheet]) -> list[float]:
    tables = [ProfiledTable(sheet, unassigned_layout(sheet), {}) for sheet in samples]
    return chances_of([score.fitted for score in sheet_scores(tables)])


def sheet_scores(tables: Sequence[ProfiledTable]) -> list[Score]:
    options = list(map(options_of, tables))
    found = list(map(_features, tables, options))
    rated = [place for place, features in enumerate(found) if "likely" in features]
    rows = [len(table.sample.rows) for table in tables]
    longest = max((rows[place] for place in rated), default=max(rows))
    headers = list(map(_ranked_headers, tables, options))
    return [
        weights("choice", "sheet").score(
            features
            | holding(
                first=not place,
                first_with_ratings=rated[:1] == [place],
                longest=rows[place] >= longest,
                much_shorter=rows[place] * _MUCH_SHORTER < longest,
                like_an_earlier_one=headers[place] in [headers[p] for p in rated if p < place],
            )
        )
        for place, features in enumerate(found)
    ]


def _ranked_headers(table: ProfiledTable, options: Options) -> list[str]:
    best = options.whole[0] if options.whole else None
    used = [*best.subject, *sorted(index for index, _ in best.measured)] if best else []
    return [table.columns[index].title for index in used]


def _features(table: ProfiledTable, options: Options) -> frozenset[str]:
    chance = sum(option.chance for option in options.whole)
    best = next(iter(merged(options.whole)), None)
    shape = best and shape_of(list(best.candidate.roles.values()))
    return holding(
        empty=not len(table.sample.rows),
        clearly=chance > _CLEARLY,
        likely=chance > _LIKELY,
        hardly=chance < _HARDLY,
        no_reading=not best,
        one_reading=best and best.chance > _CLEARLY,
        nameless=best and not best.subject,
        single_ratings=shape and shape.has_single_ratings,
        pivot=any(fold(c.title).startswith(tuple(words("pivot"))) for c in table.columns),
        headerless=not table.layout.header_rows,
        few_rows=len(table.sample.rows) <= _FEW_ROWS,
    )
