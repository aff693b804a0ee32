"""Fits resources/guessing.toml: `python -m tests.fitting.weights FOLDER [CASES.toml ...]`.

FOLDER holds the tables of labels.toml. Run it twice after a change to the features, since which
readings are tried depends on the weights in use.
"""

import sys
import tomllib
import zlib
from multiprocessing import Pool
from pathlib import Path

import numpy as np

from bayesrank_gui.tables.errors import TableError
from tests.fitting.choice_model import Model, Rules
from tests.fitting.choice_sets import choice_sets
from tests.fitting.labelled import HERE, every_labelled

TARGET = HERE.parents[1] / "resources" / "guessing.toml"
SAY = {"public": 1.0, "own": 0.5, "made up": 0.15, "teaching": 0.2}
DEVIATIONS = (0.8, 0.35)  # From its start: of a weight that was set by judgement, and of any other.
_FOLDS, _EARNS_ITS_PLACE = 5, 0.05
_SURE, _NOT_SURE, _ROUNDS = 0.93, 0.75, 7
_HEAD = """# How much each feature speaks for a way to read a table, in log odds.
# tests/fitting/weights.py writes this file. To change it, edit starting_weights.toml there,
# which explains the keys, and fit again.
"""


def sets_of(table):
    try:
        return [
            each for each in choice_sets(table.name, table.case, table.data) if any(each.merits)
        ]
    except TableError:  # Such a file never reaches the guesser.
        return []


def doubt_of(table, kind):
    """Where a person would have to ask, the other readings must keep some of the chance."""
    is_open = any(
        "way" in asked or "what" in asked.lower() for asked, _ in table.case.get("asks", [])
    )
    return 0.35 * (is_open and kind == "reading")


def held_out_chances(model, say, doubt, folds, deviations):
    """Each rival's log chance, under the weights that were fitted without its fold."""
    logs = np.zeros(len(model.merits))
    for fold in range(_FOLDS):
        weights = model.fit(say * (folds != fold), doubt, deviations)
        own = (folds == fold)[model.set_of]
        logs[own] = np.log(model.chances(weights)[0])[own]
    return logs


def chance_of_right(model, logs, calibration):
    odds = np.exp(logs * calibration)
    return model.of_sets(odds * (model.merits > 0)) / model.of_sets(odds)


def insisting(model, say, doubt, must_pass, calibration):
    """The tests' own cases count for more, until they are read as those tests expect."""
    say = say.copy()
    for _ in range(_ROUNDS):
        weights = model.fit(say, doubt, DEVIATIONS)
        right = model.chance_of_right(weights, calibration)
        fails = must_pass & np.where(doubt > 0, (right > _NOT_SURE) | (right < 0.3), right < _SURE)
        say[fails] *= 2
    return weights


def written(starting, rules, weights, calibration):
    tables = {
        f"{kind}.{name}": table for kind, own in starting.items() for name, table in own.items()
    }
    kept = {
        name: {k: v for k, v in table.items() if k in ("needs", "most")}
        for name, table in tables.items()
    }
    kept["choice.calibration"]["always"] = calibration
    for (table, rule), weight in zip(rules.start, weights.tolist(), strict=True):
        if abs(weight) >= _EARNS_ITS_PLACE:
            kept[table][rule] = round(weight, 2)
    lines = [_HEAD.rstrip()]
    for name, table in kept.items():
        lines += ["", f"[{name}]"]
        lines += [
            f"{k if k.isidentifier() else repr(k)} = {v!r}".replace("'", '"')
            for k, v in table.items()
        ]
    return "\n".join(lines) + "\n"


def fit(tables, found):
    starting = tomllib.loads((HERE / "starting_weights.toml").read_text("utf-8"))
    owners, sets = zip(
        *((t, each) for t, own in zip(tables, found, strict=True) for each in own), strict=True
    )
    model = Model(rules := Rules(starting, sets), sets)
    source = np.array([table.source for table in owners])
    say = np.array([SAY[each] for each in source])
    doubt = np.array([doubt_of(table, each.kind) for table, each in zip(owners, sets, strict=True)])
    folds = np.array([zlib.crc32(table.family.encode()) % _FOLDS for table in owners])
    logs = held_out_chances(model, say, doubt, folds, DEVIATIONS)
    is_public = source == "public"
    calibration = max(
        np.arange(5, 13) / 10,
        key=lambda c: np.log(chance_of_right(model, logs, c)[is_public]).sum(),
    )
    before, after = model.chance_of_right(model.start), chance_of_right(model, logs, calibration)
    print(f"Calibration {calibration}. Public tables: the starting weights, then held out.")
    for kind in dict.fromkeys(each.kind for each in sets):
        own = is_public & [each.kind == kind for each in sets]
        for right in (before[own], after[own]):
            loss, sure, wrong = -np.log(right).mean(), (right > 0.85).sum(), (right < 0.15).sum()
            print(f"{kind}, {own.sum()}: log loss {loss:.2f}; over 85% {sure}; under 15% {wrong}")
    is_expected = [
        not t.case.get("refused") and t.case.get("at_least", "right") == "right" for t in owners
    ]
    weights = insisting(model, say, doubt, (source == "own") & is_expected, calibration)
    TARGET.write_text(written(starting, rules, weights, float(calibration)), "utf-8")


if __name__ == "__main__":
    labelled = list(every_labelled(Path(sys.argv[1]), map(Path, sys.argv[2:])))
    with Pool() as pool:
        fit(labelled, pool.map(sets_of, labelled, 4))
