"""Prints the cases for the seed in the first argument."""
import itertools
import json
import random
import sys
import typing

PEERS = [[other for other in range(81)
          if other // 9 == cell // 9 or other % 9 == cell % 9
          or (other // 27, other % 9 // 3) == (cell // 27, cell % 9 // 3)]
         for cell in range(81)]


def solutions(grid: list[int], dice: random.Random) -> typing.Iterator[list[int]]:
    choices = {cell: set(range(1, 10)) - {grid[peer] for peer in PEERS[cell]} for cell in range(81) if not grid[cell]}
    if not choices:
        yield grid
        return
    cell = min(choices, key=lambda each: len(choices[each]))
    for digit in dice.sample(sorted(choices[cell]), len(choices[cell])):
        yield from solutions([*grid[:cell], digit, *grid[cell + 1:]], dice)


def puzzle_for(solved: list[int], empty: int, dice: random.Random) -> list[int]:
    grid = solved
    for cell in dice.sample(range(81), 81):
        thinner = [*grid[:cell], 0, *grid[cell + 1:]]
        if thinner.count(0) <= empty and len(list(itertools.islice(solutions(thinner, dice), 2))) == 1:
            grid = thinner
    return grid


def written(grid: list[int]) -> str:
    return "\n".join("".join(map(str, grid[start:start + 9])) for start in range(0, 81, 9))


dice = random.Random(int(sys.argv[1]))
for empty in 10, 35, 45, 45, 45:
    solved = next(solutions([0] * 81, dice))
    print(json.dumps({"input": written(puzzle_for(solved, empty, dice)), "expected": written(solved)}))
