"""The menu under a column's label, which says what the column holds."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget, QWidgetAction

from bayesrank_gui.analysis.asking.line import ROLE_LABELS, ROLE_MEANINGS
from bayesrank_gui.render.theme import bold, scaled
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.views.widgets.parts import text_label

_SUMMED = (Role.AVERAGE, Role.PERCENT, Role.POSITIVE, Role.NEGATIVE, Role.COUNT, Role.LEVEL)
_GROUPS = {
    "": (Role.ITEM, Role.IGNORED),
    "Many ratings, summed up": (*_SUMMED, Role.SUMMARY, Role.SD),
    "Single ratings": (Role.RATING, Role.JUDGE, Role.CRITERION, Role.ANSWERS),
    "Beside the ranking": (Role.DATE, Role.RATER, Role.CRITERION_NAME, Role.GROUP, Role.SHOWN),
}


def role_menu(parent: QWidget, current: Role, chosen: Callable[[Role], None]) -> QMenu:
    menu = QMenu(parent)
    menu.setObjectName("roles")
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for caption, roles in _GROUPS.items():
        if caption:
            menu.addSeparator()
            menu.addAction(_caption(menu, caption))
        for role in roles:
            action = menu.addAction(f"{ROLE_LABELS[role]}: {ROLE_MEANINGS[role]}")
            action.setCheckable(True)
            action.triggered.connect(partial(lambda role, *_: chosen(role), role))
            if role is current:
                action.setChecked(True)
                menu.setActiveAction(action)
    return menu


def _caption(menu: QMenu, text: str) -> QWidgetAction:
    """A style sheet hides the titles of Qt's own sections."""
    label, action = text_label(text, muted=True, wraps=False), QWidgetAction(menu)
    label.setFont(bold(scaled(label.font(), 0.9)))
    label.setContentsMargins(8, 1, 0, 2)
    action.setDefaultWidget(label)
    action.setEnabled(False)
    return action
