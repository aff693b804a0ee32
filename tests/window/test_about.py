import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from bayesrank_gui import __version__
from bayesrank_gui.models.notices import FILE_NAME, notices
from bayesrank_gui.views.panels.about import LicencesWindow


def test_about_opens_the_licences_of_the_installed_packages(user):
    user.will_answer("Licences")
    user.choose("about")
    user.until(lambda: user.window.findChild(LicencesWindow))
    assert user.dialog_texts[-1].startswith(f"BayesRank {__version__}\n")
    licences = user.window.findChild(LicencesWindow)
    assert licences.isVisible()
    text = licences.text.toPlainText()
    assert "NumPy Developers" in text
    assert "\npydantic_core " in text  # Needed only by another package.
    assert "\npytest " not in text


def test_escape_closes_about_and_opens_nothing(user, qtbot):
    user.window.show_about()
    qtbot.keyClick(box := user.window.findChild(QMessageBox), Qt.Key.Key_Escape)
    assert not box.isVisible()
    assert not user.window.findChild(LicencesWindow)


@pytest.mark.parametrize(
    ("system", "folder"), [("linux", "bin"), ("win32", "bin"), ("darwin", "Resources")]
)
def test_a_bundle_shows_its_own_file_or_says_that_it_is_gone(system, folder, tmp_path, monkeypatch):
    (file := tmp_path.resolve() / folder / FILE_NAME).parent.mkdir()
    file.write_text("© The terms", "utf-8")
    with monkeypatch.context() as bundle:
        bundle.setattr(sys, "frozen", True, raising=False)
        bundle.setattr(sys, "platform", system)
        bundle.setattr(sys, "executable", str(tmp_path / "bin" / "BayesRank"))
        assert notices() == "© The terms"
        file.unlink()
        assert notices().startswith(f"Could not read {file}.")
