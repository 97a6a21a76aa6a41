"""Choices compared by playing the fight out after each, with the same dice."""

import math
from collections.abc import Sequence
from statistics import NormalDist

from tracker.analysis.forecast import Estimate
from tracker.analysis.playout import Ending, Start
from tracker.analysis.simulation import Playouts
from tracker.engine.encounter import Encounter
from tracker.engine.state import Combatant

# How often, at most, any one of several equal choices is called worse than another.
FALSE_ALARMS = 0.05
UP = ("active", "fleeing", "escaped")


class Record:
    """How the fights after one choice went for the chooser."""

    def __init__(self) -> None:
        self.fights = 0
        self.won: set[int] = set()  # The fights' numbers.
        self.stayed_up = 0

    @property
    def wins(self) -> Estimate:
        return Estimate.of(len(self.won), self.fights)

    @property
    def stays_up(self) -> Estimate:
        return Estimate.of(self.stayed_up, self.fights)


class ChoiceComparison(Playouts):
    """It takes what it needs from the encounter when it is made, and never touches it again."""

    def __init__(
        self,
        encounter: Encounter,
        commands: Sequence[str],
        chooser: Combatant,
        fights: int | None = None,
        seed: int | None = None,
    ) -> None:
        self.records = {command: Record() for command in commands}
        super().__init__([Start.after(encounter, each) for each in self.records], fights, seed)
        self.chooser_id, self.side = chooser.id, chooser.side
        self.fights = 0  # After each choice.
        self._uncounted: list[Ending] = []

    def add(self, ending: Ending) -> None:
        """Take the next of `endings`. A fight counts once it has been played after every choice."""
        self._uncounted.append(ending)
        if len(self._uncounted) < len(self.records):
            return
        for record, each in zip(self.records.values(), self._uncounted, strict=True):
            if each.finished and each.winner == self.side:
                record.won.add(self.fights)
            if each.statuses.get(self.chooser_id) in UP:
                record.stayed_up += 1
            record.fights += 1
        self.fights += 1
        self._uncounted.clear()

    def contenders(self) -> list[str]:
        """The commands that win as often as the best does, for all that these fights can tell.

        This is McNemar's test, which counts only the fights that one choice won and the other did
        not. Any two choices might have come first and last, so the risk is shared among all pairs.
        """
        best = max((record.won for record in self.records.values()), key=len)
        pairs = max(1, math.comb(len(self.records), 2))
        deviations = NormalDist().inv_cdf(1 - FALSE_ALARMS / pairs / 2)
        return [
            command
            for command, record in self.records.items()
            if len(best) - len(record.won) <= deviations * math.sqrt(len(best ^ record.won))
        ]
