import re
from random import Random

import pytest
from markdown_it import MarkdownIt

from tests.support.gm import GameMaster
from tracker import systems
from tracker.analysis.export import ExportSource
from tracker.analysis.export.markdown import as_markdown
from tracker.engine.markdown import plain, table
from tracker.table import Table

MARKDOWN = MarkdownIt("gfm-like")
PIECES = [
    *"\\`*_[]()<>&#;:/.-+!|~$@=^{}% ",
    *("a", "1", " ", " ", "amp;", "http://", "www.", "x.com", "<b>", "1. ", "--", "**"),
]


def posted(gm, players=False):
    return as_markdown(ExportSource("Fight", gm.table.encounter, gm.table.file, players))


def at_table(home, script):
    gm = GameMaster(Table(home, seed=1))
    gm.do(script)
    return gm


def as_read(markdown):
    """The kinds of block, and the last text in them, which must be nothing but text."""
    tokens = MARKDOWN.parse(markdown)
    *_, last = (token for token in tokens if token.type == "inline")
    assert {child.type for child in last.children} == {"text"}, markdown
    return [token.type for token in tokens], "".join(child.content for child in last.children)


@pytest.mark.parametrize(
    "place",
    [
        lambda text: f"- {plain(text)}",
        lambda text: f"# {plain(text)}",
        lambda text: "\n".join(table(["heading"], [[text]])),
    ],
)
def test_any_text_stays_text(place):
    random, blocks = Random(1), as_read(place("a"))[0]
    for _ in range(700):
        if text := "".join(random.choices(PIECES, k=random.randint(1, 6))).strip():
            assert as_read(place(text)) == (blocks, text)


@pytest.mark.parametrize(
    "text",
    [
        "Ada misses (rolled -3, needed 34)",
        "OB 55 + roll 4-68 - DB 80 = -89.",
        "Tom & Jerry leave at 12:30, 2 * 3 < 7, snake_case, 50% of #1",
    ],
)
def test_ordinary_text_is_not_escaped(text):
    assert plain(text) == text


@pytest.mark.parametrize("system", systems.names())
def test_every_game_is_written_up(home, system):
    gm = GameMaster(Table.demo(home, system, seed=1, saved=False))
    while not any(each.status != "active" for each in gm.fight.fighters):
        gm.play_on()
    while gm.question:
        gm.do(f"answer {gm.question.default}")
    text = posted(gm)
    opening = text.partition("## Round 1")[0]
    assert "first blood" in opening
    assert all(f"| {each.name} | {each.side} |" in opening for each in gm.fight.fighters)
    assert ("Luck" in opening) == (system not in ("gezo", "plain"))
    assert ("## Map" in opening) == (gm.fight.system.views.map_unit(gm.fight) is not None)
    assert "\\" not in text
    assert not re.search(r"(walks|closes|moves) 0\.", text)


def test_players_are_not_told_the_odds_by_way_of_luck(duel):
    assert "| Ada | blue | standing | none | 2 of 3 |\n" in posted(duel, players=True)


def test_the_map_is_as_it_was_drawn(home):
    gm = at_table(
        home,
        """
        add Ada side=blue
        add Bran side=red
        add Cole side=red
        map "###+##" "#A..C#" "#..#B#" "######"
        start
        set Bran.status dead
        set Cole.status yielded
        """,
    )
    drawn = ["######++####", "##A . . Cy##", "##. . ##B†##", "############"]
    assert "\n".join(["```", *drawn, "```"]) in posted(gm)


def test_a_wide_map_is_scaled_and_loses_nobody(home):
    gm = at_table(home, "add Ada at=0,0\nadd Bran at=1,0\nadd Cole side=red at=900,0")
    (drawn,) = (token.content for token in MARKDOWN.parse(posted(gm)) if token.type == "fence")
    assert sorted(re.findall("[A-Z]", drawn)) == ["A", "B", "C"]
    assert max(map(len, drawn.splitlines())) <= 64


def test_the_ends_of_forum_posts_are_no_part_of_the_story(home):
    gm = at_table(home, "system plain\nadd Ada\nstart\nsay Halt\nposted")
    assert "Halt" in posted(gm) and "post" not in posted(gm)
