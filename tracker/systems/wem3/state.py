"""A WEM3 character, and what is saved of a fight."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from tracker.facade import Combatant, Fight, Model, State, key
from tracker.systems.wem3.rules import Wem3Rules
from tracker.systems.wem3.skills import ATTACKS, NEEDS, PASS, Weapon

MOST_DICE = 60  # Far beyond the game's own limits, which only warn.


def _pool(title: str, about: str, default: int = 0) -> Any:
    return key("sheet", default, title, about, ge=-MOST_DICE, le=MOST_DICE)


class Declaration(Model):
    skill: str
    target: str | None = None


class Effort(Model):
    """One side of a contest."""

    who: str
    skill: str
    dice: int
    total: int = 0


class Contest(Model):
    """Two fighters' rolls. Whoever was added first is first."""

    first: Effort
    second: Effort
    result: str = ""  # What came of it, in a few words.


class Fighter(Combatant):
    physical: int = _pool("Physical", "Wounds take these dice; death comes at 0.", 3)
    mental: int = _pool("Mental", "Resists Avert; death comes at 0.", 2)
    value: int = _pool("Value", "Plays no part in combat.", 2)

    hand: int = _pool("Hand to hand", "Attack: from brawling to martial arts.")
    blunt: int = _pool("Blunt weapon", "Attack.")
    edged: int = _pool("Edged weapon", "Attack.")
    projectile: int = _pool("Projectile weapon", "Attack: bows, crossbows and darts.")
    throw: int = _pool("Throw object", "Attack. It starts below 0.", -1)
    firearm: int = _pool("Firearm", "Attack. Every hit is critical or fatal.")
    uncommon: int = _pool("Uncommon weapon", "Attack: whatever else the GM allows.")
    hand_defence: int = _pool("Hand defence", "Blocks with the body.")
    object_defence: int = _pool("Object defence", "Blocks with a shield of any sort.")
    weapon_defence: int = _pool("Weapon defence", "Parries a similar weapon.")
    evade: int = _pool("Evade", "The only defence against bullets.")
    avert: int = _pool("Avert", "Talks a foe down, in the first round.")
    escape: int = _pool("Escape", "Breaks away, and outruns pursuit.")
    weapons: list[Weapon | Literal["any"]] = key(
        "sheet", ["any"], "Weapons", "The kinds to hand; `any` is whatever a skill needs."
    )
    armour: Literal["none", "leather", "studded", "kevlar"] = key("sheet", "none", "Armour")

    free_shots: Literal["ask", "best"] = key(
        "order", "best", "Free shots", "Players are asked; others use their best attack."
    )
    unhurt: dict[str, Annotated[int, Field(ge=0, le=MOST_DICE)]] = key(
        "pool", {}, "Dice when unhurt", "For each skill or attribute that wounds have lowered."
    )

    # The secret. Nothing that is shown, and no other fighter's choice, may depend on its content.
    declared: Declaration | None = None
    revealed: Declaration | None = None  # That of the last reveal.
    rounds_defended: int = 0  # The reveals in a row, up to the last, that showed a defence.
    avert_round: int = 1  # Being caught after an escape starts a new fight.
    averts_tried: list[str] = Field(default=[])
    drained: bool = False  # Whether Physical or Mental was at 0, so that a refill can revive.
    deeds: dict[int, str] = Field(default_factory=dict)  # The timeline's glyph for each round.

    @property
    def locked_in(self) -> bool:
        return self.declared is not None

    def rating(self, pool: str) -> int:
        """As the sheet has it, which may be below 0."""
        return 0 if pool == PASS else int(getattr(self, pool))

    def is_armed_for(self, skill: str) -> bool:
        if skill not in NEEDS or "any" in self.weapons:
            return True
        return any(weapon in self.weapons for weapon in NEEDS[skill])

    def dice_in(self, pool: str) -> int:
        """Those that can be rolled now."""
        return max(0, self.rating(pool)) if self.is_armed_for(pool) else 0

    def full_rating(self, pool: str) -> int:
        return self.unhurt.get(pool, self.rating(pool))

    def struck_at(self, other: "Fighter") -> bool:
        """Whether the last reveal showed an attack on this fighter."""
        shown = self.revealed
        return shown is not None and shown.skill in ATTACKS and shown.target == other.id


class Wem3State(State[Fighter]):
    resolving: bool = False  # True only while a reveal waits for a roll or an answer.
    contests: list[Contest] = Field(default=[])  # Those of the last reveal.


Wem3Fight: TypeAlias = Fight[Wem3State, Fighter, Wem3Rules]
