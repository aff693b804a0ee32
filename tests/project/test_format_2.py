"""The files in data/format-2 were saved by release 2.0.0, and results.json is what it ranked."""

import json

import pytest

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.saving import saved_file
from bayesrank_gui.tables.questions import Topic
from tests.project.test_keeping_choices import reopened, ticked
from tests.support import DATA, project_of
from tests.tables.test_copies import COPIED

FOLDER = DATA / "format-2"
RESULTS = json.loads((FOLDER / "results.json").read_text("utf-8"))


def opened(name):
    return saved_file.decode((FOLDER / f"{name}.bayesrank").read_bytes())


def result_of(project):
    listing = analyse(project).listing
    numbers = listing.numbers
    return sorted(
        [
            listing.names[item],
            numbers["ratings"].item(item),
            round(numbers["average"].item(item), 6),
        ]
        for item in listing.order.tolist()
    )


@pytest.mark.parametrize("name", RESULTS)
def test_a_file_gives_the_result_that_it_was_saved_with(name):
    assert result_of(opened(name)) == result_of(reopened(opened(name))) == RESULTS[name]


def test_the_choices_in_an_old_file_outlive_the_unticking_of_a_column():
    judges = ticked(opened("judges"), 2, 3, 4)
    assert judges.settings.lower_is_better
    assert (judges.layout.scale, judges.layout.no_answers) == ((1, 12), ("0",))
    contest = ticked(opened("contest"), 2, 3, 4).layout
    assert (contest.reversed_criteria, contest.criterion_scales) == (
        ("Feasibility",),
        {"Design": (1, 20)},
    )


def test_an_open_question_is_still_open():
    assert opened("open-question").asks(Topic.DIRECTION)


@pytest.mark.parametrize(("version", "ratings"), [(2, 34), (saved_file.FORMAT_VERSION, 30)])
def test_copies_that_an_old_file_counted_still_count(version, ratings):
    saved = json.loads(b"".join(saved_file.encode(project_of(COPIED))))
    project = saved_file.decode(json.dumps(saved | {"version": version}).encode())
    assert analyse(project).reading.ratings.count.sum() == ratings
