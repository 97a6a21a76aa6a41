import pytest

from screens.roster.screen import RosterScreen
from screens.toolkit.drawing.cells import wrap_within
from screens.toolkit.modes.form import Field, Form
from screens.toolkit.modes.option_chooser import OptionChooser
from tests.support.screen import showing
from tracker.engine.language.kinds import read_number
from tracker.engine.views.elements import line
from tracker.engine.views.forms import SWITCH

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


CHECKS = ["none", "strength", "stamina", "perception", "will", "sleight of hand"]


@pytest.mark.parametrize(
    ("options", "keys", "chosen"),
    [
        (CHECKS, "strength", "strength"),
        (CHECKS, "Stamina", "stamina"),
        (CHECKS, "willpower", "will"),
        (CHECKS, [*"sleight", "space", *"of"], "sleight of hand"),
        (CHECKS, "ss", "stamina"),
        (CHECKS, "wp", "perception"),
        (CHECKS, [*"str", "backspace", "w"], "will"),
        (CHECKS, ["left"], "sleight of hand"),
        (CHECKS, ["w", "space"], "sleight of hand"),
        (SWITCH, "on", "on"),
        (SWITCH, "off", "off"),
        (SWITCH, "yes", "on"),
        (SWITCH, "no", "off"),
    ],
)
def test_an_option_is_chosen_by_its_first_letter_or_by_its_whole_name(options, keys, chosen):
    chooser, now = OptionChooser(options), options[0]
    for key in keys:
        now = chooser.chosen_by(key, now) or now
    assert now == chosen


def test_a_note_that_does_not_fit_says_so():
    assert wrap_within("one two three four", 9, 2) == ["one two", "three fo…"]
    assert wrap_within("one two three", 9, 2) == ["one two", "three"]
