"""What a rate is out of, where its header says: "Deaths per 1,000", "Defect PPM"."""

import re

from bayesrank_gui.tables.layout import Whole
from bayesrank_gui.tables.vocabulary import fold, meaning

_PER = r"(?:(?<![a-z])(?:per|pro|je|pour|por|cada|su|na|на)|/) ?(?:an? |one |1 )?"
_GAP = r"[,. ']?"
_SPELLINGS: dict[Whole, str] = {
    1_000_000: rf"{_PER}(?:1{_GAP}000{_GAP}000|1m|mill?[ij]on\w*|mio)|(?<![a-z])(?:d?ppm|dpmo?)",
    100_000: rf"{_PER}(?:100{_GAP}000|100 ?k|(?:100|hundred) thousand|lakh)",
    10_000: rf"{_PER}(?:10{_GAP}000|10 ?k|(?:10|ten) thousand)|‱",
    1000: rf"{_PER}(?:1{_GAP}000|1 ?k|thousand|mille|mil|tausend)|‰",
    100: r"\bper (?:100|hundred)",
}


def rate_base(header: str) -> Whole | None:
    if meaning(header).concepts & {"rating", "score"}:
        return None  # "Score /1000" is a scale.
    text = fold(header[:300].replace("_", " "))
    ends = r"(?![a-z\d]|[,.']\d)"
    return next((base for base, s in _SPELLINGS.items() if re.search(f"(?:{s}){ends}", text)), None)
