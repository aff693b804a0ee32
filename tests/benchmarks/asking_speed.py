"""How quickly the real window answers a question about dated reviews with raters and criteria."""

import statistics

from bayesrank_gui.models.document import Files
from bayesrank_gui.project.narrowing.side_choices import within
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.scope import Condition
from bayesrank_gui.tables.roles import Role
from tests.benchmarks.common import Report
from tests.benchmarks.driver import open_window, paste, settle, wait_until
from tests.benchmarks.reviews import CRITERIA, review_text
from tests.benchmarks.window_speed import limit, response

DATE, CATEGORY = 0, 3
GROUPS, REPEATS = 10, 11


def load(window, size):
    document = window.document
    document.load(Project(), Files())
    sizes = {"size": size, "items": size // 50, "raters": size // 10, "groups": GROUPS}
    paste(window, review_text("\t", **sizes, rated=CRITERIA))
    settle(window)
    fairness = document.results.adjustments
    assert fairness.judged
    assert document.project.layout.column(Role.DATE) is not None
    assert len(document.results.criteria) == len(CRITERIA)


def questions(window):
    """Each takes a number, so that it is never asked the same way twice."""
    document, space = window.document, window.workspace

    def from_month(n):
        since = Condition(column=DATE, test=">=", values=(f"2023-{n + 2:02}",))
        document.change_scope("Change filter", document.project.scope.changed(filters=[since]))

    def in_groups(n):
        space.rereader.change("Change groups", lambda project: within(project, CATEGORY))

    def one_group(n):
        scope = document.project.scope.changed(within=True, opened=f"Category {n % GROUPS}")
        document.change_scope("Open group", scope)

    def target(n):
        settings = document.project.settings.changed(target=3.5 + n / 20)
        document.change_settings("Change target", settings)

    def weight(n):
        space.tabs.pages["weights"].rows[CRITERIA[0]].slider.setValue(40 + 5 * n)

    return {
        "A filter": from_month,
        "Ranking within groups": in_groups,
        "Opening a group": one_group,
        "A target": target,
        "A weight": weight,
    }


def answered(window, ask, n):
    """Seconds until the answer is painted. Then the question is undone."""
    document, before = window.document, window.document.project

    def act():
        ask(n)
        wait_until(lambda: document.project is not before)

    seconds = response(window, act)
    assert document.analysis.listing
    document.history.undo()
    return seconds


if __name__ == "__main__":
    report = Report()
    report.table("Questions in the window, in frames", "Work", "Frames", "Target")
    main_window = open_window()
    for reviews, frames in ((5000, 6), (100_000, 30)):
        load(main_window, reviews)
        for name, question in questions(main_window).items():
            if name == "A weight":
                main_window.workspace.show_page("weights")
            times = [answered(main_window, question, n) for n in range(REPEATS)]
            limit(report, f"{name}, {reviews:,} reviews", statistics.median(times), frames)
    main_window.shut_down()
    report.finish()
