"""The commonest clock: rounds in which each fighter has one turn."""

from abc import abstractmethod
from collections.abc import Collection
from typing import Any, cast

from tracker.engine import turn_conditions
from tracker.engine.actions.questions import Rule, nothing
from tracker.engine.fight import AnyFight, Fight
from tracker.engine.fight_log import S
from tracker.engine.rule_numbers.rules import R
from tracker.engine.state import Combatant, F
from tracker.engine.system import System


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

    def acts_now(self, fight: Fight[S, F, R], fighter: F) -> bool:
        """Whether someone who is in the fight has a turn this time through the order."""
        return True

    def after_last_turn(self, fight: Fight[S, F, R]) -> Rule[None]:
        """The order has been gone through. A game with segments may go through it again."""
        yield from self.close_round(fight)
        fight.pass_time(self.round_seconds(fight.rules))
        yield from self.open_round(fight)

    def start(self, fight: Fight[S, F, R]) -> Rule[None]:
        yield from self.open_round(fight)
        yield from self._next_turn(fight)

    def end_turn(self, fight: Fight[S, F, R]) -> Rule[None]:
        if fighter := fight.active:
            yield from self.close_turn(fight, fighter)
            turn_conditions.turn_closes(fight, fighter.id)
        yield from self._next_turn(fight)

    def settle(self, fight: Fight[S, F, R]) -> Rule[None]:
        while fight.anyone_left and not (fight.active and fight.active.takes_turns):
            yield from self.end_turn(fight)
        if not fight.anyone_left and fight.state.turn is not None:
            fight.begin_turn(None)

    def reorder(self, fight: Fight[S, F, R], mover: F, other: F, after: bool) -> Rule[None]:
        """Those who have had this round's turn keep their places until the next.

        Whoever has the turn gives way only by moving, or to someone put straight before them.
        """
        state, active = fight.state, fight.actor()
        ranking = list(dict.fromkeys([*state.ranking, *state.order, *state.combatants]))
        ranking.remove(mover.id)
        ranking.insert(ranking.index(other.id) + (1 if after else 0), mover.id)
        gives_way = mover is active or (other is active and not after)
        yield from self._rearrange(fight, ranking, gives_way)

    def rank_again(self, fight: Fight[S, F, R], moved: Collection[str]) -> Rule[None]:
        """In mid-round, give their places to newcomers and to those whose initiative has `moved`.

        Nobody gains or loses a turn. A newcomer whose place has gone by acts from the next round.
        """
        state, active = fight.state, fight.actor()
        placed = set(state.order)
        present = [each for each in fight.fighters if each.takes_turns or each.id in placed]
        ranked = yield from self.initiative(fight, present)
        kept = [each for each in state.ranking if each not in moved]
        ranking = _as_rearranged(kept, [each.id for each in ranked])
        ranking = list(dict.fromkeys([*ranking, *state.order]))
        place, rank = state.order.index(active.id), ranking.index(active.id)
        early = [each for each in ranking[:rank] if each not in placed]
        late = [each for each in ranking[rank:] if each not in placed]
        gone_by = sorted([*state.order[:place], *early], key=ranking.index)
        state.order = [*gone_by, *state.order[place:], *late]
        gives_way = active.id in moved or (place == 0 and bool(moved))
        yield from self._rearrange(fight, ranking, gives_way)
        state.ranking = kept

    def _rearrange(self, fight: Fight[S, F, R], ranking: list[str], gives_way: bool) -> Rule[None]:
        """Go by this ranking from now on. With `gives_way`, the open turn may have to wait."""
        state, active = fight.state, fight.actor()
        state.ranking = ranking
        place = state.order.index(active.id)
        settled = place if gives_way else place + 1
        state.order[settled:] = sorted(state.order[settled:], key=ranking.index)
        ahead = map(fight.find, state.order[place : state.order.index(active.id)])
        if first := next((each for each in ahead if each and self.is_due(fight, each)), None):
            state.delayed.append(active.id)
            yield from self._give_turn(fight, first)

    def is_due(self, fight: Fight[S, F, R], fighter: F) -> bool:
        return fighter.takes_turns and self.acts_now(fight, fighter)

    def open_round(self, fight: Fight[S, F, R]) -> Rule[None]:
        """The fallen keep a place for as long as a condition waits for their turn."""
        fight.state.round += 1
        fight.state.turn = None
        turn_conditions.round_opens(fight)
        awaited = turn_conditions.awaited(fight)
        standing = [each for each in fight.fighters if each.takes_turns or each.id in awaited]
        ranked = yield from self.initiative(fight, standing)
        fight.state.order = _as_rearranged(fight.state.ranking, [each.id for each in ranked])

    def _next_turn(self, fight: Fight[S, F, R]) -> Rule[None]:
        fighter = self._next_in_order(fight)
        while fighter is None and fight.anyone_left:
            yield from self._close_delayed_turns(fight)
            yield from self.after_last_turn(fight)
            fighter = self._next_in_order(fight)
        yield from self._give_turn(fight, fighter)

    def _give_turn(self, fight: Fight[S, F, R], fighter: F | None) -> Rule[None]:
        """A delayed turn goes on from where it stood."""
        fight.begin_turn(fighter)
        if fighter is None:
            return
        if fighter.id in fight.state.delayed:
            fight.state.delayed.remove(fighter.id)
        else:
            turn_conditions.turn_opens(fight, fighter.id)
            yield from self.open_turn(fight, fighter)

    def _close_delayed_turns(self, fight: Fight[S, F, R]) -> Rule[None]:
        """Those of fighters who fell while they waited."""
        while fight.state.delayed:
            if fighter := fight.find(fight.state.delayed.pop()):
                yield from self.close_turn(fight, fighter)

    def _next_in_order(self, fight: Fight[S, F, R]) -> F | None:
        order, turn = fight.state.order, fight.state.turn
        waiting = order[order.index(turn) + 1 :] if turn in order else order
        for fighter_id in waiting:
            fighter = fight.find(fighter_id)
            if fighter and not self.acts_now(fight, fighter):
                continue
            if fighter and fighter.takes_turns:
                return fighter
            turn_conditions.turn_is_lost(fight, fighter_id)
        return None


def _as_rearranged(ranking: list[str], by_initiative: list[str]) -> list[str]:
    """The GM's ranking, if there is one. A newcomer joins it behind whoever initiative says."""
    if not ranking:
        return by_initiative
    for place, fighter_id in enumerate(by_initiative):
        if fighter_id not in ranking:
            behind = ranking.index(by_initiative[place - 1]) + 1 if place else 0
            ranking.insert(behind, fighter_id)
    standing = set(by_initiative)
    return [fighter_id for fighter_id in ranking if fighter_id in standing]


def still_to_act(fight: AnyFight) -> list[Combatant]:
    """Those whose turns follow this one in the round."""
    order = fight.state.order
    later = map(fight.find, order[order.index(fight.actor().id) + 1 :])
    clock = cast(TurnByTurn[Any, Any, Any], fight.system)
    return [fighter for fighter in later if fighter and clock.is_due(fight, fighter)]


def why_not_delay(fight: AnyFight) -> str | None:
    return None if still_to_act(fight) else f"Nobody acts after {fight.actor().name} this round"
