"""What players read of a blow between someone in sight and someone who is not."""

from tracker.engine.log.mentions import Names
from tracker.engine.state import Combatant

SOMETHING = "something"


def plain_telling(attacker: Combatant, target: Combatant, hit: bool) -> str:
    """A game's own wording may name a weapon, a technique or a limb, and so tell who it was."""
    if hit:
        return f"{attacker.name} hits {target.name}"
    return f"{attacker.name} strikes at {target.name} and misses"


def without_name(text: str, unseen: Combatant, seen: Combatant) -> str:
    """'Something bites Brenna'. It is the same word for everyone, so they cannot be counted."""
    names = Names({each.id: each.name for each in (unseen, seen)})
    told = names.reworded(text, {unseen.id: SOMETHING})
    is_first = told.startswith(SOMETHING) and not text.startswith(seen.name)
    return told[0].upper() + told[1:] if is_first else told
