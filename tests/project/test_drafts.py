import os
import subprocess
import sys
import time

import pytest

from bayesrank_gui.project.saving.storage import replacing

WRITE_UNTIL_TOLD = """
import pathlib, sys
from bayesrank_gui.project.saving.storage import replacing
with replacing(pathlib.Path(sys.argv[1])) as stream:
    stream.write(b"theirs")
    print(flush=True)
    input()
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work [1].bayesrank"


def start_writer(path):
    """Returns once it has a draft, which is made to look old."""
    command = [sys.executable, "-c", WRITE_UNTIL_TOLD, path]
    writer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    writer.stdout.readline()
    for draft in path.parent.glob(".*.tmp"):
        os.utime(draft, (time.time() - 3600,) * 2)
    return writer


def write(path):
    with replacing(path) as stream:
        stream.write(b"mine")


def test_drafts_left_by_kills_do_not_pile_up(path):
    for _ in range(2):
        with start_writer(path) as writer:
            writer.kill()
    assert len(list(path.parent.iterdir())) == 1
    write(path)
    assert list(path.parent.iterdir()) == [path]


def test_a_living_writers_draft_is_left_alone(path):
    with start_writer(path) as writer:
        write(path)
        writer.communicate(b"\n")
    assert path.read_bytes() == b"theirs"


def test_files_that_only_look_like_drafts_are_left_alone(path):
    others = [path.with_name(f".{path.name}.notes.tmp"), path.with_name(".other.0123abcd.tmp")]
    for other in others:
        other.touch()
        os.utime(other, (0, 0))
    write(path)
    assert set(path.parent.iterdir()) == {path, *others}
