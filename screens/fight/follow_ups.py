"""What a game offers in the wake of an action, such as dealing the damage that was rolled."""

from collections.abc import Sequence

from screens.fight.screen_type import FightScreen
from tracker.engine.log.entries import Entry


class FollowUps:
    def __init__(self, screen: FightScreen) -> None:
        self.screen = screen
        self.due: Sequence[Entry] = ()

    def note(self, log: Sequence[Entry], has_travelled: bool) -> None:
        self.due = () if has_travelled else log

    def offer(self) -> bool:
        """For the latest entry that has one. True if one was opened."""
        screen, fight = self.screen, self.screen.table.fight
        due, self.due = self.due, ()
        choices = (fight.system.follow_up(fight, entry) for entry in reversed(due))
        if screen.table.question or (choice := next(filter(None, choices), None)) is None:
            return False
        screen.open_offer(choice).is_for_one_turn = True
        return True
