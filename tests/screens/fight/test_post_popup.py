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
