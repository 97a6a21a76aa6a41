import asyncio
import multiprocessing

from screens.fight.choice_comparison import ComparedChoices
from screens.simulation.screen import SimulationScreen
from tests.support.screen import playing
from tracker.analysis import simulation

DUEL = "system wojac\nadd Ada from=Guard side=blue at=0,0\nadd Bran from=Guard side=red at=1,0"


async def test_a_picker_is_compared_and_still_takes_its_keys(gm, monkeypatch):
    monkeypatch.setattr(simulation, "USUAL_FIGHTS", 1)
    monkeypatch.setattr(simulation, "MOST_CORES", 1)
    gm.do(f"{DUEL}\nstart")
    actor, before = gm.fight.active, gm.table.encounter.memento()
    async with playing(gm.table) as player:
        await player.press("escape", "a")
        assert "S compare" in player.text
        await player.press("S", "down")
        await player.app.workers.wait_for_complete()
        assert f"{actor.side} wins" in player.text
        assert f"{actor.name} stays up" in player.text
        assert "1 fight each" in player.text
        assert "No clear difference: the gaps are within the noise" in player.text
        assert gm.table.encounter.memento() == before
        second = player.screen.mode.picker.items[1].command
        await player.press("enter")
        assert player.screen.modes == []
    history = gm.table.encounter.history
    assert history.step(history.place.head).command == second


async def test_leaving_a_question_s_comparison_ends_its_processes(gm):
    gm.do(f"{DUEL}\nset *.opportunity ask\nset *.lunges ask\nstart")
    while not gm.question:
        gm.do("auto")
    async with playing(gm.table) as player:
        await player.press("escape", "S")
        assert isinstance(player.screen.mode, ComparedChoices)
        assert gm.question.text[:40] in player.text
        await player.press("escape")
        await asyncio.wait_for(player.app.workers.wait_for_complete(), 60)
        assert multiprocessing.active_children() == []
        assert gm.question


async def test_the_key_is_text_in_a_search_and_simulates_elsewhere(gm):
    gm.do(f"{DUEL}\nstart")
    async with playing(gm.table) as player:
        await player.press("escape", "a", "6", "b", "S")
        assert player.screen.mode.search == "bS"
        await player.press("escape", "escape", "/", "S")
        assert player.screen.mode.search == "S"
        await player.press("escape", "S")
        assert isinstance(player.screen, SimulationScreen)
