"""Attacking, and hit points."""

from collections.abc import Collection

from tracker.engine.actions.questions import Rule, Stakes, roll
from tracker.engine.dice.rolls import Rolled
from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.fighters.names import FIGHTER, FIGHTERS
from tracker.engine.language.arguments import required
from tracker.engine.language.commands import ACTOR, Commands, Result
from tracker.engine.language.kinds import whole
from tracker.engine.log.entries import Attacked, Ruled
from tracker.engine.numbers import figure, percent
from tracker.engine.walking import why_not_strike
from tracker.systems.mud_open.bonuses import defence, offence
from tracker.systems.mud_open.odds import damage_of, need, odds_of, open_die
from tracker.systems.mud_open.state import MOST_HP, Blow, Fighter, OpenFight

COMMANDS = Commands()


def why_not_attack(fight: OpenFight, attacker: Fighter, target: Fighter) -> str | None:
    if target.status == "unconscious":
        return f"{target.name} is already down"
    return why_not_strike(fight, attacker, target)


@COMMANDS.declare("attack", required("target", FIGHTER), in_fight=True, open_to=ACTOR)
def attack(fight: OpenFight, target: Fighter) -> Rule[None]:
    """Strike someone in reach with the open roll, and end the turn."""
    attacker = fight.attacker_of(target)
    fight.forbid(why_not_attack(fight, attacker, target))
    rolled = yield from roll(
        "attack",
        attacker,
        open_die(fight),
        f"to hit {target.name}",
        lambda: f"{need(fight, attacker, target)} or more",
        lambda: Stakes(least=need(fight, attacker, target)),
    )
    ob, db = offence(fight, attacker, target), defence(fight, target, attacker)
    margin = int(ob.total + rolled.total - db.total)
    blow = Blow(
        attacker=attacker.id,
        target=target.id,
        ob=ob,
        db=db,
        roll=_faces_of(fight, rolled),
        margin=margin,
        damage=damage_of(fight, attacker, target, margin) if margin > 0 else None,
    )
    fight.state.last_blow = blow
    _land(fight, attacker, target, blow)
    yield from fight.system.end_turn(fight)


def _faces_of(fight: OpenFight, rolled: Rolled) -> Sum:
    first, *further = rolled.faces or (rolled.total,)
    direction = 1 if first >= fight.rules.open_roll.high else -1
    again = (Term("rolled again", direction * face, HOUSE) for face in further)
    return Sum.of("Open roll", Term("d100", first), *again)


def _land(fight: OpenFight, attacker: Fighter, target: Fighter, blow: Blow) -> None:
    told = f"{attacker.name} {'hits' if blow.damage else 'misses'} {target.name}"
    chance = open_die(fight).at_least(blow.db.total - blow.ob.total + 1)
    fight.log(
        f"{told}: {formula(blow)}",
        public=told,
        event=Attacked(who=attacker.id, target=target.id, chance=chance, hit=bool(blow.damage)),
        sums=[blow.ob, blow.roll, blow.db],
    )
    if blow.damage is None:
        attacker.deeds[fight.state.round] = "miss"
    elif blow.damage.total == 0:
        attacker.deeds[fight.state.round] = "glance"
        fight.log(f"The blow does {target.name} no harm", public=True, sums=[blow.damage])
    else:
        attacker.deeds[fight.state.round] = "hit"
        lose_hp(fight, target, blow.damage)


def formula(blow: Blow) -> str:
    """'OB 30 + roll 97+40 - DB 90 = 77', with every die."""
    first, *further = (int(term.value) for term in blow.roll.terms)
    faces = str(first) + "".join(f"{face:+}" for face in further)
    return f"OB {blow.ob.total:g} + roll {faces} - DB {blow.db.total:g} = {blow.margin}"


def lose_hp(fight: OpenFight, fighter: Fighter, damage: Sum) -> None:
    fighter.hp = max(0, fighter.hp - int(damage.total))
    text = f"{fighter.name} takes {damage.total:g} damage, leaving {fighter.hp} of {fighter.max_hp}"
    public = fighter.numbers_or(f"{fighter.name} is wounded")
    fight.log_wound(fighter, text, public=public, sums=[damage])
    _fall_or_rise(fight, fighter)


def _fall_or_rise(fight: OpenFight, fighter: Fighter) -> None:
    if fighter.hp == 0 and fighter.status not in ("dead", "escaped"):
        fight.set_status(fighter, "unconscious")
    elif fighter.hp > 0 and fighter.status == "unconscious":
        fight.set_status(fighter, "active")


def follow_hp(fight: OpenFight, fighter: Fighter, keys: Collection[str]) -> None:
    """Whichever of the two figures the GM gave, the other makes room for it."""
    if "hp" in keys:
        fighter.max_hp = max(fighter.max_hp, fighter.hp)
    fighter.hp = min(fighter.hp, fighter.max_hp)
    if "hp" in keys and "status" not in keys:
        _fall_or_rise(fight, fighter)


@COMMANDS.declare("odds", required("target", FIGHTER), in_fight=True, looks=True)
def odds(fight: OpenFight, target: Fighter) -> Result:
    """Show the exact chances of an attack, and the bonuses behind them."""
    attacker = fight.attacker_of(target)
    chances = odds_of(fight, attacker, target)
    lines = [
        f"{attacker.name} hits {target.name} on {need(fight, attacker, target)} or more: "
        f"{percent(chances.hit)}",
        f"Harms {percent(chances.harm)} · fells {percent(chances.down)} · "
        f"mean damage {figure(chances.damage, 1)}",
        *offence(fight, attacker, target).lines(),
        *defence(fight, target, attacker).lines(),
    ]
    if reason := why_not_attack(fight, attacker, target):
        lines.append(f"Not now: {reason}")
    return Result({**chances._asdict(), "miss": 1 - chances.hit}, lines)


@COMMANDS.declare(
    "hurt", required("fighters", FIGHTERS, "NAME"), required("points", whole(1, MOST_HP))
)
def hurt(fight: OpenFight, fighters: list[Fighter], points: int) -> None:
    """Take hit points away, as a fall or a fire does. Armour does not count."""
    for fighter in fighters:
        lose_hp(fight, fighter, Sum.of("Damage", Term("from the GM", points, HOUSE)))


@COMMANDS.declare(
    "heal", required("fighters", FIGHTERS, "NAME"), required("points", whole(1, MOST_HP))
)
def heal(fight: OpenFight, fighters: list[Fighter], points: int) -> None:
    """Give hit points back, up to the full figure. Someone who was down gets up."""
    for fighter in fighters:
        fighter.hp = min(fighter.max_hp, fighter.hp + points)
        told = f"{fighter.name} is healed"
        text = f"{told} to {fighter.hp} of {fighter.max_hp}"
        fight.log_healing(fighter, text, public=fighter.numbers_or(told), event=Ruled())
        _fall_or_rise(fight, fighter)
