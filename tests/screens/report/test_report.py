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
