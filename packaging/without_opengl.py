"""Runs first in a bundle. pyqtgraph imports Qt's OpenGL modules, which take 10 MB, and derives
classes from one of their widgets. No plot here uses them, so empty ones stand in."""

import sys
from types import ModuleType

for _name in ("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"):
    sys.modules[_name] = ModuleType(_name)
sys.modules["PySide6.QtOpenGLWidgets"].QOpenGLWidget = type("QOpenGLWidget", (), {})
