"""What the sandbox costs, beside bubblewrap and beside none. Prints "label, ratio, target" for each row.

Arguments name the functions below that should run."""
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

from programs import ALLOW_ALL, IN_NAMESPACES, build
from turns import medians, row
from rig import EXECUTABLE, Bunker
from sandboxed import import_image

ECHO = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", n); }'
# It works in registers. A loop through memory takes either of two times, a factor of two apart, on some processors.
SPIN = """int main(int count, char **words) {
    unsigned long x = count;
    for (long i = 0; i < %d; i++) { x ^= x << 13; x ^= x >> 7; x ^= x << 17; }
    return x == 0;
}"""
CALLS = """#include <unistd.h>
int main() { char c; for (int i = 0; i < 3000000; i++) { if (read(0, &c, 0) || write(1, &c, 0)) return 1; } }"""


def bubblewrap_line(bunker):
    mount_points = {f"{name}/.keep": b"" for name in ("proc", "dev", "tmp")}
    import_image(bunker, "true", {"bin/true": build(bunker, "true", "int main() {}").read_bytes(), **mount_points})
    root = next(bunker.home.glob(".local/share/bunker/**/bin/true")).parents[1]
    return ("bwrap --unshare-user --unshare-pid --unshare-net --unshare-ipc --unshare-uts "
            f"--ro-bind {root} / --proc /proc --dev /dev --tmpfs /tmp --die-with-parent --new-session "
            "--clearenv /bin/true")


def launches(bunker, bubblewrap):
    build(bunker, "in-namespaces", IN_NAMESPACES)
    peer, bare, floor, image, host = medians(bunker, [
        bubblewrap, "./true", "./in-namespaces ./true", f"{EXECUTABLE} run --rootfs true -- /bin/true",
        f"{EXECUTABLE} run -- /bin/true"], 10, 40)
    row("true with no sandbox / bubblewrap", bare, peer)
    row("true in six new namespaces, with no root, filter or limits / bubblewrap", floor, peer)
    row("bunker run of true in an image / bubblewrap", image, peer, "0.8")
    row("bunker run of true in the host's view / bubblewrap", host, peer)


def cases(bunker, bubblewrap):
    for number in range(1000):
        for end in "in", "out":
            bunker.write(f"many/{number}.{end}", f"{number}\n")
    bunker.judge("c", "many", bunker.write("echo.c", ECHO))
    turns = [(medians(bunker, [f"{EXECUTABLE} judge c many echo.c -j 1"], 1)[0] / 1000,
              medians(bunker, [bubblewrap], 1, 50)[0]) for _ in range(5)]
    row("a case of C among 1000 / bubblewrap", *map(statistics.median, zip(*turns)), "0.28")


def isolations(bunker, _):
    """Landlock runs only inside a PID namespace here, so both sides get one."""
    def both(command):
        return [f"unshare --map-current-user --pid --fork --mount-proc {EXECUTABLE} {command.format(isolation)}"
                for isolation in ("landlock", "namespaces")]
    row("a case of C among 1000 under Landlock / under namespaces",
        *medians(bunker, both("judge c many echo.c -j 1 --isolation {}"), 7), "1")
    row("the same with its scratch space in /var/tmp",
        *medians(bunker, [f"env TMPDIR=/var/tmp {line}" for line in both("judge c many echo.c -j 1 --isolation {}")],
                 7))
    row("bunker run of true under Landlock / under namespaces",
        *medians(bunker, both("run --isolation {} -- /bin/true"), 10, 40))


def requests(bunker, bubblewrap):
    request = json.dumps({"id": 1, "language": "c", "source": ECHO, "cases": [{"stdin": "1\n", "expected": "1\n"}]})
    with bunker.start("serve", bufsize=-1) as server:
        def ask():
            start = time.perf_counter()
            server.stdin.write(request.encode() + b"\n")
            server.stdin.flush()
            reply = server.stdout.readline()
            taken = time.perf_counter() - start
            assert json.loads(reply)["verdict"] == "AC", reply
            return taken
        turns = [(statistics.median(ask() for _ in range(100)), medians(bunker, [bubblewrap], 1, 50)[0])
                 for _ in range(5)]
    row("a cached request through serve / bubblewrap", *map(statistics.median, zip(*turns)), "0.4")


def two_cores(bunker, _):
    for number in range(20):
        for end in "in", "out":
            bunker.write(f"slow/{number}.{end}", "")
    bunker.judge("c", "slow", bunker.write("spin.c", SPIN % 7e7), "-j", 2)
    one, two = medians(bunker, [f"{EXECUTABLE} judge c slow spin.c -j {jobs}" for jobs in (1, 2)], 5)
    row("CPU-bound cases at -j 1 / at -j 2", one, two, "1.8 or more")


def overhead(bunker, _):
    program = bunker.folder / "program"
    sandboxed = f"{EXECUTABLE} run --time-limit 60s --file {program} -- ./program"

    def piped(*commands):
        """Outside too its streams are pipes, as they are in the sandbox."""
        return medians(bunker, [f"sh -c ': | {command} | cat'" for command in commands], 21)

    build(bunker, "program", SPIN % 1e9)
    row("a CPU-bound program in the sandbox / outside", *piped(sandboxed, program), "1.02")
    build(bunker, "program", CALLS)
    inside, filtered, outside = piped(sandboxed, f"{build(bunker, 'allow-all', ALLOW_ALL)} {program}", program)
    row("a system-call-bound program in the sandbox / outside", inside, outside, "1.15")
    row("the same with only a seccomp filter that allows all / outside", filtered, outside)


with tempfile.TemporaryDirectory() as folder:
    rig = Bunker(Path(folder))
    line = bubblewrap_line(rig)
    for measure in launches, cases, isolations, requests, two_cores, overhead:
        if measure.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            measure(rig, line)
