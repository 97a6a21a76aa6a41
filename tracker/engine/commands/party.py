"""Bringing the saved party into a fight, and choosing who rolls its dice."""

from tracker.engine.commands.fighters import add
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.language.arguments import flag, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import one_of
from tracker.engine.log.entries import Ruled
from tracker.engine.text import fold

COMMANDS = Commands()


@COMMANDS.declare("party add", flag("nearby"))
def party_add(fight: AnyFight, nearby: bool = False) -> None:
    """Add every player character in your roster, as last saved, except the dead.

    With `nearby` they stand on the floor, at the map's entrance or near their own side.
    """
    own = fight.library.own_sheets(fight.system.name)
    party = {name: keys for name, keys in own.items() if keys.get("player")}
    if not party:
        hint = "party save, or lunge import --party, puts them there"
        raise Refusal(f"Your roster has no player characters for {fight.system.title}; {hint}")
    here = {fold(fighter.name) for fighter in fight.fighters}
    absent = [name for name in party if fold(name) not in here]
    if all(party[name].get("status") == "dead" for name in absent):
        raise Refusal("Everyone in the party is already here, or dead")
    for name in absent:
        if party[name].get("status") == "dead":
            fight.log(f"{name} is dead, and is left out")
        else:
            add(fight, name, from_=name, nearby=nearby)


@COMMANDS.declare(
    "party dice", required("dice", one_of("dice", ("table", "auto")), "table|auto"), aside=True
)
def party_dice(fight: AnyFight, dice: str) -> None:
    """Have every player character roll real dice at the table, or leave the rolling to Lunge."""
    party = [fighter for fighter in fight.fighters if fighter.player]
    if not party:
        raise Refusal("Nobody here is a player character; set NAME.player on makes one")
    for fighter in party:
        fighter.dice = dice
    fight.log(f"The GM sets the party's dice to {dice}", event=Ruled())
