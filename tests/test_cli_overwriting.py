import sys

import pytest

from bayesrank_gui.cli.main import run
from tests.support import SELLERS


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "s.csv").write_text(SELLERS)
    return path


@pytest.mark.parametrize(("name", "status"), [("s.csv", 2), ("other.csv", 0)])
def test_a_table_given_on_standard_input_is_never_overwritten(table, monkeypatch, name, status):
    with table.open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        assert run(["rank", "-", "-o", str(table.with_name(name))]) == status
    assert table.read_text() == SELLERS


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_a_table_is_not_overwritten_through_a_link_named_as_a_project(table):
    (link := table.with_suffix(".bayesrank")).symlink_to(table)
    assert run(["rank", str(table), "-o", str(link)]) == 2
    assert table.read_text() == SELLERS
