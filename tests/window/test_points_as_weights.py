"""Stated maxima, as they are met in the Weights tab and the report."""

from bayesrank_gui.views.fairness.weights_page import WeightsPage
from tests.support import read_with
from tests.test_points import HEADED, ROLES
from tests.window.test_fairness import export


def test_the_points_are_shown_reported_and_changed(user, tmp_path):
    user.paste(HEADED)
    user.document.apply("Change roles", read_with(HEADED, ROLES))
    user.press("Ctrl+Shift+W")
    rows = user.space.findChild(WeightsPage).rows.values()
    assert [each.slider.value() for each in rows] == [10, 30, 10]
    report = " ".join(export(user, "pdf", tmp_path / "points.pdf").split())
    assert "60% “Build (out of 30)” and" in report
    assert "as when their points are added up" in report
    next(iter(rows)).slider.setValue(60)
    user.wait()
    assert [each.share.text() for each in rows] == ["60%", "30%", "10%"]
