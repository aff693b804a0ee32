"""The warning that a name's letters are in no font."""

from bayesrank_gui.render.fonts import font_warning

UNWRITABLE = "Shop \U0003fff0"  # Unassigned, so that no computer has a font for it.


def test_only_names_with_a_letter_that_no_font_has_are_named(qapp):
    assert font_warning(["Alpha", "Café Zoë", "a\u200db\ufe0f\u2066c\u00a0d"]) == ""
    warning = font_warning(["Café", UNWRITABLE, UNWRITABLE])
    assert warning.count("Shop") == 1
    assert "Café" not in warning
    assert "two more" in font_warning(f"{UNWRITABLE}{n}" for n in range(5))
