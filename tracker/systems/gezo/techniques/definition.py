"""A technique, as the GM defines it. The combat rules name its clauses and list none."""

from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer

from tracker.engine import limits
from tracker.engine.numbers import figure
from tracker.engine.state import Model
from tracker.engine.text import counted, listing, spelled_as
from tracker.systems.gezo.free_text import Name, Prose
from tracker.systems.gezo.techniques.formulas import Formula, OptionalFormula
from tracker.systems.gezo.words import (
    MOST,
    STATS_AND_VITALITY,
    Cap,
    Reserve,
    Resistance,
    Stat,
    StatOrVitality,
    Tag,
    title,
)

Effect = Literal["attack", "buff", "heal", "bind", "damage-over-time", "summon", "other"]
Shape = Literal["circle", "line", "cone", "burst"]

Amount = Annotated[float, Field(ge=0, le=MOST)]
Count = Annotated[int, Field(ge=0, le=1000)]

OVER_TIME: Effect = "damage-over-time"
# Those that must get past a defence.
HOSTILE = frozenset({"attack", "bind", OVER_TIME})


def _split(value: Any) -> Any:
    """Typed words, between commas, in any spelling that a sheet prints."""
    if not isinstance(value, str):
        return value
    known = (*get_args(Effect), *STATS_AND_VITALITY)
    return [spelled_as(word, known) or word.strip() for word in value.split(",") if word.strip()]


# One word is stored and reported as that word, and several as a list.
_ONE_OR_MORE = (
    Field(min_length=1),
    BeforeValidator(_split),
    AfterValidator(lambda words: list(dict.fromkeys(words))),
    PlainSerializer(lambda words: words[0] if len(words) == 1 else words),
)
Effects = Annotated[list[Effect], *_ONE_OR_MORE]
Stats = Annotated[list[StatOrVitality], *_ONE_OR_MORE]


def _key(default: Any, about: str, **bounds: Any) -> Any:
    return Field(default, description=about, **bounds)


