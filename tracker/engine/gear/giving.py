"""Handing something over. Each game says what can be given, how near, and at what price."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.language.kinds import Kind
from tracker.engine.language.words import Word, quote
from tracker.engine.state import Combatant
from tracker.engine.text import listing, pick, unaccented
from tracker.engine.views.choices import Choice, Menu

MOST_OFFERED = 20


class Gift(NamedTuple):
    giver: Any
    item: str
    taker: Any


class Giving(NamedTuple):
    """A game's part in `give`. Each function is first handed the fight."""

    items: Callable[[Any, Any], list[str]]  # What a fighter could give.
    price: Callable[[Any, Any], str]  # What giving costs that fighter.
    why_impossible: Callable[[Any, Gift], str | None]
    why_barred: Callable[[Any, Gift], str | None]  # What the GM may overrule, such as the distance.
    hand_over: Callable[[Any, Gift], Rule[None]]  # It pays the price, and writes the log.


def why_no_taker(gift: Gift) -> str | None:
    if gift.taker is gift.giver:
        return f"{gift.giver.name} has the {gift.item} already"
    if gift.taker.status in ("dead", "escaped"):
        return f"{gift.taker.name} is {gift.taker.status}, and can take nothing"
    return None


def tell_of(fight: AnyFight, gift: Gift) -> None:
    giver, item, taker = gift
    fight.log(f"{giver.name} gives the {item} to {taker.name}", public=True, about=[giver, taker])


def give_command(giving: Giving) -> Commands:
    commands = Commands()
    item_kind = Kind(partial(_read_item, giving), partial(_offer_items, giving))

    @commands.declare(
        "give",
        required("item", item_kind),
        required("taker", FIGHTER, "NAME"),
        in_fight=True,
        open_to=ACTOR,
        wording="give the {item} to {taker}",
    )
    def give(fight: AnyFight, item: str, taker: Combatant) -> Rule[None]:
        """Hand something to someone within reach."""
        gift = Gift(fight.actor(), item, taker)
        if reason := why_no_taker(gift) or giving.why_impossible(fight, gift):
            raise Refusal(reason)
        fight.forbid(giving.why_barred(fight, gift))
        yield from giving.hand_over(fight, gift)

    return commands


def _read_item(giving: Giving, fight: AnyFight, word: Word) -> str:
    giver = fight.actor()
    items = dict.fromkeys(giving.items(fight, giver))
    if not items:
        raise Refusal(f"{giver.name} has nothing to give")
    if not any(unaccented(item).startswith(unaccented(word.text)) for item in items):
        raise Refusal(f"{giver.name} can give only: {listing(items)}", "name")
    return pick("item", word.text, items)


def _offer_items(giving: Giving, fight: AnyFight) -> list[str]:
    items = giving.items(fight, fight.active) if fight.active else []
    return [quote(item) for item in dict.fromkeys(items)]


def give_choices(giving: Giving, fight: AnyFight, giver: Combatant) -> list[Choice]:
    """One choice, if the fighter has something to give and an ally to give it to."""
    allies = [
        each
        for each in fight.fighters
        if each.side == giver.side and not why_no_taker(Gift(giver, "", each))
    ]
    items = list(dict.fromkeys(giving.items(fight, giver)))
    if not (allies and items):
        return []
    nearest = sorted(allies, key=giver.distance_to)[:MOST_OFFERED]
    choices = []
    for item in items:
        gifts = [Gift(giver, item, ally) for ally in nearest]
        choices.append(
            Choice(item, Menu(f"Give the {item} to", partial(_to, giving, fight, gifts)))
        )
    return [Choice("give…", Menu("Give what?", choices.copy), giving.price(fight, giver))]


def _to(giving: Giving, fight: AnyFight, gifts: list[Gift]) -> list[Choice]:
    return [
        Choice(
            gift.taker.name,
            f"give {quote(gift.item)} {quote(gift.taker.name)}",
            giving.price(fight, gift.giver),
            giving.why_impossible(fight, gift) or giving.why_barred(fight, gift),
            about=gift.taker.id,
        )
        for gift in gifts
    ]
