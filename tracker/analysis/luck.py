"""Luck: how a fighter's hits compare with what their odds were worth."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from tracker.engine.numbers import quantise


@dataclass
class Attacks:
    """Those that one fighter made."""

    chances: list[float] = field(default_factory=list)  # That each had beforehand.
    hits: int = 0

    def add(self, chance: float, hit: bool) -> None:
        # What no die settled was no luck, even if a choice or a ruling overturned the forecast.
        self.chances.append(chance if 0 < chance < 1 else float(hit))
        self.hits += hit

    @property
    def attacks(self) -> int:
        return len(self.chances)

    @property
    def had_dice(self) -> bool:
        return any(0 < chance < 1 for chance in self.chances)

    @property
    def expected(self) -> float:
        """The hits that their odds were worth."""
        return sum(self.chances)

    @property
    def luck(self) -> float:
        return self.hits - self.expected

    @property
    def fortune(self) -> str:
        """Luck in a word, by how many standard deviations it comes to."""
        spread = math.sqrt(max(0.0, sum(chance * (1 - chance) for chance in self.chances)))
        if not self.had_dice:
            return ""
        if abs(self.luck) <= spread:
            return "fair"
        word = "lucky" if self.luck > 0 else "unlucky"
        return f"very {word}" if abs(self.luck) > 2 * spread else word

    @property
    def luck_in_words(self) -> str:
        return f"{quantise(round(self.luck, 1)):+.1f} {self.fortune}" if self.had_dice else ""


def left_to_chance(everyone: Iterable[Attacks]) -> bool:
    """Whether dice settled most attacks. A diceless game may still roll for the odd gunshot."""
    chances = [chance for attacks in everyone for chance in attacks.chances]
    return 2 * sum(0 < chance < 1 for chance in chances) > len(chances)
