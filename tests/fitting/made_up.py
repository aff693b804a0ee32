"""Made-up tables in many languages, under headers that the header model has never met."""

from collections import defaultdict

import numpy as np
import pandas as pd

from tests.fitting.header_model import labelled_headers

_SYLLABLES = ["ka", "lo", "mi", "ren", "tu", "sal", "vo", "ne", "dri", "pa", "zu", "bel"]
_BESIDE = ("id", "date", "comment", "group", "price", "other", "other", "rank")


class Maker:
    def __init__(self, seed):
        self.random, self.headers = np.random.default_rng(seed), defaultdict(list)
        for language, kind, header in labelled_headers(kept_aside=True):
            self.headers[language, kind].append(header)
            self.headers[None, kind].append(header)
        self.languages = [*sorted({language for language, _ in self.headers} - {None}), *["en"] * 8]

    def words(self, count, each=1):
        parts = self.random.choice(_SYLLABLES, (count, each, 3))
        return np.array([" ".join(map("".join, word)).title() for word in parts])

    def stars(self, size):
        return 1 + self.random.binomial(4, self.random.uniform(0.5, 0.85), size)

    def listing(self):
        size, top = self.random.integers(5, 80), self.random.choice([5, 5, 10])
        average = (self.random.beta(12, 3, size) * top).round(1)
        count = self.random.lognormal(4, 1.5, size).astype(int) + 1
        return [
            ("thing", "item", self.words(size, 2)),
            ("rating", "average", average),
            ("ratings", "count", count),
        ]

    def outcomes(self):
        size, is_good = self.random.integers(5, 60), self.random.random() < 0.5
        total, side = self.random.integers(30, 2000, size), "positive" if is_good else "negative"
        usual = self.random.choice([0.05, 0.3, 0.8] if is_good else [0.01, 0.05, 0.15])
        part = self.random.binomial(total, usual * self.random.uniform(0.7, 1.2, size))
        rate = [("good_rate" if is_good else "bad_rate", None, (100 * part / total).round(1))]
        columns = [
            ("thing", "item", self.words(size)),
            ("trials", "count", total),
            (side, side, part),
        ]
        return columns + rate[: self.random.integers(2)]

    def reviews(self):
        size = self.random.integers(30, 200)
        names, raters = (
            self.random.choice(self.words(self.random.integers(3, n)), size) for n in (12, 60)
        )
        columns = [("thing", "item", names), ("rating", "rating", self.stars(size))]
        return columns + [("rater", None, raters)][: self.random.integers(2)]

    def contest(self):
        entries, judges = (self.words(self.random.integers(3, n)) for n in (15, 7))
        size = len(entries) * len(judges)
        criteria = [
            ("aspect", "criterion", self.stars(size)) for _ in range(self.random.integers(3, 6))
        ]
        names = np.repeat(entries, len(judges))
        return [("thing", "item", names), ("rater", None, np.tile(judges, len(entries))), *criteria]

    def beside(self, kind, size):
        return {
            "id": lambda: (
                self.random.integers(1, 90_000) + np.arange(size) * self.random.choice([1, 37])
            ),
            "date": lambda: np.datetime64("2025-01-01") + self.random.integers(300, size=size),
            "comment": lambda: self.words(size, 8),
            "group": lambda: self.random.choice(self.words(4), size),
            "price": lambda: self.random.lognormal(3, 1, size).round(2),
            "other": lambda: self.random.lognormal(self.random.uniform(1, 6), 0.7, size).round(),
            "rank": lambda: np.arange(size) + 1,
        }[kind]()

    def case(self):
        language = self.random.choice(self.languages)
        columns = self.random.choice([self.listing, self.outcomes, self.reviews, self.contest])()
        for kind in self.random.choice(_BESIDE, self.random.integers(5), replace=False):
            place = self.random.choice([0, 1, len(columns), len(columns)])
            columns.insert(place, (kind, None, self.beside(kind, len(columns[0][2]))))
        headers = [
            self.random.choice(self.headers[language, k] or self.headers[None, k])
            for k, _, _ in columns
        ]
        frame = pd.DataFrame(dict(enumerate(cells for _, _, cells in columns)))
        by_hand = [
            p
            for n, (_, role, _) in enumerate(columns, 1)
            if role
            for p in ("--column", f"{role}={n}")
        ]
        return {"text": frame.to_csv(index=False, header=headers), "by_hand": by_hand}


def made_up_cases(count, seed=0):
    maker = Maker(seed)
    return {f"made-up-{number}": maker.case() for number in range(count)}
