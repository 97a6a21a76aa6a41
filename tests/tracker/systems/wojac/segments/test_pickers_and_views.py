"""What the fight screen is handed."""

import pytest

from tracker.engine.space.geometry import Point
from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import GM, PLAYERS


@pytest.fixture
def duel(gm):
    gm.do("""
        rule encumbrance off
        add Ada player=yes strength=100 motor=110 wields=sword auto_lactate=0 at=0,0
        add Bran strength=100 motor=100 wields=spear auto_lactate=0 auto_pcr=0 at=4,0
        add Cole strength=100 motor=90 auto_lactate=0 auto_pcr=0 at=0,9
        start
    """)
    return gm


def pressed(gm, key):
    return next(each for each in gm.fight.system.choices(gm.fight) if each.key == key).does


def timeline(gm, name, viewer=GM, width=10):
    fighter = next(each for each in gm.fight.fighters if each.name == name)
    spans = gm.fight.system.views.timeline(gm.fight, fighter, viewer, width)
    return "".join(span.text for span in spans)


def test_the_attack_menu_opens_on_the_favourite_against_the_nearest_foe(duel):
    duel.do("set bran.at 1.5,0\nset cole.at 0,1.6")
    first, second, *_ = pressed(duel, "a").choices()
    assert (first.does, first.odds[:5], first.detail) == (
        "attack Bran stab belly",
        "51% ·",
        "3 AP, next s4",
    )
    assert (second.does, second.odds[:5], second.detail) == (
        "attack Cole stab belly",
        "71% ·",
        "3 AP, next s4",
    )


def test_an_attack_out_of_reach_is_dimmed_with_the_reason(duel):
    assert pressed(duel, "a").choices()[0].refusal == "Bran is 4 m away; a stab reaches 1.63 m"


def test_the_follow_menu_opens_on_the_nearest_foe(duel):
    assert pressed(duel, "f").choices()[0].does == "follow Bran"


def test_a_boost_for_anyone_is_two_menus_deep(duel):
    bran = pressed(duel, "b").choices()[1]
    assert bran.does.choices()[0].does == "boost Bran pcr=1"


def test_the_cursor_opens_at_my_reach_and_says_whom_that_provokes(duel):
    aim = pressed(duel, "m")
    mine, outside, *_ = aim.stops()
    assert (mine.at, outside.at) == (Point(2.39, 0), Point(1.51, 0))
    assert aim.preview(mine.at).warning == "provokes Bran"
    assert aim.preview(mine.at).text == "2.4 m · 0.76 MP"
    assert aim.preview(outside.at).warning == ""


def test_an_opportunity_lists_yes_first_and_no_within_sight(duel):
    duel.do("set ada.lunges never\nend\nmove 1,0")
    words = [option.word for option in duel.question.options]
    # A straight sword in its stabbing range has one usual aim, so nothing comes between.
    assert words[:2] == ["yes", "no"]
    hit, _, price = duel.question.options[0].detail.split(" · ")
    assert (duel.question.options[0].label, hit, price) == ("stab belly", "51%", "3 AP, next s4")
    assert {"stab belly", "stab heart", "stab eye"} <= set(words)


@pytest.mark.parametrize("foe_has_acted", [False, True])
def test_the_picker_says_when_the_fighter_can_next_attack(duel, foe_has_acted):
    duel.do("set bran.at 1.5,0\nset *.opportunity never\nset *.lunges never")
    duel.do("end" if foe_has_acted else "note Ada strikes first")
    attacker, first = duel.get("turn"), pressed(duel, "a").choices()[0]
    duel.do(f"dice 21\n{first.does}\nend")
    while duel.get("turn") != attacker or duel.fight.system.choices(duel.fight)[0].refusal:
        duel.do("end")
    assert first.detail.endswith(f"next s{duel.get('segment')}")


@pytest.mark.parametrize(("points", "marked"), [(1, "yes"), (-2, "no")])
def test_a_poor_opportunity_is_not_marked_for_someone_in_debt(duel, points, marked):
    duel.do(f"set ada.lunges never\nend\nset ada.ap {points}\nset bran.melee 215\nmove 1,0")
    assert (duel.question.default, duel.question.is_routine) == (marked, False)


def test_the_party_is_offered_its_boosts_at_the_start_and_when_they_run_out(duel):
    def offer():
        return duel.fight.system.opening(duel.fight)

    duel.do(offer().does.choices()[0].does)
    assert duel.get("ada.pcr") == 2
    duel.do("advance 9")
    assert offer() is None
    duel.do("advance 1")
    assert offer() is not None


