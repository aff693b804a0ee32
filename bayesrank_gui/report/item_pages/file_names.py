"""File names that Windows, macOS and Linux all accept, and all tell apart."""

import re
from collections import Counter
from collections.abc import Sequence
from unicodedata import category, normalize

_FORBIDDEN = re.compile(r'[<>:"/\\|?*]')
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)", re.I)
# Controls, direction marks, halves of pairs and unassigned letters, which macOS refuses.
_UNSEEN = ("Cc", "Cf", "Cs", "Cn")
_MOST_BYTES = 100  # A whole path has 260 letters on Windows.


def file_names(names: Sequence[str]) -> list[str]:
    """Of those that would share a name, the first keeps it and the rest are numbered."""
    stems = list(map(_stem, names))
    taken, uses, found = set(map(file_key, stems)), Counter[str](), []
    for stem in stems:
        uses[key := file_key(stem)] += 1
        if uses[key] > 1:
            while file_key(f"{stem} ({uses[key]})") in taken:
                uses[key] += 1
            stem = f"{stem} ({uses[key]})"
            taken.add(file_key(stem))
        found.append(f"{stem}.pdf")
    return found


def file_key(name: str) -> str:
    """Equal for names that some system takes for one."""
    return normalize("NFKD", normalize("NFKD", name).upper().casefold())


def _stem(name: str) -> str:
    seen = "".join(c for c in " ".join(name.split()) if category(c) not in _UNSEEN)
    # A leading dot hides a file, and a leading dash makes it an option in a shell.
    stem = _FORBIDDEN.sub("_", normalize("NFC", seen)).lstrip(" .-~")[:_MOST_BYTES]
    while max(len(each.encode()) for each in (stem, normalize("NFD", stem))) > _MOST_BYTES:
        stem = stem[:-1]
    stem = stem.rstrip(" .") or "Unnamed"
    return f"_{stem}" if _DEVICE.match(stem) else stem
