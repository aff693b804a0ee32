"""What the user is told about rows that are added to a table."""

from bayesrank_gui.analysis.words import counted, listed
from bayesrank_gui.project.adding.addition import Addition
from bayesrank_gui.project.adding.updating import Update
from bayesrank_gui.project.editing.copies import Joined
from bayesrank_gui.tables.problems import quoted


def remarks_on(addition: Addition) -> list[str]:
    every = (repeats(addition), scales_differ(addition), absent_columns(addition))
    return [remark for remark in every if remark]


def repeats(addition: Addition) -> str:
    if not addition.repeated_rows:
        return ""
    many = "all" if addition.repeated_rows == addition.new_rows else f"{addition.repeated_rows:,}"
    doubt = ", though that may be chance" if addition.repeats_by_chance else ""
    return f"Your data already has {many} of them{doubt}."


def scales_differ(addition: Addition) -> str:
    ours, theirs = addition.every_row.project.layout.scale, addition.other_scale
    if not (ours and theirs):
        return ""
    return (
        f"The new ratings seem to be out of {theirs[1]:g}, but the others are out of {ours[1]:g}, "
        "so they cannot be ranked together as they are."
    )


def absent_columns(addition: Addition) -> str:
    if not addition.absent:
        return ""
    return f"Some or all of them have no {listed(list(map(quoted, addition.absent)), 'or')} column."


def shared_names(joined: Joined) -> str:
    verb = "is" if joined.shared_names == 1 else "are"
    return f"{counted(joined.shared_names, 'name')} {verb} in more than one of the tables."


RUNNING_TOTALS = (
    "The counts have only grown from one table to the next, as running totals do, so adding them "
    "would count the same ratings twice."
)


def unmatched_columns(update: Update) -> str:
    found = update.unmatched
    sentences = {
        "The newer table has no {}, so each item keeps its own.": (found.kept, "or"),
        "The newer table has no {}, which is left empty.": (found.emptied, "or"),
        "New, and not used: {}.": (found.unused, "and"),
    }
    return " ".join(
        text.format(listed(list(map(quoted, titles)), joint))
        for text, (titles, joint) in sentences.items()
        if titles
    )
