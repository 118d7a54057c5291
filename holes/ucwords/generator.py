"""Prints the cases for the seed in the first argument."""
import json
import random
import string
import sys


def word(dice: random.Random) -> str:
    letters = "".join(dice.choices(string.ascii_lowercase, k=dice.randint(1, 20)))
    return letters + ("," if dice.randrange(6) == 0 else "")


def sentence(dice: random.Random) -> str:
    return " ".join(word(dice) for _ in range(dice.randint(5, 20))) + dice.choice(".!?")


def main() -> None:
    dice = random.Random(int(sys.argv[1]))
    for text in ["h e ll o, world!", *(sentence(dice) for _ in range(9))]:
        print(json.dumps({"input": text, "expected": string.capwords(text)}))


main()
