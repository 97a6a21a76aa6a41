"""What the GM may choose, and what the autopilot would."""

from tracker.engine import walking
from tracker.engine.choices import Choice, Draft, Menu, Suggestion
from tracker.engine.language.words import quote
from tracker.engine.numbers import figure, percent
from tracker.engine.pickers import ways_out
from tracker.systems.mud_open.attacks import why_not_attack
from tracker.systems.mud_open.model import Fighter, OpenFight
from tracker.systems.mud_open.odds import odds_of
from tracker.systems.mud_open.standing import why_not_stand


def choices(fight: OpenFight) -> list[Choice]:
    if (fighter := fight.active) is None:
        return []
    return [
        Choice(
            "attack",
            Menu("Attack whom?", lambda: _attacks(fight, fighter)),
            "strike a foe in reach",
            key="a",
        ),
        walking.move_choice(fight, fighter),
        Choice("stand", "stand", "get up, instead of walking", why_not_stand(fighter), key="s"),
        Choice(
            "more", Menu("More", lambda: _more(fight, fighter)), "hurt, heal, flee, yield", key="x"
        ),
    ]


def _attacks(fight: OpenFight, attacker: Fighter) -> list[Choice]:
    def choice(target: Fighter) -> Choice:
        odds = odds_of(fight, attacker, target)
        detail = f"{percent(odds.hit)} · {figure(odds.damage, 1)} damage"
        refusal = why_not_attack(fight, attacker, target)
        return Choice(target.name, f"attack {quote(target.name)}", detail, refusal, about=target.id)

    foes = walking.nearest_foes(fight, attacker)
    return [*walking.closing_choices(fight, attacker), *map(choice, foes)]


def _more(fight: OpenFight, fighter: Fighter) -> list[Choice]:
    return [
        Choice("hurt someone", _anyone(fight, "hurt"), "a fall, a fire"),
        Choice("heal someone", _anyone(fight, "heal")),
        *ways_out(fighter),
    ]


def _anyone(fight: OpenFight, verb: str) -> Menu:
    def choice(fighter: Fighter) -> Choice:
        draft = Draft(f"{verb} {quote(fighter.name)} ")
        return Choice(fighter.name, draft, f"{fighter.hp} of {fighter.max_hp}", about=fighter.id)

    return Menu(f"{verb.capitalize()} whom?", lambda: [choice(each) for each in fight.fighters])


def suggest(fight: OpenFight) -> Suggestion | None:
    if (fighter := fight.active) is None:
        return None
    if why_not_stand(fighter) is None:
        return Suggestion("stand", "stand up")
    return (
        walking.footwork(fight, fighter)
        or _best_attack(fight, fighter)
        or Suggestion("end", "end the turn")
    )


def _best_attack(fight: OpenFight, attacker: Fighter) -> Suggestion | None:
    """Strike whoever stands to lose the largest share of what they have left."""
    rated = [(foe, odds_of(fight, attacker, foe)) for foe in walking.targets(fight, attacker)]
    if not rated:
        return None
    target, odds = max(rated, key=lambda pair: pair[1].damage / max(1, pair[0].hp))
    return Suggestion(f"attack {quote(target.name)}", f"attack {target.name} ({percent(odds.hit)})")
