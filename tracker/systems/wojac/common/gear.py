"""The kinds of gear. Lengths are in inches and weights in kilograms, as in the book."""

from typing import Literal

from tracker.engine.rule_numbers.rules import Rules, book, house

INCH = 0.0254
HEAVIEST = 10_000
LONGEST = 10_000


class Weapon(Rules):
    kind: Literal["blade", "pole", "bat", "string", "chain", "launcher", "stone"] = house(
        "How it is held and used."
    )
    length: float = house("Inches, without a heavy head.", gt=0, le=LONGEST)
    weight: float = house("Kilograms, without a heavy head.", ge=0, le=HEAVIEST)
    head: Literal["blunt", "point", "edge"] = house(
        "What strikes, unless it is a blade.", default="blunt"
    )
    head_length: float = house("Inches of a heavy head.", default=0, ge=0, le=LONGEST)
    head_weight: float = house("Kilograms of a head or end piece.", default=0, ge=0, le=HEAVIEST)
    curve: int = book(
        "Added to slicing and taken off piercing: -200 is straight.", default=-200, ge=-200, le=200
    )
    strength: int = house("Its own strength, if it has one.", default=0, ge=0, le=100_000)
    hooks: bool = house("Whether it curves round a shield.", default=False)
    flimsy: bool = house("Whether it wounds as a weak fist, and leaves one unarmed.", default=False)
    ignores_armour: bool = house("Whether armour is no help against it.", default=False)
    ranges: Literal["none", "thrown", "shot"] = house("Its ranges as a missile.", default="none")
    made_to_throw: bool = house("Whether throwing is its first use.", default=False)
    two_handed: bool = house("Whether it shoots only from both hands.", default=False)
    reload: float = house("Action points to reload it.", default=0, ge=0, le=100)

    @property
    def full_weight(self) -> float:
        return self.weight + self.head_weight

    @property
    def full_length(self) -> float:
        return self.length + self.head_length

    @property
    def is_cord(self) -> bool:
        return self.kind in ("string", "chain")

    @property
    def is_melee(self) -> bool:
        return self.kind not in ("launcher", "stone")

    @property
    def has_edge(self) -> bool:
        return self.kind == "blade" or self.head == "edge"

    @property
    def has_point(self) -> bool:
        return self.kind == "blade" or self.head == "point"


class Shield(Rules):
    weight: float = house("Kilograms.", ge=0, le=HEAVIEST)
    defence: int = house("Added to its bearer's defence.")
    against_hooks: int = house("Its defence against axes, hammers, strings and chains.")
    hindrance: int = house("Taken off its bearer's attacks.")
    clear: bool = house("Whether it can be seen through.", default=False)
    tall: bool = house("Whether it is taller and wider than its bearer.", default=False)
    breaks_at: int = house("The hardness of a blocked blow that breaks it.", default=600)

    @property
    def blocks(self) -> bool:
        """Line 483."""
        return self.clear and self.tall


class Armour(Rules):
    weight: float = house("Kilograms.", ge=0, le=HEAVIEST)
    soft: int = house("Taken off the hardness of blunt blows.", default=0)
    hard: int = house("Added to the defence against points, edges and fingers.", default=0)
    boots: Literal["no", "weighted", "bladed"] = house("Whether it is footwear.", default="no")
    keenness: int = house("Added to both rolls of a kick with it.", default=0)


class Item(Rules):
    weight: float = house("Kilograms.", ge=0, le=HEAVIEST)
    restrains: bool = house("Whether it can bind someone.", default=False)
    climbs: bool = house("Whether it is climbing gear.", default=False)
