"""The pickers and the autopilot."""

from random import Random
from typing import get_args

import pytest

from tests.support.gm import GameMaster
from tracker.engine.actions.perform import perform
from tracker.engine.actions.runner import run_unattended
from tracker.engine.commands.autopilot import take_suggestion
from tracker.engine.views.choices import Aim, Menu
from tracker.engine.views.forms import CommandForm
from tracker.engine.views.viewer import GM
from tracker.store.roster.roster import Roster
from tracker.systems.gezo.words import Tag
from tracker.table import Table

CROWDED = """
    system gezo
    add Ada from=Duellist player=on fate=1 weapons=sword,bow,pistol jammed=pistol at=0,0
    add Jin from=Monk player=on at=0,1
    add Guard from=Guard at=1,0
    technique ada Rage effect=buff power=5
    technique ada Snare tags=trap,stratagem power=30 range=5
    technique ada Wave power=30 radius=2 range=9
    set ada.perks strategist,transitionist
    set ada.actions 6
    set ada.dice auto
    object Door -1,0 5
    rule judgement default
    hurt ada leg 50
    hurt guard arm 25
    hurt guard arm 25
    start
    use rage
    use snare
"""


def leaves(choices):
    """The command of every legal choice, and the text of every draft."""
    for choice in choices:
        if choice.refusal:
            continue
        if isinstance(choice.does, Menu):
            yield from leaves(choice.does.choices())
        elif isinstance(choice.does, Aim):
            previews = (choice.does.preview(stop.at) for stop in choice.does.stops())
            yield from (preview.command for preview in previews if not preview.refusal)
        else:
            yield choice.does


def play_out(gm, most=3000):
    fight, random = gm.fight, Random(1)
    fight.quiet = True
    for _ in range(most):
        if fight.decided:
            break
        run_unattended(take_suggestion(fight), random)
    return fight


def test_every_legal_choice_works_and_together_they_reach_every_command(gm):
    reached = set()
    encounter = gm.table.encounter
    for script in (CROWDED, "force attack guard with=grab band=full-hit\nattack guard power"):
        gm.do(script)
        for does in leaves(gm.fight.system.choices(gm.fight)):
            command = does.command() if isinstance(does, CommandForm) else does
            if not command.startswith("heal") or isinstance(does, str):
                fight = encounter.snapshots.fight_from(encounter.history.state)
                run_unattended(perform(fight, command), Random(1))
                assert fight.system.faults(fight) == [], command
            reached.add(command.split()[0])
        gm.do("set guard.actions 0")
    # The pickers write a grab or a crush as an attack, and show the odds themselves.
    # Nothing is coming here for anyone to intercept.
    own = {command.name.split()[0] for command in gm.fight.system.commands}
    assert own - reached == {"grab", "crush", "odds", "intercept"}


def test_the_first_attack_is_the_favourite_on_the_nearest_foe(home):
    gm = GameMaster(Table.demo(home, "gezo", saved=False))
    gm.do("move to guard")
    attack = gm.fight.system.choices(gm.fight)[0]
    assert attack.key == "a"
    assert next(leaves([attack])) == "attack Guard torso with=sword"


@pytest.mark.parametrize(
    "entry", ["Guard", "Crossbowman", "Duellist", "Monk", "Warlock", "Ogre Knight"]
)
def test_the_autopilot_settles_a_fight_between_equals(gm, entry):
    gm.do(f"""
        system gezo
        terrain wall 4,-3 4,3
        add One from="{entry}" side=red speed=12
        add Two from="{entry}" side=blue speed=11
        start
    """)
    assert play_out(gm).decided


@pytest.mark.parametrize(
    ("one", "two"), [("Mage", "Mage"), ("Mage", "Warlock"), ("Villager", "Villager")]
)
def test_a_fight_between_the_nearly_harmless_ends(gm, one, two):
    gm.do(f"system gezo\nadd One from={one} side=red\nadd Two from={two} side=blue\nstart")
    fight = play_out(gm)
    assert fight.decided
    assert fight.state.round < 40


@pytest.mark.parametrize(("speed", "status"), [(5, "yielded"), (30, "escaped")])
def test_the_worse_off_in_a_stalemate_flees_if_faster_and_else_yields(gm, speed, status):
    gm.do(f"""
        system gezo
        add Hale side=red regeneration=9 at=0,0
        add Worn side=blue speed={speed} at=1,0
        hurt worn leg 30
        start
    """)
    assert [fighter.status for fighter in play_out(gm).fighters] == ["active", status]


