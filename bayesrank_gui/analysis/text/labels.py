"""The labels of the window's controls, in the table's own nouns."""

from bayesrank_gui.analysis.results import Results


def in_own_words(text: str, results: Results | None) -> str:
    """For a label or tooltip in which "ratings" always means what was counted."""
    return text.replace("ratings", results.terms.units) if results else text


def rated_thing(results: Results) -> str:
    """What an item has a true value of: "rating", "percentage", "share without deaths"."""
    terms = results.terms
    return terms.named("rating" if terms.are_ratings and not terms.share else "percentage")
