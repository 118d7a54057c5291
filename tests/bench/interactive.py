"""100,000 round trips with an interactor on one core, beside two plain pipes. Prints "label, ratio, target"."""
import subprocess
import tempfile
from pathlib import Path

from programs import ALLOW_ALL, build
from turns import medians, row
from rig import EXECUTABLE, Bunker

ASKS = """#include <stdio.h>
int main() {
    for (int n = 0, reply; n < 100000; n++) {
        printf("%d\\n", n), fflush(stdout);
        if (scanf("%d", &reply) != 1 || reply != n + 1) return 43;
    }
    puts("-1");
    return 42;
}"""
ANSWERS = """#include <stdio.h>
int main() { for (int n; scanf("%d", &n) == 1 && n >= 0;) printf("%d\\n", n + 1), fflush(stdout); }"""

with tempfile.TemporaryDirectory() as folder:
    rig = Bunker(Path(folder))
    rig.write("hole/hole.toml", 'interactor = "asks.c"\nchecker_convention = "icpc"\ntime_limit = "10s"')
    rig.write("hole/1.in", "")
    for source in rig.write("hole/asks.c", ASKS), rig.write("answers.c", ANSWERS):
        subprocess.run(["gcc", "-O2", "-o", source.stem, source], cwd=folder, check=True)
    subprocess.run(["mkfifo", "back"], cwd=folder, check=True)
    assert rig.judge("c", "hole", "answers.c")["verdict"] == "AC"
    apart = f"setsid -w {build(rig, 'allow-all', ALLOW_ALL)}"
    lines = ["./answers <back | ./asks >back", "./answers <back | cat | ./asks >back",
             f"{apart} ./answers <back | {apart} ./asks >back"]
    commands = [f"{EXECUTABLE} judge c hole answers.c", *(f"sh -c '{line}; [ $? = 42 ]'" for line in lines)]
    ours, pipes, relayed, filtered = medians(rig, [f"taskset -c 0 {command}" for command in commands], 7)
    row("100000 interactive round trips on one core / two plain pipes", ours, pipes, "1.2")
    row("the same pipes with cat as a relay / without", relayed, pipes)
    row("the same pipes, with a session and a filter that allows all for each side / without", filtered, pipes)
