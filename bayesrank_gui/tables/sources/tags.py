"""Splits HTML into tags and text, in time that grows in line with its size.

Python's own parser starts again from an unfinished tag at each later "<" and each new chunk. Here
whatever has been opened always matches, if need be up to the end, as in a browser.
"""

import re
from collections.abc import Iterator
from html import unescape

from bayesrank_gui.core.progress import checkpoint

_MARKUP = re.compile(
    r"<(?:!--(?:-?>|.*?(?:--!?>|\Z))|(/?[a-zA-Z][^\s/>]*+)"
    r"""((?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+))*+)>?|[!?/][^>]*+>?)""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([^\s/=>]++)(?:\s*+=\s*+(?:"([^"]*+)"?|'([^']*+)'?|([^\s>]*+)))?""")
_CODE_ENDS = {name: re.compile(rf"</{name}|\Z", re.IGNORECASE) for name in ("script", "style")}
_NO_CHARACTER = re.compile(r"&#\d{20,}+;?")  # int() refuses a few thousand digits.
_CHARACTERS_PER_STEP = 8000


def tags(html: str) -> Iterator[tuple[str, str, str]]:
    """The text before each tag, its name ("/td" for an end, "" for a comment), and its attributes.

    Scripts and style sheets are passed over.
    """
    at = pause = 0
    while found := _MARKUP.search(html, at):
        if at >= pause:
            checkpoint(at / len(html))
            pause = at + _CHARACTERS_PER_STEP
        name = (found[1] or "").lower()
        yield _unescaped(html[at : found.start()]), name, found[2] or ""
        at = found.end()
        is_code = name in _CODE_ENDS and not found[2].endswith("/")
        if is_code and (end := _CODE_ENDS[name].search(html, at)):
            at = end.start()
    yield _unescaped(html[at:]), "", ""


def attributes_of(source: str) -> dict[str, str]:
    """Their names in lower case."""
    return {
        name.lower(): _unescaped(double or single or bare)
        for name, double, single, bare in _ATTRIBUTE.findall(source)
    }


def _unescaped(text: str) -> str:
    return unescape(_NO_CHARACTER.sub("\ufffd", text)) if "&" in text else text
