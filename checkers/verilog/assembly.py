"""Reads what Icarus has elaborated, from the assembly that it writes for vvp."""
import re
from dataclasses import dataclass, field
from pathlib import Path

from tools import DESIGN, TOP, Broken, read

NAME = r'"((?:[^"\\]|\\.)*)"'
SCOPE = re.compile(rf"(S_\w+) \.scope [\w.]+, {NAME} {NAME} (\d+) \d+(?:, (\d+) \d+ \d+, (S_\w+))?;")
PARAMETER = re.compile(rf"P_\w+ \.param/(\w+) {NAME} 0 \d+ \d+, (.*);")
REAL = re.compile(r"Cr<m(\w+)g(\w+)>")
NET = re.compile(rf"v\w+ \.net\S* {NAME}, -?\d+ -?\d+, (\S+);.* (\d+) drivers")
TIMESCALE = re.compile(r" *\.timescale -?\d+ (-?\d+);")


@dataclass
class Net:
    drivers: int
    resolved: bool  # its drivers meet in a resolver
    two_way: bool  # it is joined to another net by a switch or a port


@dataclass
class Scope:
    name: str
    definition: str
    in_design: bool
    parent: "Scope | None"
    precision: int = 0  # of time, as a power of ten
    parameters: dict[str, str] = field(default_factory=dict)  # those that can be overridden, as Verilog literals
    nets: dict[str, Net] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return f"{self.parent.path}.{self.name}" if self.parent else self.name

    @property
    def is_under_test(self) -> bool:
        return self.in_design and self.definition == TOP and not (self.parent and self.parent.in_design)


def literal(kind: str, value: str) -> str:
    if kind == "l":
        bits = value[value.index("<") + 1:-1]
        return f"{len(bits)}'{'s' * value.startswith('+')}b{bits}"
    if real := REAL.match(value):
        mantissa, exponent = int(real[1], 16), int(real[2], 16)
        if exponent & 0x3fff != 0x3fff:  # which stands for infinity or not a number
            return f"{'-' * (exponent >> 14)}{mantissa * 2.0 ** ((exponent & 0x3fff) - 0x1000)!r}"
    return value


def read_scopes(path: Path) -> list[Scope]:
    lines = read(path).split("\n")
    table = max(at for at, line in enumerate(lines) if line.startswith(":file_names"))
    files = [line.strip(' ";') for line in lines[table + 1:]]
    scopes: dict[str, Scope] = {}
    scope = Scope("", "", False, None)
    for line in lines[:table]:
        if line.startswith("S_"):
            match = SCOPE.match(line)
            if not match:
                raise Broken(f"this version of Icarus Verilog writes a scope in a way that is not known: {line}")
            in_design = files[int(match[5] or match[4])] == str(DESIGN)
            scope = scopes[match[1]] = Scope(match[2], match[3], in_design, scopes.get(match[6]))
        elif match := PARAMETER.match(line):
            scope.parameters[match[2]] = literal(match[1], match[3])
        elif match := NET.match(line):
            scope.nets[match[1]] = Net(int(match[3]), match[2].startswith("RS_"), match[2].startswith("p"))
        elif match := TIMESCALE.match(line):
            scope.precision = int(match[1])
    return list(scopes.values())
