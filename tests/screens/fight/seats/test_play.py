"""The GM's screen while players act from their seats."""

from tests.support.hosting import DUEL, VOTE
from tracker.engine.log.entries import Attacked

# Ada is asked whether to strike as soon as Far comes near.
OPPORTUNITY = """
add Ada side=blue player=yes motor=150 wields=sword at=0,0
add Bran side=blue player=yes motor=20 at=30,0
add Far side=red motor=110 at=0,4
set *.auto_pcr 0
set *.lunges never
start
"""


async def test_a_wojac_round_of_four_seats_against_six_guards_takes_at_most_10_keys(evening):
    script = """
        add Hero x4 player=yes wields=sword at=0,1
        add Guard x6 wields=sword at=2.2,0
        # Too weak and too stubborn for anyone to fall, so that the round is played in full.
        set *.strength 10
        set *.auto_lactate 0
        set *.willpower 900
    """
    async with evening(script, keys=("@", "escape", "enter", "&")) as it:
        table, hosted = it.table, it.screen.hosted
        it.screen.redraw = lambda: None  # Drawing would be most of this test's time.
        for _ in range(1000):
            if table.fight.state.round > 1:
                break
            hosted.non_players.go_on()
            for player in hosted.waited_for():
                it.host.follow()
                seat = it.host.view(player)
                it.act(player, "answer yes" if seat.is_asked else seat.suggestion.command)
            if it.screen.mode_beneath():
                await it.press("enter")
        events = [entry.event for _, entry in table.encounter.entries()]
        attackers = {each.who for each in events if isinstance(each, Attacked)}
        assert table.fight.state.round == 2
        assert attackers == {each.id for each in table.fight.fighters}
        assert it.gm.pressed <= 10


async def test_the_non_players_wait_until_the_offer_to_reveal_is_answered(evening):
    script = DUEL.replace("start", "add Ghoul hidden=on at=-1,0\nstart")
    script += "reorder Ghoul before Orc"
    async with evening(script, keys=("@", "escape", "&")) as it:
        for player in ("Ada", "Bran"):
            it.act(player, "end")
        for keys in ([], ["escape"], ["escape", it.screen.key_for("players_view")]):
            await it.press(*keys)
            it.let_the_non_players_run()
            assert it.table.fight.active.name == "Orc"
            assert ("Show players Ghoul?" in it.text) is it.screen.viewer.gm
        await it.press(keys[-1])
        it.let_the_non_players_run()
        await it.press("n")
        it.let_the_non_players_run()
        assert it.table.fight.active.name == "Ada"


async def test_a_players_question_about_someone_hidden_brings_the_offer_before_the_blow(evening):
    async with evening(OPPORTUNITY.replace("at=0,4", "at=0,4 hidden=on")) as it:
        it.act("Ada", "end")
        await it.gm.command("move 0,1.5")
        assert "Ada is asked about someone hidden. Show players Far?" in it.text
        await it.press("y")
        it.host.follow()
        assert it.host.look("Ada")["question"]["text"].startswith("Ada may strike Far")


async def test_with_approval_one_key_allows_changes_or_refuses(evening):
    async with evening(keys=("@", "a", "escape")) as it:
        it.act("Ada", "move 0.123456,-1")
        assert "Ada asks to move 1 m north" in it.text
        await it.press("3")
        it.act("Ada", "move 0,-1")
        await it.press("2", "backspace", "2", "enter")
        assert it.last_command == "move 0,-2"
        it.act("Bran", "propose I [b]sing")
        it.act("Ada", "move 0,-1")
        await it.press("1")
        assert it.last_command == "move 0,-1"
        it.act("Ada", "end")
        assert it.table.fight.active.name == "Bran"
        assert "Bran proposes: I [b]sing" in it.text
        await it.press("4", *"no", "enter")
        assert [state for state, _ in it.answers_to("Ada")] == ["refused", "changed", "allowed"]
        assert it.answers_to("Bran") == [("refused", "no")]
        it.act("Bran", "point 3,0")
        assert "Bran points at 3,0" in it.text and "Bran!" in it.text


