"""Terrain, height, light and weather, as the map and the scene give them (lines 35-49)."""

from typing import NamedTuple

from tracker.engine.dice.sums import Term
from tracker.engine.rule_numbers.terms import added, source_of
from tracker.engine.space.geometry import Point
from tracker.engine.system import WALL, Terrain
from tracker.systems.mud_open.state import OpenFight

# Kinds in different layers lie on top of each other, and their penalties add.
TERRAIN = {
    "wall": WALL,
    "brush": Terrain('"', "Lowers OB, and slows a walk.", "growth"),
    "forest": Terrain("&", "Lowers OB, and slows a walk.", "growth"),
    "ice": Terrain("░", "Lowers OB, and slows a walk.", "ice"),
    "knee-deep": Terrain("~", "Lowers OB, halves Agility, and slows a walk.", "water"),
    "waist-deep": Terrain("≈", "Lowers OB further, cancels Agility, and slows a walk.", "water"),
    "height": Terrain(
        "^", "Raises OB and DB against anyone on a lower level.", "height", level="Height in metres"
    ),
    "shelter": Terrain(":", "Keeps off the rain and the snow.", "roof"),
}

SCENES = {
    "light": ("daylight", "full-moon", "half-moon", "crescent", "starlight"),
    "fog": ("thin", "thick"),
    "weather": ("light-rain", "rain", "heavy-rain", "light-snow", "snow", "heavy-snow"),
}


class Footing(NamedTuple):
    """What lies under a point."""

    kinds: list[str]  # Those that hinder.
    height: float
    sheltered: bool


def footing_at(fight: OpenFight, point: Point) -> Footing:
    # On an edge between two patches of one layer, the one painted later counts.
    layers = {TERRAIN[patch.kind].layer: patch for patch in reversed(fight.terrain_at(point))}
    return Footing(
        kinds=[patch.kind for patch in layers.values() if patch.kind in fight.rules.ground],
        height=layers["height"].level if "height" in layers else 0,
        sheltered="roof" in layers,
    )


def ground_terms(fight: OpenFight, footing: Footing) -> list[Term]:
    return [added(kind, fight.rules.ground[kind], "ob") for kind in footing.kinds]


def height_term(fight: OpenFight, footing: Footing, foe_footing: Footing) -> Term:
    higher = footing.height > foe_footing.height
    return added("higher ground", fight.rules, "higher_ground", when=higher)


def sight_terms(fight: OpenFight) -> list[Term]:
    light, fog = fight.state.scene.get("light", ""), fight.state.scene.get("fog", "")
    return [
        Term(light, fight.rules.light.get(light, 0), source_of(fight.rules, "light")),
        Term(f"{fog} fog", fight.rules.fog.get(fog, 0), source_of(fight.rules, "fog")),
    ]


def weather_term(fight: OpenFight, footing: Footing) -> Term:
    weather = fight.state.scene.get("weather", "")
    value = 0 if footing.sheltered else fight.rules.weather.get(weather, 0)
    return Term(weather, value, source_of(fight.rules, "weather"))


def worth_of(fight: OpenFight, spot: Point, foe_at: Point) -> float:
    """The OB that a spot gives against a foe, less what it hands to that foe."""
    here, there = footing_at(fight, spot), footing_at(fight, foe_at)
    terms = [*ground_terms(fight, here), weather_term(fight, here), height_term(fight, here, there)]
    return sum(term.value for term in terms) - height_term(fight, there, here).value
