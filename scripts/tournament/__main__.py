"""python -m scripts.tournament prints how often each scripted tactic beats the autopilot."""

import argparse
import os
import re
from tempfile import TemporaryDirectory

from scripts.tournament.duels import Score, play_duels
from scripts.tournament.tactics import FIELDS
from tracker.store.home import Home

MOST_WINS = 0.6


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m scripts.tournament")
    parser.add_argument("--game", choices=FIELDS, help="only this game")
    parser.add_argument("--sheet", default="", help="only the sheets that this pattern finds")
    parser.add_argument("--tactic", default="", help="only the tactics that this pattern finds")
    parser.add_argument("-n", type=int, default=320, dest="duels", help="duels for each figure")
    parser.add_argument(
        "--decline", action="store_true", help="without the house rules that the screen offers"
    )
    return parser.parse_args()


def cell(score: Score, duels: int) -> str:
    chance, low, high = (round(each * 100) for each in score.wins)
    text = f"{chance}% ({low}–{high})"
    if score.unfinished * 10 > duels:
        text += f", {score.unfinished / duels:.0%} unfinished"
    return f"**{text}**" if score.wins.chance > MOST_WINS else text


def print_table(home: Home, game: str, asked: argparse.Namespace) -> None:
    sheets = {
        name: keys for name, keys in FIELDS[game].sheets.items() if re.search(asked.sheet, name)
    }
    rules = () if asked.decline else FIELDS[game].offered
    print(f"\n| {game} | {' | '.join(sheets)} |\n|---|{'---|' * len(sheets)}")
    for tactic in FIELDS[game].tactics:
        if re.search(asked.tactic, tactic.name):
            scores = [
                play_duels(home, game, keys, tactic, asked.duels, rules) for keys in sheets.values()
            ]
            cells = " | ".join(cell(score, asked.duels) for score in scores)
            print(f"| {tactic.name} | {cells} |", flush=True)


def main() -> None:
    asked = arguments()
    # In a home of its own, nobody's house rules or roster can change the figures.
    with TemporaryDirectory() as folder:
        os.environ["LUNGE_HOME"] = folder
        for game in [asked.game] if asked.game else FIELDS:
            print_table(Home.locate(), game, asked)


if __name__ == "__main__":
    main()
