"""What each number in data/janus/tables means."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.facade import Rules, book, house

Penalty = Annotated[int, Field(ge=-99, le=0)]
Minutes = Annotated[float, Field(gt=0)]


class Building(Rules):
    bananas: int = book("What a new character has to spend.")
    extreme: int = book("The furthest that a stat goes from 0; only one may get there.", ge=1)
    pair_gap: int = book("The most by which paired stats may differ.", ge=0)
    virtues: dict[str, int] = book("What each virtue costs. A flaw pays.")
    skill_xp: list[int] = book("The experience at which a skill gives +1, +2 and +3.")


class Naturals(Rules):
    ask: Literal["players", "always", "never"] = house(
        "Whose natural 2s and 12s are put to the GM. The rest follow these rules."
    )
    botch_dice: int = house("The botch dice rolled after a natural 2.", ge=0, le=6)
    boxcars: Literal["die", "success", "unusual"] = house("What a natural 12 brings.")


class Combat(Rules):
    round_seconds: float = house("The length of a round.", ge=1, le=3600)
    unarmed_skill: str = house("The skill of an attack without a weapon.")
    defence_skill: str = house("The skill of a defence.")
    brawn: bool = house("Add the attacker's Strength less the target's Stamina to a hit's margin.")


class JanusRules(Rules):
    difficulty: dict[str, int] = book("What a check must come to.")
    wound_penalties: list[Penalty] = book(
        "The penalty of each full row of the pyramid, above its last two.", max_length=6
    )
    fatigue_penalties: list[Penalty] = book(
        "The penalty of each level of fatigue, above the last.", min_length=1, max_length=7
    )
    rest_minutes: list[Minutes] = book("The rest that clears each short-term level.")
    wake_minutes: Minutes = house("The rest that clears a level beyond those.")
    sleep_hours: float = book("A night's sleep, before an hour for each long-term level.", ge=0)
    building: Building
    naturals: Naturals
    combat: Combat
