"""What many played-out fights add up to."""

import math
from collections import Counter
from typing import Any, NamedTuple

from tracker.analysis.playout import Ending
from tracker.engine.fight import AnyFight
from tracker.engine.state import Status

Z_95 = 1.959963984540054
QUANTILES = {"least": 0, "p10": 0.1, "median": 0.5, "p90": 0.9, "most": 1}


class Estimate(NamedTuple):
    """A chance, with its 95% confidence interval."""

    chance: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, trials: int) -> "Estimate":
        """Wilson's interval, which stays honest near 0 and 1."""
        if trials == 0:
            return cls(0.0, 0.0, 1.0)
        centre = (count + Z_95**2 / 2) / (trials + Z_95**2)
        half = Z_95 / (trials + Z_95**2) * math.sqrt(count * (1 - count / trials) + Z_95**2 / 4)
        low = 0.0 if count == 0 else centre - half
        high = 1.0 if count == trials else centre + half
        return cls(count / trials, low, high)


class Fate(NamedTuple):
    """A fighter's chances at the end of the fight."""

    name: str
    side: str
    dies: Estimate
    standing: float
    statuses: dict[Status, float]


class Forecast:
    """Every chance is a share of all the fights played, the unfinished ones included."""

    def __init__(self, fight: AnyFight, seed: int, asked: int) -> None:
        self.seed = seed
        self.asked = asked
        self.fights = 0
        self.draws = 0
        self.unfinished = 0
        self.lengths: Counter[int] = Counter()  # Of the finished fights, in rounds.
        self._fighters = {each.id: (each.name, each.side) for each in fight.fighters}
        self._wins = dict.fromkeys((each.side for each in fight.fighters), 0)
        self._statuses: Counter[tuple[str, Status]] = Counter()

    def add(self, ending: Ending) -> None:
        self.fights += 1
        self._statuses.update(ending.statuses.items())
        if not ending.finished:
            self.unfinished += 1
            return
        self.lengths[ending.rounds] += 1
        if ending.winner is None:
            self.draws += 1
        else:
            self._wins[ending.winner] = self._wins.get(ending.winner, 0) + 1

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    @property
    def wins(self) -> dict[str, Estimate]:
        return {side: Estimate.of(count, self.fights) for side, count in self._wins.items()}

    @property
    def fates(self) -> list[Fate]:
        shares: dict[str, dict[Status, float]] = {each: {} for each in self._fighters}
        for (fighter_id, status), count in sorted(self._statuses.items()):
            shares.get(fighter_id, {})[status] = self.share(count)
        return [
            Fate(
                name=name,
                side=side,
                dies=Estimate.of(self._statuses[fighter_id, "dead"], self.fights),
                standing=self.share(self._statuses[fighter_id, "active"]),
                statuses=shares[fighter_id],
            )
            for fighter_id, (name, side) in self._fighters.items()
        ]

    def length_at(self, share: float) -> int | None:
        """The fewest rounds within which this share of the finished fights had ended."""
        seen, total = 0, self.lengths.total()
        for rounds, count in sorted(self.lengths.items()):
            seen += count
            if seen >= share * total:
                return rounds
        return None

    @property
    def spread(self) -> str:
        least, low, median, high, most = (self.length_at(share) for share in QUANTILES.values())
        return f"median {median}, 8 in 10 within {low} to {high}, range {least} to {most}"

    def histogram(self, most_bars: int) -> list[tuple[range, int]]:
        """The finished fights by their length, in bands of rounds."""
        if not self.lengths:
            return []
        shortest, longest = min(self.lengths), max(self.lengths)
        width = math.ceil((longest - shortest + 1) / most_bars)
        bands = [range(first, first + width) for first in range(shortest, longest + 1, width)]
        return [(band, sum(self.lengths[rounds] for rounds in band)) for band in bands]

    def as_json(self) -> dict[str, Any]:
        return {
            "fights": self.fights,
            "seed": self.seed,
            "wins": {side: each.chance for side, each in self.wins.items()},
            "intervals": {side: [each.low, each.high] for side, each in self.wins.items()},
            "draws": self.share(self.draws),
            "unfinished": self.share(self.unfinished),
            "deaths": {fate.name: fate.dies.chance for fate in self.fates},
            "statuses": {fate.name: fate.statuses for fate in self.fates},
            "rounds": {name: self.length_at(share) for name, share in QUANTILES.items()},
            "lengths": {str(rounds): count for rounds, count in sorted(self.lengths.items())},
        }
