"""The ranking methods. A new one is a file here and an entry in `METHODS`."""

from typing import Any

from bayesrank_gui.core.estimate.methods import (
    average,
    bayes,
    bradley_terry,
    laplace,
    normal,
    weighted,
    wilson,
)
from bayesrank_gui.core.estimate.methods.base import Method

METHODS: tuple[Method[Any], ...] = (
    bayes.METHOD,
    laplace.METHOD,
    weighted.METHOD,
    normal.METHOD,
    wilson.METHOD,
    bradley_terry.METHOD,
    average.METHOD,
)
METHOD_BY_ID = {method.id: method for method in METHODS}
DEFAULT_METHOD = METHODS[0]