@pytest.mark.parametrize("entry", ["Guard", "Duellist", "Monk", "Warlock", "Ogre Knight"])
@pytest.mark.parametrize("speed", [5, 20])
def test_the_better_of_two_wins_whoever_goes_first(gm, entry, speed):
    gm.do(f"""
        system gezo
        add Plain from="{entry}" side=red
        add Better from="{entry}" side=blue speed={speed}
    """)
    for stat in ("attack_speed", "reflex", "strength", "physical_skill", "control"):
        gm.do(f"set better.{stat} {gm.get(f'better.{stat}') + 10}")
    gm.do("start")
    assert play_out(gm).sides_left() == ["blue"]


def test_a_long_approach_is_no_stalemate(gm):
    gm.do("""
        system gezo
        add Bo side=red speed=4 strength=60 attack_speed=60 at=0,0
        add Al side=blue speed=3 at=150,0
        start
    """)
    assert [fighter.status for fighter in play_out(gm).fighters] == ["active", "dead"]


def test_a_caster_is_offered_the_spell_that_reaches_and_the_map_gives_its_band(gm):
    gm.do("""
        system gezo
        add Vex from=Warlock side=red speed=20 at=0,0
        add Ada player=on reflex=60 at=14,0
        start
    """)
    attack = gm.fight.system.choices(gm.fight)[0]
    gm.do(next(leaves([attack])))
    assert "Black Bolt" in gm.question.text
    assert gm.fight.system.views.relation(gm.fight, *gm.fight.fighters) == "Narrow +6"


def test_the_autopilot_feints_at_a_foe_who_would_dodge(gm):
    gm.do("""
        system gezo
        add Bo side=red speed=20 strength=40 physical_skill=60 at=1,0
        add Al side=blue reflex=50 actions=0 at=0,0
        start
        auto
    """)
    assert gm.get("al.now.reflex_against.bo") == 46


@pytest.mark.parametrize(
    ("order", "at", "wounded"),
    [("hold", [0, 0], []), ("walk 0,9", [0, 9], []), ("attack far", [9, 0], ["Far"])],
)
def test_the_autopilot_honours_lasting_orders(gm, order, at, wounded):
    gm.do(f"""
        system gezo
        add Bo side=red speed=20 strength=30 attack_speed=60 at=0,0
        add Near side=blue at=0,-3
        add Far side=blue at=10,0
        order bo {order}
        start
        auto
    """)
    assert gm.get("bo.at") == at
    assert [name for name, wounds in gm.get("*.wounds").items() if wounds] == wounded


def test_every_sample_technique_is_a_whole_command_and_replaces_nothing(gm):
    gm.do("system gezo\nadd Ada side=red speed=20\nadd Bo at=3,0\ntechnique ada Bolt\nstart")
    forms = [
        does for does in leaves(gm.fight.system.choices(gm.fight)) if isinstance(does, CommandForm)
    ]
    samples = [form.command() for form in forms if form.start == "technique Ada"]
    for sample in samples:
        gm.do(sample)
    techniques = gm.get("ada.techniques")
    assert len(techniques) == 1 + len(samples)
    assert {tag for each in techniques for tag in each["tags"]} == set(get_args(Tag))


def test_the_map_shows_which_way_the_active_fighter_faces(gm):
    gm.do("system gezo\nadd Ada side=red speed=20 at=5,5\nadd Bo at=9,1\nstart")
    (arrow,) = gm.fight.system.views.markers(gm.fight, GM)
    assert (arrow.at, arrow.glyph) == ((6, 4), "⇗")


def test_an_attack_is_offered_with_its_chance_of_putting_the_foe_out(gm):
    gm.do("""
        system gezo
        add Bo side=red speed=20 weapons=pistol weapon_tier=2 at=0,0
        add Al side=blue at=5,0
        hurt al leg 70
        hurt al arm 20
        start
    """)
    (shot, *_) = gm.fight.system.choices(gm.fight)[0].does.choices()
    # One shot in four jams at tier 2 (line 122), and 49 more points pass the 100 that Al can bear.
    assert shot.odds == "75% · 75% out · Full Hit: deals 49 Major"


def test_a_stored_key_that_does_nothing_is_kept_with_a_warning(home):
    old = {"name": "Mend", "effect": "heal", "stat": "reflex", "radius": 3}
    preview = Roster(home).previewer("gezo").preview("Ada", {"techniques": [old]})
    assert preview.errors == {}
    assert preview.sheet["techniques"][0].items() >= old.items()
    assert preview.warnings == ["radius and stat do nothing for Mend, which is effect=heal"]
