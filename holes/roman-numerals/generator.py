"""Prints the cases for the seed in the first argument."""
import json
import random
import sys

VALUES = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5,
          "IV": 4, "I": 1}


def roman(number: int) -> str:
    numeral = ""
    for letters, value in VALUES.items():
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral


dice = random.Random(int(sys.argv[1]))
fixed = [1994, 1, 444, 999, 1000, 3888, 3999]
for numbers in [fixed, *(dice.sample(range(1, 4000), dice.randint(50, 80)) for _ in range(4))]:
    print(json.dumps({"input": numbers, "expected": "\n".join(map(roman, numbers))}))
