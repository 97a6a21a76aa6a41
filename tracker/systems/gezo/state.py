"""What a fight holds besides its fighters."""

from typing import TypeAlias

from pydantic import Field

from tracker.engine.dice.sums import Sum
from tracker.engine.fight import Fight
from tracker.engine.space.geometry import Point
from tracker.engine.state import Model, State
from tracker.systems.gezo.rules import GezoRules
from tracker.systems.gezo.sheet import Assault, Fighter
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.words import BandName, Region, Reserve, Style


class Hold(Model):
    holder: str
    held: str
    region: Region
    firm: bool  # Whether it began with such a lead in Strength that it never tires.
    strain: int = 0
    spot: int | None = None  # Of the wounds that its crushes have left.


class Struggle(Model):
    """Two spirit attacks, locked together."""

    techniques: dict[str, Technique]  # By fighter.


class Trap(Model):
    """A technique that lies in wait on a tile or, with no tile, for an attack on its owner."""

    owner: str
    technique: Technique
    at: Point | None
    paid: dict[Reserve, float] = Field(default_factory=dict)  # Players are not shown this.


class Thing(Model):
    """An object or a structure. Without HP, it breaks when its Durability is exceeded."""

    name: str
    at: Point
    durability: float
    hp: int | None


class ComingBlow(Model):
    """A blow that has been declared and not yet answered."""

    attacker: str
    target: str
    means: str
    style: Style
    technique: Technique | None
    link: Technique | None
    region: Region
    precise: bool
    riposte: int
    ruled_band: BandName | None
    centre: Point | None
    origin: Point | None = None
    hits_made: int
    speed: Sum
    force: Sum


class Incoming(Model):
    """The attack whose defence is being chosen."""

    attacker: str
    target: str
    what: str
    band: str
    blow: ComingBlow | None = None
    can_wait: bool = False  # Whether it can be countered, or put off.


class GezoState(State[Fighter]):
    of_the_place = (*State.of_the_place, "things")

    sides: list[str] = Field(default=[])  # In the order of their phases.
    holds: list[Hold] = Field(default=[])
    struggles: list[Struggle] = Field(default=[])
    traps: list[Trap] = Field(default=[])
    things: list[Thing] = Field(default=[])
    incoming: Incoming | None = None
    coming: list[ComingBlow] = Field(default=[])  # As they were declared.
    # Those of finished turns whose blows are still coming, by attacker and then by target.
    assaults: dict[str, dict[str, Assault]] = Field(default_factory=dict)
    cutting_in: str | None = None  # Who takes the turn as soon as the current action allows.
    stalled: int = 0  # Rounds in which the fight has come no nearer to an end.


GezoFight: TypeAlias = Fight[GezoState, Fighter, GezoRules]


def present_foes(fight: GezoFight, fighter: Fighter) -> list[Fighter]:
    return [foe for foe in fight.foes_of(fighter) if not foe.joins_in]
