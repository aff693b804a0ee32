"""The command line among shells and pipes."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from bayesrank_gui.cli.main import run
from bayesrank_gui.cli.questions import shell_lines, windows_lines
from tests.support import SELLERS
from tests.test_cli import COMMAND

ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"
FOR_BOTH = [
    *("--scale=-2..2", "1..5", "007", "count=R&D", "a|b", "<5", ">=3", "^up", "(n)", "a,b", "a;b"),
    *("percent=% positive", "90%", "don't know", "@home", "#1", "{x}", "Größe", "a\\b"),
]
DISPUTED = ["$10 or less", "`a`", "%PATH%", "%OS%PATH%", 'a "b & c" d', "“so-so”", "$’s", "a b\\"]


def received(shell, line, tmp_path):
    """The arguments that a program gets when the line is typed into a real shell."""
    (script := tmp_path / "echo.py").write_text(ECHO)
    typed = f'"{sys.executable}" "{script}" {line}'
    if shell == "pwsh":
        (tmp_path / "typed.ps1").write_text(f"& {typed}", "utf-8-sig")
        output = subprocess.check_output([shell, "-NoProfile", "-File", tmp_path / "typed.ps1"])
    else:
        output = subprocess.check_output(typed, shell=True)
    return json.loads(output)


@pytest.mark.parametrize("parts", [FOR_BOTH, DISPUTED])
def test_this_systems_shell_takes_the_options_as_they_are_printed(parts, tmp_path):
    line = shell_lines(parts)[0].removeprefix("In Command Prompt: ")
    assert received("own", line, tmp_path) == parts


@pytest.mark.skipif(not shutil.which("pwsh"), reason="needs PowerShell")
@pytest.mark.parametrize("parts", [FOR_BOTH, DISPUTED])
def test_powershell_takes_the_options_as_they_are_printed_on_windows(parts, tmp_path):
    line = windows_lines(parts)[-1].removeprefix("In PowerShell: ")
    assert received("pwsh", line, tmp_path) == parts


def test_windows_gets_a_line_for_each_shell_only_where_they_differ():
    assert windows_lines(["--column", "count=R&D"]) == ['--column "count=R&D"']
    assert len(windows_lines(FOR_BOTH)) == 1
    assert {len(windows_lines([part])) for part in DISPUTED} == {2}
    assert windows_lines(["--answer", "$10"]) == [
        'In Command Prompt: --answer "$10"',
        "In PowerShell: --answer '$10'",
    ]


def with_closed(stream, *arguments):
    """As when `head` has had its fill."""
    reading, writing = os.pipe()
    os.close(reading)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: writing}
    done = subprocess.run([COMMAND, *arguments], input=SELLERS.encode(), **pipes)
    os.close(writing)
    return done


@pytest.mark.parametrize("arguments", [["rank", "-"], ["methods"]])
def test_a_closed_pipe_is_no_error(arguments):
    done = with_closed("stdout", *arguments)
    assert done.returncode == 0
    assert b"bayesrank:" not in done.stderr
    assert b"Error" not in done.stderr


def test_the_file_is_written_though_nobody_reads_the_messages(tmp_path):
    assert with_closed("stderr", "rank", "-", "-o", tmp_path / "out.xlsx").returncode == 0
    assert (tmp_path / "out.xlsx").exists()


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks a file that is open")
def test_a_table_that_another_program_holds_gets_a_hint_and_a_folder_none(tmp_path, capsys):
    import _winapi as windows

    (path := tmp_path / "sellers.csv").write_text(SELLERS)
    held = windows.CreateFile(str(path), windows.GENERIC_READ, 0, 0, windows.OPEN_EXISTING, 0, 0)
    status = run(["rank", str(path)])
    windows.CloseHandle(held)
    assert (status, "such as Excel" in capsys.readouterr().err) == (2, True)
    assert (run(["rank", str(tmp_path)]), "Excel" in capsys.readouterr().err) == (2, False)
