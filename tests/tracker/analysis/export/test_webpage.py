"""The exported page, in a real browser."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from tracker.analysis.export import ExportSource, export_to

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not on PATH")

MARKUP = "</script><img src=x onerror=alert(1)>$title"
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--allow-file-access-from-files",
]

# The page runs no script but its own, so this one works it from outside, through a frame.
DRIVER = """<iframe src="fight.html#1" width=1200 height=800></iframe><pre></pre><script>
onload = async () => {
  const page = frames[0].document, seen = {};
  const texts = (selector) => [...page.querySelectorAll(selector)].map((e) => e.textContent);
  const look = () => ({
    clock: texts("#clock")[0], verdict: texts("#verdict")[0], tokens: texts(".token .name"),
    gauges: texts(".gauge"), lit: texts("#log .now span"), images: page.images.length,
    styled: frames[0].getComputedStyle(page.querySelector("main")).display,
  });
  const press = (key) => frames[0].dispatchEvent(new KeyboardEvent("keydown", { key }));
  seen.opened = look();
  press("Home"); press("PageDown");
  seen.round = look();
  page.querySelector("#play").click();
  await new Promise((resolve) => setTimeout(resolve, 9000));
  seen.played = look();
  seen.marks = texts("#marks span");
  document.querySelector("pre").textContent = JSON.stringify(seen);
};
</script>"""


def browse(folder):
    (folder / "driver.html").write_text(DRIVER, encoding="utf-8")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    command = [CHROMIUM, *FLAGS, *["--no-sandbox"] * is_root, f"--user-data-dir={folder / 'user'}"]
    command += ["--virtual-time-budget=20000", "--dump-dom", (folder / "driver.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, timeout=120, check=True).stdout.decode()
    return json.loads(html.unescape(re.search("<pre>(.*?)</pre>", dom)[1]))


def test_the_page_replays_the_fight_offline_and_names_stay_text(duel, tmp_path):
    duel.do(f'set ada.name "{MARKUP}"')
    export_to(tmp_path / "fight.html", ExportSource(MARKUP, duel.table.encounter), "html")
    page = (tmp_path / "fight.html").read_text(encoding="utf-8")
    assert not re.search(r"https?:|<img|<link|@import", page)
    seen = browse(tmp_path)
    assert seen["opened"] == {
        "clock": "Round 1",
        "verdict": "",
        "tokens": ["Ada", "Bran"],
        "gauges": ["4", "2"],
        "lit": ["Ada rolls 12"],
        "images": 0,
        "styled": "grid",
    }
    assert (seen["round"]["clock"], seen["round"]["lit"]) == ("Round 2", ["Bran rolls 3"])
    end = seen["played"]
    assert (end["verdict"], end["tokens"], end["images"]) == (
        "Victory to blue",
        [MARKUP, "Bran"],
        0,
    )
    assert seen["marks"] == ["†"]
