"""Calculators for travel, navigation and lifting (lines 565-572, 763-806). They spend nothing."""

from typing import Literal, NamedTuple, get_args

from tracker.engine.actions.questions import Rule, roll
from tracker.engine.dice.sums import Sum, Term
from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER, FIGHTERS
from tracker.engine.language.arguments import flag, keyword, many, required
from tracker.engine.language.commands import Commands, Result
from tracker.engine.language.kinds import number, one_of, whole
from tracker.engine.numbers import duration, figure, percent, quantise, round_half_up, round_up
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.checks import with_roll
from tracker.systems.wojac.common.tables import ROUND_SECONDS
from tracker.systems.wojac.countdown import rates
from tracker.systems.wojac.countdown.effort import endurance_time, glycogen_for_a_round
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter
from tracker.systems.wojac.countdown.tables import CountdownRules

COMMANDS = Commands()

Mode = Literal["walk", "bike", "swim", "row", "paddle", "kick", "motor"]
MODE = required("mode", one_of("way to travel", get_args(Mode)), "MODE")
PARTY = many("groups", FIGHTERS, "NAME...")
PASSENGERS = keyword("passengers", whole(0, 1000))
SPEED = keyword("speed", number(0.01, 1000))


class Outing(NamedTuple):
    """Who travels, and how. No boost lasts a journey (796)."""

    rules: CountdownRules
    party: list[Fighter]
    mode: Mode
    passengers: int
    speed: float | None

    @classmethod
    def of(
        cls,
        fight: CountdownFight,
        groups: list[list[Fighter]],
        mode: Mode,
        passengers: int,
        speed: float | None,
    ) -> "Outing":
        if (mode == "motor") != (speed is not None):
            raise Refusal("speed=, in metres a second, goes with motor and only with it", "syntax")
        party = {each.id: each for group in groups for each in group}.values()
        rested = [each.model_copy(update={"boosts": []}) for each in party]
        return cls(fight.rules, rested, mode, passengers, speed)

    def skill(self, fighter: Fighter) -> Term:
        if self.mode in ("swim", "kick"):
            return Term("swimming", abilities_of(self.rules, fighter).skill("swimming").total)
        name = "biking" if self.mode == "bike" else "boating"
        score: int = getattr(fighter, name)
        return Term(name, self.rules.conserved(score) if fighter.conserving else score)

    def alone(self, fighter: Fighter) -> float:
        """Metres for one point."""
        rules, journeys = self.rules, self.rules.journeys
        if self.mode in ("walk", "bike"):
            wheels = journeys.bike * rates.with_skill(self.skill(fighter).value)
            return rates.rate(rules, fighter).total * (wheels if self.mode == "bike" else 1)
        if self.mode == "row":
            return journeys.rowing * rates.stroke(abilities_of(rules, fighter))
        swimming = rates.rate(rules, fighter, "swimming").total
        if self.mode == "kick":
            return swimming / max(2, 1 + self.passengers - len(self.party))
        return swimming * (journeys.paddling if self.mode == "paddle" else 1)

    def metres_a_round(self) -> float:
        """A boat goes at its crew's average (773), and a party at its slowest's pace."""
        if self.speed:
            return self.speed * ROUND_SECONDS
        paces = [self.alone(each) * rates.allowance(self.rules, each).total for each in self.party]
        if self.mode in ("row", "paddle"):
            return quantise(sum(paces) / (len(paces) + self.passengers))
        return quantise(sum(paces) / len(paces) if self.mode == "kick" else min(paces))


@COMMANDS.declare("pace", MODE, PARTY, PASSENGERS, SPEED, looks=True)
def pace(
    fight: CountdownFight,
    mode: Mode,
    groups: list[list[Fighter]],
    passengers: int = 0,
    speed: float | None = None,
) -> Result:
    """Metres in a round, by walk, bike, swim, row, paddle, kick or motor."""
    metres = Outing.of(fight, groups, mode, passengers, speed).metres_a_round()
    hourly = metres * 3600 / ROUND_SECONDS / 1000
    return Result(metres, [f"{figure(metres, 1)} m a round, or {figure(hourly, 1)} km an hour"])


