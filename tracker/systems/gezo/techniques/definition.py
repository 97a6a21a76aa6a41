"""A technique, as the GM defines it. The combat rules name its clauses and list none."""

import re
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from tracker.engine import limits
from tracker.engine.numbers import figure
from tracker.engine.state import Model
from tracker.systems.gezo.words import MOST, STATS, Cap, Reserve, Resistance, Stat, Tag, title

Amount = Annotated[float, Field(ge=0, le=MOST)]
Tiles = Annotated[int, Field(ge=0, le=1000)]

_NUMBER = r"[0-9]{1,5}(?:\.[0-9]{1,3})?"
_PART = re.compile(rf"([+-])(?:({_NUMBER})|([a-z_]+)(?:\*({_NUMBER}))?)")
_BY_NAME: dict[str, Stat] = {stat: stat for stat in STATS}


class Part(NamedTuple):
    """So many times a stat or, with no stat, a plain number."""

    times: float
    stat: Stat | None


@lru_cache(maxsize=512)
def parts_of(formula: str) -> tuple[Part, ...]:
    signed = formula if formula.startswith(("+", "-")) else f"+{formula}"
    found = _PART.findall(signed)
    if _PART.sub("", signed) or any(name and name not in STATS for _, _, name, _ in found):
        raise ValueError("write a sum of stats and numbers, such as spirit*1.5+control+10")
    return tuple(
        Part(float(sign + (number or times or "1")), _BY_NAME.get(name))
        for sign, number, name, times in found
    )


def _checked(formula: str) -> str:
    parts_of(formula)
    return formula


Formula = Annotated[str, Field(max_length=100), AfterValidator(_checked)]


class Technique(Model):
    name: str = Field(min_length=1, max_length=limits.NAME_LENGTH)
    effect: Literal["attack", "buff", "heal", "other"] = "attack"
    tags: list[Tag] = Field(default_factory=list)
    physical: Amount = 0  # What it takes from each reserve.
    spiritual: Amount = 0
    power: Formula = "0"  # Its damage, healing or bonus; for a Safeguard, the damage it stops.
    range: Tiles = 1
    phase: Literal["none", "gesture", "chant"] = "none"

    # An attack
    speed: Formula = "attack_speed"
    against: Resistance = "durability"
    cap: Cap = "medium"
    radius: Tiles = 0
    hits: int = Field(default=1, ge=1, le=20)
    knockback: Tiles = 0

    # A buff
    stat: Stat = "strength"
    turns: int = Field(default=0, ge=0, le=1000)  # With none, it lasts until it is dropped.
    upkeep: Amount = 0

    # A heal
    healing: Literal["natural", "advanced"] = "natural"

    @property
    def kind(self) -> Reserve | Literal["either"]:
        """It counts as the costlier type, and as either on a tie (line 44)."""
        if self.physical == self.spiritual:
            return "either"
        return "physical" if self.physical > self.spiritual else "spiritual"

    @property
    def is_trap(self) -> bool:
        return "trap" in self.tags

    @property
    def stands_alone(self) -> bool:
        """Whether it is an action of its own, as a Link or a plain Safeguard is not."""
        return "link" not in self.tags and ("safeguard" not in self.tags or self.effect == "heal")

    @property
    def strikes(self) -> bool:
        """Whether it is an attack that is made there and then."""
        return self.effect == "attack" and self.stands_alone and not self.is_trap

    @property
    def cost(self) -> str:
        costs = {"physical": self.physical, "spiritual": self.spiritual}
        return ", ".join(f"{figure(cost)} {name}" for name, cost in costs.items() if cost) or "free"

    @property
    def outline(self) -> str:
        """'attack spirit+10, Major, range 12, chain; 20 spiritual'."""
        does = {
            "attack": f"attack {self.power}, {title(self.cap)}, range {self.range}",
            "buff": f"{title(self.stat)} {self.power}",
            "heal": f"{self.healing} healing {self.power}",
            "other": "as the GM tells it",
        }[self.effect]
        if not self.stands_alone:
            does = f"{'adds' if 'link' in self.tags else 'stops'} {self.power}"
        area = [f"radius {self.radius}"] if self.radius else []
        phase = [self.phase] if self.phase != "none" else []
        return f"{', '.join([does, *area, *phase, *self.tags])}; {self.cost}"
