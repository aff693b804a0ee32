"""Version 2.0.0, taken from the repository's history, to measure against."""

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

ROOT, ARCHIVE = Path(__file__).parents[2], ["git", "archive", "8999b49"]


@cache
def released_tree():
    """Python that is started in this folder imports the released package."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(ARCHIVE, cwd=ROOT))) as files:
        for member in filter(tarfile.TarInfo.isfile, files):
            is_packaged = member.name.startswith(("resources/", "docs/"))
            path = folder / ("bayesrank_gui" if is_packaged else "") / member.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files.extractfile(member).read())
    return folder


@cache
def _core():
    """Under another name, so that it can be imported beside today's."""
    folder = released_tree() / "renamed"
    for source in (released_tree() / "bayesrank_gui" / "core").rglob("*.py"):
        path = folder / "released" / source.relative_to(released_tree() / "bayesrank_gui")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source.read_bytes().replace(b"bayesrank_gui", b"released"))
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
