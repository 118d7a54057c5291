"""Prints the cases for the seed in the first argument."""
import json
import random
import sys


def distance(grid: list[str]) -> int:
    floor = {complex(x, y): cell for y, row in enumerate(grid) for x, cell in enumerate(row) if cell != "#"}
    front = {place for place, cell in floor.items() if cell == "S"}
    steps = 0
    while front and "E" not in [floor.pop(place) for place in front]:
        front = {place + step for place in front for step in (1, -1, 1j, -1j)} & floor.keys()
        steps += 1
    return steps if front else -1


def maze(dice: random.Random) -> list[str]:
    width, height = dice.randint(10, 48), dice.randint(8, 23)
    cells = dice.choices(".#", [68, 32], k=width * height - 2) + ["S", "E"]
    dice.shuffle(cells)
    wall = "#" * (width + 2)
    return [wall, *("#" + "".join(cells[row * width:][:width]) + "#" for row in range(height)), wall]


dice = random.Random(int(sys.argv[1]))
fixed = [["#####", "#S#E#", "#.#.#", "#...#", "#####"], ["####", "#ES#", "####"], ["####", "#S##", "##E#", "####"]]
for grid in fixed + [maze(dice) for _ in range(12)]:
    print(json.dumps({"input": grid, "expected": str(distance(grid))}))
