#!/usr/bin/env python3
"""Prints the manual page, with its commands and options taken from --help: manual.py TEMPLATE BUNKER"""
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path


def ask(*words: str) -> str:
    return subprocess.run([Path(sys.argv[2]).absolute(), *words], check=True, encoding="utf-8",
                          stdout=subprocess.PIPE).stdout


def escaped(text: str) -> str:
    """So that what is copied from the page can be typed."""
    glyphs = {"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", '"': r"\(dq", "^": r"\(ha", "~": r"\(ti"}
    return r"\&" + "".join(glyphs.get(c, c if c.isascii() else rf"\[u{ord(c):04X}]") for c in text)


def rows(table: str) -> list[tuple[str, str]]:
    """A name and its description, which starts on the next line when the name is long."""
    return re.findall(r"^  (\S+(?: \S+)*)(?: {2,}|\n {3,})(.+(?:\n {3,}.+)*)", table, re.MULTILINE)


def describe(*command: str) -> Iterator[str]:
    summary, _, rest = ask(*command, "--help").partition("Usage: ")
    usage, _, rest = rest.partition("\n")
    table, _, example = rest.partition("Example:\n")
    if "[--help] ..." in usage:
        for name, _ in rows(table):
            if not name.startswith("-"):
                yield from describe(*command, name)
        return
    yield f".SS {escaped(usage)}"
    yield from map(escaped, summary.strip().splitlines())
    for name, meaning in rows(table):
        if "--help" not in name:
            yield from [".TP", ".B " + escaped(name.removesuffix(" REQUIRED").replace(",", ", ")),
                        escaped(" ".join(meaning.split()))]
    yield from [".PP", "Example:", ".IP", ".EX", *map(escaped, map(str.strip, example.strip().splitlines())), ".EE"]


if __name__ == "__main__":
    page = Path(sys.argv[1]).read_text()
    print(page.replace("@RELEASE@", ask("--version").strip()).replace("@COMMANDS@", "\n".join(describe())), end="")
