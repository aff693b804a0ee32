"""The files in data/format-1 were saved by release 1.0.0, and results.json is what it read."""

import json

import pytest

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.editing import edits
from bayesrank_gui.project.saving import saved_file
from bayesrank_gui.tables.cells.answers import answer_key, format_1_scale
from bayesrank_gui.tables.questions import Topic
from tests.support import DATA, table_of

FOLDER = DATA / "format-1"
RESULTS = json.loads((FOLDER / "results.json").read_text("utf-8"))


def opened(name):
    return saved_file.decode((FOLDER / f"{name}.bayesrank").read_bytes())


def result_of(project):
    analysis = analyse(project)
    scale = analysis.results.measure
    return {
        "scale": [scale.low, scale.high, scale.levels],
        "problems": len(analysis.reading.problems),
        "items": [[name, n, mean if n else 0] for name, n, mean in table_of(analysis.reading)],
    }


@pytest.mark.parametrize("name", RESULTS)
def test_a_file_gives_the_result_that_it_was_saved_with(name):
    project = opened(name)
    assert result_of(project) == RESULTS[name]
    saved_again = b"".join(saved_file.encode(project))
    assert json.loads(saved_again)["version"] == saved_file.FORMAT_VERSION
    assert result_of(saved_file.decode(saved_again)) == RESULTS[name]


@pytest.mark.parametrize("name", ["names-once", "names-once-left-out"])
def test_sorting_an_old_file_moves_no_review_to_another_item(name):
    after = result_of(edits.sort_rows(opened(name), 1, descending=False))
    assert sorted(after["items"]) == sorted(RESULTS[name]["items"])


def test_an_open_question_is_still_open():
    assert [question.topic for question in opened("open-question").questions] == [Topic.COLUMNS]


def test_only_a_disagreement_that_was_chosen_is_kept():
    data = (FOLDER / "every-option.bayesrank").read_bytes()
    chosen = data.replace(b'"disagreement": 0.4', b'"disagreement": 0.25')
    assert saved_file.decode(data).settings.disagreement is None
    assert saved_file.decode(chosen).settings.disagreement == 0.25


@pytest.mark.parametrize("levels", json.loads((FOLDER / "answers.json").read_bytes()).values())
def test_the_answers_that_format_1_knew_keep_their_places(levels):
    """Such a file does not hold their order, so the vocabulary must still give it."""
    place = {answer_key(word): index for index, level in enumerate(levels) for word in level}
    found = format_1_scale(dict.fromkeys(place, 1)).level_of
    assert {key: found[key] for key in place} == place
