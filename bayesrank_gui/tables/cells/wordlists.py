"""Loads the files of words that answers are read by."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def wordlists(name: str) -> dict[str, Any]:
    return tomllib.loads((files("bayesrank_gui.resources") / f"{name}.toml").read_text("utf-8"))
