"""A dungeon on the Map pane: what the camera frames, and what is drawn there."""

import pytest

from screens.panes.camera import Camera
from screens.panes.content import Overlay, PaneContent
from screens.panes.map import draw_map
from screens.toolkit.drawing.canvas import Canvas
from screens.toolkit.drawing.canvas_widget import _strip
from screens.toolkit.drawing.theme import Theme
from tests.support.screen import playing
from tracker.engine.space.geometry import Point
from tracker.engine.views.board import LiveView
from tracker.engine.views.elements import Ring
from tracker.engine.views.viewer import GM, PLAYERS

ROWS = [
    "#######################################",
    "#.....#.........................#.....#",
    "#.....+.........................+.....#",
    "#.....#.........................#.....#",
    "#.....###########################.....#",
    "#.....#.........................#.....#",
    "#######################################",
]
DUNGEON = "map " + " ".join(f'"{row}"' for row in ROWS) + " size=1.5"
FIGHTERS = """
    add Ada side=party player=on at=3,3
    add Bran side=foes at=6,6
    add Ogre side=foes at=53,4
"""


@pytest.fixture
def gm(gm):
    gm.do(f"{DUNGEON}\n{FIGHTERS}")
    return gm


def drawn(gm, camera, name="Ada", viewer=GM, rings=(), cursor=None, has_tints=True):
    """The map at the size that it has on a screen of 80 by 24."""
    view, canvas = LiveView(gm.fight, viewer), Canvas(23, 12)
    token = next(each for each in view.board.tokens if each.name == name)
    content = PaneContent(view, lambda _: (), token, Overlay(cursor), False, has_tints=has_tints)
    draw_map(canvas, canvas.box, content, camera, rings, select=print)
    return canvas


@pytest.mark.parametrize("phase", ["note setting up", "start"])
def test_the_camera_frames_one_room_and_finds_it_where_it_was(gm, phase):
    gm.do(phase)
    camera = Camera()
    room = drawn(gm, camera).text()
    assert ("A" in room, "B" in room, "O" in room) == (True, True, False)
    assert camera.scale <= 0.75  # Two columns to a square.
    first = camera.viewpoint
    drawn(gm, camera, "Bran")
    gm.do("set ada.at 4,5")
    drawn(gm, camera)
    assert camera.viewpoint == first
    assert "O" in drawn(gm, camera, "Ogre").text()
    drawn(gm, camera)
    assert camera.viewpoint == first


def test_a_foe_in_sight_is_in_the_frame_however_far_off(gm):
    gm.do("start\nset ada.at 11,3\nset ogre.at 45,3")
    assert "O" in drawn(gm, Camera()).text()


def test_a_walk_the_length_of_the_level_keeps_the_scale_and_seldom_moves_the_map(gm):
    gm.do("start\nset bran.at 53,7")
    camera, viewpoints = Camera(), set()
    for x in range(11, 46):
        gm.do(f"set ada.at {x},3")
        assert "A" in drawn(gm, camera).text()
        viewpoints.add(camera.viewpoint)
    assert len({each.scale for each in viewpoints}) == 1
    assert len(viewpoints) <= 9  # The pane is about 9 m wide, so 35 m is eight halves of it.


def test_a_cursor_that_leaves_the_room_is_followed_without_shrinking_it(gm):
    camera = Camera()
    for x in range(3, 55):
        drawn(gm, camera, cursor=Point(x, 3))
        assert camera.shows(Point(x, 3)) and camera.scale <= 0.75


def test_zooming_stops_on_its_way_at_a_half_cell_to_each_square(gm):
    camera, scales = Camera(), []
    drawn(gm, camera)
    for _ in range(6):
        camera.zoom(1)
        scales.append(camera.scale)
    assert 1.5 in scales and scales == sorted(set(scales))


def test_no_secret_moves_the_players_camera(gm):
    gm.do("start")
    plain = drawn(gm, Camera(), viewer=PLAYERS)
    gm.do("""
        add Lurker side=foes hidden=on at=8,-9
        terrain door 2.25,-0.75 3.75,0.75 secret
        terrain pit 90,90 91,91 secret
    """)
    secret = drawn(gm, Camera(), viewer=PLAYERS)
    assert (secret.cells, secret.styles) == (plain.cells, plain.styles)


@pytest.mark.parametrize("has_tints", [True, False])
def test_a_ring_stops_at_a_shut_door_and_passes_an_open_one(gm, has_tints):
    gm.do("set ada.at 7,3\nset bran.at 7,6")
    camera, ring = Camera(), Ring(Point(7, 3), 3.5, "reach")

    def farthest_east():
        canvas = drawn(gm, camera, rings=[ring], has_tints=has_tints)
        marked = [
            camera.point(x, y).x
            for y, row in enumerate(canvas.cells)
            for x, glyph in enumerate(row)
            if glyph in "˙·." or "reach" in canvas.styles[y][x]
        ]
        assert has_tints != any(dot in canvas.text() for dot in "˙·.")
        return max(marked)

    assert farthest_east() < 8.25  # The wall's near face.
    gm.do("terrain clear 8.25,2.25 9.75,3.75")
    assert farthest_east() > 9.75


def test_a_tint_is_sent_to_the_terminal_for_its_own_cells_only():
    theme = Theme("dark")
    styles = ("plain", "plain reach", "side0 reach", "plain", "plain threat", "plain")
    sent = [
        each.style.bgcolor for each in _strip(tuple("  A   "), styles, theme) for _ in each.text
    ]
    assert sent == [theme.style(words).bgcolor for words in styles]


def test_the_overview_gives_a_maze_a_half_cell_to_each_square_if_it_has_the_room(gm):
    rows = ["#####" * 3, *["#.#.#" * 3, "#...#" * 3] * 7]
    gm.do("terrain clear -9,-9 99,99\nremove Ada\nremove Bran\nremove Ogre")
    gm.do("map " + " ".join(f'"{row}"' for row in rows) + " size=1")
    canvas = Canvas(30, 9)  # Under the ruler are 16 half cells, for 15 rows.
    content = PaneContent(LiveView(gm.fight, GM), lambda _: (), None, Overlay(), False)
    draw_map(canvas, canvas.box, content, Camera(), (), select=print, is_overview=True)
    halves = sum({"█": 2, "▀": 1, "▄": 1}.get(glyph, 0) for glyph in canvas.text())
    assert halves == "".join(rows).count("#")


def test_a_door_keeps_its_cell_beside_a_wall_and_has_a_colour_of_its_own(gm):
    gm.do("terrain wall 1,4.5 4,4.5 line\nterrain door 4,4.5 4.2,4.5 line")
    gm.do("terrain wall 4.2,4.5 7,4.5 line")
    camera = Camera()
    canvas = drawn(gm, camera)
    x, y = camera.cell(Point(4.1, 4.5))
    assert (canvas.cells[y][x], canvas.styles[y][x]) == ("▒", "accent")


async def test_the_overview_shows_the_whole_level_and_leaves_the_camera_as_it_was(gm):
    async with playing(gm.table) as player:
        before, panes = player.text, player.screen.panes
        assert "# 1 more" in before
        await player.press("#")
        assert "Overview" in player.text and "# all panes" in player.text
        assert panes.camera.shows(Point(0, 0)) and panes.camera.shows(Point(57, 9))
        await player.press("+", "left", "#")
        assert player.text == before
        await player.press("#", "escape")
        assert player.text == before
