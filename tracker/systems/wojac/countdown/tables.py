"""The numbers that the countdown editions add to those of every edition."""

from typing import Any, Literal

from pydantic import model_validator

from tracker.engine.dice.rolls import OpenDie
from tracker.engine.rule_numbers.rules import Rules, book, house
from tracker.systems.wojac.common.reach import Pace
from tracker.systems.wojac.common.tables import BodyRules, Metabolism
from tracker.systems.wojac.countdown.dice import HalvedDie, halved

MOST = 1000
# WOJAC's files are read first, and these tables in them belong to its clock of segments.
SEGMENT_TABLES = ("costs", "opportunities")

Chore = Literal["draw", "stow", "pickup", "stand", "door", "guard", "block", "reload"]


class CountdownMetabolism(Metabolism):
    threshold_divisor: int = book("The three attributes over this is the lactate threshold.", ge=1)


class Prices(Rules):
    attack: int = book("An attack, before skill.", ge=1, le=MOST)
    turning: int = book("The base for changing direction, before motor control.", ge=1, le=MOST)
    jumping: int = book("The base for a jump, before motor control.", ge=1, le=MOST)
    per_point: int = book("The skill or motor control that saves one point.", ge=1)
    called_shot: int = book("The penalty that costs one point more.", ge=1)
    weapons: dict[Pace, int] = house("Added to an attack with a weapon.")
    per_penalty: float = house("Each point of torque penalty.", ge=0, le=MOST)
    chores: dict[Chore, int] = house("An action; reload is for each action point of the weapon's.")
    pause: int = house("The least that ending a turn gives up.", ge=1, le=MOST)


class Changes(Rules):
    start_or_stop: float = book("Starting or stopping.", ge=0, le=100)
    reverse: float = book("Turning right round; lesser turns in proportion.", ge=0, le=100)
    curve: float = book("Between a line and a circle, or a yin-yang.", ge=0, le=100)
    y_turn: float = book("Doubling back onto another circle.", ge=0, le=100)
    jump: float = book("Taking off, or stopping on landing.", ge=0, le=100)
    fall: float = book("Landing lower, for each jump's height.", ge=0, le=100)
    high_landing: float = book("Landing 50 to 75% of a jump higher.", ge=0, le=100)
    highest_landing: float = book("Landing more than 75% of a jump higher.", ge=0, le=100)


class NewEdition(Rules):
    walking: float = book("Divides the walking rate, so that 400s make 10 m a second.", ge=1)
    swimming: float = house("Divides the swimming rate.", ge=1)
    climbing: float = house("Divides the rate of climbing without gear.", ge=1)
    gear_climbing: float = house("Divides the rate of climbing with gear.", ge=1)
    stairs: float = house("Divides the rate on stairs.", ge=1)
    lift: float = house("Kilograms lifted for the root of strength times lifting.", ge=0, le=MOST)
    second_weapon: float = book("Inches shorter that give a second automatic attack.", ge=0)


class OldEdition(Rules):
    lactate_threshold: int = book("The most lactate in a round.", ge=0, le=MOST)
    pcr_gain: int = book("Attribute points for a PCr point.", ge=0, le=MOST)
    pcr_cost: int = book("Glycogen for a PCr point.", ge=0, le=MOST)
    shortest_endurance: int = book("The least endurance time, in seconds.", ge=10)
    longest_endurance: int = book("The greatest endurance time, in seconds.", ge=10)
    factor: int = book("What the die, skills and penalties of an attack count.", ge=1, le=100)
    easy: int = book("The threshold for a follower.")
    usual: int = book("The threshold of a strike, or of wrestling someone moving.")
    hard: int = book("The threshold of wrestling someone standing still.")
    walking: float = book("Metres for a point, before skill.", ge=0, le=100)
    swimming: float = book("Metres swum for a point, before skill.", ge=0, le=100)
    lift: float = book("Kilograms lifted for a point of strength.", ge=0, le=MOST)


class Journeys(Rules):
    bike: float = book("Times the walking rate is a bicycle's, before skill.", ge=0, le=100)
    rowing: float = book("Metres rowed for a point, before skill.", ge=0, le=100)
    paddling: float = house("The share of swimming speed, paddling by hand.", ge=0, le=0.25)
    navigation: int = book("The navigation result that finds the straight line.", ge=1, le=MOST)
    mishap: int = house("The check of skill + motor control to ride, swim or row safely.")
    motor_mishap: int = house("The same check for a motor boat.")


class CountdownRules(BodyRules):
    metabolism: CountdownMetabolism = book("The four pathways.")
    edition: Literal["new", "old"] = book("Which draft is played: new or old.")
    prices: Prices = book("Movement points.")
    changes: Changes = book("Times the base cost.")
    new: NewEdition = book("The new edition.")
    old: OldEdition = book("The old edition.")
    journeys: Journeys = book("Travel outside a fight.")

    @model_validator(mode="before")
    @classmethod
    def _without_segments(cls, tables: Any) -> Any:
        if not isinstance(tables, dict):
            return tables
        return {name: table for name, table in tables.items() if name not in SEGMENT_TABLES}

    __hash__ = BodyRules.__hash__

    @property
    def is_old(self) -> bool:
        return self.edition == "old"

    @property
    def allows_negatives(self) -> bool:
        return self.is_old

    @property
    def blades_knock_out(self) -> bool:
        return not self.is_old

    @property
    def lactate_rebate(self) -> int:
        """In the old edition, only a round without lactate pays for full effort (666)."""
        return self.metabolism.aerobic_cost if self.is_old else 0

    def conserved(self, score: int) -> int:
        return halved(score) if self.is_old else super().conserved(score)

    def pcr_gain(self, attribute: int, points: int) -> int:
        return self.old.pcr_gain * points if self.is_old else super().pcr_gain(attribute, points)

    def pcr_cost(self, threshold: int, points: int) -> int:
        return self.old.pcr_cost * points if self.is_old else super().pcr_cost(threshold, points)

    def effort_die(self, conserving: bool) -> OpenDie:
        is_halved = conserving and self.is_old
        return HalvedDie(100, self.dice.low, self.dice.high) if is_halved else self.die
