"""The default of version 2.0.0, taken from the repository's history, to measure against."""

import atexit
import importlib
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path

COMMIT = "8999b49"


@cache
def _core():
    root, folder = Path(__file__).parents[2], Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    archive = subprocess.check_output(["git", "archive", COMMIT, "bayesrank_gui/core"], cwd=root)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for member in filter(tarfile.TarInfo.isfile, files):
            path = folder / member.name.replace("bayesrank_gui", "released")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(
                files.extractfile(member).read().replace(b"bayesrank_gui", b"released")
            )
    sys.path.append(str(folder))
    return [
        importlib.import_module(f"released.core.{m}")
        for m in ("ranking", "ratings", "settings", "scale")
    ]


def released_scores(ratings, lower_is_better=False):
    """For each item, on 0..1."""
    ranking, own, settings, scales = _core()
    measure = ratings.measure
    scale = scales.Scale(measure.low, measure.high, measure.levels, measure.yes_no)
    same = own.Ratings(scale, ratings.count, ratings.mean, ratings.squares, ratings.rounding)
    chosen = settings.Settings(lower_is_better=lower_is_better)
    return ranking.rank_items(same, chosen).item_estimates
