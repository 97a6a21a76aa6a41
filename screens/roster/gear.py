"""The roster, as the gear dialogs see it."""

from collections.abc import Mapping

from screens.toolkit.screen import BaseScreen
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.gear.catalogues import piece_named
from tracker.engine.gear.changes import defined
from tracker.engine.gear.owners import equipment_of
from tracker.store.roster.own_gear import forget_gear, keep_gear
from tracker.store.roster.sheet_preview import SheetPreviewer


class RosterGear:
    def __init__(self, screen: BaseScreen, previewer: SheetPreviewer) -> None:
        self.screen, self.previewer = screen, previewer
        self.home, self.system = screen.lunge.home, previewer.system.name

    @property
    def fight(self) -> AnyFight:
        return self.previewer.empty_fight()

    def define(self, name: str, like: str | None, figures: Mapping[str, str]) -> None:
        fight = self.fight
        if was := equipment_of(fight).find(fight.rules, name):
            self._require_own(name)
        told = keep_gear(self.home, self.system, defined(fight, name, like, figures), was)
        self.previewer.read_rules_again()
        self.screen.say(told, "accent")

    def delete(self, name: str) -> None:
        self._require_own(name)
        forget_gear(self.home, self.system, name)
        self.previewer.read_rules_again()
        self.screen.say(f"{name} is deleted. Saved fights keep their own copy", "accent")

    def _require_own(self, name: str) -> None:
        if not piece_named(self.previewer.library.own_gear(self.system), name):
            raise Refusal(f"{name} comes from your file of house rules, so change it there")
