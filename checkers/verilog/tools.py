"""What the steps of the Verilog checkers share: their folder, their tools and their exit statuses."""
import subprocess
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

# What the steps hand on. No file of a hole or a submission can be here, since bunker passes over hidden ones.
MADE = Path(".made")
DESIGN = MADE / "design.v"
TOP = "solution"
# Appended to a name that the design shares with the testbench.
OWN = "$own"


class Refused(Exception):
    """The submission is at fault."""


class Broken(Exception):
    """The hole is at fault."""


def read(path: Path) -> str:
    """Latin-1 maps each byte to a character and back, so no file can fail to decode."""
    return path.read_bytes().decode("latin-1")


def write(path: Path, text: str) -> None:
    path.write_bytes(text.encode("latin-1"))


def for_people(text: str) -> bytes:
    return text.replace(f"{MADE}/", "").replace(OWN, "").encode("latin-1", "replace")


def show(text: str) -> None:
    sys.stdout.buffer.write(for_people(text))


def run(*command: str | Path) -> tuple[bool, str]:
    """Whether the tool succeeded, and all that it said."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    said = done.stdout.decode("latin-1")
    if done.returncode < 0:
        said += f"{command[0]} was ended by signal {-done.returncode}\n"
    return done.returncode == 0, said


def system_verilog() -> bool:
    return "systemverilog" in sys.argv[1:]


def iverilog(*arguments: str | Path) -> tuple[bool, str]:
    return run("iverilog", "-g2012" if system_verilog() else "-g2005", *arguments)


def main(step: Callable[[], None]) -> NoReturn:
    """Exits with 0 to go on, with 1 against the submission, and with 3 against the hole or the checker."""
    try:
        step()
    except (Refused, Broken) as error:
        sys.stderr.buffer.write(for_people(str(error).rstrip() + "\n"))
        sys.exit(1 if isinstance(error, Refused) else 3)
    except Exception:
        traceback.print_exc()
        sys.exit(3)
    sys.exit(0)
