"""The after-action report, as it is drawn."""

import unicodedata

import pytest

from screens.toolkit.drawing.ascii import GLYPHS
from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker.table import Table


@pytest.mark.parametrize("size", [(80, 24), (160, 60)])
async def test_a_pool_is_charted_with_its_last_figure_in_glyphs_that_any_font_has(home, size):
    table = Table(home, seed=1)
    GameMaster(table).do("""
        add Ada side=blue player=yes at=0,0
        add Bran side=red at=30,0
        start
        end
        boost Ada pcr=1
        end
        end
    """)
    async with playing(table, size) as player:
        await player.press("escape", "R", "end")
        await player.click("E report")
        assert "Phosphocreatine · Ada ends at 2 of 3" in player.text
        assert "R1 s2" in player.text  # Many a fight is over in its first round.
        drawn = {glyph for glyph in player.text if not glyph.isascii()}
        assert "█" in drawn
        assert drawn <= set(GLYPHS)
        assert not any("BRAILLE" in unicodedata.name(glyph) for glyph in drawn)


async def test_the_report_opens_with_the_write_up_and_pages_through_what_was_spent(home):
    table = Table.demo(home, "wojac", seed=1, saved=False)
    gm = GameMaster(table)
    while all(each.status == "active" for each in gm.fight.fighters) or gm.question:
        gm.do(f"answer {gm.question.default}" if gm.question else "auto")
    fallen = next(each for each in gm.fight.fighters if each.status != "active")
    async with playing(table, (80, 24)) as player:
        await player.press("escape", "E")
        assert "First blood" in player.text
        assert f"{fallen.status} R1" in player.text
        await player.press("left")
        assert "Glycogen" in player.text
        assert "spent" in player.text
        await player.press("right")
        assert "First blood" in player.text