class Technique(Model):
    name: str = Field(min_length=1, max_length=limits.NAME_LENGTH)
    effect: Effects = _key(["attack"], "What it does. It may do several things.")
    tags: list[Tag] = _key([], "The clauses that it has, if any.")
    physical: Amount = _key(0, "What it takes from the physical reserve.")
    spiritual: Amount = _key(0, "What it takes from the spiritual reserve.")
    power: Formula = _key("0", "Its damage, healing or bonus, such as spirit*1.5+10.")
    range: Count = _key(1, "In tiles.")
    phase: Literal["none", "gesture", "chant"] = _key(
        "none", "What must come first, and may be interrupted."
    )

    speed: Formula = _key("attack_speed", "Set against the target's Reflex, such as control+5.")
    against: Resistance = _key("durability", "The target's stat that comes off the damage.")
    cap: Cap = _key("medium", "The worst wound that it can deal.")
    shape: Shape = _key(
        "circle", "A circle round its target, a line or cone from its user, or a burst round them."
    )
    radius: Count = _key(0, "In tiles; for a line, those to each side. A circle of 0 is no area.")
    hits: int = _key(1, "Each is defended against by itself.", ge=1, le=20)
    knockback: Count = _key(0, "In tiles.")

    stat: Stats = _key(["strength"], "The stats that it raises or lowers.")
    bonus: list[Formula] = _key([], "One for each stat, such as 15, -5. With none, its power.")
    healing: Literal["natural", "advanced"] = _key(
        "natural", "Natural healing works once; advanced repeats, and regrows a limb."
    )
    heals: OptionalFormula = _key("", "The points that it heals. With none, its power.")
    binding: OptionalFormula = _key("", "How strongly it binds. With none, its power or Spirit.")
    broken_by: Stat = _key("strength", "The stat that must exceed the binding to break it.")
    per_turn: OptionalFormula = _key("", "The damage in each turn. With none, its power.")
    summons: Name = _key("", "The sheet in the roster that it brings into the fight.")
    turns: Count = _key(0, "How long it lasts. With 0, until it is ended.")
    upkeep: Amount = _key(0, "What it costs for each turn that it is kept up.")

    cooldown: Count = _key(0, "The turns that must pass before it is used again.")
    description: Prose = _key("", "In your own words. It is shown with the technique.")

    @property
    def kind(self) -> Reserve | Literal["either"]:
        """It counts as the costlier type, and as either on a tie (line 44)."""
        if self.physical == self.spiritual:
            return "either"
        return "physical" if self.physical > self.spiritual else "spiritual"

    @property
    def upkeep_reserve(self) -> Reserve:
        return "physical" if self.kind == "physical" else "spiritual"

    @property
    def is_trap(self) -> bool:
        return "trap" in self.tags

    @property
    def stands_alone(self) -> bool:
        """Whether it is an action of its own, as a Link or a plain Safeguard is not."""
        return "link" not in self.tags and ("safeguard" not in self.tags or "heal" in self.effect)

    @property
    def is_hostile(self) -> bool:
        return not HOSTILE.isdisjoint(self.effect)

    @property
    def wounds(self) -> bool:
        """Whether its power is damage dealt at once, as that of a mere binding or poison is not."""
        return "attack" in self.effect or not self.is_hostile

    @property
    def strikes(self) -> bool:
        """Whether it is an attack that is made there and then."""
        return self.is_hostile and self.stands_alone and not self.is_trap

    @property
    def is_area(self) -> bool:
        return self.is_hostile and (self.radius > 0 or self.shape != "circle")

    @property
    def reach(self) -> int:
        return self.radius if self.is_hostile and self.shape == "burst" else self.range

    @property
    def bonuses(self) -> dict[StatOrVitality, str]:
        """The last bonus that is given holds for the rest of the stats."""
        given = self.bonus or [self.power]
        return {stat: given[min(place, len(given) - 1)] for place, stat in enumerate(self.stat)}

    @property
    def binding_formula(self) -> str:
        """Spirit gives a binding its strength (line 24)."""
        return self.binding or ("spirit" if self.power == "0" else self.power)

    @property
    def cost(self) -> str:
        costs = {"physical": self.physical, "spiritual": self.spiritual}
        return ", ".join(f"{figure(cost)} {name}" for name, cost in costs.items() if cost) or "free"

    @property
    def outline(self) -> str:
        """'attack spirit+10, Major, range 12, chain; 20 spiritual'."""
        parts = self._deeds()
        if self.is_hostile and self.stands_alone:
            parts += self._extent()
        if self.turns and not {"buff", "bind", OVER_TIME, "summon"}.isdisjoint(self.effect):
            parts.append(counted(self.turns, "turn"))
        parts += [self.phase] if self.phase != "none" else []
        cooldown = f", cooldown {self.cooldown}" if self.cooldown else ""
        is_kept_up = self.upkeep and not {"buff", "summon"}.isdisjoint(self.effect)
        upkeep = f", upkeep {figure(self.upkeep)}" if is_kept_up else ""
        return f"{', '.join([*parts, *self.tags])}; {self.cost}{upkeep}{cooldown}"

    @property
    def in_full(self) -> str:
        """As it is flashed to the other players (line 28)."""
        return f"{self.name}, {self.outline}. {self.description}".removesuffix(". ")

    def _deeds(self) -> list[str]:
        told: dict[Effect, str] = {
            "attack": f"attack {self.power}, {title(self.cap)}",
            "buff": listing(f"{title(stat)} {bonus}" for stat, bonus in self.bonuses.items()),
            "heal": f"{self.healing} healing {self.heals or self.power}",
            "bind": f"binds {self.binding_formula}",
            OVER_TIME: f"{self.per_turn or self.power} a turn",
            "summon": f"summons {self.summons}",
            "other": "as the GM tells it" + ("" if self.power == "0" else f", power {self.power}"),
        }
        if self.stands_alone:
            return [told[effect] for effect in self.effect]
        if "link" not in self.tags:
            return [f"stops {self.power}"]
        lasting = [told[effect] for effect in self.effect if effect in ("bind", OVER_TIME)]
        return [f"adds {self.power}", *lasting] if self.wounds else lasting

    def _extent(self) -> list[str]:
        if self.shape == "burst":
            return [f"burst {self.radius}"]
        radius = [f"radius {self.radius}"] if self.radius and self.shape != "cone" else []
        return [f"{'range' if self.shape == 'circle' else self.shape} {self.range}", *radius]
