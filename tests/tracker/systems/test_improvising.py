"""What every game must offer a GM who improvises."""

import re
from random import Random

import pytest

from tests.support.gm import GameMaster
from tests.support.seats import every_choice
from tracker import systems
from tracker.engine.actions.perform import perform
from tracker.engine.actions.runner import run_unattended
from tracker.engine.errors import Refusal
from tracker.engine.fighters.modifiers import modifiable_keys
from tracker.engine.fighters.sheets import read_sheet
from tracker.engine.language.words import quote
from tracker.engine.turn_by_turn import TurnByTurn
from tracker.engine.views.forms import CommandForm
from tracker.table import Table

every_system = pytest.mark.parametrize("system", systems.names())


def demo(home, system):
    gm = GameMaster(Table.demo(home, system, seed=1, saved=False))
    while gm.question:
        gm.do(f"answer {gm.question.default}")
    return gm


def tried(gm, command):
    """The fight as the command would leave it."""
    encounter = gm.table.encounter
    fight = encounter.snapshots.fight_from(encounter.history.state)
    run_unattended(perform(fight, command), Random(1))
    assert fight.system.faults(fight) == [], command
    return fight


def commands_among(choices):
    for choice in every_choice(choices):
        if choice.refusal is None and isinstance(choice.does, str):
            yield choice.does
        elif choice.refusal is None and isinstance(choice.does, CommandForm):
            yield choice.does.command()


@every_system
def test_every_wound_on_offer_can_be_dealt_and_some_can_be_healed(home, system):
    gm = demo(home, system)
    game, victim = gm.fight.system.improvisation, gm.fight.fighters[0]
    hurts = list(commands_among(game.wound_choices(gm.fight, victim)))
    healed = 0
    for hurt in hurts:
        fight = tried(gm, hurt)
        cures = commands_among(game.wound_choices(fight, fight.find(victim.id)))
        if cure := next((each for each in cures if each.startswith("heal")), None):
            before = read_sheet(fight.find(victim.id))
            if before["status"] != "dead":
                run_unattended(perform(fight, cure), Random(1))
                assert read_sheet(fight.find(victim.id)) != before, cure
                healed += 1
    assert healed


@every_system
def test_every_form_opens_on_a_command_that_reads(home, system):
    gm = demo(home, system)
    choices = every_choice(gm.fight.system.choices(gm.fight), depth=5)
    forms = {each.does.start: each.does for each in choices if isinstance(each.does, CommandForm)}
    assert forms
    for form in forms.values():
        if all(blank.text not in ("", "0") or blank.key for blank in form.blanks):
            try:
                tried(gm, form.command())
            except Refusal as refusal:
                assert refusal.code == "rule", f"{form.command()}: {refusal.message}"


@every_system
def test_any_check_can_be_made(home, system):
    gm = demo(home, system)
    game = gm.fight.system.improvisation
    free = f"{next(iter(game.prices))}=0"
    for key in game.check_keys:
        fight = tried(gm, f"force do tries {free} check={key}:{game.usual_difficulty}")
        assert any(re.search(" (passes|fails|has|lacks) the ", each.text) for each in fight.entries)


@every_system
def test_modifiers_are_terms_and_leave_the_sheet_and_the_roster_alone(home, system):
    gm = demo(home, system)
    player = next(each for each in gm.fight.fighters if each.player)
    name, sheet = quote(player.name), read_sheet(player, ["sheet"])
    keys = modifiable_keys(type(player))
    gm.do(f"condition {name} blessed {' '.join(f'{key}=+1' for key in keys)}")
    for key in keys:
        assert getattr(gm.fight.find(player.id), key) == pytest.approx(sheet[key] + 1)
        assert "+1  blessed (house)" in "\n".join(gm.do(f"why {name}.now.{key}").lines), key
    assert read_sheet(gm.fight.find(player.id), ["sheet"]) == sheet
    gm.do(f"party save\nremove {name}\nparty add")
    assert read_sheet(gm.fight.fighters[-1], ["sheet"]) == sheet
    assert not gm.fight.fighters[-1].has("blessed")


@every_system
def test_reordering_gives_each_one_turn_a_round_or_is_refused_by_name(home, system):
    gm, random = demo(home, system), Random(1)
    names = [quote(each.name) for each in gm.fight.fighters]
    if not isinstance(gm.fight.system, TurnByTurn):
        for command in ("delay", f"reorder {names[0]} before {names[1]}"):
            assert gm.fight.system.title in gm.refused(command).message
        return
    for _ in range(4):
        round_, ended = gm.get("round"), []
        while gm.get("round") == round_:
            mover, other = random.sample(names, 2)
            gm.do(f"reorder {mover} {random.choice(['before', 'after'])} {other}")
            ended.append(quote(gm.get("turn")))
            gm.do("end")
        assert sorted(ended) == sorted(names)
