from tests.support.gm import GameMaster
from tracker.analysis.frames import record_frames
from tracker.analysis.recording import LineOfPlay
from tracker.analysis.writeup import write_up
from tracker.engine.views.viewer import GM, PLAYERS
from tracker.table import Table


def written(gm, viewer=GM):
    return write_up(LineOfPlay.as_played(gm.table.encounter, viewer))


def test_a_fight_is_won_in_the_round_of_its_last_blow(duel):
    found = written(duel)
    assert duel.fight.state.round == 4
    assert (found.outcome, found.winner) == ("Victory to blue in round 3", "blue")
    assert found.tally == ["blue: 1 standing", "red: 1 dead"]
    assert [(each.name, each.step, each.round) for each in found.exits] == [("Bran", 9, 3)]
    assert (found.moments[-1].step, found.moments[-1].title) == (9, "The last blow")
    assert [(each.fate, each.hits, each.attacks, each.luck) for each in found.characters] == [
        ("standing", 2, 3, "+0.2 fair"),
        ("died in round 3", 1, 2, "-0.2 fair"),
    ]


def test_a_fight_that_is_not_over(toy):
    assert written(toy).outcome == written(toy, PLAYERS).outcome == "The fight has not begun"
    toy.do("start\nend\nend")
    found = written(toy)
    assert (found.outcome, found.winner, found.has_luck) == ("Undecided in round 2", None, False)


def test_steps_count_the_frames_that_are_given(duel):
    for viewer in (GM, PLAYERS):
        line = LineOfPlay.as_played(duel.table.encounter, viewer)
        frames = record_frames("", line).frames
        (gone,) = write_up(line, frames).exits
        assert gone.text in [entry.text for entry in frames[gone.step].log]


def test_players_are_not_told_when_someone_fell_out_of_their_sight(toy):
    toy.do("""
        add Cole side=red
        start
        attack Bran
        set bran.status fleeing
        set bran.hidden on
        end
        end
        end
        set bran.status dead
        set bran.hidden off
    """)
    assert written(toy).characters[1].fate == "died in round 2"
    assert written(toy, PLAYERS).characters[1].fate == "dead"
    assert written(toy, PLAYERS).exits == []


def test_someone_killed_outright_is_not_unhurt(home):
    gm = GameMaster(Table.demo(home, "wem3", seed=1, saved=False))
    while not gm.fight.decided:
        gm.do(f"answer {gm.question.default}" if gm.question else "auto")
    dead = [each for each in written(gm).characters if each.status == "dead"]
    assert dead
    assert all(each.injuries for each in dead)
