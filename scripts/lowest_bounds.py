"""Print the oldest Python that pyproject.toml allows, then a pin for each dependency's oldest."""

import re
import tomllib
from pathlib import Path


def lowest(requirement: str) -> str:
    """`tinydb>=4.8,<5` gives `tinydb==4.8`."""
    found = re.match(r"([\w.-]+)>=([\d.]+)", requirement)
    if found is None:
        raise SystemExit(f"{requirement} does not begin with its lower bound")
    return f"{found[1]}=={found[2]}"


def main() -> None:
    text = (Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8")
    project = tomllib.loads(text)["project"]
    print(project["requires-python"].removeprefix(">="), *map(lowest, project["dependencies"]))


if __name__ == "__main__":
    main()
