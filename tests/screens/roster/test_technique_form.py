from functools import partial

from screens.roster.screen import RosterScreen
from tests.support.screen import showing
from tracker.engine.fighters.sheets import read_sheet
from tracker.store.roster.roster import Roster


async def test_a_technique_is_made_on_a_sheet_in_the_roster(home):
    Roster(home).save("gezo", "Rin", {"spirit": 40})
    async with showing(home, partial(RosterScreen, "gezo")) as player:
        await player.press("enter", "pagedown", "pagedown", "pagedown")
        await player.click("  Techniques  ")
        await player.press("space", "n", "4")
        assert "Knockback" not in player.text
        await player.click("  Stats  ")
        await player.paste("Attack Speed, Vitality")
        await player.press("down")
        await player.paste("5, Spirit * 2")
        assert "+80 Vitality" in player.text
        await player.press("enter", "escape", "ctrl+s")
    ((made,),) = [entry.keys["techniques"] for entry in Roster(home).own("gezo")]
    assert (made["stat"], made["bonus"]) == (["attack_speed", "vitality"], ["5", "spirit*2"])


def test_in_a_fight_the_form_changes_a_technique_by_one_command(gm):
    gm.do('system gezo\nadd Rin\ntechnique rin Slash knockback=3 description="A cut"')
    form, (rin,) = gm.fight.system.views.record_forms["techniques"], gm.fight.fighters
    (old,) = read_sheet(rin)["techniques"]
    typed = {"name": 'The "Mend"', "effect": "Heal", "power": "12", "description": ""}
    new = form.record(form.texts(old) | typed)
    gm.do(form.command(rin, old, new))
    assert gm.get("rin.techniques") == [new]
    assert (new["name"], new["effect"], new["knockback"]) == ('The "Mend"', "heal", 0)
