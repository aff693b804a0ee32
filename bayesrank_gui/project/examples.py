"""The example tables in resources/examples."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from bayesrank_gui.project.interpret import with_roles_guessed
from bayesrank_gui.project.opening import open_data
from bayesrank_gui.project.project import Project


@dataclass(frozen=True)
class Example:
    file: str
    title: str
    shape: str

    def load(self) -> Project:
        data = (files("bayesrank_gui.resources") / "examples" / self.file).read_bytes()
        return with_roles_guessed(open_data(data, f"{self.title} (made-up example)").project)


def examples() -> list[Example]:
    index = (files("bayesrank_gui.resources") / "examples.toml").read_text("utf-8")
    return [Example(**entry) for entry in tomllib.loads(index)["example"]]
