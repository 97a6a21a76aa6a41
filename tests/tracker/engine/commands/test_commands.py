"""The commands that work in every system."""

from tracker.engine.views.board import LiveView, choose_marks
from tracker.engine.views.viewer import PLAYERS


def texts(reply):
    return [entry.text for entry in reply.log]


def test_keys_override_a_roster_entry_and_any_letter_case_will_do(gm):
    gm.do("add Cole from=vet side=RED brace=ASK player=Yes")
    expected = {"skill": 3, "side": "red", "brace": "ask", "player": True}
    assert {key: gm.get(f"cole.{key}") for key in expected} == expected


def test_nobody_is_placed_on_anyone_else_or_in_a_wall(gm):
    gm.do("terrain wall 7,1 9,3\nadd Guard x20 side=red\nadd Hero player=yes")
    places = [fighter.at for fighter in gm.fight.fighters]
    assert len(set(places)) == len(places)
    assert not any(gm.fight.terrain_at(place) for place in places)
    assert gm.get("hero.side") == "party"


def test_adding_a_name_that_has_copies_goes_on_counting(gm):
    gm.do("add Guard x2\nremove guard2\nadd guard")
    assert gm.get("combatants")[2:] == ["Guard 1", "Guard 3"]


def test_force_overrules_and_says_so(gm):
    gm.do("add Cole side=blue\nstart")
    assert "force overrides this" in gm.refused("attack cole").message
    assert "Overruled: Allies do not fight" in texts(gm.do("force attack cole"))
    gm.refused("attack bran")


def test_whatever_follows_from_an_override_follows(gm):
    reply = gm.do("start\nset ada.hits 0")
    assert texts(reply) == ["The GM sets hits of Ada to 0 (was 4)", "Ada dies", "Victory to red"]
    assert gm.get("turn") == "Bran"


def test_the_clock_runs_while_anyone_can_take_a_turn(gm):
    gm.do("start\nset ada.status yielded\nend")
    assert gm.get("round") == 2
    gm.do("set bran.status dead")
    assert gm.get("turn") is None
    gm.refused("end")
    gm.do("set ada.status active")
    assert gm.get("turn") == "Ada"


def test_a_truce_closes_the_fight(gm):
    assert texts(gm.do("start\nfinish")) == ["The fight ends in a truce"]
    gm.refused("end")
    gm.do("rest 1h")


def test_conditions_run_out_by_rounds_or_by_rest(gm):
    gm.do("start\ncondition * Dazzled for=2r\ncondition ada cursed for=1h\nadvance 1")
    assert gm.get("bran.conditions") == ["dazzled"]
    gm.do("advance 1")
    assert (gm.get("ada.conditions"), gm.get("bran.conditions")) == (["cursed"], [])
    gm.do("rest 1h")
    gm.refused("clear ada cursed")


def test_why_gives_the_terms(gm):
    assert gm.do("set ada.skill 2\nwhy ada.now.bonus").value == {
        "total": 2,
        "terms": [{"label": "skill", "value": 2, "source": "book"}],
    }


def test_erasing_cuts_a_gap_in_a_wall(gm):
    gm.do("terrain wall 0,0 1,9\nterrain clear -1,4 2,5")
    assert [tuple(patch.area) for patch in gm.fight.state.terrain] == [(0, 0, 1, 4), (0, 5, 1, 9)]


def test_onward_plays_the_others_and_is_undone_in_one(gm):
    gm.do("add Cole side=red\nset ada.player on\nset ada.hits 99\nstart")
    step = gm.get("step")
    assert len(gm.do("onward").log) == 2
    assert (gm.get("turn"), gm.get("round"), gm.get("step")) == ("Ada", 2, step + 1)
    gm.do("undo")
    assert (gm.get("round"), gm.get("ada.hits")) == (1, 99)


def test_onward_stops_when_a_player_under_orders_faces_a_new_threat(gm, monkeypatch):
    gm.do("add Cole side=red\nset *.hits 99\nset ada.player on\norder ada hold\nstart")
    cole = gm.fight.fighters[2].id
    threats = lambda fight, _: [cole] * (fight.state.turn == cole)  # noqa: E731
    monkeypatch.setattr(gm.fight.system, "threats", threats)
    assert texts(gm.do("onward"))[-1] == "Ada is now threatened by Cole"
    assert gm.get("turn") == "Cole"


def test_an_order_ends_with_its_target(gm):
    gm.do("start\norder ada attack bran\nset bran.status yielded")
    assert gm.fight.fighters[0].orders is None


def test_players_read_no_name_of_someone_hidden(gm):
    gm.do("set bran.hidden on\nadd Brandon side=red\nstart")
    assert gm.do("attack bran").log[0].public == "Ada hits something"
    assert gm.do("end\nattack ada").log[0].public == "Brandon strikes at Ada"


def test_someone_hidden_does_not_silence_a_namesake(gm):
    gm.do("add Guard hidden=yes\nadd Guard x1 side=red\nstart")
    assert gm.do("attack guard1").log[0].public == "Ada strikes at Guard 1"


def test_players_are_not_told_of_a_victory_that_would_betray_someone_hidden(gm):
    reply = gm.do("set bran.hidden on\nstart\nset ada.status dead")
    assert (reply.log[-1].text, reply.log[-1].public) == ("Victory to red", None)
    assert LiveView(gm.fight, PLAYERS).board.verdict == ""


def test_marks_tell_everyone_apart():
    names = ["Ash", "Ada", "Anna", "Guard 1", "Wolf 1", "武蔵"]
    assert choose_marks(names) == ["A", "D", "N", "1", "a", "B"]
    assert choose_marks(["Éowyn", "Łukasz", "Øystein"]) == ["E", "L", "O"]


def test_further_copies_are_spelled_as_the_first_were(gm):
    gm.do('add "Town Guard" x2\nadd townguard')
    assert gm.get("combatants")[-3:] == ["Town Guard 1", "Town Guard 2", "Town Guard 3"]
