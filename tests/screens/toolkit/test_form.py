from screens.roster.screen import RosterScreen
from screens.toolkit.modes.form import SWITCH, Field, Form
from tests.support.screen import showing
from tracker.engine.language.kinds import read_number
from tracker.engine.views.elements import line

FIELDS = [
    Field("side", "Side", "2", "Of the square.", unit="m"),
    Field("filled", "Filled", "off", options=SWITCH),
]


def area(texts):
    return [line(f"Area {read_number(texts['side']) ** 2:g}")]


async def test_a_form_works_out_what_is_typed_and_hands_it_over(home):
    given = []
    async with showing(home, lambda: RosterScreen("janus")) as player:
        player.screen.open(Form(player.screen, "A square", FIELDS, given.append, area))
        await player.type("x")
        assert '! "x" is not a number' in player.text
        await player.press("backspace", "3")
        assert "Area 9" in player.text and "Of the square." in player.text
        await player.press("tab", "y", "enter")
        assert given == [{"side": "3", "filled": "on"}]
        await player.press("escape")
        assert player.screen.mode is None
