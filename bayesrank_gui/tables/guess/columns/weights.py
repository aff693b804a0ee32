"""Scores a set of features by the weights in resources/guessing.toml."""

import tomllib
from collections.abc import Set
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import inf

IMPOSSIBLE = -inf


@dataclass(frozen=True)
class _Condition:
    present: frozenset[str]
    absent: frozenset[str]

    @classmethod
    def parse(cls, key: str) -> "_Condition":
        names = set(key.split()) - {"always"}
        absent = {name for name in names if name.startswith("!")}
        return cls(frozenset(names - absent), frozenset(name[1:] for name in absent))

    def holds(self, features: Set[str]) -> bool:
        return self.present <= features and self.absent.isdisjoint(features)


@dataclass(frozen=True)
class Weights:
    needs: _Condition
    rules: tuple[tuple[_Condition, float], ...]
    most: float

    def allows(self, features: Set[str]) -> bool:
        return self.needs.holds(features)

    def score(self, features: Set[str]) -> float:
        return sum(weight for condition, weight in self.rules if condition.holds(features))


def holding(**features: object) -> frozenset[str]:
    """The names of those that are true."""
    return frozenset(name for name, holds in features.items() if holds)


def weights(kind: str, name: str) -> Weights:
    """`kind` is "part" or "shape"."""
    return all_weights()[kind, name]


@cache
def all_weights() -> dict[tuple[str, str], Weights]:
    text = (files("bayesrank_gui.resources") / "guessing.toml").read_text("utf-8")
    found = {}
    for kind, tables in tomllib.loads(text).items():
        for name, table in tables.items():
            needs, most = _Condition.parse(table.pop("needs", "")), table.pop("most", inf)
            rules = tuple((_Condition.parse(key), weight) for key, weight in table.items())
            found[kind, name] = Weights(needs, rules, most)
    return found
