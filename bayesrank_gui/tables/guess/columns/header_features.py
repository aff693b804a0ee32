"""The named features of one column that come from what its header says."""

from bayesrank_gui.tables.guess.columns.profiles import Profile
from bayesrank_gui.tables.guess.columns.weights import holding
from bayesrank_gui.tables.headers import grid_question
from bayesrank_gui.tables.vocabulary import tokens

_SENTENCE_WORDS = 6
_UNRELATED = frozenset(
    {"id", "index", "link", "date", "timestamp", "other", "price", "rank", "spread"}
    | {"group", "demographic", "record"}
)
# In a sentence such as "How was the service on the day?", these say nothing of the cells.
_INCIDENTAL = (_UNRELATED - {"rank"}) | {"comment", "trials", "total", "average", "aspect"}
_NUMBERING = ("no", "nr", "num", "number", "#")
_COUNTABLE = {"ratings", "rating", "review", "answer", "trials", "total", "audience", "positive"}
_WORDS_FOR_MEASURES = ("ratings", "positive", "negative")


def header_features(column: Profile) -> frozenset[str]:
    said, concepts = column.meaning, column.meaning.concepts
    is_sentence = said.length >= _SENTENCE_WORDS
    if is_sentence:
        concepts -= _INCIDENTAL
    elif column.says(*_WORDS_FOR_MEASURES) and not column.is_dates:
        concepts -= {"date"}  # "Reviews this year", "Passed first time".
    if said.length > 1 and tokens(column.title)[-1] in _NUMBERING and not concepts & _COUNTABLE:
        concepts = concepts - {"negative", "quantity"} | {"id"}  # "Team No", "Shop #".
    if said.length == 1 and column.says("negative") and not column.index:
        concepts = frozenset({"index"})  # "No.", which numbers the rows.
    if tokens(column.title) == ["code"] and column.is_points and column.repeats:
        concepts = frozenset({"aspect"})  # As at a hackathon.
    if column.rate_base:
        concepts = concepts - {"trials", "total", "quantity", "other"} | {"percent"}
    return frozenset(f"says_{concept}" for concept in concepts) | holding(
        says_unrelated=concepts & _UNRELATED,
        rate_base=column.rate_base,
        says_per="per" in tokens(column.title),
        no_header=not column.title,
        unknown_header=column.title and not concepts,
        plain=concepts and not said.unknown,
        qualified=concepts and said.unknown,
        vague=concepts and said.unknown >= 3,
        sentence=is_sentence,
        in_a_grid=grid_question(column.title),
    )
