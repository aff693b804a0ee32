"""Runs the tables in data/cases.toml through `bayesrank rank`."""

import csv
import io
import os
import re
import shlex
import tomllib

import pytest

from bayesrank_gui.cli.main import run
from tests.support import DATA

CASES = tomllib.loads((DATA / "cases.toml").read_text("utf-8"))


def split(line):
    """Options as they are quoted for this system's shell."""
    return shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)


def asked(command, capsys):
    assert run(command) == 2
    said = capsys.readouterr().err
    return said, [split(line) for line in said.splitlines() if line.strip()[:2] == "--"]


@pytest.mark.parametrize("name", CASES)
def test_table_is_read_correctly(name, tmp_path, capsys):
    case = CASES[name]
    path = DATA / case["file"] if "file" in case else tmp_path / "table.csv"
    if "text" in case:
        path.write_bytes(case["text"].encode(case.get("encoding", "utf-8")))
    command = ["rank", str(path), *case.get("args", [])]
    for question, answer in case.get("asks", []):
        options = shlex.split(answer)
        said, offered = asked(command, capsys)
        if first_step := [each for each in offered if len(each) == 2 and set(each) < set(options)]:
            more, offered = asked(command + first_step[0], capsys)
            said += more
        assert re.search(question, said), said
        assert sorted(options) in map(sorted, offered), said
        command += options
    status = run(command)
    out, said = capsys.readouterr()
    assert status == (2 if case.get("refused") else 0), said
    assert re.search(case.get("says", ""), said, re.IGNORECASE)
    rows = [row for row in csv.DictReader(io.StringIO(out)) if row["rank"]]
    names = [" ".join(row["item"].removeprefix("'").split()) for row in rows]
    assert len(rows) == case.get("ranked", 0)
    if "first" in case:
        assert names[0] == case["first"]
    for wanted, expected in case.get("items", {}).items():
        (row,) = (
            r
            for n, r in zip(names, rows, strict=True)
            if n == wanted or (wanted[0] == "*" and wanted[1:] in n)
        )
        assert [float(row["ratings"]), float(row["average"])] == pytest.approx(expected, abs=1e-4)
