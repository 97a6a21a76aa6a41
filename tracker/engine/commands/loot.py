"""Taking what lies on the ground and on the fallen."""

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.gear.looting import Spoil
from tracker.engine.gear.owners import equipment_of
from tracker.engine.gear.spoils import spoils_of, tally, why_not_take
from tracker.engine.language.arguments import keyword, required
from tracker.engine.language.commands import Commands, Result
from tracker.engine.language.kinds import Kind
from tracker.engine.language.words import Word, quote
from tracker.engine.state import Combatant
from tracker.engine.text import pick

COMMANDS = Commands()

NOTHING = "Nothing lies on the ground or on the fallen"


def _items(fight: AnyFight) -> list[str]:
    return list(dict.fromkeys(each.item for each in spoils_of(fight)))


def _read_item(fight: AnyFight, word: Word) -> str:
    equipment_of(fight)
    if not (items := _items(fight)):
        raise Refusal(NOTHING)
    return pick("item", word.text, items)


ITEM = Kind(_read_item, lambda fight: [quote(item) for item in _items(fight)])


@COMMANDS.declare("spoils", looks=True)
def spoils(fight: AnyFight) -> Result:
    """List what lies on the ground and on the fallen."""
    found = spoils_of(fight)
    by_place: dict[str, list[Spoil]] = {}
    for each in found:
        by_place.setdefault(each.whereabouts, []).append(each)
    lines = [f"On {place}: {tally(there)}" for place, there in by_place.items()]
    value = [
        {"item": each.item, "on": None if each.is_on_the_ground else each.owner.name}
        for each in found
    ]
    return Result(value, lines or [NOTHING])


@COMMANDS.declare(
    "loot",
    required("item", ITEM),
    required("taker", FIGHTER, "NAME"),
    keyword("from_", FIGHTER, "NAME"),
)
def loot(fight: AnyFight, item: str, taker: Combatant, from_: Combatant | None = None) -> None:
    """Once the fighting is over, take something from the ground or from the fallen."""
    meant = [
        each
        for each in spoils_of(fight)
        if each.item == item and (from_ is None or each.owner is from_)
    ]
    looting = fight.system.looting
    if not meant or looting is None:
        raise Refusal(f"No {item} can be taken from {from_.name if from_ else 'anyone'}")
    spoil = meant[0]
    if reason := why_not_take(fight, spoil, taker):
        raise Refusal(reason)
    if fight.state.phase == "fighting" and not fight.decided:
        fight.forbid("The fight is still under way; finish closes it")
    looting.take(fight, spoil, taker)
    about = [taker] if spoil.is_on_the_ground else [taker, spoil.owner]
    fight.log(f"{taker.name} takes the {item} from {spoil.whereabouts}", public=True, about=about)
