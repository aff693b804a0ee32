"""Keeps a save from overwriting what someone else has saved in the meantime."""

from pathlib import Path

from bayesrank_gui.models.document import Files
from bayesrank_gui.project.saving import saved_file, storage
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.views.commands.shell import Shell
from bayesrank_gui.views.widgets.parts import ask

SAVED_KINDS = {saved_file.SUFFIX: "BayesRank files"}


def agreed_target(shell: Shell, path: Path) -> Path | None:
    """`path` if it is safe to write or the user says so, else a copy's, or None for Cancel."""
    files = shell.document.files
    if not _is_changed(path, files):
        return path
    has = "has" if files.fingerprint else "may have"
    question = (
        f"{quoted(path.name)} {has} been changed in another window, or by someone else, since you "
        "opened or saved it.\n\nSave a copy to keep both versions. If you replace it, the other "
        "changes are lost."
    )
    answer = ask(shell.window, question, ["&Save a copy…", "&Replace"])
    if answer != 0:
        return None if answer is None else path
    copy = shell.choose_target("Save a copy", SAVED_KINDS, f"{path.stem} (copy)", path.parent)
    return agreed_target(shell, copy) if copy else None


def _is_changed(path: Path, files: Files) -> bool:
    if not (path.is_file() and storage.is_same_file(path, files.saved_at)):
        return False
    return storage.fingerprint(path.read_bytes()) != files.fingerprint
