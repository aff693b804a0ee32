"""Fits resources/headers.npz to model-labelled headers: `python -m tests.fitting.header_model`."""

import tomllib
import zlib
from pathlib import Path

import numpy as np
import scipy.optimize
import scipy.sparse
import scipy.special

from bayesrank_gui.tables.guess.columns.header_model import BUCKETS, STEP, grams_of
from bayesrank_gui.tables.vocabulary import section, split_words, tokens

HERE = Path(__file__).parent
PENALTY = 0.01
_KIND_OF_CONCEPT = {"score": "rating", "timestamp": "date", "link": "comment", "index": "id"}


def labelled_headers(*, kept_aside):
    """Each with its language and kind. A tenth is kept aside, for made-up tables and tests."""
    for path in sorted((HERE / "headers").glob("*.toml")):
        for kind, listing in tomllib.loads(path.read_text("utf-8")).items():
            for header in filter(None, map(str.strip, listing.replace("\n", " | ").split("|"))):
                if (zlib.crc32("".join(tokens(header)).encode()) % 10 == 0) == kept_aside:
                    yield path.stem, kind, header


def _matrix(headers):
    grams = [grams_of(header) for header in headers]
    sizes = np.array(list(map(len, grams)))
    values = np.repeat(np.maximum(sizes, 1) ** -0.5, sizes)
    starts = np.append(0, sizes.cumsum())
    return scipy.sparse.csr_array((values, np.concatenate(grams), starts), (len(sizes), BUCKETS))


def fit(pairs, kinds):
    grams, wanted = _matrix([header for _, header in pairs]), np.zeros((len(pairs), len(kinds)))
    wanted[np.arange(len(pairs)), [kinds.index(kind) for kind, _ in pairs]] = 1

    def cost(flat):
        logs = scipy.special.log_softmax(grams @ flat.reshape(BUCKETS, -1), axis=1)
        slope = (grams.T @ (np.exp(logs) - wanted)).ravel() + PENALTY * flat
        return PENALTY * flat @ flat / 2 - (wanted * logs).sum(), slope

    start = np.zeros(BUCKETS * len(kinds))
    found = scipy.optimize.minimize(
        cost, start, jac=True, method="L-BFGS-B", options={"maxiter": 80}
    )
    return (found.x.reshape(BUCKETS, -1) / STEP).round().clip(-127, 127).astype(np.int8)


def main():
    pairs = [(kind, header) for _, kind, header in labelled_headers(kept_aside=False)]
    kinds = sorted({kind for kind, _ in pairs})
    for concept, listing in section("concepts").items():
        if (kind := _KIND_OF_CONCEPT.get(concept, concept)) in kinds:
            pairs += [(kind, word) for word in split_words(listing)]
    weights = fit(pairs, kinds)
    np.savez_compressed(HERE.parents[1] / "resources/headers.npz", kinds=kinds, weights=weights)
    _, true, headers = zip(*labelled_headers(kept_aside=True), strict=True)
    chances = scipy.special.softmax(_matrix(headers) @ (weights * STEP), axis=1)
    is_right = np.array(kinds)[chances.argmax(axis=1)] == true
    print(f"Fitted to {len(pairs):,}. Of {len(true):,} others, {is_right.mean():.0%} are right.")
    for least in (0.5, 0.8):
        sure = chances.max(axis=1) > least
        print(f"Over {least}: {sure.mean():.0%}, of which {is_right[sure].mean():.0%} are right.")


if __name__ == "__main__":
    main()
