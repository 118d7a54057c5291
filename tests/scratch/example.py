"""The bundled hole's example project. In tests/, `python3 -m scratch.example` writes it again."""
from pathlib import Path

from scratch import blocks as b

FILE = Path(__file__).resolve().parents[2] / "holes/running-totals/solutions/example.sb3"
DESCRIPTION = b.describe(b.when_flag(
    b.delete_all_of("OUTPUT"),
    b.set_to("total", 0),
    b.repeat(b.length_of("INPUT"),
             b.change_by("total", b.item_of(b.plus(b.length_of("OUTPUT"), 1), "INPUT")),
             b.output(b.variable("total")))))

if __name__ == "__main__":
    FILE.write_bytes(b.pack(DESCRIPTION))
