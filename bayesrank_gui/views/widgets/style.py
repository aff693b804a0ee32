"""The application's look: a palette and a style sheet made from the theme."""

from importlib.resources import files
from string import Template
from typing import Literal

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from bayesrank_gui.render.theme import DARK, LIGHT, Theme

Appearance = Literal["system", "light", "dark"]
_SETTING = "appearance"


def resource_path(name: str) -> str:
    return str(files("bayesrank_gui.resources") / name).replace("\\", "/")


def app_icon() -> QIcon:
    return QIcon(resource_path("icon.svg"))


def chosen_appearance() -> str:
    return str(QSettings().value(_SETTING, "system"))


def choose_appearance(appearance: Appearance) -> None:
    QSettings().setValue(_SETTING, appearance)
    apply_style()


def apply_style() -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    appearance = chosen_appearance()
    theme = DARK if appearance == "dark" or (appearance != "light" and system_is_dark) else LIGHT
    app.setPalette(_palette(theme))
    app.setStyleSheet(_style_sheet(theme))


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.card), QColor(theme.window))
    for roles, ink in (
        (
            (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
            theme.text,
        ),
        ((role.Base, role.Button, role.ToolTipBase), theme.card),
        ((role.AlternateBase,), theme.window),
        ((role.Highlight,), theme.selection),
        ((role.Link, role.LinkVisited, role.Accent), theme.accent),
        ((role.PlaceholderText,), theme.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(ink))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    return palette


def _style_sheet(theme: Theme) -> str:
    template = (files("bayesrank_gui.resources") / "style.qss").read_text("utf-8")
    images = {name: resource_path(f"{name}.svg") for name in ("chevron", "tick")}
    return Template(template).substitute(vars(theme), **images)
