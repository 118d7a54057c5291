"""Comparing 100 MB, and importing an image of 200 MB, beside the usual tools. Prints "label, ratio, target"."""
import random
import subprocess
import tempfile
from pathlib import Path

from turns import medians, row
from rig import EXECUTABLE, Bunker

dice = random.Random(1)


def comparators(bunker):
    lines = [" ".join(str(dice.randrange(10 ** 9)) for _ in range(5)) for _ in range(2_025_000)]
    for name, ending in ("standard.out", "\n"), ("same.out", "\n"), ("user.out", " \n"):
        bunker.write(name, ending.join(lines) + ending)
    gnu = "diff -q --ignore-space-change --ignore-blank-lines user.out standard.out"
    row("diff-loose on trailing spaces / GNU diff", *medians(bunker, [f"{EXECUTABLE} diff-loose", gnu], 3), "0.2")
    peak = subprocess.run(["time", "-f", "%M", EXECUTABLE, "diff-loose"], cwd=bunker.folder, capture_output=True,
                          check=True)
    print(f"the peak memory of diff-loose in MiB, {int(peak.stderr) / 1024:.1f}, 32")
    equal = [f"{command} same.out standard.out" for command in (f"{EXECUTABLE} compare tokens", "cmp")]
    row("tokens on equal files / cmp", *medians(bunker, equal, 5, 3), "2")


def image(bunker):
    def umoci(*words):
        subprocess.run(["umoci", *words], cwd=bunker.folder, check=True, capture_output=True)
    # 5,000 files of mixed sizes, which compress to about half, as programs do.
    for number in range(5000):
        bunker.write(f"tree/{number % 200}/{number}", dice.randbytes(int(dice.expovariate(1 / 20_000))).hex())
    umoci("init", "--layout", "layout")
    umoci("new", "--image", "layout:big")
    umoci("insert", "--rootless", "--image", "layout:big", "tree", "/usr")
    commands = [f"{EXECUTABLE} image import layout big", "umoci unpack --rootless --image layout:big bundle"]
    times = medians(bunker, commands, 3, prepare=f"rm -rf bundle {bunker.home}/.local")
    row("importing an image / umoci unpack", *times, "0.6")


for measure in comparators, image:
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        measure(Bunker(Path(folder)))
