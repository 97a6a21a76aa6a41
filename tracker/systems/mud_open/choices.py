"""What the GM may choose on the fight screen."""

from tracker.engine import walking
from tracker.engine.language.words import quote
from tracker.engine.numbers import figure, percent
from tracker.engine.views.choices import RULING, Choice, Menu
from tracker.engine.views.common_choices import ways_out
from tracker.engine.views.order_choices import order_choices
from tracker.systems.mud_open.attacks import why_not_attack
from tracker.systems.mud_open.improvisation import hit_point_form
from tracker.systems.mud_open.odds import odds_of
from tracker.systems.mud_open.stand_up import why_not_stand
from tracker.systems.mud_open.state import Fighter, OpenFight


def choices(fight: OpenFight) -> list[Choice]:
    if (fighter := fight.active) is None:
        return []
    attacks = Menu("Attack whom?", lambda: _attacks(fight, fighter))
    more = Menu("More", lambda: _more(fight, fighter))
    return [
        Choice("attack", attacks, "strike a foe in reach", key="a"),
        walking.move_choice(fight, fighter),
        Choice("stand", "stand", "get up, instead of walking", why_not_stand(fighter), key="s"),
        Choice("more", more, "hurt, heal, flee, yield", key="x"),
    ]


def _attacks(fight: OpenFight, attacker: Fighter) -> list[Choice]:
    def choice(target: Fighter) -> Choice:
        odds = odds_of(fight, attacker, target)
        told = f"{percent(odds.hit)} · {percent(odds.down)} out · {figure(odds.damage, 1)} damage"
        refusal = why_not_attack(fight, attacker, target)
        command = f"attack {quote(target.name)}"
        return Choice(target.name, command, refusal=refusal, about=target.id, odds=told)

    foes = walking.nearest_foes(fight, attacker)
    return [*walking.closing_choices(fight, attacker), *map(choice, foes)]


def _more(fight: OpenFight, fighter: Fighter) -> list[Choice]:
    return [
        Choice("hurt someone", _anyone(fight, "hurt"), "a fall, a fire", by=RULING),
        Choice("heal someone", _anyone(fight, "heal"), by=RULING),
        *ways_out(fighter),
        *order_choices(fight),
    ]


def _anyone(fight: OpenFight, verb: str) -> Menu:
    def choice(fighter: Fighter) -> Choice:
        form = hit_point_form(verb, fighter)
        return Choice(fighter.name, form, f"{fighter.hp} of {fighter.max_hp}", about=fighter.id)

    return Menu(f"{verb.capitalize()} whom?", lambda: [choice(each) for each in fight.fighters])
