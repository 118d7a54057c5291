"""Prints the cases for the seed in the first argument."""
import json
import random
import sys

SMALL = ("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
         "seventeen eighteen nineteen").split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()


def spelled(number: int) -> str:
    for size, name in (1000, "thousand"), (100, "hundred"):
        if number >= size:
            return f"{spelled(number // size)} {name}" + (f" {spelled(number % size)}" if number % size else "")
    if number < 20:
        return SMALL[number]
    return TENS[number // 10 - 2] + (f"-{SMALL[number % 10]}" if number % 10 else "")


dice = random.Random(int(sys.argv[1]))
fixed = [340017, 99, 0, 100, 1000, 1001, 100000, 999999]
drawn = [[int("".join(dice.choices("000123456789", k=dice.randint(2, 6)))) for _ in range(50)] for _ in range(3)]
for numbers in [fixed, dice.sample(range(101), 101), *drawn]:
    print(json.dumps({"input": numbers, "expected": "\n".join(map(spelled, numbers))}))
