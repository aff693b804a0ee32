from dataclasses import replace

from bayesrank_gui.analysis.pipeline import analyse, complete
from bayesrank_gui.project.editing import edits
from bayesrank_gui.project.narrowing.side_choices import within
from bayesrank_gui.project.scope import Condition, Scope
from bayesrank_gui.report.parts.captions import with_captions
from bayesrank_gui.report.parts.verdict import verdict_of
from tests.deciding import OFFERS
from tests.support import analysis_of, project_of

CHEAP = Scope(filters=(Condition(column=3, test="<=", values=("100",)),))


def names_in(project):
    return list(analyse(project).results.names)


def test_a_filter_follows_its_column_and_goes_with_it():
    project = replace(project_of(OFFERS), scope=CHEAP)
    assert names_in(edits.insert_columns(project, 1, 2)) == ["Bolt", "Dyno"]
    assert names_in(edits.delete_columns(project, [3])) == ["Acme", "Bolt", "Core", "Dyno"]


def test_an_earlier_analysis_does_not_outlive_a_change_of_filter():
    whole = analyse(project_of(OFFERS))
    cheap = analyse(replace(whole.project, scope=CHEAP), whole)
    assert list(cheap.results.names) == ["Bolt", "Dyno"]
    assert len(analyse(whole.project, cheap).results.names) == 4


def test_the_cut_and_the_target_are_lines_between_the_right_items():
    listing = analysis_of(OFFERS, top=1, target=4.0).listing
    expected = ["Acme", "The cut: first place", "Bolt", "Core", "Target: 4", "Dyno"]
    for is_reversed, step in ((False, 1), (True, -1)):
        rows, captions = with_captions(listing, listing.order[::step], is_reversed=is_reversed)
        shown = [listing.names[row] if row >= 0 else captions[~row].text for row in rows]
        assert shown == expected[::step]


def test_one_close_pair_does_not_add_decimals_to_every_group():
    pairs = {"x": (8000, 7999), "y": (9000, 7000), "z": (8000, 6000)}
    rows = "".join(f"{g}{n},{g},{n},10000\n" for g, counts in pairs.items() for n in counts)
    listing = analyse(within(project_of(f"Shop,Category,Positive,Total\n{rows}"), 1)).listing
    assert [group.results.digits.usual for group in listing.groups] == [2, 1, 1]
    assert listing.digits.usual == 1


def test_the_overview_counts_those_that_make_the_cut_of_their_group():
    rows = "A,x,990,1000\nB,x,900,1000\nC,x,500,1000\nD,y,990,1000\nE,y,700,1000\nF,y,700,1000\n"
    project = project_of(f"Shop,Category,Positive,Total\n{rows}G,z,1,2\n", top=2)
    listing = complete(analyse(replace(project, scope=project.scope.changed(within=True)))).listing
    assert verdict_of(listing).headline == (
        "4 shops are safely in the top 2 of their group, "
        "and 2 borderline ones deserve a closer look."
    )