@COMMANDS.declare(
    "journey", MODE, required("metres", number(1, 10**8)), flag("seen"), PARTY, PASSENGERS, SPEED
)
def journey(
    fight: CountdownFight,
    mode: Mode,
    metres: float,
    groups: list[list[Fighter]],
    seen: bool = False,
    passengers: int = 0,
    speed: float | None = None,
) -> Rule[Result]:
    """Roll a journey's mishaps, time and glycogen. Unless it is seen, the first named navigates."""
    under_way = fight.state.phase == "fighting" and not fight.decided
    fight.forbid("Journeys are for outside a fight" if under_way else None)
    outing = Outing.of(fight, groups, mode, passengers, speed)
    if (each_round := outing.metres_a_round()) <= 0:
        raise Refusal(f"They cannot {mode} at all")
    mishaps = yield from _mishaps(fight, outing)
    if not seen and not (metres := metres * (yield from _detour(fight, outing.party[0]))):
        return Result({"lost": True, "mishaps": mishaps})
    rounds = round_up(metres / each_round)
    seconds = round_half_up(metres / each_round * ROUND_SECONDS)
    fight.log(f"The journey is {figure(metres, 0)} m, and takes {duration(seconds)}", public=True)
    glycogen = {}
    for each in outing.party:
        idle = fight.rules.metabolism.conserving_cost
        glycogen[each.name] = rounds * (idle if speed else glycogen_for_a_round(fight.rules, each))
        lasts = endurance_time(fight.rules, each)
        tires = not (speed or each.conserving) and seconds > lasts
        warning = f"; full effort lasts only {duration(lasts)}" if tires else ""
        fight.log(
            f"It costs {each.name} {glycogen[each.name]} glycogen{warning}",
            public=each.numbers_or(),
        )
    found = {"metres": quantise(metres), "seconds": seconds, "glycogen": glycogen}
    return Result({"lost": False, "mishaps": mishaps, **found})


def _mishaps(fight: CountdownFight, outing: Outing) -> Rule[list[str]]:
    """The names of those who fail their check (765, 775, 779). One steers a boat."""
    journeys, mode = fight.rules.journeys, outing.mode
    against = journeys.motor_mishap if mode == "motor" else journeys.mishap
    steering = outing.party if mode in ("bike", "swim") else outing.party[:1]
    checked = [] if mode == "walk" else steering
    failed = []
    for each in checked:
        abilities = abilities_of(fight.rules, each)
        bonus = Sum.of(
            f"Check against {against}", outing.skill(each), Term("motor", abilities.motor.total)
        )
        rolled = yield from roll("mishap", each, abilities.die, "to travel safely")
        total = with_roll(bonus, rolled)
        if total.total < against:
            failed.append(each.name)
        told = f"{each.name} {'has a mishap' if total.total < against else 'travels safely'}"
        fight.log(f"{told} ({total.total:g} against {against})", public=told, sums=[total])
    return failed


def _detour(fight: CountdownFight, navigator: Fighter) -> Rule[float]:
    """What the straight line is multiplied by, or 0 for getting lost (800-803)."""
    rolled = yield from roll("navigation", navigator, fight.rules.die, "to navigate")
    result = with_roll(Sum.of("Navigation", Term("navigation", navigator.navigation)), rolled)
    told = f"{navigator.name} {'finds the way' if result.total > 0 else 'gets lost'}"
    fight.log(f"{told} (navigation {result.total:g})", public=told, sums=[result])
    return fight.rules.journeys.navigation / result.total if result.total > 0 else 0


@COMMANDS.declare(
    "lift",
    required("lifter", FIGHTER, "NAME"),
    required("kilograms", number(0, 10**6)),
    keyword("inches", number(0, 1000)),
    looks=True,
)
def lift(fight: CountdownFight, lifter: Fighter, kilograms: float, inches: float = 0) -> Result:
    """The share of pace left to someone who carries this much more, so many inches out."""
    rules, abilities = fight.rules, abilities_of(fight.rules, lifter)
    lever = 1 if rules.is_old else max(1, inches / rules.load.least_lever)
    weight = kilograms * lever + rates.weight_carried(rules, abilities)
    most = rates.most_lifted(rules, abilities)
    left = quantise(max(0, 1 - weight / most)) if most else 0
    share = f"{figure(weight, 1)} kg of {figure(most, 1)} kg"
    verdict = f"moves at {percent(left)}" if weight <= most else "cannot lift it"
    return Result(left, [f"{share}: {lifter.name} {verdict}"])
