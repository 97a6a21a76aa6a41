"""Which keys the fight screen's footer shows, the most needed first."""

from screens.fight.screen_type import FightScreen
from screens.fight.status_text import is_exploring
from tracker.engine.views.board import Board

FOR_THE_PLAYERS = ["players_view", "next_fighter", "next_pane", "zoom_pane", "tape", "help"]
EXPLORING = ["march", "wake", "rest", "add", "undo", "wrap_up", "next_fight", "replay"]
AFTER_THE_FIGHT = ["next_fight", "replay", "report", "undo", "rest", "leave", "export"]


def footer_keys(screen: FightScreen) -> list[str]:
    if not screen.viewer.gm:
        return FOR_THE_PLAYERS
    fight, board = screen.table.fight, screen.view().board
    system = fight.system
    if board.phase == "setup":
        keys = _for_setting_up(board)
    elif is_exploring(fight):
        keys = EXPLORING
    elif board.verdict:
        keys = AFTER_THE_FIGHT
    else:
        keys = _for_fighting([key.id for key in screen.system_keys()], system.has_autopilot)
    if board.phase != "setup" and system.views.is_by_post(fight):
        keys = [keys[0], "post", *keys[1:]]
    is_of_use = {
        "real_dice": system.has_dice,
        "onward": system.has_autopilot,
        "orders": system.has_autopilot,
        "simulate": system.plays_to_a_win,
    }
    return [*(each for each in keys if is_of_use.get(each, True)), "palette", "help"]


def _for_setting_up(board: Board) -> list[str]:
    if not board.has_map:
        on_the_map = ["place"]
    else:
        on_the_map = ["place", "terrain", "text_map"] if board.unit else []
    rarer = ["roster", "remove", "house_rules", "simulate", "seats", "share"]
    return ["add", "edit", "real_dice", *on_the_map, *rarer]


def _for_fighting(of_the_game: list[str], has_autopilot: bool) -> list[str]:
    first, others = of_the_game[:2], of_the_game[2:]
    # Without an autopilot, conditions are much of what a GM does.
    middle = ["undo", *others, "condition"] if has_autopilot else ["condition", "undo", *others]
    rarer = ["orders", "edit", "next_pane", "zoom_pane", "replay", "simulate", "command"]
    return ["end", "onward", *first, *middle, *rarer]
