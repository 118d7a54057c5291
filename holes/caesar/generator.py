"""Prints the cases for the seed in the first argument."""
import json
import random
import string
import sys


def shifted(text: str, places: int) -> str:
    for letters in string.ascii_lowercase, string.ascii_uppercase:
        text = text.translate(str.maketrans(letters, letters[places:] + letters[:places]))
    return text


def line(dice: random.Random) -> str:
    return "".join(dice.choices(string.ascii_letters + "     .,!?09@[`{", k=dice.randint(20, 70))).strip()


dice = random.Random(int(sys.argv[1]))
fixed = [(3, "Veni, vidi, lazy!"), (0, "Nothing moves."), (25, "@AZ[ `az{")]
for places, text in fixed + [(dice.randrange(1, 26), line(dice)) for _ in range(6)]:
    print(json.dumps({"input": [places, text], "expected": shifted(text, places)}))
