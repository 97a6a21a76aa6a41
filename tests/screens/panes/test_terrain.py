"""Walls at any angle, on the screen."""

from math import floor
from random import Random

from screens.panes.camera import Camera
from screens.panes.terrain import draw_terrain
from screens.toolkit.drawing.canvas import Box, Canvas
from tests.support.screen import playing
from tracker.engine.space.geometry import Point
from tracker.engine.space.shapes import Segment
from tracker.engine.views.board import Ground


def test_a_line_is_drawn_unbroken_from_end_to_end_at_any_angle_and_scale():
    for seed in range(100):
        random, camera, canvas = Random(seed), Camera(), Canvas(70, 30)
        line = Segment(*(Point(random.randint(-5, 5), random.randint(-5, 5)) for _ in range(2)))
        camera.box, camera.scale = Box(4, 1, 60, 28), random.uniform(0.2, 3)
        draw_terrain(canvas, camera, [Ground(line.bounds, "█", "wall", line.diagonal)])
        left = {
            (x, 2 * y + half)
            for y, row in enumerate(canvas.cells)
            for x, glyph in enumerate(row)
            for half in {"█": (0, 1), "▀": (0,), "▄": (1,)}.get(glyph, ())
        }
        middles = (camera.point(x, (half + 0.5) / 2 - 0.5) for x, half in left)
        assert all(line.distance_to(middle) < 0.71 * camera.scale for middle in middles)
        ends = [(floor(x), floor(2 * y)) for x, y in (camera.place(*end) for end in line)]
        assert set(ends) <= left
        edge = {ends[0]}
        while edge:
            left -= edge
            edge = left & {
                c for x, y in edge for c in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
            }
        assert not left


async def test_lines_are_painted_from_the_terrain_key_one_after_another(gm):
    gm.do("add Ada at=0,0\nadd Bran side=b at=8,6")
    async with playing(gm.table) as player:
        await player.press("T", "l", "1", "enter", "L", "J", "enter")
        await player.press("enter", "L", "K", "enter", "escape")
        assert "█" in player.text
    first, second = gm.fight.state.terrain
    assert (first.diagonal, second.diagonal) == ("falling", "rising")
    assert first.shape.end == second.shape.start


async def test_a_frame_asks_for_no_suggestion_that_the_last_frame_had(gm, monkeypatch):
    gm.do("terrain wall 3,-4 5,4 line\nadd Ada at=0,0\nadd Bran side=b at=8,0\nstart")
    asked, suggest = [], gm.fight.system.suggest
    monkeypatch.setattr(gm.fight.system, "suggest", lambda f: asked.append(f) or suggest(f))
    async with playing(gm.table) as player:
        await player.press("+", "-", "tab", "tab", "enter")
    assert len(asked) == len(set(map(id, asked))) == 2
