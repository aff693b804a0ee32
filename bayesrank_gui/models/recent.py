"""The files that were last opened or saved, newest first."""

from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal

_KEY, _MOST = "recent", 8


def recent_files() -> list[Path]:
    names = QSettings().value(_KEY, [], list)
    return [Path(name) for name in names] if isinstance(names, list) else []


class RecentFiles(QObject):
    changed = Signal()

    def note(self, path: Path) -> None:
        self._keep(list(dict.fromkeys([path, *recent_files()])))

    def forget(self, path: Path) -> None:
        self._keep([each for each in recent_files() if each != path])

    def _keep(self, paths: list[Path]) -> None:
        QSettings().setValue(_KEY, [str(path) for path in paths[:_MOST]])
        self.changed.emit()
