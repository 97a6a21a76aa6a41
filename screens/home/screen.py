"""What the home screen shows, and the way from it into a fight."""

from functools import partial
from pathlib import Path

from screens.home.banner_and_rows import LOGO, draw_banner, draw_fight, draw_text, fighters, welcome
from screens.home.fight_list import FightList
from screens.home.keys import HOME_KEYS
from screens.toolkit.drawing.borders import draw_frames, draw_title
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.list_screen import ListScreen
from screens.toolkit.modes.mode import ModeArea
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_popup import BriefPopup
from tracker import systems
from tracker.engine.errors import Refusal
from tracker.engine.views.elements import Line, Span, line
from tracker.store.encounters.encounter_admin import delete_encounter
from tracker.store.encounters.listing import ListedEncounter, list_encounters
from tracker.store.files.tinydb_storage import Damaged
from tracker.store.games.library import FileLibrary
from tracker.table import Table

WIDEST = 124
MENU_WIDTH = 23
ROOMY_HEIGHT = 34
STARTING = ("new_fight", "demo", "roster", "import", "search", "trash")
FOR_A_FIGHT = ("open", "replay", "run_again", "rename", "copy", "delete")
VERBS = {"setup": "go on setting up", "fighting": "resume", "finished": "open"}


class HomeScreen(ListScreen):
    KEYS = HOME_KEYS

    def __init__(self) -> None:
        super().__init__()
        self.home = self.lunge.home
        self.fights = FightList(self.home.data, [])
        self._has_been_away = False
        try:
            self.reload()
        except Refusal as fault:
            self.say(fault.message, "bad")

    def on_screen_suspend(self) -> None:
        self._has_been_away = True

    def on_screen_resume(self) -> None:
        if self._has_been_away:
            with self.handling("Listing the fights"):
                latest = self.fights.files[:1]
                self.reload(self.current().path if self.fights else None)
                if self.fights.files[:1] != latest:
                    self.index = 0

    # The list

    def count(self) -> int:
        return len(self.fights)

    def reload(self, at: Path | None = None) -> None:
        self.fights = FightList.of(self.home, self.search)
        place = self.fights.place_of(at) if at else None
        self.index = max(0, min(self.index, len(self.fights) - 1)) if place is None else place

    def show(self, name: str, message: str) -> None:
        """Pick out a fight that has just been made or changed."""
        self.close_all()
        self.search = ""
        self.reload(self.home.encounter_path(name))
        self.say(message, "accent")

    def current(self) -> ListedEncounter:
        if not self.fights:
            raise Refusal("Nothing matches" if self.search else "No fight is saved yet")
        return self.fights[self.index]

    def likely_system(self) -> str:
        """That of the fight picked out, since most GMs keep to one game."""
        used = self.current().header.system if self.fights else ""
        return used if used in FileLibrary(self.home).system_names() else systems.names()[0]

    # Opening

    def open_current(self) -> None:
        if not self.fights and not self.search:
            self.play_demo(systems.names()[0])
        elif table := self.current_table():
            self.play(table)

    def current_table(self, viewing: bool = False) -> Table | None:
        """None if the file is damaged, and then its way back is on offer."""
        listed = self.current()
        try:
            return Table.open(self.home, str(listed.path), viewing=viewing)
        except Damaged as damage:
            if not listed.fault:
                self.fights.note_fault(listed, damage)
            self._offer_restoration(self.current())
            return None

    def _offer_restoration(self, listed: ListedEncounter) -> None:
        from tracker.store.encounters.restore import replacement_for, restore_file

        def restore() -> None:
            told = restore_file(self.home, listed.path)
            self.close_all()
            self.reload(listed.path)
            self.open(
                BriefPopup(self, listed.header.name, [line(each) for each in told.split(". ")])
            )

        items = [
            Item("leave it as it is", self.close, note=listed.fault),
            Item("move it to the trash", self.delete_current, note=listed.fault),
        ]
        title = f"{listed.header.name} is damaged"
        if best := replacement_for(self.home, listed.path):
            note = f"{best.upshot}. The damaged file will be kept aside."
            items.insert(0, Item(f"restore {best.what}", restore, note=note))
        self.open(Picker(self, title if best else f"{title}, and has no good backup", items))

    def delete_current(self) -> None:
        listed = self.current()
        delete_encounter(self.home, str(listed.path))
        self.close_all()
        self.reload()
        self.say(f"{listed.label} is in the trash; {self.key_for('trash')} brings it back")

    def play(self, table: Table, with_recap: bool = True) -> None:
        self.close_all()
        self.lunge.navigation.open_fight(table, with_recap)

    def play_demo(self, system: str) -> None:
        self.narrow("")
        self.play(Table.demo(self.home, system), with_recap=False)

    # What the base screens ask for

    def paint(self, canvas: Canvas, box: Box) -> ModeArea:
        padding = 1 if box.height >= ROOMY_HEIGHT else 0
        page = box.inset(max(0, box.width - WIDEST) // 2, padding)
        draw_banner(canvas, page.inset(2, 0))
        top = page.y + len(LOGO) + padding
        body = Box(page.x, top, page.width, page.bottom - top)
        side, saved = body.side_by_side(MENU_WIDTH)
        start, this = side.one_above_the_other(len(STARTING) + 2 + 2 * padding)
        menus = [start, this] if self.fights else [side]
        draw_frames(canvas, [*menus, saved])
        draw_title(canvas, start, "Start")
        self.paint_actions(canvas, start.inset(2, 1 + padding), STARTING)
        if self.fights:
            draw_title(canvas, this, "This fight")
            self.paint_actions(canvas, this.inset(2, 1 + padding), FOR_A_FIGHT)
        self._paint_fights(canvas, saved, padding)
        return ModeArea(body, body)

    def _paint_fights(self, canvas: Canvas, box: Box, padding: int) -> None:
        is_welcome = not self.fights and not self.search
        title = "Welcome" if is_welcome else "Saved fights"
        draw_title(canvas, box, title, aside=self.place_in_list())
        if is_welcome:
            lines = welcome(*map(self.key_for, ("open", "new_fight", "import")))
            draw_text(canvas, box.inset(3, 2), lines)
        elif not self.fights:
            draw_text(canvas, box.inset(3, 2), [line("Nothing matches", "dim")])
        for index, row in self.in_view(canvas, box.inset(1, 1 + padding), 2 + padding):
            draw_fight(canvas, row, self.fights[index], index == self.index)

    def paint_prompt(self, canvas: Canvas, box: Box) -> None:
        canvas.write_lines(box, self._prompt())
        canvas.on_click(box.row(1), partial(self.press, self.key_for("open")))

    def _prompt(self) -> list[Line]:
        if not self.fights:
            if self.search:
                return [[], self.offer("show_all", "show every fight")]
            return [[], self.offer("open", "play the sample fight")]
        listed = self.current()
        if listed.fault:
            return [line(listed.fault, "warn"), self.offer("open", "see what can be restored")]
        name = listed.header.name
        about = listed.path.name if listed.is_copy else fighters(listed)
        who = [Span(name, "strong"), Span(f"  {about}", "dim")]
        return [who, self.offer("open", f"{VERBS[listed.header.phase]} {name}")]

    def footer(self) -> list[str]:
        search = "show_all" if self.search else "search"
        searching = [search] if self.search or self.fights else []
        return ["new_fight", "demo", "roster", *searching, "leave", "palette", "help"]

    def explanation(self) -> tuple[str, list[Line]]:
        return "Help: the home screen", [
            line("Your fights are listed with the latest first. Every step is saved as you play."),
            line("The roster holds the characters and templates that you add to a fight."),
            line(f"Files are kept in {self.home.data}", "dim"),
        ]

    def palette_items(self) -> list[Item]:
        def open_fight(path: Path) -> None:
            self.close_all()
            self.search = ""
            self.reload(path)
            self.open_current()

        return [
            Item(each.label, partial(open_fight, each.path), each.fault or fighters(each))
            for each in list_encounters(self.home)
        ]
