import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if "WINDIR" in os.environ:  # Where the offscreen platform does not find the fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + r"\Fonts")

import pytest
from hypothesis import HealthCheck, settings

from tests.deciding import Command

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture
def rank(tmp_path, capsys):
    return Command(tmp_path, capsys)
