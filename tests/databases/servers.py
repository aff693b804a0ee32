"""MariaDB and PostgreSQL work out the SQL. `make databases` installs them and runs these.

Each server is the test's own, in a temporary folder, and listens on no network.
"""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from bayesrank_gui.report.formula.writing import DATABASES
from tests.report.formula_cases import CASES, NO_NUMBERS, case, check_scores, query, typed
from tests.support import cells_of

USER = {"user": "nobody"} if os.geteuid() == 0 else {}  # Neither server will run as root.


@contextmanager
def server(prepare, serve, ask):
    """Each is a command, with {} for the folder. It gives a function from SQL to rows."""
    with tempfile.TemporaryDirectory() as folder:
        if USER:
            shutil.chown(folder, **USER)
        prepare, serve, ask = (
            command.replace("{}", folder).split() for command in (prepare, serve, ask)
        )
        options = {"cwd": folder, "stderr": subprocess.DEVNULL, **USER}

        def rows(statements):
            printed = subprocess.check_output(ask, input=statements.encode(), **options).decode()
            return [line.split("\t") for line in printed.splitlines()]

        subprocess.check_output(prepare, **options)
        with subprocess.Popen(serve, **options) as process:
            try:
                for _ in range(100):
                    if not subprocess.run(
                        ask, input=b"SELECT 1", stdout=subprocess.DEVNULL, **options
                    ).returncode:
                        break
                    time.sleep(0.2)
                yield rows
            finally:
                process.terminate()


@pytest.fixture(scope="module")
def mysql():
    with server(
        "mariadb-install-db --no-defaults --datadir={}/data",
        "/usr/sbin/mariadbd --no-defaults --datadir={}/data --socket={}/socket --skip-networking "
        "--skip-grant-tables --character-set-server=utf8mb4",
        "mariadb --no-defaults --socket={}/socket --default-character-set=utf8mb4 -BN test",
    ) as rows:
        yield rows


@pytest.fixture(scope="module")
def sql():
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    with server(
        f"{programs}/initdb -D {{}}/data -E UTF8 --locale=C.UTF-8",
        f"{programs}/postgres -D {{}}/data -k {{}} -c listen_addresses=",
        f"{programs}/psql -h {{}} -qAt -P null=NULL -v ON_ERROR_STOP=1 postgres",
    ) as rows:
        yield lambda statements: [row[0].split("|") for row in rows(statements)]


def literal(cell):
    value = None if cell in NO_NUMBERS else typed(cell)
    return "NULL" if value is None else f"'{value}'"


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("database", ["mysql", "sql"])
def test_the_server_gives_the_rankings_own_scores(database, name, request):
    project, formulas, expected = case(name)
    (_, *header), *rows = cells_of(project.sheet)
    mark = "`" if database == "mysql" else '"'
    numbers = ", ".join(f"{mark}{title.replace(mark, mark * 2)}{mark} INTEGER" for title in header)
    values = ", ".join(f"({line}, {', '.join(map(literal, row))})" for line, row in enumerate(rows))
    found = request.getfixturevalue(database)(
        f"CREATE TEMPORARY TABLE t (line INTEGER, {mark}Item{mark} VARCHAR(20), {numbers});"
        f"INSERT INTO t VALUES {values}; {query(formulas.for_sql(DATABASES[database]))};"
    )
    check_scores([(line, None if score == "NULL" else score) for line, score in found], expected)
