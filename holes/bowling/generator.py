"""Prints the cases for the seed in the first argument."""
import json
import random
import sys


def game(dice: random.Random, skill: float) -> tuple[str, int]:
    balls: list[int] = []
    score = 0
    owed: list[int] = []  # for each earlier frame, how many more balls it scores
    frames, standing, is_second = 0, 10, False
    while frames < 10 or any(owed):
        pins = standing if dice.random() < skill else dice.randint(0, standing)
        balls.append(pins)
        score += pins * (len([count for count in owed if count]) + (frames < 10))
        owed = [count - 1 for count in owed if count]
        standing -= pins
        if standing == 0 and frames < 10:
            owed.append(1 if is_second else 2)
        is_second = not is_second and standing > 0
        if not is_second:
            frames, standing = frames + 1, 10
    return " ".join(map(str, balls)), score


dice = random.Random(int(sys.argv[1]))
fixed = [game(dice, 1), (" ".join(["0"] * 20), 0), (" ".join(["5"] * 21), 150), ("0 10 " * 10 + "0", 100)]
for games in [fixed, *([game(dice, dice.uniform(0, 0.8)) for _ in range(dice.randint(15, 25))] for _ in range(4))]:
    print(json.dumps({"input": [balls for balls, _ in games], "expected": "\n".join(str(score) for _, score in games)}))
