"""The list of seats: who plays whom, their codes, and the network."""

from tests.support.hosting import DUEL


async def test_the_network_is_opened_only_when_asked_twice_and_its_code_still_fits(evening):
    async with evening(keys=("@", "home", "n", "n")) as it:
        assert not it.gm.app.host.lan
        assert "lunge join, on this machine only" in it.text
        await it.press("n", "y")
        assert it.gm.app.host.lan
        assert f"http://192.168.100.100:65535/#{it.host.seating.seats[0].secret}" in it.text
        # The standard's finder patterns, 29 modules apart at their outer edges, and its margin.
        canvas = it.screen.canvas_widget.canvas
        dark = [
            (x, y)
            for y, row in enumerate(canvas.styles)
            for x, style in enumerate(row)
            if style.startswith("black white") and ("reverse" in style or canvas.cells[y][x] != " ")
        ]
        assert (min(dark), max(x for x, _ in dark), max(y for _, y in dark)) == ((46, 3), 74, 17)


async def test_who_plays_whom_is_edited_in_the_list(evening):
    async with evening(keys=("@", "home")) as it:
        seats = it.table.seats

        def played():
            return {who: [each.name for each in own] for who, own in seats.by_player().items()}

        secret = seats.read().seats[0].secret
        await it.press("e", *"Ann", "enter", "enter", "2", "escape")
        assert played() == {"Ann": ["Ada", "Bran"], "Bran": []}
        assert seats.read().seats[0].secret == secret
        await it.press("r", "y", "down", "x", "y", "+", *"Cy", "enter", "3", "escape", "a", "o")
        assert played() == {"Ann": ["Ada", "Bran"], "Cy": ["Orc"]}
        seating = seats.read()
        assert seating.seats[0].secret != secret and seating.approve and seating.open_odds
        await it.press("home", "down", "e", *"ann", "enter")
        assert "ann has a seat already" in it.text


async def test_the_cursor_never_lands_by_itself_on_another_players_code(evening):
    async with evening(DUEL + "add Cy player=on side=party", keys=("@",)) as it:
        assert "/#" not in it.text  # Everyone has joined.
        await it.press("home", "x", "y")
        assert "/#" not in it.text and "You play them" in it.text
        await it.press("enter")
        assert "Ada's link" in it.text
        await it.press("up", "e", *"Dee", "enter")
        assert "Dee's link" in it.text
        it.table.seats.remove("Dee")  # As another window would.
        it.screen.follow()
        assert "/#" not in it.text
        await it.press("?")
        assert "Revoke the seat" in it.text and "/#" not in it.text
