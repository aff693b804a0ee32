"""The manual against the product."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from bayesrank_gui.cli.arguments import build_parser
from bayesrank_gui.cli.main import run
from bayesrank_gui.views.panels.help_window import anchor_of

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
COMMAND_LINE = (ROOT / "docs" / "command-line.md").read_text("utf-8")


def anchors(page):
    return {anchor_of(text) for text in re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.M)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for file, section in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.is_file()
        assert not section or section in anchors(target)


@pytest.mark.parametrize("command", re.findall(r"^    bayesrank (.+)", COMMAND_LINE, re.M))
def test_each_documented_command_gives_a_result(command, qapp, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "resources" / "examples", tmp_path, dirs_exist_ok=True)
    for count, name in enumerate(("june", "july", "spring", "autumn"), 40):
        (tmp_path / f"{name}.csv").write_text(f"Shop,Positive,Total\nA,{count},50\nB,7,{count}\n")
    monkeypatch.chdir(tmp_path)
    words = shlex.split(command)
    assert run(words) == 0
    assert (tmp_path / words[-1]).stat().st_size if "-o" in words else capsys.readouterr().out


@pytest.mark.parametrize("verb", ["rank", "check", "formula"])
def test_every_option_is_documented(verb, capsys):
    with pytest.raises(SystemExit):
        build_parser().parse_args([verb, "--help"])
    options = set(re.findall(r"^  (--[a-z-]+)", capsys.readouterr().out, re.M))
    assert len(options) > 20
    assert options <= set(re.findall(r"--[a-z-]+", COMMAND_LINE))
