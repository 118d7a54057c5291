"""How closely bunker stops a program at its limits, and how true the memory figure is: accuracy.py [RUNS]

Needs `meson compile -C build test-programs`. Run it on an idle machine.
"""
import json
import statistics
import subprocess
import sys
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"
RUNS = int(sys.argv[1]) if len(sys.argv) > 1 else 20


def report(words, *options):
    command = [BUILD / "bunker", "run", "--report", "/dev/stderr", "--file", BUILD / "tests/consume", *options, "--",
               "./consume", *words.split()]
    return json.loads(subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).stderr)


def row(label, unit, figures):
    print(f"{label:<58}{statistics.median(figures):7.1f}{min(figures):7.1f}{max(figures):7.1f}  {unit}")


def past_limit(words, option, limit, reason, measure):
    reports = [report(words, option, limit) for _ in range(RUNS)]
    assert {each["reason"] for each in reports} == {reason}
    return [measure(each) for each in reports]


print(f"Limits by {report('nothing')['sandbox']['limits']}, {RUNS} runs a row")
print(f"{'':<58}{'median':>7}{'least':>7}{'most':>7}")
for action in ("spin", "spin-in-thread", "spin-in-child", "spin-in-threads"):
    row(f"CPU time past 300 ms: {action}", "ms",
        past_limit(f"{action} 20000", "--time-limit", "300ms", "cpu_time", lambda each: each["cpu_ms"] - 300))
row("Wall time past 200 ms: sleep", "ms",
    past_limit("sleep 9000", "--wall-limit", "200ms", "wall_time", lambda each: each["wall_ms"] - 200))
row("Memory past 64 MiB: touching as fast as it can", "MiB",
    past_limit("memory 300", "--memory-limit", "64M", "memory", lambda each: each["memory_kib"] / 1024 - 64))
for words in ("nothing 0", "memory 10", "memory 200", "memory-then-fork 100", "work-file 100", "shared 100"):
    touched = int(words.split()[1])
    row(f"Reported less touched: {words}", "MiB", [report(words)["memory_kib"] / 1024 - touched for _ in range(RUNS)])
