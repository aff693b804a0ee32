"""The labelled tables of each source, as cases with their bytes."""

import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

from tests.benchmarks.guessing import teaching_tables
from tests.fitting.made_up import made_up_cases
from tests.fitting.made_up_contests import made_up_contests
from tests.support import DATA

HERE = Path(__file__).parent
_MADE_UP, _CONTESTS, _TEACHING_SEED, _BENCHMARKS_SEED = 300, 150, 2, 1


@dataclass
class Labelled:
    name: str
    source: str
    case: dict
    data: bytes

    @property
    def family(self):
        """Tables of one repository are held out together."""
        return self.case.get("repo", self.name)


def from_file(path, source, folder=None):
    """Cases that name columns or other options teach nothing about a first guess."""
    for name, case in tomllib.loads(path.read_text("utf-8")).items():
        if "text" in case:
            data = case["text"].encode(case.get("encoding", "utf-8"))
        else:
            data = ((folder or path.parent) / case["file"]).read_bytes()
        if not case.get("args"):
            yield Labelled(name, source, case, data)


def every_labelled(folder, more):
    yield from from_file(HERE / "labels.toml", "public", folder)
    yield from (own := list(from_file(DATA / "cases.toml", "own")))
    for table in (each for path in more for each in from_file(path, "public")):
        if all(table.data != each.data for each in own):
            yield replace(table, source="own") if "text" in table.case else table
    for name, case in (made_up_cases(_MADE_UP) | made_up_contests(_CONTESTS)).items():
        yield Labelled(name, "made up", case, case["text"].encode())
    measured = dict(teaching_tables(_BENCHMARKS_SEED))
    for place, (name, forms) in enumerate(teaching_tables(_TEACHING_SEED)):
        if name not in measured and len(forms[0]) < 1e6:
            yield Labelled(name, "teaching", {"refused": True}, forms[place % 2])
