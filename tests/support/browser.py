"""Chromium, and a player who has opened their link in it."""

import shutil
from contextlib import contextmanager

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not on PATH")

# Browsers trust 127.0.0.1 as they do HTTPS. Under this name it gets no more than a LAN address.
PLAIN_HOST = "table.test"
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
]
SIZES = {"laptop": (1280, 700), "upright": (360, 600), "sideways": (667, 330)}
FINGER = 44
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON()).filter(box => box.width)"
COUNT_VIBRATIONS = "window.vibrations = 0; navigator.vibrate = () => ++window.vibrations"
PATIENCE_MILLISECONDS = 15_000


@contextmanager
def chromium():
    """Keep it no longer than a module, since its event loop stands in the way of async tests."""
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def holds(outer, inner):
    across = outer["left"] <= inner["left"] and inner["right"] <= outer["right"]
    return across and outer["top"] <= inner["top"] and inner["bottom"] <= outer["bottom"]


def overlap(one, other):
    across = one["left"] < other["right"] and other["left"] < one["right"]
    return across and one["top"] < other["bottom"] and other["top"] < one["bottom"]


class Phone:
    """A seat's page. `faults` gathers its errors, and whatever its policy had to block."""

    def __init__(self, browser, size="upright", **options):
        has_touch = size != "laptop"
        self.page = browser.new_page(
            has_touch=has_touch, is_mobile=has_touch, reduced_motion="reduce", **options
        )
        self.page.set_default_timeout(PATIENCE_MILLISECONDS)
        self.page.add_init_script(COUNT_VIBRATIONS)
        self.faults = []
        self.page.on("pageerror", lambda fault: self.faults.append(fault))
        self.page.on("console", self._note)
        self.resize(size)

    def _note(self, message):
        if not message.text.startswith("Failed to load resource"):  # The host may be down.
            self.faults.append(message.text)

    def resize(self, size):
        width, height = SIZES[size]
        self.page.set_viewport_size({"width": width, "height": height})

    def open(self, link):
        self.page.goto("about:blank")  # Two links differ only after the #, which loads nothing.
        self.page.goto(link.replace("127.0.0.1", PLAIN_HOST))
        expect(self.page.locator("#status")).not_to_have_text("Connecting…")
        return self

    @property
    def status(self):
        return self.page.text_content("#status")

    @property
    def is_wanted(self):
        """Whether the table is waiting for this player."""
        return self.page.get_attribute("body", "data-mood") == "wanted"

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def boxes(self, selector):
        return self.page.eval_on_selector_all(selector, BOXES)

    def shows(self, selector, text):
        """Wait until it holds the text. A list is matched element by element."""
        expect(self.page.locator(selector)).to_contain_text(text)

    def press(self, *labels):
        """Each is the whole label of a button in the dock."""
        for label in labels:
            self._press(self.page.locator("#dock").get_by_text(label, exact=True))

    def play(self):
        """Take the likeliest course: the suggestion, the first answer, or a roll by the host."""
        self._press(self.page.locator("#dock :is(.primary:enabled, .answer:not(.barred), .auto)"))

    def _press(self, buttons):
        buttons.first.wait_for()
        self.page.wait_for_selector("#dock:not(.settling, .sending)", state="attached")
        buttons.first.click()
        self.page.wait_for_selector("#dock:not(.sending)", state="attached")

    def place_of(self, name):
        """Where a fighter is on the screen."""
        disc = self.page.locator(f'.token:has(> title:text-is("{name}")) .disc')
        return centre(disc.bounding_box())

    def tap(self, place):
        self.page.mouse.click(*place)

    def turn_to(self, tab):
        self.page.click(f"#tabs [value={tab}]")
