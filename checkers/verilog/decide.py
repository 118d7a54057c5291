"""The last step, and the only one that sees the answers: `decide.py CHECKER`. Nothing of the submission runs here.

Standard output is shown to the contestant, and standard error is the case's message.
"""
import json
import re
import sys
from itertools import zip_longest
from pathlib import Path

from tools import MADE, Broken, Refused, main, read, show

SOLUTION = Path("SOLUTION")
EXPECTED = Path("EXPECTED")
# Icarus 12 and later say this, and 11 does not.
FINISHED = re.compile(r"\S+:\d+: \$(finish|stop)(\(\d\))? called at \d+ \(\w+\)")


def lines_of(path: Path) -> list[str]:
    """Less white space at the end of each, and blank lines at the end of all."""
    lines = [line.rstrip(" \t\r") for line in read(path).removeprefix("\xef\xbb\xbf").split("\n")]
    lines = [line for line in lines if not FINISHED.fullmatch(line)]
    while lines and not lines[-1]:
        lines.pop()
    return lines


def ended_well() -> bool:
    return read(MADE / "status").strip() == "0"


def matches(answer: Path) -> bool:
    return ended_well() and lines_of(MADE / "stdout") == lines_of(answer)


def sim_out() -> None:
    passed = matches(SOLUTION)
    show("pass\n" if passed else "fail\n")
    if not passed:
        raise Refused("the simulation's output is not the expected one")


def open_sim_out() -> None:
    """Marks each line. The expected lines are not shown."""
    got, expected = lines_of(MADE / "stdout"), lines_of(SOLUTION)
    wrong = None
    for number, (line, answer) in enumerate(zip_longest(got, expected), 1):
        if line is not None:
            show(f"{'pass' if line == answer else 'FAIL'} | {line}\n")
        if line != answer and wrong is None:
            wrong = number
    for line in lines_of(MADE / "stderr"):
        show(f"note | {line}\n")
    if not ended_well():
        raise Refused("the simulation was ended by $fatal, or by the design's own $finish or $stop")
    if wrong and wrong > len(got):
        raise Refused(f"the simulation's output ends after {len(got)} of {len(expected)} lines")
    if wrong:
        raise Refused(f"line {wrong} of the simulation's output is not the expected one")


def flop_count() -> None:
    limit = " ".join(lines_of(SOLUTION)).strip()
    if not re.fullmatch("[0-9]{1,18}", limit):
        raise Broken(f"{SOLUTION} must hold one whole number, the most flip-flops that a design may have")
    counts = json.loads(read(MADE / "count.json"))
    total = counts["flip_flops"] + counts["latches"]
    latches = f" (latches among them: {counts['latches']})" if counts["latches"] else ""
    report = f"flip-flops: {total}{latches}, limit: {int(limit)}"
    show(report + "\n")
    if total > int(limit):
        raise Refused(f"too many {report}")
    if EXPECTED.exists() and not matches(EXPECTED):
        raise Refused(f"the synthesized circuit does not give the expected output; {report}")
    print(report, file=sys.stderr)


if __name__ == "__main__":
    main({"sim_out": sim_out, "open_sim_out": open_sim_out, "flop_count": flop_count}[sys.argv[1]])
