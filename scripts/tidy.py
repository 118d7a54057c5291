"""Runs clang-tidy on every file of a build, but not again on what has passed: tidy.py BUILD CACHE [FILE...]

Most of its time goes to the standard headers, so the files of one target are checked as one unit. When that does not
compile, as when two of them have a private name in common, its halves are tried.
"""
import hashlib
import json
import os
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

Flags = tuple[str, ...]


def fingerprint(source: Path, flags: Flags) -> str:
    """Covers the tool, its settings, the flags, and the file with all the project's headers that it includes."""
    rule = subprocess.run(["gcc", *flags, "-MM", source], cwd=BUILD, check=True, capture_output=True, text=True)
    inputs = [BUILD / name for name in shlex.split(rule.stdout.replace("\\\n", " "))[1:]]
    digest = hashlib.sha256(VERSION + " ".join(flags).replace(str(CHECKOUT), "").encode())
    for file in [*inputs, SETTINGS]:
        digest.update(file.read_bytes())
    return digest.hexdigest()


def tidy(sources: list[Path], flags: Flags) -> bool:
    # The analyser looks into included sources only when the unit has such a name.
    with tempfile.NamedTemporaryFile("w", dir=BUILD, prefix="UnifiedSource", suffix=sources[0].suffix) as unit:
        unit.writelines(f'#include "{source}"  // NOLINT(bugprone-suspicious-include)\n' for source in sources)
        unit.flush()
        if len(sources) > 1:
            parsed = subprocess.run(["clang-19", "-fsyntax-only", *flags, unit.name], cwd=BUILD, capture_output=True)
            if parsed.returncode != 0:
                half = len(sources) // 2
                return all([tidy(sources[:half], flags), tidy(sources[half:], flags)])
        done = subprocess.run([TIDY, "--quiet", f"--config-file={SETTINGS}", unit.name, "--", *flags], cwd=BUILD,
                              capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def passes(sources: list[Path], flags: Flags) -> bool:
    marks = {source: CACHE / fingerprint(source, flags) for source in sources}
    fresh = [source for source in sources if not marks[source].exists()]
    if fresh and not tidy(fresh, flags):
        return False
    for source in fresh:
        marks[source].touch()
    return True


def main() -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    targets: dict[tuple[Path, Flags], list[Path]] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        source = (BUILD / entry["file"]).resolve()
        flags = tuple(word for word in shlex.split(entry["command"]) if word.startswith(("-I", "-D", "-std")))
        if not CHOSEN or source in CHOSEN:
            targets.setdefault((Path(entry["output"]).parent, flags), []).append(source)
    largest_first = sorted(targets, key=lambda target: -len(targets[target]))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(lambda target: passes(targets[target], target[1]), largest_first))) else 1


sys.exit(main())
