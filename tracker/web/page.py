"""Joining a page's files with the shared ones, into one that runs no script but its own."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Template
from typing import NamedTuple

SHARED = files(__package__)
STYLES = ("page", "panes")
# All of a page's scripts share one scope. These draw any view, and know nothing of the others.
SCRIPTS = (
    *("units", "dom", "changes", "marks", "camera", "spacing", "scenery"),
    *("map", "key", "fighters", "log_entry"),
)
PANES = ("map", "fighters")


class Page(NamedTuple):
    """The folder holds page.html, and the styles and scripts. `allows` adds to its policy."""

    folder: Traversable
    styles: Sequence[str]
    scripts: Sequence[str]
    allows: Sequence[str] = ()

    def filled(self, **markup: str) -> str:
        style = "\n".join([*_read(SHARED, STYLES, "css"), *_read(self.folder, self.styles, "css")])
        scripts = [*_read(SHARED, SCRIPTS, "js"), *_read(self.folder, self.scripts, "js")]
        script = "\n".join(['"use strict";', *scripts])
        policy = [
            "default-src 'none'",
            "base-uri 'none'",
            "form-action 'none'",
            "require-trusted-types-for 'script'",
            f"style-src '{_hash(style)}'",
            f"script-src '{_hash(script)}'",
            *self.allows,
        ]
        panes = dict(zip(PANES, _read(SHARED, PANES, "html"), strict=True))
        [template] = _read(self.folder, ["page"], "html")
        return Template(template).substitute(
            panes | markup, policy="; ".join(policy), style=style, script=script
        )


def _read(folder: Traversable, names: Sequence[str], suffix: str) -> list[str]:
    return [(folder / f"{name}.{suffix}").read_text(encoding="utf-8") for name in names]


def _hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
