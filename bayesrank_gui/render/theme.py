"""Colours for the light and dark screens and for paper."""

from dataclasses import dataclass, replace
from functools import cache

from PySide6.QtGui import QColor, QFont, QGuiApplication


@dataclass(frozen=True)
class Theme:
    window: str
    card: str
    text: str
    muted: str
    faint: str
    line: str
    grid: str
    accent: str
    on_accent: str
    selection: str
    good: str
    warning: str
    warning_fill: str
    error: str
    error_fill: str
    series: tuple[str, ...]
    """After Okabe and Ito's palette, which colour-blind people can tell apart."""


LIGHT = Theme(
    window="#f1f3f6",
    card="#ffffff",
    text="#1b2330",
    muted="#5a6575",
    faint="#a3acb9",
    line="#d5dae2",
    grid="#eceff3",
    accent="#1667b8",
    on_accent="#ffffff",
    selection="#dceafa",
    good="#00805c",
    warning="#9a5b00",
    warning_fill="#fdf2dc",
    error="#b3261e",
    error_fill="#fde4e1",
    series=("#0072b2", "#d55e00", "#008c66", "#b85a92", "#b57c00", "#3c9bd0", "#3d4654", "#7a5cc4"),
)
DARK = Theme(
    window="#15181e",
    card="#1f242c",
    text="#e7ebf1",
    muted="#9ca7b6",
    faint="#5d6877",
    line="#363e4a",
    grid="#2a303a",
    accent="#68b0f5",
    on_accent="#0d1b2a",
    selection="#263e59",
    good="#4fd1a5",
    warning="#f2bb5c",
    warning_fill="#3b3120",
    error="#ff9a90",
    error_fill="#492826",
    series=("#56b4e9", "#ff8f4d", "#35c99b", "#e29bc4", "#f0d648", "#8c9dff", "#d5dbe4", "#b9a07a"),
)
PAPER = replace(LIGHT, muted="#4a5463", faint="#8a94a2", grid="#e4e8ed")


def screen_theme() -> Theme:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


@cache
def colour(name: str, opacity: float = 1.0) -> QColor:
    made = QColor(name)
    made.setAlphaF(opacity)
    return made


@cache
def tint(name: str, opacity: float, ground: str) -> str:
    """The solid colour that a see-through one gives on that ground."""
    pairs = zip(bytes.fromhex(name[1:]), bytes.fromhex(ground[1:]), strict=True)
    return "#" + bytes(round(opacity * own + (1 - opacity) * under) for own, under in pairs).hex()


def bold(font: QFont) -> QFont:
    heavier = QFont(font)
    heavier.setWeight(QFont.Weight.DemiBold)
    return heavier


def scaled(font: QFont, factor: float) -> QFont:
    resized = QFont(font)
    if font.pixelSize() > 0:
        resized.setPixelSize(round(font.pixelSize() * factor))
    else:
        resized.setPointSizeF(font.pointSizeF() * factor)
    return resized


def paper_font(pixels: int, *, heavy: bool = False) -> QFont:
    """Unhinted, so that letters are spaced for the printer and not for a screen."""
    font = QFont()
    font.setPixelSize(pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("liga"), 0)  # A search of the PDF for "first" misses "ﬁrst".
    return bold(font) if heavy else font
