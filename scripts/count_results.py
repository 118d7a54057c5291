"""Prints the totals of the JUnit files that are named as arguments."""
import sys
from xml.etree import ElementTree


def main() -> None:
    cases = [case for file in sys.argv[1:] for case in ElementTree.parse(file).iter("testcase")]
    failed = sum(case.find("failure") is not None or case.find("error") is not None for case in cases)
    skipped = sum(case.find("skipped") is not None for case in cases)
    print(f"{len(cases) - failed - skipped} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))


main()
