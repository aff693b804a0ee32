"""Fits resources/fitted.toml: `python -m tests.fitting.weights FOLDER [CASES.toml ...]`.

FOLDER holds the tables of labels.toml, and any other files hold more cases of the same form.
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

TARGET = HERE.parents[1] / "resources" / "fitted.toml"
SAY = {"public": 1.0, "own": 0.5, "made up": 0.15, "teaching": 0.1}
DEVIATIONS = (1.0, 0.6)  # From its start: of a weight that was set by judgement, and of any other.
# The features were designed on these tables too, so even held-out chances are a little too sure.
_MOST_CALIBRATION = 0.9
_FOLDS, _EARNS_ITS_PLACE = 5, 0.04
_LEAST = {"right": 0.93, "first choice": 0.5, "asks": 0.01}
_NOT_SURE, _ROUNDS = 0.75, 7
_HEAD = """# What the fit adds to the weights in guessing.toml, and the factor for scores.
# tests/fitting/weights.py writes this file.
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
    answer = table.case.get("asks", [("", "")])[0][1]
    return 0.35 * ("--column" in answer and kind == ("naming" if "--pool" in answer else "reading"))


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


def insisting(model, say, doubt, least, calibration):
    """The tests' own cases count for more, until the right reading has its `least` chance."""
    say = say.copy()
    for _ in range(_ROUNDS):
        weights = model.fit(say, doubt, DEVIATIONS)
        right = model.chance_of_right(weights, calibration)
        say[((right < least) & (right > 1e-4)) | ((doubt > 0) & (right > _NOT_SURE))] *= 2
    return weights


def least_of(table, doubt):
    """The cases of labels.toml are only learned from. Those of other files are checks."""
    is_open = doubt or (
        table.case.get("refused") and not (table.source == "own" and "says" in table.case)
    )
    outcome = "first choice" if is_open else table.case.get("at_least", "right")
    return _LEAST.get(outcome, 0) * ("repo" not in table.case and table.source in ("own", "public"))


def written(rules, corrections, calibration):
    tables = {"choice.calibration": [f"always = {calibration}"]}
    for (table, rule), change in zip(rules.start, corrections.tolist(), strict=True):
        if abs(change) >= _EARNS_ITS_PLACE:
            key = rule if rule.isidentifier() else f'"{rule}"'
            tables.setdefault(table, []).append(f"{key} = {change:.2f}")
    return _HEAD + "".join(
        f"\n[{name}]\n" + "\n".join(lines) + "\n" for name, lines in tables.items()
    )


def fit(tables, found):
    starting = tomllib.loads(TARGET.with_name("guessing.toml").read_text("utf-8"))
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
        key=lambda c: np.log(chance_of_right(model, logs, c)[is_public] + 0.01).sum(),
    )
    before, after = model.chance_of_right(model.start), chance_of_right(model, logs, calibration)
    calibration = min(calibration, _MOST_CALIBRATION)
    print(f"Calibration {calibration}. Public tables: the starting weights, then held out.")
    for kind in dict.fromkeys(each.kind for each in sets):
        own = is_public & [each.kind == kind for each in sets]
        for right in (before[own], after[own]):
            loss, sure, wrong = (
                -np.log(right + 0.01).mean(),
                (right > 0.85).sum(),
                (right < 0.15).sum(),
            )
            print(f"{kind}, {own.sum()}: log loss {loss:.2f}; over 85% {sure}; under 15% {wrong}")
    weights = insisting(
        model, say, doubt, np.array(list(map(least_of, owners, doubt))), calibration
    )
    TARGET.write_text(written(rules, weights - model.start, float(calibration)), "utf-8")


if __name__ == "__main__":
    labelled = list(every_labelled(Path(sys.argv[1]), map(Path, sys.argv[2:])))
    with Pool() as pool:
        fit(labelled, pool.map(sets_of, labelled, 4))
