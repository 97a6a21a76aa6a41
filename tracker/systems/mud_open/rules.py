"""What each number in data/mud-open/tables means."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from tracker.engine.rule_numbers.rules import Rules, book, house

Size = Literal["tiny", "small", "medium", "large", "huge"]
MOST = 1_000


class OpenRoll(Rules):
    low: int = house("A first roll up to this subtracts another.", ge=0, le=20)
    high: int = house("A roll from this up adds another.", ge=81, le=100)


class Hindrances(Rules):
    stunned: int = house("To the OB of someone stunned.", ge=-MOST, le=MOST)
    prone: int = house("To the OB of someone prone.", ge=-MOST, le=MOST)
    stunned_and_prone: int = house("To the OB of someone who is both.", ge=-MOST, le=MOST)
    unaware: int = book("To the OB of someone unaware.", ge=-MOST, le=MOST)
    advantage: int = house("To the OB of whoever faces an advantaged foe.", ge=-MOST, le=MOST)
    blind_ob: int = book("To the OB of someone blind.", ge=-MOST, le=MOST)
    blind_db: int = book("To the DB of someone blind.", ge=-MOST, le=MOST)


class Ground(Rules):
    ob: int = book("To the OB of whoever stands in it.", ge=-MOST, le=MOST)
    agility: float = book("The share of the Agility bonus that still counts.", ge=0, le=1)
    toll: float = house("The metres of a walk that each metre of it costs.", ge=1, le=100)


Modifier: TypeAlias = Annotated[int, Field(ge=-MOST, le=MOST)]


class OpenRules(Rules):
    round_seconds: float = house("The length of a round.", ge=1, le=3600)
    open_roll: OpenRoll = house("When the d100 is rolled again.")
    margin_step: int = book("Each full step of the margin adds 1 damage.", ge=1, le=MOST)
    agility_factor: int = house("DB for each point of Agility bonus.", ge=0, le=100)
    weapon_sizes: dict[Size, Modifier] = house("To OB, by the size of the weapon.")
    body_size: bool = house("Whether the size of the body counts.")
    body_sizes: dict[Size, Modifier] = house("Added to OB and taken from DB, by body size.")
    hindrances: Hindrances = house("What a fighter's state does to OB and DB.")
    helpless_defence: bool = house("Whether stunned, prone, unaware and advantage lower DB too.")
    ground: dict[str, Ground] = book("What each kind of terrain does.")
    higher_ground: int = book("To OB and DB against someone lower.", ge=-MOST, le=MOST)
    light: dict[str, Modifier] = book("To OB, by the light.")
    fog: dict[str, Modifier] = book("To OB, by the fog.")
    weather: dict[str, Modifier] = book("To OB and DB, for those without shelter.")
