"""Splits preprocessed Verilog into tokens, and writes tokens back so that a compiler can read them only one way."""
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tools import system_verilog

WORD = r"[A-Za-z_][A-Za-z0-9_$]*"
DIGITS = r"[0-9][0-9_]*"
BASED = (r"'[sS]?(?:[bB][ \t]*[01xzXZ_?]+|[oO][ \t]*[0-7xzXZ_?]+|[hH][ \t]*[0-9a-fA-FxzXZ_?]+"
         rf"|[dD][ \t]*(?:{DIGITS}|[xzXZ?]_*))")
TIME = rf"{DIGITS}(?:\.{DIGITS})?[munpf]?s"
NUMBER = rf"{BASED}|'[01xzXZ]|{DIGITS}(?:\.{DIGITS})?(?:[eE][-+]?{DIGITS})?"
DEFINERS = ("module", "macromodule", "primitive", "package", "interface", "program", "class")


class Token(NamedTuple):
    kind: str  # word, escaped, system, directive, string, number or mark
    text: str
    gap: str = " "  # what precedes it: nothing, a space or line endings

    @property
    def name(self) -> str:
        """The identifier, if it is one. An escaped `\\clk ` and a plain `clk` are the same."""
        return {"word": self.text, "escaped": self.text[1:]}.get(self.kind, "")


def pattern() -> re.Pattern[str]:
    return re.compile(
        r"(?P<gap>[ \t\r\n\f\b]+|//[^\n]*|/\*.*?(?:\*/|\Z))"
        rf"|(?P<word>{WORD})"
        r"|(?P<escaped>\\[^ \t\r\n\f\b]+)"
        r"|(?P<system>\$[A-Za-z0-9_$]+)"
        rf"|(?P<directive>`timescale[ \t]*1?0*[ \t]*[munpf]?s[ \t]*/[ \t]*1?0*[ \t]*[munpf]?s|`{WORD})"
        r'|(?P<string>"(?:[^"\\\n]|\\.)*")'
        rf"|(?P<number>{TIME + '|' if system_verilog() else ''}{NUMBER})"
        r"|(?P<mark>.)", re.DOTALL)


def split(text: str) -> list[Token]:
    """Comments go, and with them the pragmas that tools read there."""
    tokens = []
    spaced, lines = False, 0
    for match in pattern().finditer(text):
        if match.lastgroup == "gap":
            spaced, lines = True, lines + match.group().count("\n")
        else:
            tokens.append(Token(str(match.lastgroup), match.group(), "\n" * lines or " " * spaced))
            spaced, lines = False, 0
    return tokens


def plain_string(literal: str) -> str:
    """The same string with nothing in it that could end it, or start a comment or a directive."""
    def octal(match: re.Match[str]) -> str:
        text = match.group()
        if text == "\\\n":
            return ""
        return text if re.fullmatch(r"\\[0-9A-Za-z]", text) else f"\\{ord(text[-1]):03o}"
    return '"' + re.sub(r"\\.|[^ -~]|[`/]", octal, literal[1:-1], flags=re.DOTALL) + '"'


def join(tokens: Iterable[Token]) -> str:
    pieces = []
    last = Token("mark", "")
    for token in tokens:
        # A word must start where it did for us. The x and b of a primitive's table, as in (0x), may not move.
        apart = (token.kind in ("word", "system") and token.text not in ("x", "X", "b", "B")
                 and (last.kind == "number" or last.text == "'"))
        pieces.append(token.gap or " " * (apart or last.kind == "escaped"))
        pieces.append(plain_string(token.text) if token.kind == "string" else token.text)
        last = token
    return "".join(pieces) + "\n"


def text_at(tokens: list[Token], index: int) -> str:
    return tokens[index].text if 0 <= index < len(tokens) else ""


def after_group(tokens: list[Token], index: int) -> int:
    """The index after the bracket that closes the one at `index`."""
    depth = 0
    for end in range(index, len(tokens)):
        depth += (tokens[end].text in ("(", "[", "{")) - (tokens[end].text in (")", "]", "}"))
        if depth <= 0:
            return end + 1
    return len(tokens)


def blank(tokens: Iterable[Token], text: str = "") -> Token:
    """Takes the place of these tokens, and keeps the lines after them at their numbers."""
    return Token("mark", text, "".join(token.gap for token in tokens if "\n" in token.gap) or " ")


def definitions(tokens: list[Token]) -> Iterator[tuple[int, str]]:
    """Where each module, package and the like starts, and its name."""
    for index, token in enumerate(tokens):
        if token.text in (DEFINERS if system_verilog() else DEFINERS[:3]):
            at = index + 1 + (system_verilog() and text_at(tokens, index + 1) in ("automatic", "static"))
            if at < len(tokens) and tokens[at].name:
                yield index, tokens[at].name
