"""Prints the cases for the seed in the first argument."""
import json
import random
import sys

# The segments that each digit lights, lettered clockwise from the top, with g in the middle.
LIT = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]


def drawn(digits: str) -> str:
    return "\n".join(
        "".join(stroke if segment in LIT[int(digit)] else " "
                for digit in digits for segment, stroke in zip(row, "|_|"))
        for row in (" a ", "fgb", "edc"))


dice = random.Random(int(sys.argv[1]))
lines = ["".join(dice.choices("0123456789", k=dice.randint(1, 30))) for _ in range(5)]
for digits in ["0123456789", "14", "8", *lines]:
    print(json.dumps({"input": digits, "expected": drawn(digits)}))
