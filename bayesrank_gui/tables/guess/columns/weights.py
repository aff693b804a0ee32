"""Scores a set of features, in log odds.

The weights in resources/guessing.toml were set by judgement, and pick out the plausible columns.
Chances come from those together with the corrections in resources/fitted.toml.
"""

import tomllib
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from math import inf
from typing import Self

import numpy as np

IMPOSSIBLE = -inf
Term = tuple["Weights", frozenset[str]]


class Score(float):
    """As judged. It remembers the features that it is the sum of."""

    terms: tuple[Term, ...]

    def __new__(cls, value: float, terms: tuple[Term, ...] = ()) -> Self:
        score = super().__new__(cls, value)
        score.terms = terms
        return score

    @property
    def fitted(self) -> float:
        return float(self) + sum(
            _correction(table.name, features) for table, features in self.terms
        )

    def __add__(self, other: float) -> "Score":
        return Score(float(self) + float(other), self.terms + getattr(other, "terms", ()))


@dataclass(frozen=True)
class Condition:
    present: frozenset[str]
    absent: frozenset[str]

    @classmethod
    def parse(cls, key: str) -> "Condition":
        names = set(key.split()) - {"always"}
        absent = {name for name in names if name.startswith("!")}
        return cls(frozenset(names - absent), frozenset(name[1:] for name in absent))

    def holds(self, features: Set[str]) -> bool:
        return self.present <= features and self.absent.isdisjoint(features)


@dataclass(frozen=True, eq=False)
class Weights:
    name: str
    needs: Condition
    rules: tuple[tuple[Condition, float], ...]
    most: float
    doubts: tuple[Condition, ...]

    def allows(self, features: Set[str]) -> bool:
        return self.needs.holds(features)

    def trusts(self, features: Set[str]) -> bool:
        return not any(doubt.holds(features) for doubt in self.doubts)

    def score(self, features: frozenset[str]) -> Score:
        total = sum(weight for condition, weight in self.rules if condition.holds(features))
        return Score(total, ((self, features),))


def holding(**features: object) -> frozenset[str]:
    """The names of those that are true."""
    return frozenset(name for name, holds in features.items() if holds)


def weights(kind: str, name: str) -> Weights:
    """`kind` is "part", "shape" or "choice"."""
    return all_weights()[f"{kind}.{name}"]


def chances_of(scores: Sequence[float]) -> list[float]:
    """Of fitted scores. They are tempered to suit tables that played no part in the fit."""
    odds = np.exp((np.array(scores) - max(scores)) * _correction("choice.calibration", frozenset()))
    return list((odds / odds.sum()).tolist())


@cache
def all_weights(file: str = "guessing.toml") -> dict[str, Weights]:
    text, found = (files("bayesrank_gui.resources") / file).read_text("utf-8"), {}
    for kind, tables in tomllib.loads(text).items():
        for name, table in tables.items():
            needs, most = Condition.parse(table.pop("needs", "")), table.pop("most", inf)
            doubts = tuple(map(Condition.parse, table.pop("asks_if", ())))
            rules = tuple((Condition.parse(rule), weight) for rule, weight in table.items())
            found[f"{kind}.{name}"] = Weights(f"{kind}.{name}", needs, rules, most, doubts)
    return found


@lru_cache(maxsize=4096)
def _correction(name: str, features: frozenset[str]) -> float:
    table = all_weights("fitted.toml").get(name)
    return float(table.score(features)) if table else 0.0
