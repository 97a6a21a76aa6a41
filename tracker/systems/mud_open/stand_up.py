"""Getting up from the ground."""

from tracker.engine.errors import Refusal
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.walking import PRONE
from tracker.systems.mud_open.state import Fighter, OpenFight

COMMANDS = Commands()


def why_not_stand(fighter: Fighter) -> str | None:
    if not fighter.has(PRONE):
        return f"{fighter.name} is not prone"
    if fighter.walked:
        return f"Standing up takes a whole walk, and {fighter.name} has moved"
    return None


@COMMANDS.declare("stand", in_fight=True, open_to=ACTOR, wording="stand up")
def stand(fight: OpenFight) -> None:
    """Get up from prone. It takes the turn's walk, and leaves the attack."""
    fighter = fight.actor()
    if not fighter.has(PRONE):
        raise Refusal(f"{fighter.name} is not prone")
    fight.forbid(why_not_stand(fighter))
    fighter.lose(PRONE)
    fighter.walked = fighter.pace
    fighter.deeds[fight.state.round] = "stand"
    fight.log(f"{fighter.name} stands up", public=True)
