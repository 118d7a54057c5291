"""Prints the cases for the seed in the first argument."""
import json
import random
import sys


def fizzbuzz(last: int) -> str:
    return "\n".join("Fizz" * (n % 3 == 0) + "Buzz" * (n % 5 == 0) or str(n) for n in range(1, last + 1))


def main() -> None:
    dice = random.Random(int(sys.argv[1]))
    for last in [100, 1000, *dice.sample(range(101, 1000), 8)]:
        print(json.dumps({"input": last, "expected": fizzbuzz(last)}))


main()
