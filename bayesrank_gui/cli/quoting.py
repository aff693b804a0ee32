"""Options written so that the user's shell passes them on unchanged."""

import re
import shlex
import sys
from collections.abc import Sequence

_PLAIN = re.compile(r"[\w=./+-]+")
_VARIABLE = re.compile(r"%([A-Za-z_]\w*)(?=%)")
# Between double quotes, these mean one thing to cmd and another to PowerShell.
_DISPUTED = re.compile(rf'[$`"“”„]|\\$|{_VARIABLE.pattern}')
_SINGLE_QUOTE = re.compile("['‘’‚‛]")


def shell_lines(parts: Sequence[str]) -> list[str]:
    return windows_lines(parts) if sys.platform == "win32" else [shlex.join(parts)]


def windows_lines(parts: Sequence[str]) -> list[str]:
    """One line that both of Windows' shells take, or else a line for each."""
    for_cmd = " ".join(map(_for_cmd, parts))
    if not any(map(_DISPUTED.search, parts)):
        return [for_cmd]
    for_powershell = " ".join(map(_for_powershell, parts))
    return [f"In Command Prompt: {for_cmd}", f"In PowerShell: {for_powershell}"]


def _for_cmd(part: str) -> str:
    if _PLAIN.fullmatch(part):
        return part
    # A program reads backslashes before a quote in pairs, and two quotes as one.
    text = re.sub(r'(\\+)(?="|$)', r"\1\1", part).replace('"', '""')
    # cmd fills in %NAME% even between quotes, but it knows no variable called "NAME".
    return '"{}"'.format(_VARIABLE.sub(r'%"\1"', text))


def _for_powershell(part: str) -> str:
    return part if _PLAIN.fullmatch(part) else "'{}'".format(_SINGLE_QUOTE.sub(r"\g<0>\g<0>", part))
