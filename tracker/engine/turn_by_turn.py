"""The commonest clock: rounds in which each fighter has one turn."""

from abc import abstractmethod

from tracker.engine.actions.questions import Rule, nothing
from tracker.engine.fight import Fight, S
from tracker.engine.state import F
from tracker.engine.system import System
from tracker.engine.tables.rules import R


class TurnByTurn(System[S, F, R]):
    """A system that need only rank its fighters. Someone added mid-round acts from the next."""

    @abstractmethod
    def initiative(self, fight: Fight[S, F, R], fighters: list[F]) -> Rule[list[F]]:
        """These fighters in the order in which they act this round."""

    def open_turn(self, fight: Fight[S, F, R], fighter: F) -> Rule[None]:
        yield from nothing()

    def close_turn(self, fight: Fight[S, F, R], fighter: F) -> Rule[None]:
        yield from nothing()

    def close_round(self, fight: Fight[S, F, R]) -> Rule[None]:
        yield from nothing()

    def start(self, fight: Fight[S, F, R]) -> Rule[None]:
        yield from self._open_round(fight)
        yield from self._next_turn(fight)

    def end_turn(self, fight: Fight[S, F, R]) -> Rule[None]:
        if fighter := fight.active:
            yield from self.close_turn(fight, fighter)
        yield from self._next_turn(fight)

    def settle(self, fight: Fight[S, F, R]) -> Rule[None]:
        while fight.anyone_left and not (fight.active and fight.active.takes_turns):
            yield from self.end_turn(fight)
        if not fight.anyone_left and fight.state.turn is not None:
            fight.begin_turn(None)

    def _open_round(self, fight: Fight[S, F, R]) -> Rule[None]:
        fight.state.round += 1
        fight.state.turn = None
        standing = [fighter for fighter in fight.fighters if fighter.takes_turns]
        ranked = yield from self.initiative(fight, standing)
        fight.state.order = [fighter.id for fighter in ranked]

    def _next_turn(self, fight: Fight[S, F, R]) -> Rule[None]:
        fighter = self._next_in_order(fight)
        if fighter is None and fight.anyone_left:
            yield from self.close_round(fight)
            fight.pass_time(self.round_seconds(fight.rules))
            yield from self._open_round(fight)
            fighter = self._next_in_order(fight)
        fight.begin_turn(fighter)
        if fighter is not None:
            yield from self.open_turn(fight, fighter)

    def _next_in_order(self, fight: Fight[S, F, R]) -> F | None:
        order, turn = fight.state.order, fight.state.turn
        waiting = order[order.index(turn) + 1 :] if turn in order else order
        for fighter_id in waiting:
            if (fighter := fight.find(fighter_id)) and fighter.takes_turns:
                return fighter
        return None
