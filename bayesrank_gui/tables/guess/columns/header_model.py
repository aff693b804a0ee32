"""What a header sounds like, by its runs of letters: a logistic model of hashed n-grams.

It catches the languages and spellings that the vocabulary lacks. tests/fitting/headers.py fits it.
"""

import zlib
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.tables.vocabulary import tokens

BUCKETS, STEP = 1 << 15, 1 / 8  # The weights are stored as whole multiples of the step.
_MOST_WORDS, _LONGEST_WORD = 16, 30


def grams_of(header: str) -> Ints:
    words = ["0" if t.isdigit() else t[:_LONGEST_WORD] for t in tokens(header[:300])][:_MOST_WORDS]
    grams = {f"^{word}" for word in words[:1]} | {f"{word}$" for word in words[-1:]}
    for word in words:
        edged, sizes = f"<{word}>", (3, 4, 5) if word.isascii() else (1, 2, 3, 4)
        grams |= {edged, *(edged[at : at + n] for n in sizes for at in range(len(edged) - n + 1))}
    hashes = (zlib.crc32(gram.encode(errors="replace")) % BUCKETS for gram in grams)
    return np.fromiter(hashes, np.intp, len(grams))


@lru_cache(maxsize=4096)
def sound_of(header: str) -> tuple[str, float]:
    """The likeliest kind of header, and its chance."""
    kinds, table = _model()
    if not len(grams := grams_of(header)):
        return "", 0.0
    scores: Floats = table[grams].sum(axis=0) * STEP / np.sqrt(len(grams))
    return kinds[scores.argmax()], float(1 / np.exp(scores - scores.max()).sum())


@cache
def _model() -> tuple[list[str], Ints]:
    with (
        (files("bayesrank_gui.resources") / "headers.npz").open("rb") as file,
        np.load(file) as kept,
    ):
        return kept["kinds"].tolist(), kept["weights"]
