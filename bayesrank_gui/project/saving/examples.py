"""The example tables in resources/examples."""

import tomllib
from dataclasses import dataclass, field, replace
from importlib.resources import files

from bayesrank_gui.core.measures import top_boxes
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.details import with_measure
from bayesrank_gui.project.reading.interpret import with_roles_guessed
from bayesrank_gui.project.saving.opening import open_data


@dataclass(frozen=True)
class Example:
    file: str
    title: str
    job: str = ""
    """The question that it answers, if it has a tile on the start page."""
    about: str = ""
    page: str = ""
    """The tab under the ranking that answers the question."""
    settings: dict[str, object] = field(default_factory=dict)
    scope: dict[str, object] = field(default_factory=dict)
    good_from: float | None = None

    def load(self) -> Project:
        data = (files("bayesrank_gui.resources") / "examples" / self.file).read_bytes()
        project = with_roles_guessed(open_data(data, f"{self.title} (made-up example)").project)
        if self.good_from is not None:
            project = with_measure(project, top_boxes.CHOICE.id, self.good_from)
        settings = project.settings.changed(**self.settings)
        return replace(project, settings=settings, scope=project.scope.changed(**self.scope))


def examples() -> list[Example]:
    index = (files("bayesrank_gui.resources") / "examples.toml").read_text("utf-8")
    return [Example(**entry) for entry in tomllib.loads(index)["example"]]
