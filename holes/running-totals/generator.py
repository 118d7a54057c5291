"""Prints the cases for the seed in the first argument."""
import itertools
import json
import random
import sys


def main() -> None:
    dice = random.Random(int(sys.argv[1]))
    for count in [0, 1, dice.randint(2, 20), 1000]:
        numbers = [dice.randint(-1000, 1000) for _ in range(count)]
        totals = "".join(f"{total}\n" for total in itertools.accumulate(numbers))
        print(json.dumps({"input": numbers, "expected": totals}))


main()
