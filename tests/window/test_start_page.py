from PySide6.QtWidgets import QApplication

from bayesrank_gui.models.recent import recent_files
from bayesrank_gui.views.main_window import MainWindow
from tests.support import HOSPITALS, SELLERS


def opened_before(user, path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    user.open(path)
    user.press("Ctrl+N")


def links(user):
    return [link.text() for link in user.window.welcome.recent.links if link.isVisible()]


def test_a_first_start_lists_no_files_and_tabs_on_to_the_examples(user):
    assert not user.window.welcome.recent.isVisible()
    user.press("Tab", "Tab", "Tab", "Tab", "Space")
    assert sorted(name for name, *_ in user.ranked())[0] == "Frabble Kettle"


def test_a_recent_file_opens_from_the_keyboard_in_a_new_window(user, tmp_path):
    opened_before(user, tmp_path / "R&D.csv", SELLERS)
    opened_before(user, tmp_path / "wards.csv", HOSPITALS)
    user.turn_to(MainWindow())
    assert links(user) == ["wards.csv", "R&&D.csv"]
    user.press("Tab", "Tab", "Tab", "Tab", "Space")
    assert user.ranking("Seller")[0] == "Bravo"


def test_files_of_one_name_are_told_apart_by_their_folders(user, tmp_path):
    for month in ("may", "june"):
        opened_before(user, tmp_path / month / "a.csv", SELLERS)
    assert links(user) == ["a.csv (june)", "a.csv (may)"]


def test_a_file_that_has_gone_is_explained_and_forgotten(user, tmp_path):
    opened_before(user, path := tmp_path / "gone.csv", SELLERS)
    path.unlink()
    user.press("Tab", "Tab", "Tab", "Space")
    assert "Could not open “gone.csv”. It is no longer in" in user.window.notice.label.text()
    assert recent_files() == links(user) == []
    assert QApplication.focusWidget() is user.window.welcome.paste_button


def test_the_page_fits_a_small_screen_whatever_the_files_are_called(user, tmp_path):
    for number in range(6):
        opened_before(user, tmp_path / f"{'W' * 60}{number}.csv", SELLERS)
    size = user.window.welcome.minimumSizeHint()
    assert size.width() <= 1300
    assert size.height() <= 620
