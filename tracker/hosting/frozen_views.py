"""Freezing the panes for every seat, without drawing each fighter once for each of them."""

from collections import defaultdict

from tracker.analysis.frozen_view import Freezer
from tracker.engine.fight import AnyFight
from tracker.engine.history.diff import Snapshot
from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import Viewer
from tracker.hosting.seat_view import SeatView
from tracker.store.sharing.feed import WIDTHS


class FrozenViews:
    """A seat sees those whom it does not play as an onlooker on its side does.

    The onlooker plays nobody, so what seats share holds no secret of any one of them.
    """

    def __init__(self) -> None:
        self._freezers: defaultdict[object, Freezer] = defaultdict(lambda: Freezer(WIDTHS))
        self._onlookers: dict[Viewer, tuple[AnyFight, Snapshot]] = {}

    def of(self, seat: SeatView) -> Snapshot:
        return self._freezers[seat.player].freeze(seat.live, [], self._shared_figures(seat))

    def _shared_figures(self, seat: SeatView) -> Snapshot:
        own = (each for each in seat.fight.fighters if seat.viewer.plays(each))
        if any(each.unseen or not each.player for each in own):
            return {}  # It sees more fighters than the onlooker does.
        figures = self._as_seen_by(Viewer(gm=False, sides=seat.viewer.sides), seat.fight)["figures"]
        return {token: figure for token, figure in figures.items() if token not in seat.own}

    def _as_seen_by(self, onlooker: Viewer, fight: AnyFight) -> Snapshot:
        kept = self._onlookers.get(onlooker)
        if kept is None or kept[0] is not fight:
            frozen = self._freezers[onlooker].freeze(LiveView(fight, onlooker), [])
            kept = self._onlookers[onlooker] = fight, frozen
        return kept[1]
