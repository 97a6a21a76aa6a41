"""What a sensible fighter does with a turn."""

from tracker.engine import walking
from tracker.engine.language.words import quote
from tracker.engine.numbers import percent
from tracker.engine.views.choices import Suggestion
from tracker.systems.mud_open.odds import odds_of
from tracker.systems.mud_open.stand_up import why_not_stand
from tracker.systems.mud_open.state import Fighter, OpenFight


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
    return Suggestion(f"attack {quote(target.name)}", f"attack {target.name}", percent(odds.hit))
