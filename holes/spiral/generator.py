"""Prints the cases for the seed in the first argument."""
import json
import random
import sys


def spiral(rows: int, columns: int) -> str:
    grid = [[0] * columns for _ in range(rows)]
    row, column, down, right = 0, 0, 0, 1
    for number in range(1, rows * columns + 1):
        grid[row][column] = number
        if not (0 <= row + down < rows and 0 <= column + right < columns) or grid[row + down][column + right]:
            down, right = right, -down
        row, column = row + down, column + right
    return "\n".join(" ".join(map(str, line)) for line in grid)


dice = random.Random(int(sys.argv[1]))
fixed = [(3, 4), (1, 1), (1, 7), (6, 1), (20, 20)]
for rows, columns in fixed + [(dice.randint(2, 20), dice.randint(2, 20)) for _ in range(5)]:
    print(json.dumps({"input": f"{rows} {columns}", "expected": spiral(rows, columns)}))
