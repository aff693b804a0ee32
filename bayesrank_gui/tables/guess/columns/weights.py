"""Scores a set of features by the weights in resources/guessing.toml."""

import tomllib
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import inf
from typing import Any, Self

import numpy as np

IMPOSSIBLE = -inf
Term = tuple["Weights", Set[str]]


class Score(float):
    """In log odds. It remembers the features that it is the sum of, so that they can be fitted."""

    terms: tuple[Term, ...]

    def __new__(cls, value: float, terms: tuple[Term, ...] = ()) -> Self:
        score = super().__new__(cls, value)
        score.terms = terms
        return score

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

    def allows(self, features: Set[str]) -> bool:
        return self.needs.holds(features)

    def score(self, features: Set[str]) -> Score:
        total = sum(weight for condition, weight in self.rules if condition.holds(features))
        return Score(total, ((self, features),))


def holding(**features: object) -> frozenset[str]:
    """The names of those that are true."""
    return frozenset(name for name, holds in features.items() if holds)


def weights(kind: str, name: str) -> Weights:
    """`kind` is "part", "shape" or "choice"."""
    return all_weights()[f"{kind}.{name}"]


@cache
def all_weights() -> dict[str, Weights]:
    text = (files("bayesrank_gui.resources") / "guessing.toml").read_text("utf-8")
    return parsed_weights(tomllib.loads(text))


def parsed_weights(kinds: Mapping[str, Mapping[str, Any]]) -> dict[str, Weights]:
    found = {}
    for kind, tables in kinds.items():
        for name, given in tables.items():
            table, key = dict(given), f"{kind}.{name}"
            needs, most = Condition.parse(table.pop("needs", "")), table.pop("most", inf)
            rules = tuple((Condition.parse(rule), weight) for rule, weight in table.items())
            found[key] = Weights(key, needs, rules, most)
    return found


def chances_of(scores: Sequence[float]) -> list[float]:
    """Tempered, so that they held on tables that played no part in the fit."""
    odds = np.exp(
        (np.array(scores) - max(scores)) * weights("choice", "calibration").score(frozenset())
    )
    return list((odds / odds.sum()).tolist())
