import json
import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.editing import edits
from bayesrank_gui.project.project import ReportOptions
from bayesrank_gui.project.saving import saved_file, storage
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.sheet import Sheet
from tests.support import DATA, SELLERS, cells_of, project_of

FORMAT_1 = (DATA / "format-1/every-option.bayesrank").read_bytes()
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and signals")


def encoded(project):
    return b"".join(saved_file.encode(project))


def test_a_file_of_format_1_opens_whole():
    project = saved_file.decode(FORMAT_1)
    results = analyse(project).results
    assert results.names.tolist() == ["Café Müller", "=1+1", "東京商事"]
    # (n·R + 25·4) / (n + 25), as the file's method and options say.
    assert results.values("score", [0, 1, 2]) == pytest.approx([325 / 75, 150 / 35, 4])
    assert project.report == ReportOptions(title="Shops", note="Two\nlines", items=2)
    assert json.loads(encoded(project))["columns"] == json.loads(FORMAT_1)["columns"]


@given(st.lists(st.lists(st.text(max_size=6), min_size=1, max_size=4), min_size=1, max_size=4))
def test_every_cell_and_option_survives_saving(block):
    project = edits.paste_block(
        project_of(SELLERS, method_id="normal", top=2), 2, 1, Sheet.from_rows(block)
    )
    project = replace(
        edits.leave_out(project, [1], True),
        settings=project.settings.with_options({"prior_sd": 0.1}),
    )
    again = saved_file.decode(encoded(project))
    assert cells_of(again.sheet) == cells_of(project.sheet)
    assert again.sheet.marks.tolist() == project.sheet.marks.tolist()
    assert (again.layout, again.settings) == (project.layout, project.settings)


def test_an_open_question_is_asked_again():
    project = project_of("Shop,% positive,Average stars,Reviews\nA,90%,3.5,10\nB,50%,4.5,20\n")
    assert len(project.questions[0].choices) == 2
    assert saved_file.decode(encoded(project)).questions == project.questions


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "damaged"),
        (FORMAT_1[:-30], "damaged"),
        (FORMAT_1.replace(b'"version": 1', b'"version": 99'), "newer BayesRank"),
        (FORMAT_1.replace(b'"m": 25.0', b'"m": -1'), "damaged: a wrong value at settings"),
        (FORMAT_1.replace(b'"body_start": 2', b'"body_start": 99'), "inconsistent"),
        (FORMAT_1.replace(b'"=1+1", ', b""), "inconsistent"),
    ],
    ids=["empty", "cut short", "newer", "bad option", "bad header", "ragged"],
)
def test_a_damaged_or_newer_file_gets_a_message(data, message):
    with pytest.raises(TableError, match=message):
        saved_file.decode(data)


@pytest.fixture
def old_file(tmp_path):
    (path := tmp_path / "work.bayesrank").write_bytes(FORMAT_1)
    return path


def write_in_another_process(path, body):
    script = (
        "import os, sys, pathlib\nfrom bayesrank_gui.project.saving.storage import replacing\n"
        f"with replacing(pathlib.Path(sys.argv[1])) as stream:\n {body}"
    )
    return subprocess.run([sys.executable, "-c", script, path], capture_output=True, check=False)


@posix_only
def test_a_kill_in_mid_write_leaves_the_old_file_whole(old_file):
    done = write_in_another_process(
        old_file, "stream.write(b'x' * 99999); stream.flush(); os.kill(os.getpid(), 9)"
    )
    assert done.returncode == -signal.SIGKILL
    assert old_file.read_bytes() == FORMAT_1


@posix_only
def test_running_out_of_room_leaves_the_old_file_whole_and_no_draft(old_file):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))"
    done = write_in_another_process(old_file, f"{limit}; stream.write(b'x' * 5000)")
    assert b"File too large" in done.stderr
    assert old_file.read_bytes() == FORMAT_1
    assert list(old_file.parent.iterdir()) == [old_file]


@posix_only
def test_a_read_only_folder_is_reported(old_file):
    # Root may write anywhere, so the child gives that up once it has loaded the code.
    script = (
        "import os, pathlib; from bayesrank_gui.project import project\n"
        "from bayesrank_gui.project.saving import storage\n"
        "if os.geteuid() == 0: os.seteuid(65534)\n"
        "storage.save_project(project.Project(), pathlib.Path('new.bayesrank'))"
    )
    old_file.parent.chmod(0o555)
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=old_file.parent, capture_output=True, check=False
    )
    old_file.parent.chmod(0o755)
    assert b"Permission denied" in done.stderr
    assert list(old_file.parent.iterdir()) == [old_file]


def test_a_read_only_file_is_not_replaced(old_file):
    old_file.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        storage.save_project(project_of(SELLERS), old_file)
    assert old_file.read_bytes() == FORMAT_1


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks a file that is open")
def test_a_file_held_open_by_another_program_is_left_whole(old_file):
    with old_file.open("rb"), pytest.raises(PermissionError) as raised:
        storage.save_project(project_of(SELLERS), old_file)
    assert "Excel" in storage.explain(raised.value)
    assert old_file.read_bytes() == FORMAT_1


@posix_only
def test_saving_keeps_a_link_and_the_files_permissions(old_file):
    old_file.chmod(0o640)
    (link := old_file.with_name("link.bayesrank")).symlink_to(old_file)
    storage.save_project(project_of(SELLERS), link)
    assert link.is_symlink()
    assert old_file.stat().st_mode & 0o777 == 0o640
    assert b"Bravo" in old_file.read_bytes()
