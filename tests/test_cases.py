"""Plays every scenario under tests/cases, and every example in the docs."""

import re
from pathlib import Path

import pytest

from tests.support.cases import play_case, read_cases

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def scenarios():
    for path in sorted((ROOT / "tests" / "cases").rglob("*.cases")):
        yield from read_cases(path.read_text(encoding="utf-8"), f"{path.parent.name}/{path.name}")


def examples():
    for page in PAGES:
        blocks = re.findall(r"^```lunge\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
        for number, block in enumerate(blocks, 1):
            yield from read_cases(block, f"{page.name} example {number}")


@pytest.mark.parametrize("lines", list(scenarios()))
def test_case(gm, lines):
    play_case(gm, lines)


@pytest.mark.parametrize("lines", list(examples()))
def test_example_in_the_docs(gm, lines, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    play_case(gm, lines)


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.M)
    return anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_in_the_docs_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(page, link)] == []
