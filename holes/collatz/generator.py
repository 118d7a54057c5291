"""Prints the cases for the seed in the first argument."""
import json
import random
import sys


def steps(number: int) -> int:
    count = 0
    while number > 1:
        number = 3 * number + 1 if number % 2 else number // 2
        count += 1
    return count


dice = random.Random(int(sys.argv[1]))
for numbers in [[6, 1, 2, 27, 77031, 100000], *(dice.sample(range(1, 100001), dice.randint(20, 40)) for _ in range(4))]:
    print(json.dumps({"input": numbers, "expected": "\n".join(str(steps(number)) for number in numbers)}))
