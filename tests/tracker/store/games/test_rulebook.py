"""Every line that a manual cites leads a GM to a heading of the book."""

import pytest

from tracker import systems
from tracker.store.games.library import FileLibrary
from tracker.store.games.rulebook import passage_of, passages_of

LIBRARY = FileLibrary()
WITH_A_BOOK = [name for name in systems.names() if name != "plain"]


@pytest.mark.parametrize("system", WITH_A_BOOK)
def test_the_headings_cover_the_text_once_and_in_order(system):
    rulebook = LIBRARY.rulebook(system)
    covered = [line for lines in rulebook.headings for line in passage_of(lines)]
    assert covered == list(range(1, rulebook.line_count + 1))


@pytest.mark.parametrize("system", WITH_A_BOOK)
def test_every_line_that_the_manual_cites_has_a_heading(system):
    rulebook = LIBRARY.rulebook(system)
    for ruling in LIBRARY.manual(system):
        assert ruling.heading or ruling.source == "house", ruling.rule
        for passage in passages_of(ruling.lines):
            assert 1 <= passage.start < passage.stop <= rulebook.line_count + 1, ruling.rule
            assert rulebook.headings_over(passage)[0] in ruling.heading


@pytest.mark.parametrize(
    ("citation", "heading"),
    [
        ("", ""),
        ("22", "2s and 12s"),
        ("22, 24", "2s and 12s"),
        ("18-24", "Stats; 2s and 12s"),
        ("12, 85-87", "Stats; Wounds"),
        ("10-30", "Stats … Skills"),
    ],
)
def test_a_citation_is_named_by_the_headings_over_it(citation, heading):
    assert LIBRARY.rulebook("janus").heading_for(citation) == heading


def test_rules_gives_the_heading_and_keeps_the_lines(gm):
    reply = gm.do("rules boxcars")
    assert reply.lines[1].endswith("[2s and 12s]")
    assert (reply.value[1]["lines"], reply.value[1]["heading"]) == ("24", "2s and 12s")
