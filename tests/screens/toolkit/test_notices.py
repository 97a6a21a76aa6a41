"""A notice never covers an open question."""

import pytest

from screens.toolkit.modes.picker import confirm
from screens.toolkit.modes.question import question_prompt
from screens.toolkit.modes.text_popup import BriefPopup
from tests.support.screen import playing
from tracker.engine.actions.questions import Option, Question
from tracker.engine.views.elements import line
from tracker.table import Table

LONG_NOTICE = "Another window moved the fight on. " * 5 + "That is all."


def ask(screen, text, answers):
    options = [Option(answer) for answer in answers]
    question = Question(
        key="k", who="Ada", who_id=None, text=text, public=None, options=options, default=""
    )
    mode = question_prompt(screen, question, print)
    screen.standing_mode = lambda: mode


@pytest.mark.parametrize("length", [1, 12], ids=["short", "long"])
@pytest.mark.parametrize("answer", ["go", "go the long way round by the gate"], ids=["row", "list"])
async def test_neither_a_message_nor_a_recap_covers_a_question_or_its_answers(home, length, answer):
    async with playing(Table.demo(home, "janus", seed=1)) as player:
        screen, answers = player.screen, [f"{answer} {way}" for way in ("north", "east", "south")]
        screen.close_all()
        ask(screen, f"First {'and then ' * length}last?", answers)
        screen.say(LONG_NOTICE)
        screen.redraw()
        assert all(text in player.text for text in ["? First", "last?", *answers, "That is all."])

        screen.message = None
        screen.open(BriefPopup(screen, "Where things stand", [line("All is well")]))
        screen.redraw()
        assert all(text in player.text for text in ["? First", "last?", *answers, "All is well"])


async def test_a_long_message_leaves_both_answers_of_a_confirmation(home):
    async with playing(Table.demo(home, "janus", seed=1)) as player:
        confirm(player.screen, "Remove Ada?", "Yes, remove", print)
        player.screen.say(LONG_NOTICE)
        player.screen.redraw()
        assert all(text in player.text for text in ["Remove Ada?", "No, leave it", "That is all."])
