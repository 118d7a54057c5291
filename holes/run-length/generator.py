"""Prints the cases for the seed in the first argument."""
import itertools
import json
import random
import string
import sys


def encoded(word: str) -> str:
    runs = [(letter, len(list(run))) for letter, run in itertools.groupby(word)]
    return "".join(f"{length if length > 1 else ''}{letter}" for letter, length in runs)


def word(dice: random.Random) -> str:
    letters = dice.sample(string.ascii_lowercase, 4)
    return "".join(dice.choice(letters) * dice.choice([1, 1, 1, 2, 3, 5, 11, 21]) for _ in range(dice.randint(1, 12)))


dice = random.Random(int(sys.argv[1]))
fixed = ["aaabccdddddddddddd", "d", "abab", "z" * 101]
for words in [fixed, *([word(dice) for _ in range(dice.randint(10, 20))] for _ in range(4))]:
    print(json.dumps({"input": words, "expected": "\n".join(map(encoded, words))}))
