"""Copying and saving a post, by keys."""

from tests.support.screen import playing
from tracker.table import Table


async def test_a_post_is_looked_at_for_free_and_then_copied_and_saved(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = Table.demo(home, "janus", seed=1, saved=False)
    table.run("say Dawn breaks")
    async with playing(table) as player:
        step = player.gm.get("step")
        await player.press("K", "escape")
        assert player.gm.get("step") == step
        await player.press("K", "tab", "enter")
        assert "[*]Dawn breaks" in player.app.clipboard
        await player.press("K", "s", "enter")
        assert next(tmp_path.glob("*post.txt")).read_text("utf-8") == f"{player.app.clipboard}\n"
        assert player.gm.get("step") == step + 1


async def test_the_key_is_on_the_footer_while_a_post_waits_for_its_answer(gm):
    gm.do("""
        system gezo
        rule posts on
        add Rin side=leaf speed=30 at=0,0
        add Goro side=sand player=yes at=1,0
        start
        attack goro
        end
    """)
    async with playing(gm.table) as player:
        assert "K post" in player.text
        await player.press("K", "enter")
        assert "Options: dodge" in player.app.clipboard
        assert gm.question.who == "Goro"
