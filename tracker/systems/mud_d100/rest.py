"""What a rest mends. Injury and lost blood are the GM's to give back."""

from tracker.engine.walking import PRONE
from tracker.systems.mud_d100.blood import rate_of, status_by_blood
from tracker.systems.mud_d100.body import flow_of, is_lame
from tracker.systems.mud_d100.fatigue import recover
from tracker.systems.mud_d100.state import STUNNED, D100Fight, Fighter


def rest(fight: D100Fight, fighter: Fighter, rounds: float) -> None:
    """Any rest lifts fatigue. The remainder needs a round for each wound."""
    rules = fight.rules
    recover(rules, fighter, rounds)
    if rounds < max(1, len(fighter.wounds)):
        return
    if rate_of(rules, fighter):
        for wound in fighter.wounds:
            wound.bound = wound.bound or flow_of(rules, wound) > 0
        fight.log(f"{fighter.name}'s wounds are bound", public=True)
    fighter.advantage, fighter.binding, fighter.rounds_fought = [], None, 0
    fighter.lose(STUNNED)
    if fighter.status == "unconscious" and status_by_blood(rules, fighter) == "active":
        fight.set_status(fighter, "active")
    if fighter.takes_turns and not is_lame(rules, fighter):
        fighter.lose(PRONE)
