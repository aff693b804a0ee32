"""Stores the rules of a table of games in its layout, and the user's changes to them."""

from dataclasses import replace

from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.keeping import chosen_detail
from bayesrank_gui.tables.game_rules import GameRules
from bayesrank_gui.tables.questions import Topic
from bayesrank_gui.tables.roles import Role, Shape, what_is_missing
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.games.reader import settled_rules
from bayesrank_gui.tables.shapes.games.rules import result_doubt
from bayesrank_gui.tables.shapes.games.sides import side_columns


def with_rules(project: Project, **rules: object) -> Project:
    games = project.layout.games.changed(**rules)
    return replace(project, layout=project.layout.changed(games=games))


def with_rules_settled(project: Project) -> Project:
    """What is still open is found, or else asked. What is set already stays."""
    layout = project.layout
    if layout.shape is not Shape.GAMES or what_is_missing(layout.roles):
        return project
    if layout.games.lower_wins is None and Role.WINNER not in layout.roles:
        layout = layout.changed(
            games=layout.games.changed(lower_wins=chosen_detail(project, "lower_is_better"))
        )
    body = Body(project.sheet, layout)
    rules, doubt = settled_rules(body), result_doubt(body)
    if doubt:
        rules = rules.changed(code=layout.games.code)
    others = tuple(each for each in project.questions if each.topic is not Topic.RESULT)
    return replace(
        project,
        layout=layout.changed(games=rules),
        settings=project.settings.changed(lower_is_better=False),
        questions=(*others, doubt) if doubt else others,
    )


def with_results_afresh(project: Project, **rules: object) -> Project:
    """Only these rules are kept."""
    layout = project.layout.changed(games=GameRules().changed(**rules))
    return with_rules_settled(replace(project, layout=layout))


def with_rules_of(old: Project, new: Project, place: dict[int, int]) -> Project:
    """For a later file with the same columns, if those are in the same order."""
    if Shape.GAMES is not old.layout.shape or Shape.GAMES is not new.layout.shape:
        return new
    ours, theirs = ([*side_columns(p.layout), *p.layout.rated_columns] for p in (old, new))
    if ours != [place.get(column) for column in theirs]:
        return new
    rules = old.layout.games.changed(listed_twice=new.layout.games.listed_twice)
    # Verdicts that speak for themselves may be in another code.
    rules = rules if new.asks(Topic.RESULT) else rules.changed(code=new.layout.games.code)
    return with_results_afresh(new, **dict(rules))
