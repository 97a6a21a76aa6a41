"""The weapons' tricks that the notes leave undecided (lines 125-130). Each is a switch."""

from tracker.engine.actions.questions import Rule, roll
from tracker.engine.dice.rolls import Pool
from tracker.engine.text import counted
from tracker.systems.mud_d100.levels import D100
from tracker.systems.mud_d100.skills import Bout
from tracker.systems.mud_d100.state import ENTANGLED, STUCK, D100Fight, Due, Fighter, Wound
from tracker.systems.mud_d100.weapons import Arms, carried
from tracker.systems.mud_d100.words import ARMS, Region

STICKING_DIE = Pool(6)
MOST_ROUNDS_STUCK = 2


def _hamper(fight: D100Fight, fighter: Fighter, label: str, rounds: int) -> None:
    """For the rest of this round, and so many more, unless it was to last longer already."""
    until = fight.state.seconds + (rounds + 1) * fight.rules.round_seconds
    had = fighter.condition(label)
    if had is None or (had.until is not None and had.until < until):
        fighter.gain(label, until)


def when_weapons_meet(fight: D100Fight, bout: Bout) -> Rule[None]:
    options = fight.rules.optional
    if options.bolas and "bolas" in bout.weapon.traits:
        _hamper(fight, bout.defender, ENTANGLED, options.entangled_rounds)
        fight.log(f"The bolas entangle {bout.defender.name}'s arm", public=True)
    if options.weapon_breakage and bout.weapon.held and bout.guard.held:
        if bout.weapon.weapon_class < bout.guard.weapon_class:
            yield from _test_weapon(fight, bout.attacker, bout.weapon)
        else:
            yield from _test_weapon(fight, bout.defender, bout.guard)


def _test_weapon(fight: D100Fight, owner: Fighter, arms: Arms) -> Rule[None]:
    breaks_on = fight.rules.optional.breaks_on
    purpose = f"for the {arms.name} to hold"
    rolled = yield from roll("breakage", owner, D100, purpose, lambda: f"{breaks_on + 1} or more")
    if rolled.total > breaks_on:
        fight.log(f"{owner.name}'s {arms.name} holds ({rolled.total})")
    elif arms.name in carried(owner):
        owner.weapons.remove(arms.name)
        fight.log(f"{owner.name}'s {arms.name} breaks", public=True)


def whip_disarms(fight: D100Fight, arms: Arms, victim: Fighter, region: Region) -> None:
    options = fight.rules.optional
    if not (options.whips and "whip" in arms.traits and region in ARMS):
        return
    for due in fight.state.due:
        if (due.who, due.check) == (victim.id, "fumble"):
            due.cause, due.modifier = f"{due.cause} and whip", due.modifier + options.whip_penalty
            return
    whipped = Due(who=victim.id, check="fumble", cause="whip", modifier=options.whip_penalty)
    fight.state.due.append(whipped)


def point_sticks(fight: D100Fight, striker: Fighter, wound: Wound, armoured: bool) -> Rule[None]:
    if not (fight.rules.optional.sticking and armoured and wound.aspect == "pierce"):
        return
    need = f"{MOST_ROUNDS_STUCK + 1} or more"
    rolled = yield from roll("sticking", striker, STICKING_DIE, "to pull free", lambda: need)
    if rolled.total <= MOST_ROUNDS_STUCK:
        _hamper(fight, striker, STUCK, rolled.total)
        lasting = counted(rolled.total, "round")
        fight.log(f"{striker.name}'s point sticks in the armour for {lasting}", public=True)
