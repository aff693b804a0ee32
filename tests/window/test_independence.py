"""Each default about ratings that are not independent is said, and undone in one click."""

import pytest

from bayesrank_gui.project.reading.interpret import decide
from bayesrank_gui.project.saving.saved_file import decode, encode
from bayesrank_gui.report.parts.reasons import why_this_rank
from tests.support import analysis_of
from tests.tables.test_copies import COPIED
from tests.test_cli_independence import DAYS, FAN


@pytest.mark.parametrize(
    ("text", "said", "by_default", "undone"),
    [
        (COPIED, "4 rows are copies of earlier ones", 30, 34),
        (FAN, "several ratings of the same restaurant count as one", 81, 280),
        (FAN.replace("Zed", "Anonymous"), "“Anonymous” is not taken for one person", 280, 81),
        (DAYS, "rows differ more than luck explains", pytest.approx(150, abs=70), 16_000),
    ],
    ids=["copies", "repeats", "placeholder", "days"],
)
def test_it_is_said_and_undone_and_the_choice_is_saved(user, text, said, by_default, undone):
    user.paste(text)
    if user.document.project.questions:
        (adding,) = (each for each in user.document.project.questions[0].choices if each.pooled)
        user.document.apply("Add up", decide(user.document.project, adding))
        user.wait()
    notes = user.space.verdict.notes
    assert said in notes.labels[0].text()
    assert user.document.results.ratings.count.sum().round() == by_default
    user.click(notes.links[0])
    assert user.document.results.ratings.count.sum().round() == undone
    project = user.document.project
    again = decode(b"".join(encode(project)))
    assert (again.layout, again.settings) == (project.layout, project.settings)
    assert again.sheet.height == text.count("\n")
    user.click(notes.links[0])
    assert user.document.results.ratings.count.sum().round() == by_default
    user.press("Ctrl+Z")
    assert user.document.results.ratings.count.sum().round() == undone


def reason(text, name):
    results = analysis_of(text).results
    return why_this_rank(results, results.names.tolist().index(name))[0]


def test_why_this_rank_explains_each_case():
    assert "same reviewer, so the ratings count as about 21, averaging 2.62" in reason(FAN, "Cedar")
    rows = "".join(f"H{n},400,{10 + n % 5}\n" for n in range(60))
    assert "too far from the others" in reason(f"Hospital,Operations,Deaths\nX,150,25\n{rows}", "X")
    rows = "".join(f"S{n},{4 + n % 2},5\nT{n},{485 + n % 9},500\n" for n in range(60))
    assert "of sellers with so few" in reason(f"Seller,Positive,Total\n{rows}", "S0")
