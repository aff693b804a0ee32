"""What the header rows call each column, and the level or the item that a header stands for."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from string import ascii_uppercase

from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.vocabulary import fold, section, split_words, tokens

_NUMBER = re.compile(r"(?:(?<![\w)])-)?\d+(?:[.,]\d+)?")
_ONLY_A_TOP = re.compile(r"[(\[]?(?:/|out of|max[.:]?) ?\d+[)\]]?", re.I)
_TRIMMED = " \t\n:.?-–—_[]\ufffd"
_SHORTEST_QUESTION = 12
_LONGEST_SUBJECT = 2  # Words, as in "Please rate the [dining room] - Light".


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def _label(cell: str) -> str:
    return " ".join(cell.split())


def header_parts(sheet: Sheet, layout: Layout) -> list[tuple[str, str]]:
    """For each column, the question written above it or to its left, and its own label."""
    first = layout.body_start - layout.header_rows
    parts, question = [], ""
    for column in sheet.columns:
        cells = [_label(cell) for cell in column.at(slice(first, layout.body_start))]
        cells = [cell for cell in cells if not cell.startswith('{"')]  # Qualtrics' import ids.
        if len(cells) < 2:
            parts.append(("", "".join(cells)))
            continue
        question, label = cells[0] or question, " ".join(filter(None, cells[1:]))
        if cells[0] and _ONLY_A_TOP.fullmatch(label):
            parts.append(("", f"{question} {label}"))
            continue
        parts.append((question, label) if label and label != question else ("", cells[0]))
    return parts


def column_titles(sheet: Sheet, layout: Layout) -> list[str]:
    """A label, with its question where the label alone would not tell it from another column."""
    parts = header_parts(sheet, layout)
    labels = Counter(label for _, label in parts)
    titles = [
        f"{question} {label}".strip() if labels[label] > 1 else label for question, label in parts
    ]
    uses = Counter(titles)
    return [
        (f"{title} ({column_letter(index)})" if uses[title] > 1 else title)
        if title
        else f"Column {column_letter(index)}"
        for index, title in enumerate(titles)
    ]


def level_in_header(header: str) -> tuple[float, str] | None:
    """The level that "5 stars", "ratings_4" or "★★★" counts, and the header with # in its place."""
    header = re.sub(r" ?(?:/|out of) ?\d+", "", _label(header)).replace("#", "")
    numbers = _NUMBER.findall(header)
    if len(numbers) == 1 and len(numbers[0]) < 10:
        return float(numbers[0].replace(",", ".")), fold(_NUMBER.sub("#", header).replace("_", " "))
    if stars := re.findall(r"[★⭐*½]", header):
        return None if numbers else (len(stars) - 0.5 * stars.count("½"), "#")
    spelled, words = split_words(section("words")["numbers"]), tokens(header)
    found = [word for word in words if word in spelled]
    if len(found) == 1 and not numbers:
        return spelled.index(found[0]), " ".join("#" if word in found else word for word in words)
    return None


def words_of_level(header: str) -> str:
    """ "very good" for "4 (Very good)"."""
    level = level_in_header(header)
    return " ".join(level[1].replace("#", " ").split()).strip(" -=:().") if level else ""


def grid_question(title: str) -> str:
    """The question in "Rate the talks [Opening]" or "Rate the talks - Opening"."""
    if title.endswith("]") and 0 < title.find("[") < len(title) - 2:
        return title[: title.find("[")].rstrip()
    question, _, item = title.replace(" | ", " - ").partition(" - ")
    return question if item else ""


def shared_question(titles: Sequence[str]) -> str:
    """The words with which all these headers start, if they are long enough to be a question."""
    if len(titles) < 2:
        return ""
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*titles, strict=False))
    start = "".join(letters[0] for letters in alike)
    # One stray character may stand for the space in a damaged file: "cuisine ofÊAustralia".
    if all(len(title) > len(start) and not _is_plain_letter(title[len(start)]) for title in titles):
        whole_words = start
    else:
        whole_words = start[: max(map(start.rfind, " [_:")) + 1]
    is_question = len(whole_words) >= _SHORTEST_QUESTION or whole_words.rstrip()[-1:] in ":[-"
    return whole_words if is_question else ""


def short_names(titles: Sequence[str]) -> list[str]:
    """Survey items without the question that they share."""
    questions = list(map(grid_question, titles))
    names = [
        title.removeprefix(question).strip(" -|").removeprefix("[").removesuffix("]")
        for title, question in zip(titles, questions, strict=True)
    ]
    is_reworded = _are_rewordings(questions) and len(set(names)) == len(set(titles))
    if not (all(questions) and (len(set(questions)) == 1 or is_reworded)):
        titles = [re.sub(r"^Q\d+(?:_\d+)?[.:]? ", "", title) for title in titles]
        start = len(shared_question(titles))
        spaced = sum(title[start : start + 1] == " " for title in titles) > len(titles) / 2
        names = [title[start + spaced if start else 0 :] for title in titles]
        end = len(shared_question([name[::-1] for name in names]))
        names = [name[: len(name) - end] for name in names]
        names = [name.strip(_TRIMMED) for name in names] if start or end else names
    return names if all(names) and len(set(names)) == len(set(titles)) else list(titles)


def _are_rewordings(questions: Sequence[str]) -> bool:
    """Whether they start alike, and what follows is more of the question and not its subject."""
    start = len(shared_question(questions))
    are_questions = len(set(questions)) < len(questions) or all(
        question.endswith((":", "?")) for question in questions
    )
    is_long = any(len(question[start:].split()) > _LONGEST_SUBJECT for question in questions)
    return bool(start) and are_questions and is_long


def _is_plain_letter(character: str) -> bool:
    return character.isascii() and character.isalnum()
