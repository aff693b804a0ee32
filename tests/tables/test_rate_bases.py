import pytest

from bayesrank_gui.tables.guess.details.spelling import rate_base


@pytest.mark.parametrize(
    ("header", "base"),
    [
        ("Deaths per 1,000", 1000),
        ("deaths_per_1000_births", 1000),
        ("Fehler (‰)", 1000),
        ("Falls / 10 000 patients", 10_000),
        ("Cases per 100,000", 100_000),
        ("Cases per 100k", 100_000),
        ("Defect PPM", 1_000_000),
        ("Defects per 1,000,000", 1_000_000),
        ("Returns per 100 orders", 100),
        ("Score /1000", None),
        ("Faults per mile", None),
        ("Super 1000", None),
    ],
)
def test_a_header_says_what_its_rate_is_out_of(header, base):
    assert rate_base(header) == base
