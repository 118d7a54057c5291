"""Prints the cases for the seed in the first argument."""
import json
import random
import sys


def following(grid: list[str]) -> str:
    living = {(y, x) for y, row in enumerate(grid) for x, cell in enumerate(row) if cell == "#"}

    def lives(y: int, x: int) -> bool:
        neighbours = len({(y + down, x + right) for down in (-1, 0, 1) for right in (-1, 0, 1)} & living - {(y, x)})
        return neighbours == 3 or (neighbours == 2 and (y, x) in living)
    return "\n".join("".join("#" if lives(y, x) else "." for x in range(len(row))) for y, row in enumerate(grid))


def soup(dice: random.Random) -> list[str]:
    width, crowding = dice.randint(5, 40), dice.uniform(0.3, 1.2)
    return ["".join(dice.choices(".#", [1, crowding], k=width)) for _ in range(dice.randint(5, 20))]


dice = random.Random(int(sys.argv[1]))
for grid in [["...", "###", "..."], ["#"], ["###"] * 3, *(soup(dice) for _ in range(5))]:
    print(json.dumps({"input": grid, "expected": following(grid)}))