async def test_what_the_gm_has_open_closes_only_if_it_was_for_a_turn_that_is_over(evening):
    async with evening() as it:
        await it.press("a")
        menu = it.screen.mode
        it.act("Bran", "order Bran hold")
        assert it.screen.mode is menu
        it.act("Ada", "end")
        assert it.screen.mode is None and "Ada has acted" in it.text
        await it.press("c", "1", *"pro")
        it.act("Bran", "end")
        await it.press("enter")
        assert it.gm.gm.get("ada.conditions") == ["prone"]


async def test_a_key_meant_for_one_turn_does_not_end_the_next(evening, slow_to_react):
    async with evening() as it:
        slow_to_react(60)
        it.act("Bran", "order Bran hold")
        await it.press("space")  # That changed nothing about what the key does.
        assert it.table.fight.active.name == "Bran"
        it.host.act("Bran", "end", "not yet shown", None)
        await it.press("space")
        assert it.table.fight.active.name == "Orc" and "look, and press again" in it.text
        slow_to_react(0)
        await it.press("space")
        assert it.table.fight.active.name == "Ada"


async def test_a_players_question_takes_no_key_until_the_gm_takes_it_over(evening):
    async with evening(OPPORTUNITY) as it:
        it.act("Ada", "end")
        await it.gm.command("move 0,1.5")
        assert "Waiting for Ada   Ada may strike Far" in it.text
        await it.press("n", *"yes", "enter")
        assert it.table.question and "Note: yes" in it.text
        await it.press("enter", "y")
        assert it.table.question is None and it.gm.gm.get("ada.ap") == -2


async def test_a_question_that_has_just_appeared_does_not_take_a_key(evening, slow_to_react):
    async with evening(OPPORTUNITY.replace("at=0,4", "at=0,4 dice=table wields=spear")) as it:
        slow_to_react(60)
        it.act("Ada", "move 0,3")
        assert it.table.question.who == "Far"
        responses = len(it.table.encounter.unfinished.responses)
        await it.press("a")
        assert len(it.table.encounter.unfinished.responses) == responses
        slow_to_react(0)
        await it.press("4")
        it.act("Bran", "set Bran.lunges never")
        assert it.screen.mode.text == "4"


async def test_the_non_players_wait_for_the_pace_the_gm_and_a_reminder(evening):
    async with evening(keys=("@", "escape", "&")) as it:
        it.let_the_non_players_run()
        assert "Waiting for Ada" in it.text
        await it.press("?")
        it.act("Ada", "end")
        it.act("Bran", "end")
        it.let_the_non_players_run()
        assert it.table.fight.active.name == "Orc"
        await it.press("escape")
        it.let_the_non_players_run()
        assert it.table.fight.active.name == "Ada"
        await it.press("u")
        it.let_the_non_players_run()
        assert it.table.fight.active.name == "Orc"
        await it.gm.command('remind "the roof falls" in=1r')
        await it.gm.command("order Ada hold")
        await it.gm.command("order Bran hold")
        await it.press("&")
        it.let_the_non_players_run()
        assert "Paused: a reminder came" in it.text
        it.gm.app.config.pace = 60
        depth = it.table.encounter.history.depth
        await it.press("&")
        it.let_the_non_players_run()
        assert 1 <= it.table.encounter.history.depth - depth <= 4


async def test_the_non_players_never_declare_for_a_player(evening):
    async with evening(VOTE, keys=("@", "escape", "&")) as it:
        it.let_the_non_players_run()
        assert "Waiting for Ada and Bran" in it.text
        for player in ("Bran", "Ada"):
            assert it.table.fight.state.round == 1
            it.act(player, f"declare {player} pass")
            it.let_the_non_players_run()
        assert it.table.fight.state.round == 2
