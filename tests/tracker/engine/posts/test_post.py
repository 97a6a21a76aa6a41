"""`post`, in any game."""

import pytest
from markdown_it import MarkdownIt

from tests.support.gm import GameMaster
from tracker import systems
from tracker.table import Table

MARKUP = "[b]x[/b] [url=y]z[/url] **a** <i>b</i> [c](d) `e`"


@pytest.fixture
def gm(home):
    return GameMaster(Table(home))


def post(gm, markup=""):
    return gm.attempt(f"post {markup}").value


@pytest.mark.parametrize("system", systems.names())
def test_each_post_starts_where_the_last_ended(home, system):
    gm = GameMaster(Table.demo(home, system, seed=1, saved=False))
    gm.do("say Dawn breaks\nnote The bridge is rotten")
    first = post(gm)
    gm.do("say Night falls")
    second = post(gm)
    assert "- Dawn breaks" in first
    assert "rotten" not in first
    assert "- Night falls" in second
    assert "Dawn" not in second
    assert all(f"- {each.name} ({each.side}): " in second for each in gm.fight.fighters)


def test_asking_again_gives_the_same_post_and_undo_takes_it_back(gm):
    gm.do("system janus\nadd Ada\nsay Dawn breaks")
    first, step = post(gm), gm.get("step")
    assert "[*]Dawn breaks" in post(gm, "bbcode")
    assert (post(gm), gm.get("step")) == (first, step)
    gm.do("undo\nsay Night falls")
    assert "- Dawn breaks\n- Night falls" in post(gm)


def test_peoples_words_stay_text(gm):
    gm.do(f'system janus\nadd "[i]Ada*" side="[u]_red_"\nsay "{MARKUP}"')
    html = MarkdownIt().render(post(gm))
    assert "[b]x[/b] [url=y]z[/url] **a** &lt;i&gt;b&lt;/i&gt; [c](d) `e`</li>" in html
    assert "[i]Ada* ([u]_red_)" in html
    bbcode = post(gm, "bbcode")
    assert not any(tag in bbcode for tag in ("[b]x", "[url", "[/url]", "[i]Ada", "[u]"))


def test_an_unknown_markup_and_an_empty_fight_are_refused(gm):
    assert "nothing to post" in gm.refused("post").message
    assert "bbcode" in gm.refused("post html").message


def test_a_pool_with_nothing_spent_is_left_out(gm):
    gm.do("system wojac\nadd Ada player=on")
    text = post(gm)
    assert "Phosphocreatine: 3/3" in text
    assert "Glycogen" not in text
