"""Reading the game's own things from a command, and writing a blow back as one."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from tracker.engine.errors import Refusal
from tracker.engine.language.kinds import Kind
from tracker.engine.language.words import Word, quote
from tracker.engine.text import pick
from tracker.systems.gezo.offence.attack_means import (
    ALWAYS_TO_HAND,
    Means,
    by_weapon,
    technique_means,
)
from tracker.systems.gezo.offence.blows import Blow
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight

T = TypeVar("T")


def actors(what: str, things: Callable[[GezoFight, Fighter], dict[str, T]]) -> Kind:
    """One of the things that whoever's turn it is has, by a name that may be shortened."""

    def read(fight: GezoFight, word: Word) -> T:
        known = things(fight, fight.actor())
        if not known:
            raise Refusal(f"{fight.actor().name} has no {what}", "name")
        return known[pick(what, word.text, known)]

    def offer(fight: GezoFight) -> Iterable[str]:
        return map(quote, things(fight, fight.active)) if fight.active else ()

    return Kind(read, offer)


def _every_means(fight: GezoFight, fighter: Fighter) -> dict[str, Means]:
    weapons = [by_weapon(fight, name) for name in fighter.weapons]
    return {means.name: means for means in (*weapons, *ALWAYS_TO_HAND, *technique_means(fighter))}


MEANS = actors("weapon or technique", _every_means)
TECHNIQUE = actors("technique", lambda _, fighter: {each.name: each for each in fighter.techniques})
LINK = actors(
    "Link technique",
    lambda _, fighter: {each.name: each for each in fighter.techniques if "link" in each.tags},
)


def command_for(blow: Blow) -> str:
    means = blow.means
    words = ["attack", quote(blow.target.name), quote(blow.region), f"with={quote(means.name)}"]
    if blow.precise:
        words.append("precise")
    if means.style == "power":
        words.append("power")
    if blow.link:
        words.append(f"link={quote(blow.link.name)}")
    return " ".join(words)
