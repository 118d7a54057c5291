"""Prints the cases for the seed in the first argument."""
import json
import random
import sys

CLOSING = {"(": ")", "[": "]", "{": "}"}


def is_balanced(line: str) -> bool:
    awaited = []
    for bracket in line:
        if bracket in CLOSING:
            awaited.append(CLOSING[bracket])
        elif not awaited or awaited.pop() != bracket:
            return False
    return not awaited


def line(dice: random.Random) -> str:
    """A balanced line, which may then be spoiled in one place."""
    brackets: list[str] = []
    for _ in range(dice.randint(1, 29)):
        place = dice.randint(0, len(brackets))
        brackets[place:place] = dice.choice(list(CLOSING.items()))
    place = dice.randrange(len(brackets) - 1)
    first, second = brackets[place:place + 2]
    if dice.random() < 0.6:
        brackets[place:place + 2] = dice.choice([[second, first], [first], [first, dice.choice("()[]{}")]])
    return "".join(brackets)


dice = random.Random(int(sys.argv[1]))
fixed = ["([]{()})", "([)]", "(", "]", ")(", "{{", "(]", "(" * 30 + ")" * 30]
for lines in [fixed, *([line(dice) for _ in range(dice.randint(30, 50))] for _ in range(4))]:
    print(json.dumps({"input": lines, "expected": "\n".join("yes" if is_balanced(each) else "no" for each in lines)}))