def test_the_timeline_shows_the_past_the_present_and_what_is_coming(duel):
    duel.do("set bran.at 1.5,0\nadvance 1\nboost ada pcr=1\nattack bran")
    assert timeline(duel, "Bran") == "·▼········"
    duel.do("end\ndice 10 70\nend")
    assert timeline(duel, "Ada") == "·o░░······"
    assert timeline(duel, "Ada", width=14) == "·o░░·······↓··"
    assert timeline(duel, "Cole") == "·▶········"


def test_players_do_not_see_the_debts_boosts_or_odds_of_others(duel):
    duel.do("set bran.at 2,0\nend\nboost bran pcr=1\nattack ada\nset bran.ap -4\nend")
    assert timeline(duel, "Bran") == "!░░░░·····"
    assert timeline(duel, "Bran", PLAYERS, 14) == "!" + "·" * 13
    assert "%" in repr(LiveView(duel.fight, GM).board.pending)
    assert "%" not in repr(LiveView(duel.fight, PLAYERS).board.pending)
    log = duel.do("end\ndice 79 50 50 50\nset ada.broken surrender\nend").log
    assert not any(character.isdigit() for entry in log for character in entry.public or "")


def test_threats_are_those_who_could_lunge(duel):
    def threats():
        return duel.fight.system.threats(duel.fight, duel.fight.fighters[0])

    assert threats() == []
    duel.do("set bran.at 3.3,0")
    assert threats() == [duel.fight.fighters[1].id]


def offered(menu):
    return {choice.label: choice for choice in menu.choices()}


def test_the_follow_menu_can_name_the_closing_strike(duel):
    strikes = offered(offered(pressed(duel, "f"))["Cole: any attack…"].does)
    assert strikes["stab leg"].does == "follow Cole stab leg"
    assert strikes["kick leg"].does == "follow Cole kick leg"


def test_a_named_closing_strike_is_the_default_answer_even_if_a_poor_one(duel):
    duel.do("set cole.at 0,3\nfollow cole stab eye\nend\nend")
    assert (duel.question.default, duel.question.options[0].label) == ("yes", "stab eye")


def test_the_attack_menu_says_when_only_a_throw_reaches(duel):
    duel.do("end")
    assert offered(pressed(duel, "a"))["Ada: throw away the spear…"].detail == "4.0 m"


@pytest.mark.parametrize("system", ["wojac", "wojac-countdown"])
def test_the_jump_cursor_warns_of_a_fall(gm, system):
    gm.do(f"""
        system {system}
        terrain ledge -1,-1 0.1,1 level=3
        add Ada player=yes at=0,0
        start
    """)
    preview = pressed(gm, "j").preview(Point(0.2, 0))
    assert preview.text.endswith("3 m down")
    assert preview.warning == "a hard fall"


@pytest.mark.parametrize("system", ["wojac", "wojac-countdown"])
def test_a_tangled_weapon_can_be_reeled_in_from_the_menu(gm, system):
    gm.do(f"""
        system {system}
        add Ada side=blue wields=chain auto_pcr=3 at=0,0
        add Bran side=red wields=sword opportunity=ask at=2.4,0
        start
        attack bran
        dice 99 99 99 50
        answer tangle
    """)
    while gm.get("turn") != "Ada":
        gm.do("end")
    assert "reel" in [choice.does for choice in pressed(gm, "x").choices()]


@pytest.mark.parametrize(
    ("status", "glyph"), [("dead", "†"), ("unconscious", "†"), ("yielded", "y"), ("escaped", "e")]
)
def test_the_timeline_has_a_dagger_only_for_a_fall(duel, status, glyph):
    duel.do(f"set Bran.status {status}")
    assert timeline(duel, "Bran").strip("· ") == glyph


def test_one_chance_in_five_is_not_worth_a_second_debt(gm):
    gm.do("""
        add Ash player=yes motor=60 wields=spear auto_lactate=0 at=0,0
        add Guard motor=100 wields=bat auto_lactate=0 auto_pcr=0 at=2.6,0
        set ash.lunges never
        start
        set ash.ap -2
        set guard.melee 170
        move 1.2,0
    """)
    assert 15 <= int(gm.question.options[0].detail.partition("%")[0]) <= 25
    assert gm.question.default == "no"
    assert "at -2 AP already" in gm.question.text


def test_a_short_rest_gives_no_pcr_and_the_sheet_says_when_it_will(gm):
    """Line 382: a point an hour."""
    gm.do("system wojac\nadd Resting pcr=1\nrest 10m")
    fight = gm.fight
    sheet = fight.system.views.sheet(fight, fight.fighters[-1], GM)
    assert "1 of 3 · the next returns in 50m" in [each[-1].text for each in sheet]
    given = [fight.system.rest_gives(fight, hours * 3600) for hours in (1 / 6, 2, 3)]
    assert given == ["a PCr point takes 1h", "2 PCr back", "all PCr back"]
