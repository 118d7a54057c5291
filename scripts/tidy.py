"""Runs clang-tidy on every file of a build, but not again on what has passed: tidy.py BUILD CACHE [FILE...]

Most of its time goes to the libraries' headers, so many files are checked as one unit. Those that do not compile there,
as when two have a private name in common, go to another unit.
"""
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-19"
CHECKOUT = Path(__file__).resolve().parent.parent
SETTINGS = CHECKOUT / ".clang-tidy"
BUILD, CACHE, *CHOSEN = (Path(word).resolve() for word in sys.argv[1:])
VERSION = subprocess.run([TIDY, "--version"], check=True, capture_output=True).stdout.split(b"\n")[0]
CORES = len(os.sched_getaffinity(0))
FEWEST_TO_SHARE = 20

Flags = tuple[str, ...]
Files = list[Path]


def fingerprint(source: Path, flags: Flags) -> str:
    """Covers the tool, its settings, the flags, and the file with all the project's headers that it includes."""
    rule = subprocess.run(["gcc", *flags, "-MM", source], cwd=BUILD, check=True, capture_output=True, text=True)
    inputs = [BUILD / name for name in shlex.split(rule.stdout.replace("\\\n", " "))[1:]]
    digest = hashlib.sha256(VERSION + " ".join(flags).replace(str(CHECKOUT), "").encode())
    for file in [*inputs, SETTINGS]:
        digest.update(file.read_bytes())
    return digest.hexdigest()


def read_build() -> dict[Path, Flags]:
    flags = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        source = (BUILD / entry["file"]).resolve()
        flags[source] = tuple(word for word in shlex.split(entry["command"]) if word.startswith(("-I", "-D", "-std")))
    return {source: flags[source] for source in flags if not CHOSEN or source in CHOSEN}


FLAGS = read_build()


def run_on(sources: Files, command: list[str], after: list[str]) -> subprocess.CompletedProcess[str]:
    flags = dict.fromkeys(flag for source in sources for flag in FLAGS[source])
    # The analyser looks into included sources only when the unit has such a name.
    with tempfile.NamedTemporaryFile("w", dir=BUILD, prefix="UnifiedSource", suffix=sources[0].suffix) as unit:
        unit.writelines(f'#include "{source}"  // NOLINT(bugprone-suspicious-include)\n' for source in sources)
        unit.flush()
        return subprocess.run([*command, unit.name, *after, *flags], cwd=BUILD, capture_output=True, text=True)


def fitting(sources: Files) -> Files:
    """The first file, and others that compile together with it."""
    while len(sources) > 1:
        parsed = run_on(sources, ["clang-19", "-fsyntax-only", "-Werror", "-ferror-limit=0"], [])
        if parsed.returncode == 0:
            break
        blamed = {int(line) for line in re.findall(r"included from \S*UnifiedSource\S*?:(\d+):", parsed.stderr)} - {1}
        rest = [source for line, source in enumerate(sources, 1) if line not in blamed]
        sources = rest if blamed else sources[:len(sources) // 2]
    return sources


def units_of(sources: Files, pool: ThreadPoolExecutor) -> list[Files]:
    units: list[Files] = []
    while sources:
        size = max(FEWEST_TO_SHARE, -(-len(sources) // CORES))
        units += pool.map(fitting, [sources[start:start + size] for start in range(0, len(sources), size)])
        sources = [source for source in sources if not any(source in unit for unit in units)]
    return units


def passing(unit: Files) -> Files:
    """None pass if a finding lies in a header, since any of them may be its cause."""
    done = run_on(unit, [TIDY, "--quiet", f"--config-file={SETTINGS}"], ["--"])
    if done.returncode == 0:
        return unit
    print(done.stdout or done.stderr, flush=True)
    blamed = {Path(name) for name in re.findall(r"^(.+?):\d+:\d+: error:", done.stdout, re.MULTILINE)}
    complete = done.returncode == 1 and blamed and blamed <= set(unit)
    return [source for source in unit if complete and source not in blamed]


def main() -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(CORES) as pool:
        marks = {source: CACHE / name for source, name in zip(FLAGS, pool.map(fingerprint, FLAGS, FLAGS.values()))}
        fresh = [source for source in FLAGS if not marks[source].exists()]
        units = [unit for suffix in {source.suffix for source in fresh}
                 for unit in units_of([source for source in fresh if source.suffix == suffix], pool)]
        for passed in pool.map(passing, sorted(units, key=len, reverse=True)):
            for source in passed:
                marks[source].touch()
    return 0 if all(mark.exists() for mark in marks.values()) else 1


sys.exit(main())
