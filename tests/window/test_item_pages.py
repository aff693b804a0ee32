import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.support import SELLERS


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (path := tmp_path / "pages").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))
    return path


def sellers(count):
    return "Seller\tGood\tBad\n" + "".join(f"S{n}\t{n % 40}\t3\n" for n in range(count))


def test_the_command_writes_a_page_for_each_with_the_title_given(user, folder):
    user.paste(SELLERS)
    assert user.window.menus.actions["pages"].text() == "Export a Page &for Each Seller…"
    user.will_answer("Choose a folder…", lambda dialog: dialog.title.setText("Spring"))
    user.choose("pages")
    user.until(user.window.status.message.text)
    assert user.window.status.message.text() == "Exported 3 PDFs to “pages”."
    assert PdfReader(folder / "Bravo.pdf").metadata.title == "Bravo: Spring"
    assert user.document.project.report.title == "Spring"


@pytest.mark.parametrize(("answer", "files"), [("Cancel", 1), ("Replace", 3)])
def test_it_asks_before_replacing(user, folder, answer, files):
    user.paste(SELLERS)
    (old := folder / "Bravo.pdf").write_text("mine")
    user.will_answer("Choose a folder…", lambda _: user.will_answer(answer))
    user.choose("pages")
    user.until(lambda: len(user.dialog_texts) == 2)
    user.wait()
    assert user.dialog_texts[1] == "“pages” already has “Bravo.pdf”. Replace it?"
    assert len(list(folder.iterdir())) == files
    assert (old.read_bytes() == b"mine") == (answer == "Cancel")


def test_many_pages_show_progress_and_can_be_cancelled(user, folder):
    user.paste(sellers(1000))
    user.will_answer("Choose a folder…")
    user.window.menus.actions["pages"].trigger()
    status, jobs = user.window.status, user.window.jobs
    user.until(lambda: status.progress.isVisible() and any(folder.glob("*/*.pdf")))
    assert jobs.running[-1].label == "Writing 1,000 PDFs"
    user.click(status.cancel)
    assert not list(folder.iterdir())


def test_a_very_long_list_is_refused_before_any_question(user):
    user.paste(sellers(10_001))
    user.choose("pages")
    box = QApplication.activeModalWidget()
    assert box.text().endswith("Filter the table to fewer sellers first.")
    box.reject()
