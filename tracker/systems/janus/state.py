"""A Janus character, and what is saved of a fight."""

from typing import Annotated, Any, Literal, TypeAlias, get_args

from pydantic import Field, StringConstraints

from tracker.facade import Combatant, Fight, Model, State, Status, key, limits
from tracker.systems.janus.rules import JanusRules

Stat = Literal[
    "strength",
    "stamina",
    "perception",
    "studious",
    "communication",
    "will",
    "dexterity",
    "quickness",
]
STATS: tuple[str, ...] = get_args(Stat)
PAIRS = tuple(zip(STATS[::2], STATS[1::2], strict=True))
DISARMED = "disarmed"
MOST = 99  # Far beyond the game's own limits, which only warn.


Label = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=limits.NAME_LENGTH)
]
Experience = Annotated[int, Field(ge=0, le=MOST)]


def _modifier(title: str, about: str) -> Any:
    return key("sheet", 0, title, about, ge=-MOST, le=MOST)


class Exchange(Model):
    """An attack, as the timeline shows it."""

    attacker: str
    target: str
    attack: int
    defence: int
    boxes: int


class Fighter(Combatant):
    strength: int = _modifier("Strength", "Paired with Stamina.")
    stamina: int = _modifier("Stamina", "Paired with Strength.")
    perception: int = _modifier("Perception", "Breaks ties in the order of turns.")
    studious: int = _modifier("Studious", "Unhurried thought, and memory.")
    communication: int = _modifier("Communication", "Dealing with people at length.")
    will: int = _modifier("Will", "Nerve under pressure.")
    dexterity: int = _modifier("Dexterity", "Added to attacks.")
    quickness: int = _modifier("Quickness", "Added to defences; the quickest acts first.")
    virtues: list[Label] = key(
        "sheet",
        [],
        "Virtues and flaws",
        "hero, dumb, moron, any kind of sensitive, or yours with a price: lucky:1, lame:-2.",
    )
    xp: dict[Label, Experience] = key(
        "sheet", {}, "Experience", "By skill, as in sword:3,dodging:1."
    )
    weapon: Label = key("sheet", "none", "Weapon", "Attacks use the skill of the same name.")
    weapon_bonus: int = _modifier("Weapon bonus", "Added to attacks while the weapon is in hand.")
    armour: int = _modifier("Armour", "Added to defences.")

    defends_with: Stat = key("order", "quickness", "Defends with", "The stat of every defence.")

    wounds: int = key("pool", 0, "Wounds", "Boxes of the pyramid.", ge=0, le=MOST)
    fatigue: int = key("pool", 0, "Fatigue", "Levels of both kinds.", ge=0, le=MOST)
    long_fatigue: int = key(
        "pool", 0, "Long-term fatigue", "How many of those levels need sleep.", ge=0, le=MOST
    )
    rested: float = key("pool", 0.0, "Rested", "Seconds of rest toward the next level.", ge=0)

    felled: Status | None = None  # What the two charts last made of them, so that it can lift.
    tiebreak: int | None = None
    last_attack: Exchange | None = None
    deeds: dict[int, str] = Field(default_factory=dict)  # The timeline's glyph for each round.

    @property
    def armed(self) -> bool:
        return self.weapon not in ("", "none") and not self.has(DISARMED)

    @property
    def helpless(self) -> bool:
        return self.status in ("unconscious", "dead")

    @property
    def facing(self) -> str | None:
        """The id of whoever they last attacked."""
        return self.last_attack.target if self.last_attack else None

    def stat(self, name: str) -> int:
        value: int = getattr(self, name)
        return value


class JanusState(State[Fighter]):
    last_exchange: Exchange | None = None


JanusFight: TypeAlias = Fight[JanusState, Fighter, JanusRules]
