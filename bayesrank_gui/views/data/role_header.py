"""The data table's header, which shows each column's role and offers the others."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QMenu, QWidget, QWidgetAction

from bayesrank_gui.models.data_model import DataModel
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import label, pen
from bayesrank_gui.render.theme import bold, colour, scaled, screen_theme
from bayesrank_gui.tables.roles import BESIDE, Role
from bayesrank_gui.views.widgets.parts import text_label

_PADDING, _ARROW = 3, 11
_SUMMED = (Role.AVERAGE, Role.PERCENT, Role.POSITIVE, Role.NEGATIVE, Role.COUNT, Role.LEVEL)
_GROUPS = {
    "": (Role.ITEM, Role.IGNORED),
    "Many ratings, summed up": (*_SUMMED, Role.SUMMARY, Role.SD),
    "Rates": (Role.EVENTS, Role.EXPOSURE, Role.EXPECTED),
    "Single ratings": (Role.RATING, Role.JUDGE, Role.CRITERION, Role.ANSWERS),
    "Beside the ranking": (
        Role.DATE,
        Role.RATER,
        Role.CRITERION_NAME,
        Role.GROUP,
        Role.SHOWN,
        Role.ALLOWED_FOR,
    ),
}
_OF_CONTESTS = {
    "Games between two": (
        *(Role.WINNER, Role.LOSER, Role.SIDE, Role.OPPONENT, Role.OUTCOME),
        *(Role.POINTS, Role.WINS, Role.DRAWS, Role.BEAT, Role.VENUE),
    ),
    "Places": (Role.PLACE, Role.CHOICE),
}
_IN_CONTESTS = {
    "": (Role.ITEM, Role.COUNT, Role.IGNORED),
    **_OF_CONTESTS,
    "Beside the ranking": (Role.DATE, Role.GROUP, Role.SHOWN),
}


class RoleHeader(QHeaderView):
    role_clicked = Signal(int)

    def __init__(self, model: DataModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._data = model
        self._chip_font = scaled(self.font(), 0.86)
        self.setSectionsClickable(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def sizeHint(self) -> QSize:
        return QSize(0, 2 * self.fontMetrics().height() + 13)

    def chip_width(self, section: int) -> int:
        """With the padding on both sides."""
        text = self._data.role_label(self._data.roles[section])
        return QFontMetrics(self._chip_font).horizontalAdvance(text) + _ARROW + 6 + 2 * _PADDING

    @guarded
    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        if section >= len(self._data.roles):
            return
        theme, role = screen_theme(), self._data.roles[section]
        is_used, line = role is not Role.IGNORED, self.fontMetrics().height()
        painter.fillRect(rect, colour(theme.card))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour(theme.line))
        painter.fillRect(rect.right(), rect.top(), 1, rect.height() - 1, colour(theme.grid))
        painter.setFont(bold(self.font()))
        title = QRectF(
            rect.left() + _PADDING + 1, rect.top() + 3, rect.width() - 2 * _PADDING, line
        )
        label(
            painter, title, self._data.short_titles[section], theme.text if is_used else theme.muted
        )
        width = min(self.chip_width(section), rect.width()) - 2 * _PADDING
        chip = QRectF(rect.left() + _PADDING, title.bottom() + 3, width, line + 1)
        is_ranked_by = role not in BESIDE
        ink = theme.accent if is_ranked_by else theme.muted
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if is_used:
            painter.setBrush(colour(theme.selection if is_ranked_by else theme.grid))
            painter.drawRoundedRect(chip, 5, 5)
        painter.setFont(self._chip_font)
        label(painter, chip.adjusted(4, 0, 2 - _ARROW, 0), self._data.role_label(role), ink)
        tip = QPointF(chip.right() - 6.5, chip.center().y() + 2)
        painter.setPen(pen(ink, 1.2))
        painter.drawPolyline([tip + QPointF(-3, -3), tip, tip + QPointF(3, -3)])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        section = self.logicalIndexAt(point)
        if (
            section >= 0
            and event.button() == Qt.MouseButton.LeftButton
            and point.y() > self.height() / 2
        ):
            along = point.x() - self.sectionViewportPosition(section)
            if (
                _PADDING
                <= along
                < min(self.chip_width(section), self.sectionSize(section)) - _PADDING
            ):
                self.role_clicked.emit(section)
                return
        super().mousePressEvent(event)


def role_menu(
    parent: QWidget, data: DataModel, current: Role, chosen: Callable[[Role], None]
) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # All the roles would not fit on a small screen, so those of other tables are a step away.
    if data.is_contest:
        _add_roles(menu, _IN_CONTESTS, data, current, chosen)
        own = {role for roles in _IN_CONTESTS.values() for role in roles}
        rest = {key: [role for role in roles if role not in own] for key, roles in _GROUPS.items()}
        menu.addSeparator()
        _add_roles(menu.addMenu("Ratings"), rest, data, current, chosen)
    else:
        _add_roles(menu, _GROUPS, data, current, chosen)
        menu.addSeparator()
        _add_roles(menu.addMenu("Games and places"), _OF_CONTESTS, data, current, chosen)
    return menu


def _add_roles(
    menu: QMenu,
    groups: Mapping[str, Sequence[Role]],
    data: DataModel,
    current: Role,
    chosen: Callable[[Role], None],
) -> None:
    menu.setObjectName("roles")
    for caption, roles in groups.items():
        if caption:
            menu.addSeparator()
            menu.addAction(_caption(menu, caption))
        for role in roles:
            action = menu.addAction(data.role_text(role))
            action.setCheckable(True)
            action.triggered.connect(partial(lambda role, *_: chosen(role), role))
            if role is current:
                action.setChecked(True)
                menu.setActiveAction(action)


def _caption(menu: QMenu, text: str) -> QWidgetAction:
    """A style sheet hides the titles of Qt's own sections."""
    label, action = text_label(text, muted=True, wraps=False), QWidgetAction(menu)
    label.setFont(bold(scaled(label.font(), 0.9)))
    label.setContentsMargins(8, 1, 0, 2)
    action.setDefaultWidget(label)
    action.setEnabled(False)
    return action
