"""Prints the cases for the seed in the first argument."""
import json
import random
import sys

dice = random.Random(int(sys.argv[1]))
for size in [3, 1, 30, *dice.sample(range(2, 30), 5)]:
    top = [("*" * width).center(2 * size - 1).rstrip() for width in range(1, 2 * size, 2)]
    print(json.dumps({"input": size, "expected": "\n".join(top + top[-2::-1])}))
